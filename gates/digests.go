package gates

import (
	"bufio"
	"context"
	"errors"
	"io/fs"
	"slices"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// EvidenceMatch compares the evidence that a report lists with files at hand.
type EvidenceMatch struct {
	// Matched counts the listed files that were found unchanged.
	Matched int
	Faults  []string
	// NotGiven names the listed files that nothing was offered for.
	NotGiven []string
}

// MatchEvidence hashes the files at paths. A listed file is matched by its
// name, however the report shows it, or else by its digest, since evidence gets moved.
func MatchEvidence(ctx context.Context, listed []Evidence, paths []string) (EvidenceMatch, error) {
	ledger := evidence.NewLedger(ctx)
	defer ledger.Close()
	names := map[string][]string{} // the names by which a report may list each file at hand
	var named []string
	for _, path := range paths {
		source, err := ledger.Disk("evidence", path, path)
		if err == nil {
			err = hashFiles(source, names)
		}
		if err != nil {
			return EvidenceMatch{}, err
		}
		if !source.IsDir() {
			named = append(named, source.Path)
		}
	}
	byName, atHand := map[string][]Evidence{}, map[string][]string{}
	for _, file := range ledger.Entries() {
		atHand[file.SHA256] = append(atHand[file.SHA256], file.Path)
		for _, name := range names[file.Path] {
			byName[name] = append(byName[name], file)
		}
	}

	var m EvidenceMatch
	accounted := map[string]bool{}
	for _, want := range listed {
		namesakes := byName[want.Path]
		switch {
		case len(namesakes) > 0 && !slices.ContainsFunc(namesakes, func(e Evidence) bool { return e.SHA256 == want.SHA256 }):
			m.Faults = append(m.Faults, want.Path+": changed since the audit")
			accounted[namesakes[0].Path] = true
		case len(atHand[want.SHA256]) > 0:
			m.Matched++
			for _, path := range atHand[want.SHA256] {
				accounted[path] = true
			}
		case len(named) < len(paths):
			m.Faults = append(m.Faults, want.Path+": missing or changed; no file given has its digest")
		default:
			m.NotGiven = append(m.NotGiven, want.Path)
		}
	}
	for _, path := range named {
		if !accounted[path] {
			m.Faults = append(m.Faults, Mask(path)+": changed, or no evidence of this audit; the report does not list its digest")
		}
	}
	return m, nil
}

// hashFiles enters a source's files in its ledger. A folder may be a whole
// repository, so what cannot be read there is passed over: if the report lists
// it, it comes out as missing.
func hashFiles(source evidence.Source, names map[string][]string) error {
	hash := func(name string) error {
		file := source.File(name)
		names[file.Path] = []string{Mask(file.Path), Redact(file.Path), Mask(name), Redact(name)}
		return file.Read(func(*bufio.Reader) (evidence.Content, error) { return evidence.Content{}, nil })
	}
	if !source.IsDir() {
		return hash(source.Name)
	}
	return fs.WalkDir(source.FS, ".", func(name string, _ fs.DirEntry, _ error) error {
		if info, err := fs.Stat(source.FS, name); err == nil && info.Mode().IsRegular() {
			if err := hash(name); !errors.Is(err, fs.ErrPermission) {
				return err
			}
		}
		return nil
	})
}
