package wiring

import (
	"fmt"
	"path"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// upstreamList is the script in which the standard's own repository keeps its declared-standalone list.
const upstreamList = "schemas/check_pipeline_hygiene.py"

// UpstreamScripts are the scripts that this list is about.
const UpstreamScripts = "schemas/check_*.py"

// Standalone is an entry of the declared-standalone list.
type Standalone struct {
	Script, Document string
	// Path and Line say where it is declared.
	Path string
	Line int
	// Upstream marks an entry of the standard's own list.
	Upstream bool

	// The facts that [Repo.Inspect] adds.
	ScriptExists, DocumentExists bool
	// Named says that the document holds the script's file name, and Integration that it holds that word.
	Named, Integration bool
}

// UpstreamStandalone reads the constant DECLARED_STANDALONE, if the repository has it.
func (r Repo) UpstreamStandalone() (list []Standalone, err error) {
	if !r.Has(upstreamList) {
		return nil, nil
	}
	source, err := r.Read(upstreamList)
	if err != nil {
		return nil, err
	}
	for _, statement := range lex.Split(lex.Tokenize(source, lex.Python), ";") {
		if !statement[0].Is("DECLARED_STANDALONE") {
			continue
		}
		list = nil
		for _, entry := range lex.Split(statement[len(statement)-1].Inner, ",") {
			if len(entry) != 3 || entry[0].Kind != lex.String || entry[2].Kind != lex.String {
				return nil, fmt.Errorf(`%s:%d: DECLARED_STANDALONE must hold entries of the form "script": "document"`, upstreamList, entry[0].Line+1)
			}
			list = append(list, Standalone{
				Script: path.Join(path.Dir(upstreamList), entry[0].Text), Document: entry[2].Text,
				Path: upstreamList, Line: entry[0].Line + 1, Upstream: true,
			})
		}
	}
	return list, nil
}

// Documented reports whether the entry's document does what its list asks of it.
func (s Standalone) Documented() bool {
	return s.Upstream && s.Integration || !s.Upstream && s.Named
}

// Inspect adds the facts about an entry's files.
func (r Repo) Inspect(entry *Standalone) error {
	entry.Script = path.Clean(entry.Script)
	document, _, _ := strings.Cut(entry.Document, "#")
	document = path.Clean(document)
	if entry.ScriptExists, entry.DocumentExists = r.Has(entry.Script), r.Has(document); !entry.ScriptExists || !entry.DocumentExists {
		return nil
	}
	text, err := r.Read(document)
	base := path.Base(entry.Script)
	module := stem(base) // as in python -m
	entry.Named = holdsWord(text, base) || holdsWord(text, module) && !strings.Contains(text, module+".") && !strings.Contains(text, module+"-")
	entry.Integration = strings.Contains(strings.ToLower(text), "integration")
	return err
}
