package canon

import (
	"bufio"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"unicode"

	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence"
)

// denyList returns the configured names, and the config's own name in the tree if it lies there.
func (a *audit) denyList() (names []string, configFile string, err error) {
	ledger := evidence.NewLedger(a.ctx)
	defer ledger.Close()
	var source evidence.Source
	if configFile = config.FileName; a.options.Config != "" {
		configFile, _ = a.tree.Rel(a.options.Config)
		source, err = ledger.Disk("config", a.options.Config, a.options.Config)
	} else if source, err = ledger.In("config", a.tree, "", configFile); errors.Is(err, fs.ErrNotExist) {
		return nil, "", nil
	}
	if err != nil {
		return nil, "", err
	}
	text, err := source.File(source.Name).ReadDocument("yaml")
	if err != nil {
		return nil, "", err
	}
	c, err := config.Parse(source.Path, text)
	if err != nil {
		return nil, "", err
	}
	for _, name := range c.Canon.DenyNames {
		if name = words(name); name != "  " {
			names = append(names, name)
		}
	}
	return names, configFile, nil
}

// words lower-cases text and leaves one space around each word, so that a name matches whole words only.
func words(text string) string {
	return " " + strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) }), " ") + " "
}

func checkNames(a *audit, s *section) {
	t := &tally{Total: 1}
	a.numbers.NamePolicy = t
	names, configFile, err := a.denyList()
	if err == nil && len(names) == 0 {
		*t, s.summary = tally{Status: "not-run"}, "did not run: no deny-list; set canon.deny_names in the config"
		return
	}
	var files []string
	if err == nil {
		files, err = a.tree.Tracked()
	}
	if err != nil {
		s.faultf("%v", err)
	} else if len(files) == 0 {
		s.faultf("git tracks no file here, so there is nothing to search; run this in a clone")
	}
	files = slices.DeleteFunc(slices.Clone(files), func(file string) bool {
		return file == configFile || strings.HasPrefix(file, ".githooks/") || strings.HasPrefix(file, "evals/datasets/") ||
			strings.Contains(file, "evals/results/") || !a.isFile(file)
	})
	for _, file := range files {
		if err := a.searchNames(s, file, names); err != nil {
			s.faultf("%s: %v", file, err)
		}
	}
	if s.summary = fmt.Sprintf("%d tracked files searched for %d names", len(files), len(names)); len(s.faults) == 0 {
		t.Passed = 1
	}
}

// searchNames points at each line with a name, and does not repeat the name.
func (a *audit) searchNames(s *section, file string, names []string) error {
	f, err := a.tree.Open(file)
	if err != nil {
		return err
	}
	defer f.Close()
	lines := bufio.NewScanner(evidence.Text(f))
	lines.Buffer(nil, evidence.MaxDocument)
	for number := 1; lines.Scan() && a.ctx.Err() == nil; number++ {
		line := words(lines.Text())
		if i := slices.IndexFunc(names, func(name string) bool { return strings.Contains(line, name) }); i >= 0 {
			s.faultf("%s:%d: holds name %d of the deny-list", file, number, i+1)
		}
	}
	return lines.Err()
}
