package report

import (
	"bytes"
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/santhosh-tekuri/jsonschema/v5"
	"github.com/secure-systems-lab/go-securesystemslib/dsse"
	"github.com/secure-systems-lab/go-securesystemslib/signerverifier"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

func TestEveryFormatShowsVerdictStatementsAndExceptions(t *testing.T) {
	r := reportNaming("name")
	r.Exceptions[0].Reason = "accepted for now"
	for format := range writers {
		for _, want := range []string{Red, "1 of 2 gates checked, 1 not checked", "name is stated", "refers to name", "accepted for now"} {
			if !strings.Contains(render(t, format, r), want) {
				t.Errorf("%s lacks %q", format, want)
			}
		}
	}
}

func TestMarkdownHasTheSectionsOfThePage(t *testing.T) {
	r := reportNaming("name")
	markdown := render(t, "markdown", r)
	headings := regexp.MustCompile(`<h2>(.*)</h2>`).FindAllStringSubmatch(render(t, "html", r), -1)
	if len(headings) < 10 {
		t.Fatalf("the page has %d sections", len(headings))
	}
	for _, heading := range headings {
		if !strings.Contains(markdown, "\n## "+html.UnescapeString(heading[1])+"\n") {
			t.Errorf("the Markdown lacks the section %q", heading[1])
		}
	}
}

func TestGreenStagedRunIsOneLine(t *testing.T) {
	a := auditOf(resultOf(0, func(p *checks.Pass) { p.Flagf(checks.Place{Subject: "a"}, "drifts") }))
	a.Settings.Staged = true
	want := "GATE GREEN  1 of 2 gates checked, 1 not checked; 1 flag; flagged: record-schema\n"
	if got := render(t, "text", New(a)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestConformance(t *testing.T) {
	fail := func(p *checks.Pass) { p.Failf(checks.Place{}, "breaks") }
	for _, test := range []struct {
		name, profile string
		body          func(*checks.Pass)
		accepted      bool
		want          string
	}{
		{"no profile, no claim", "", func(*checks.Pass) {}, false, "^$"},
		{"sound", "A", func(*checks.Pass) {}, false, "^Conforms to Profile A"},
		{"failing", "A", fail, false, "^Does not conform"},
		{"green by exception", "A", fail, true, "conformance is not shown"},
		{"lacking evidence", "A", func(p *checks.Pass) { p.Lacks("more") }, false, "is not shown"},
	} {
		a := auditOf(resultOf(0, test.body))
		if a.Settings.Profile = test.profile; test.accepted {
			a.RedBecause = nil
		}
		if got := New(a).Conformance; !regexp.MustCompile(test.want).MatchString(got) {
			t.Errorf("%s: got %q", test.name, got)
		}
	}
}

func failing(keep int, subjects ...int) *Report {
	return New(auditOf(resultOf(keep, func(p *checks.Pass) {
		for _, n := range subjects {
			p.Failf(checks.Place{Subject: strconv.Itoa(n), Path: "export.jsonl"}, "breaks")
		}
	})))
}

func upTo(n int) (numbers []int) {
	for i := range n {
		numbers = append(numbers, i)
	}
	return numbers
}

func TestSARIFKeepsToSchemaAndLimits(t *testing.T) {
	for name, r := range map[string]*Report{"clean": failing(0), "mixed": reportNaming("a b"), "huge": failing(0, make([]int, sarifResults+1)...)} {
		text := render(t, "sarif", r)
		log, err := sarif.FromString(text)
		if err == nil && name != "huge" {
			// The library validates its own encoding, which has these whether or not the file did.
			run := log.Runs[0]
			run.Language, run.Tool.Driver.Language, run.NewlineSequences = "en", "en", []string{"\n"}
			err = log.Validate()
		}
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		hashes := map[string]bool{}
		for _, result := range log.Runs[0].Results {
			hashes[result.PartialFingerprints["wayaudit/v1"]] = true
		}
		if want := min(sarifResults, r.Results.Checks[0].Count); len(hashes) != want {
			t.Errorf("%s: %d distinct results, want %d", name, len(hashes), want)
		}
		if cut := strings.Contains(text, "findings are listed"); cut != (name == "huge") {
			t.Errorf("%s: says that it is cut short: %t", name, cut)
		}
	}
}

func TestCompareSeesPastTheCap(t *testing.T) {
	before, err := Parse([]byte(render(t, "json", failing(10, upTo(500)...))))
	if err != nil {
		t.Fatal(err)
	}
	reordered := upTo(500)
	slices.Reverse(reordered)
	for _, test := range []struct {
		name       string
		after      []int
		new, fixed int
	}{
		{"reordered", reordered, 0, 0},
		{"one swapped for another", append(upTo(499), 777), 1, 1},
		{"one repeated", append(upTo(500), 3), 1, 0},
		{"mostly fixed", upTo(2), 0, 498},
	} {
		d := Compare(before, failing(10, test.after...))
		if total(d.New) != test.new || total(d.Fixed) != test.fixed || d.Regression != (test.new > 0) {
			t.Errorf("%s: %d new, %d fixed, regression %t", test.name, total(d.New), total(d.Fixed), d.Regression)
		}
	}
}

func TestCompareMetrics(t *testing.T) {
	before := []checks.Metric{{Name: "R", Definition: "any", Value: 0.9}, {Name: "R", Definition: "all", Value: 0.5}, {Name: "gone", Value: 1}}
	after := []checks.Metric{{Name: "R", Definition: "all", Value: 0.6}, {Name: "R", Definition: "any", Value: 0.9}, {Name: "added", Value: 2}}
	var out bytes.Buffer
	if err := (&Diff{Metrics: compareMetrics(before, after)}).WriteText(&out); err != nil {
		t.Fatal(err)
	}
	_, got, _ := strings.Cut(strings.Join(strings.Fields(out.String()), " "), "Metrics ")
	if want := "R 0.5 -> 0.6 all gone 1 -> not measured added not measured -> 2"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestEnvelopeSatisfiesAnotherVerifier(t *testing.T) {
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	var out bytes.Buffer
	if err := WriteSigned(&out, reportNaming("name"), key); err != nil {
		t.Fatal(err)
	}
	var envelope dsse.Envelope
	if err := json.Unmarshal(out.Bytes(), &envelope); err != nil {
		t.Fatal(err)
	}
	public, err := signerverifier.NewED25519SignerVerifierFromSSLibKey(&signerverifier.SSLibKey{KeyVal: signerverifier.KeyVal{Public: fmt.Sprintf("%x", key.Public())}})
	if err != nil {
		t.Fatal(err)
	}
	verifier, err := dsse.NewEnvelopeVerifier(public)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := verifier.Verify(t.Context(), &envelope); err != nil {
		t.Error(err)
	}
	if payload, _ := envelope.DecodeB64Payload(); !bytes.Contains(payload, []byte(`"subject":[{"name":"name","digest":{"sha256":"abab`)) {
		t.Errorf("the statement does not name the evidence: %s", payload)
	}
}

// frozenExample is a report of version 1 that no release may stop reading. Never regenerate it.
func frozenExample(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/report-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestReportsFitTheSchema(t *testing.T) {
	source, err := os.ReadFile(filepath.Join(testkit.Root(), "schemas", "report.schema.json"))
	if err != nil {
		t.Fatal(err)
	}
	// Readers must allow new keys, but each key that is written must be described.
	closed := strings.ReplaceAll(string(source), `"type": "object",`, `"type": "object", "additionalProperties": false,`)
	schema := jsonschema.MustCompileString("urn:report", closed)
	frozen, err := Parse(frozenExample(t))
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"frozen": string(frozenExample(t)), "frozen, written again": render(t, "json", frozen),
		"clean": render(t, "json", failing(0)), "full": render(t, "json", reportNaming("name")), "real": render(t, "json", showcase(t)),
	} {
		var document any
		if err := json.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		if err := schema.Validate(document); err != nil {
			t.Errorf("%s: %#v", name, err)
		}
	}
	if result := frozen.result("record-schema"); len(result.Failures) != 2 || !slices.Contains(result.Failures, result.Findings[0].Fingerprint) {
		t.Errorf("the frozen fingerprints were misread: %+v", result)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(render(f, "json", reportNaming("name"))))
	f.Add([]byte(`{"payloadType":"application/vnd.in-toto+json","payload":"e30="}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := Parse(data); err == nil && Compare(r, r).UncheckedGates == nil {
			t.Error("a list is null")
		}
	})
}
