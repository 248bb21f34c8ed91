package canon

import (
	"encoding/json"
	"fmt"
	"strings"
)

func checkCoverage(a *audit, s *section) {
	c := &coverage{Gaps: []gap{}}
	a.numbers.Coverage = c
	var summaries []string
	for _, gate := range []struct {
		name, file string
		vocabulary vocabulary
		state      *gateState
	}{
		{"B", writeItemsFile, baseReference.with("B4"), &c.B},
		{"C8", classItemsFile, baseReference, &c.C8},
	} {
		own := new(section)
		items, _ := a.list(own, gate.file)
		for _, item := range items {
			if truthy(item.Get("known_gap")) {
				c.Gaps = append(c.Gaps, gap{raw(item.Get("id")), raw(item.Get("owner")), raw(item.Get("closes_in"))})
			}
		}
		a.checkVersions(own)
		if gate.name == "B" {
			a.requireLogging(own)
		}
		sound := a.checkItems(own, gate.file, items, gate.vocabulary)
		*gate.state = gateState{red: len(own.faults) > 0, asText: a.options.Subcommand == All}
		for _, fault := range own.faults {
			s.faultf("%s", fault)
		}
		summaries = append(summaries, fmt.Sprintf("%s %d/%d", gate.name, sound, len(items)))
	}
	s.summary = strings.Join(summaries, " and ") + " items have rules"
}

func raw(v value) json.RawMessage {
	if !v.Exists() {
		return nil
	}
	return json.RawMessage(v.Raw())
}

func (a *audit) checkVersions(s *section) {
	std, haveStandard := a.object(s, standardFile)
	index, haveIndex := a.object(s, specManifestFile)
	if ours, theirs := std.Get("version"), index.Get("version"); haveStandard && haveIndex && (!ours.IsSet() || !equal(ours, theirs)) {
		s.faultf("%s: its version is not that of %s", specManifestFile, standardFile)
	}
}

func (a *audit) requireLogging(s *section) {
	if std, ok := a.object(s, standardFile); ok && !std.Get("logging").IsSet() {
		s.faultf("%s: logging is missing, and LOG-3.4 refers to it", standardFile)
	}
}

func checkCoverageFiles(a *audit, s *section) {
	for _, file := range []string{writeItemsFile, classItemsFile} {
		items, ok := a.list(s, file)
		if ok && len(items) == 0 {
			s.faultf("%s: it has no items, and 0 of 0 is not coverage", file)
		} else if ok && file == writeItemsFile {
			a.requireItems(s, file, items, "B1", "B2", "B3", "B4", "B5", "B6")
		}
		a.checkOwners(s, file, items)
	}
}

// checkOwners resolves each owner that names a section of the standard.
func (a *audit) checkOwners(s *section, file string, items []value) {
	index, ok := a.object(s, specManifestFile)
	for _, item := range items {
		owner := strings.TrimSpace(item.Get("owner").Str())
		words := strings.Fields(strings.TrimPrefix(strings.TrimPrefix(owner, "SPEC "), "§"))
		if !ok || len(words) == 0 || !strings.HasPrefix(owner, "SPEC ") && !strings.HasPrefix(owner, "§") {
			continue
		}
		number := strings.TrimRight(words[0], ".,")
		if !contains(index.Get("sections"), number) {
			s.faultf("%s: %s: its owner names section %s, which %s does not list", file, label(item.Get("id")), number, specManifestFile)
		}
	}
}
