package report

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
)

// GitHub keeps 5,000 results of a run, and refuses an upload past 10 MB. The
// bound on a message keeps that many results under it.
const (
	sarifResults = 5000
	sarifMessage = 900
)

// sarifFingerprint is our key in partialFingerprints. GitHub's upload computes
// primaryLocationLineHash itself, and warns about each one that it finds there.
const sarifFingerprint = "wayaudit/v1"

// Locator turns a finding's path into a path from the repository's root, with
// forward slashes. It returns "" where there is no such file.
type Locator func(path string) string

type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver sarifDriver `json:"driver"`
		} `json:"tool"`
		Invocations []sarifInvocation `json:"invocations"`
		Results     []sarifResult     `json:"results"`
		Properties  map[string]string `json:"properties"`
	}
	sarifDriver struct {
		Name    string      `json:"name"`
		Version string      `json:"version"`
		Rules   []sarifRule `json:"rules"`
	}
	sarifRule struct {
		ID         string              `json:"id"`
		Short      sarifText           `json:"shortDescription"`
		Full       sarifText           `json:"fullDescription"`
		Help       sarifText           `json:"help"`
		Properties map[string][]string `json:"properties"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifInvocation struct {
		Successful    bool          `json:"executionSuccessful"`
		Notifications []sarifNotice `json:"toolExecutionNotifications"`
	}
	sarifNotice struct {
		Level   string    `json:"level"`
		Message sarifText `json:"message"`
	}
	sarifResult struct {
		RuleID    string `json:"ruleId"`
		RuleIndex int    `json:"ruleIndex"`
		sarifNotice
		Locations    []sarifLocation   `json:"locations"`
		Fingerprints map[string]string `json:"partialFingerprints"`
		Baseline     string            `json:"baselineState,omitempty"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
)

// WriteSARIF writes the findings as SARIF 2.1.0, within GitHub's rules for an upload.
func WriteSARIF(w io.Writer, r *Report, locate Locator) error {
	run := sarifRun{Results: []sarifResult{}, Properties: map[string]string{"verdict": r.Verdict, "summary": r.Summary}}
	driver := sarifDriver{"wayaudit", strings.TrimPrefix(r.Tool, "wayaudit "), []sarifRule{}}
	ruleIndex := map[string]int{}
	for i, result := range r.Results.Checks {
		check := describe(result)
		ruleIndex[check.ID] = i
		driver.Rules = append(driver.Rules, sarifRule{
			check.ID, sarifText{check.Title}, sarifText{check.Demands},
			sarifText{fmt.Sprintf("Fix: %s\n\nNeeds: %s\n\nCannot see: %s", check.Remedy, check.Needs, check.Limits)},
			map[string][]string{"tags": append([]string{result.Gate}, strings.Fields(check.Clause)...)},
		})
	}
	run.Tool.Driver = driver

	// GitHub refuses a result without a file, so one that has none is pinned to the config.
	anchor := cmp.Or(locate(r.Config.File), "wayaudit.yaml")
	seen := map[checks.Fingerprint]int{}
	// Code scanning ignores suppressions, and would open an alert for an excepted finding.
	annotations := slices.DeleteFunc(r.annotations(), func(a annotation) bool { return a.Standing == checks.Excepted })
	for _, a := range annotations[:min(len(annotations), sarifResults)] {
		seen[a.Fingerprint]++
		result := sarifResult{
			RuleID: a.check, RuleIndex: ruleIndex[a.check], sarifNotice: notice(a.level, a.text()),
			Locations:    []sarifLocation{location(anchor, 1)},
			Fingerprints: map[string]string{sarifFingerprint: fmt.Sprintf("%s:%d", a.Fingerprint, seen[a.Fingerprint])},
			Baseline:     map[checks.Standing]string{checks.New: "new", checks.Known: "unchanged"}[a.Standing],
		}
		if path := locate(a.Path); path != "" {
			result.Locations[0] = location(path, a.Line)
		}
		run.Results = append(run.Results, result)
	}

	notices := []sarifNotice{notice(r.level(), r.headline()), notice(levelNote, r.uncheckedSentence())}
	t := r.tally()
	if open := t.failures + t.flags - t.excepted; open > len(run.Results) {
		notices = append(notices, notice(levelWarning, fmt.Sprintf("%d of %d findings are listed", len(run.Results), open)))
	}
	if t.excepted > 0 {
		notices = append(notices, notice(levelNote, "not listed: "+plural(t.excepted, "finding")+" that the config's exceptions accept"))
	}
	for _, line := range r.remarks() {
		notices = append(notices, notice(levelNote, line))
	}
	run.Invocations = []sarifInvocation{{true, notices}}
	return writeIndented(w, sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}})
}

// notice escapes square brackets, with which a SARIF message makes links.
func notice(level, message string) sarifNotice {
	if message = Plain(message); len(message) > sarifMessage {
		message = strings.ToValidUTF8(message[:sarifMessage], "") + "…"
	}
	return sarifNotice{level, sarifText{strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(message)}}
}

func location(path string, line int) (l sarifLocation) {
	// A colon in the first segment would be read as a scheme.
	l.Physical.Artifact.URI = strings.ReplaceAll((&url.URL{Path: path}).EscapedPath(), ":", "%3A")
	l.Physical.Region.StartLine = max(1, line)
	return l
}
