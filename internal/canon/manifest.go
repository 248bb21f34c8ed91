package canon

import (
	"io/fs"
	"path"
	"slices"
	"strings"
)

var manifestKeys = []string{"id", "file", "expected", "status", "rules", "reason"}

func isDeclared(entry value) bool { return entry.Get("status").Str() == "declared" }

func vectorPath(entry value) string { return path.Join("conformance", entry.Get("file").Str()) }

func checkManifest(a *audit, s *section) {
	listed, declared := new(tally), &tally{Status: "declared"}
	a.numbers.Manifest, a.numbers.Behavioral = listed, declared
	entries, ok := a.list(s, manifestFile)
	if !ok {
		return
	}
	claimed := map[string]bool{}
	for _, entry := range entries {
		id := label(entry.Get("id"))
		listed.Total++
		a.numbers.VectorStatus.set(id, "schema")
		if isDeclared(entry) {
			declared.Total++
			a.numbers.VectorStatus.set(id, "declared")
		}
		if fault := a.entryFault(entry, claimed); fault != "" {
			s.faultf("%s: %s: %s", manifestFile, id, fault)
			continue
		}
		if listed.Passed++; !isDeclared(entry) {
			continue
		}
		if v, ok := a.object(s, vectorPath(entry)); v.Has("scenario") || v.Has("id") {
			declared.Passed++
		} else if ok {
			s.faultf("%s: a declared vector needs the key scenario or id", vectorPath(entry))
		}
	}
	for _, folder := range []string{"valid", "invalid"} {
		files, _ := fs.ReadDir(a.tree, "conformance/"+folder) // an absent folder has no orphans
		for _, file := range files {
			if name := folder + "/" + file.Name(); strings.HasSuffix(name, ".json") && !claimed[name] {
				s.faultf("conformance/%s: the manifest does not list this file; add it there, or delete it", name)
			}
		}
	}
	s.summary = listed.of("entries are sound")
}

// entryFault returns an entry's first fault, and claims its file on the way.
func (a *audit) entryFault(entry value, claimed map[string]bool) string {
	for key := range entry.Members() {
		if strings.HasPrefix(key, "known_") || strings.HasPrefix(key, "fixture_") || strings.HasPrefix(key, "gap") {
			return "BYPASS ATTEMPT: the key " + key + " would excuse the vector"
		} else if !slices.Contains(manifestKeys, key) {
			return "unknown key " + key
		}
	}
	file := entry.Get("file").Str()
	switch {
	case file == "" || path.IsAbs(file) || !a.exists(vectorPath(entry)):
		return "its file does not exist"
	case claimed[file]:
		return "an earlier entry has the same file"
	}
	claimed[file] = true
	switch expected := entry.Get("expected").Str(); {
	case expected != "PASS" && expected != "FAIL":
		return "expected must be PASS or FAIL"
	case !truthy(entry.Get("rules")):
		return "it has no rules"
	case entry.Get("status").IsSet() && !isDeclared(entry):
		return "status must be absent or declared"
	}
	return ""
}

// checkLint is the same walk as checkManifest, shown by its other tally.
func checkLint(a *audit, s *section) {
	manifest := a.section("manifest")
	s.summary = a.numbers.Behavioral.of("declared vectors describe a scenario")
	if a.options.Subcommand != All {
		s.faults = manifest.faults
	}
}
