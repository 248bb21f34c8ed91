//go:build unix

package bench

import (
	"bufio"
	"crypto/sha256"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

// corpus describes a generated export of Way records, each about 1.4 KB.
type corpus struct {
	records int
	// shape is clean, faulty, escalating, alike, one-subject or chain.
	shape string
	// array writes one JSON array and not JSON Lines.
	array bool
}

// exit is the exit code of an audit of the corpus.
func (c corpus) exit() int {
	if c.shape == "faulty" || c.shape == "escalating" || c.shape == "alike" {
		return 1
	}
	return 0
}

func (c corpus) path(b *testing.B) string {
	b.Helper()
	name := fmt.Sprintf("export-%s-%d.jsonl", c.shape, c.records)
	if c.array {
		name = strings.TrimSuffix(name, "l")
	}
	return cached(b, name, c.write)
}

func (c corpus) write(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out, random := bufio.NewWriterSize(file, 1<<20), rand.New(rand.NewPCG(1, 2))
	open, between, end := "", "\n", "\n"
	if c.array {
		open, between, end = "[\n", ",\n", "\n]\n"
	}
	for i := range c.records {
		fmt.Fprint(out, open, c.record(i, random))
		open = between
	}
	fmt.Fprint(out, end)
	return errors.Join(out.Flush(), file.Close())
}

// recordID is a UUID that the record's number determines.
func recordID(i int) string {
	h := sha256.Sum256(fmt.Append(nil, i))
	return fmt.Sprintf("%x-%x-%x-%x-%x", h[:4], h[4:6], h[6:8], h[8:10], h[10:16])
}

// record makes every tenth record a model's summary of the one before.
func (c corpus) record(i int, random *rand.Rand) string {
	subject, text, sensitivity := fmt.Sprint("user_", i/100), sentence(random), "low"
	source, after, history, supersedes, derivedFrom := "conversation", 0.9, "", "null", ""
	if i%10 == 9 {
		source, after, derivedFrom = "model_output", 0.8, `"`+recordID(i-1)+`"`
		history = `{"op":"summarize","from":` + derivedFrom + `,"at":"2026-01-02T03:04:05Z","agent_id":"agent_notes","confidence_after":0.8}`
	}
	switch c.shape {
	case "faulty": // fails the schema
		sensitivity = "none"
	case "escalating": // passes the schema and fails the records gate
		source, after = "model_output", 0.95
	case "alike":
		subject, text = "user_0", strings.Repeat("She keeps an allotment by the east gate. ", 3)
	case "one-subject":
		subject = "user_0"
	case "chain":
		if subject = "user_0"; i > 0 {
			supersedes = `"` + recordID(i-1) + `"`
		}
	}
	return fmt.Sprintf(`{"schema_version":"omps-0.1.0+way-v0.1.3","id":%[1]q,"type":"semantic","subject":{"type":"user","id":%[2]q},`+
		`"scope":{"type":"user-portable"},"content":{"format":"text/plain","value":%[3]q,"language":"en"},"sensitivity":%[4]q,`+
		`"consent":{"basis":"explicit_user_request","exportable":true,"shareable_with_agents":true,"usable_for_personalization":true,`+
		`"usable_for_training":false,"requires_confirmation_before_use":false},`+
		`"retention":{"mode":"until_deleted","valid_from":"2026-01-02T03:04:05Z","valid_to":null},`+
		`"provenance":{"created_at":"2026-01-02T03:04:05Z","created_by":{"type":"agent","id":"agent_notes"},`+
		`"source":{"type":%[5]q,"ref":"chat_%[6]d","hash":"sha256:%[7]x"},"policy_id":"write_policy","policy_version":"2.1",`+
		`"confidence":0.9,"confidence_after":%[8]g,"transformation_history":[%[9]s],`+
		`"sources":[{"agent_id":"agent_notes","session_id":"session_%[6]d","task_id":"task_%[6]d","timestamp":"2026-01-02T03:04:05Z"}],`+
		`"visible_to":[%[2]q,"agent_notes"]},"embedding":{"model":"example-embed-256","version":"1","derived_from_trust":"low","vector_id":"vec_%[6]d"},`+
		`"revision":1,"links":{"supersedes":%[10]s,"derived_from":[%[11]s],"invalidated_by":null,"contested_by":null}}`,
		recordID(i), subject, text, sensitivity, source, i, sha256.Sum256([]byte(text)), after, history, supersedes, derivedFrom)
}

// everyday words include some that the checks of content look out for.
const everyday = `the a and to of in on for with at from by about after before when she he they her his their
	prefers likes keeps moved started finished bought visited asked said plans wants needs works lives reads cooks
	garden kitchen train office project meeting recipe holiday sister doctor market library bicycle report budget key
	coffee tea bread river school concert letter ticket window winter summer morning evening weekend token access
	quiet early late small large new old previous usual favourite second last next every always never often 12 2025`

var everydayWords = strings.Fields(everyday)

func sentence(random *rand.Rand) string {
	text := "The user"
	for len(text) < 100 {
		text += " " + everydayWords[random.IntN(len(everydayWords))]
	}
	return text + "."
}
