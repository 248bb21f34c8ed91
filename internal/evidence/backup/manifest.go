// Package backup reads a backup's manifest and hashes a restored store.
package backup

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
)

// Entry is a file and its SHA-256, as a manifest lists it or as it was found.
type Entry struct {
	// Name is relative to the store.
	Name   string
	SHA256 string
	// Path and Line say where the entry stands: in the manifest, or on disk.
	Path string
	Line int
}

// Read returns what the manifest lists and what the restored store holds.
func Read(manifest, restored evidence.Source) (listed, found []Entry, err error) {
	file := manifest.File(manifest.Name)
	text, err := file.ReadDocument("sha256sum")
	if err != nil {
		return nil, nil, err
	}
	if listed, err = parse(string(text), file.Path); err != nil {
		return nil, nil, file.Wrap(err)
	}
	files, err := restored.Files()
	if err != nil {
		return nil, nil, err
	}
	rebase(listed, files)
	for _, e := range listed {
		// A listing leaves out .git, which a backup of a repository includes.
		if info, err := fs.Stat(restored.FS, e.Name); err == nil && info.Mode().IsRegular() && slices.Contains(strings.Split(e.Name, "/"), ".git") {
			files = append(files, restored.File(e.Name))
		}
	}
	for _, f := range files {
		digest, err := f.Digest()
		if err != nil {
			return nil, nil, err
		}
		found = append(found, Entry{Name: f.Name, SHA256: digest, Path: f.Path})
	}
	own, err := file.Digest()
	listed, found = withoutManifest(listed, found, Entry{Name: path.Base(file.Name), SHA256: own}, string(text))
	return listed, found, err
}

// withoutManifest leaves out the manifest, which is backed up with the store
// if it was written there. It then lists itself with a digest that cannot be right.
func withoutManifest(listed, found []Entry, manifest Entry, text string) (_, _ []Entry) {
	copies, present := map[string]bool{}, map[string]bool{}
	for _, e := range found {
		copies[e.Name], present[e.Name] = e.SHA256 == manifest.SHA256 && text != "", true
	}
	// When sha256sum came to the manifest, it held nothing or some of its lines.
	unfinished := func(e Entry) bool {
		written := sha256.New()
		for line := range strings.Lines(text) {
			if hex.EncodeToString(written.Sum(nil)) == e.SHA256 {
				return true
			}
			written.Write([]byte(line))
		}
		return false
	}
	listed = slices.DeleteFunc(listed, func(e Entry) bool {
		return copies[e.Name] || e.Name == manifest.Name && !present[e.Name] && unfinished(e)
	})
	return listed, slices.DeleteFunc(found, func(e Entry) bool { return copies[e.Name] })
}

var errLine = errors.New("not a line of sha256sum; write the manifest with `find . -type f -exec sha256sum {} +` in the store")

// parse reads both layouts of sha256sum: the default and that of --tag.
func parse(text, shown string) ([]Entry, error) {
	var entries []Entry
	number := 0
	for line := range strings.Lines(text) {
		number++
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) == "" || line[0] == '#' {
			continue
		}
		line, escaped := strings.CutPrefix(line, `\`)
		digest, name, _ := strings.Cut(line, " ")
		if end := strings.LastIndex(name, ") = "); digest == "SHA256" && end > 0 {
			digest, name = name[end+len(") = "):], name[1:end]
		} else if strings.HasPrefix(name, " ") || strings.HasPrefix(name, "*") {
			name = name[1:]
		}
		if raw, err := hex.DecodeString(digest); err != nil || len(raw) != 32 || name == "" {
			return nil, fmt.Errorf("line %d: %w", number, errLine)
		}
		if escaped {
			name = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\r`, "\r").Replace(name)
		}
		entries = append(entries, Entry{path.Clean(name), strings.ToLower(digest), shown, number})
	}
	return entries, nil
}

// rebase drops the leading folders that all entries share, as far as that
// makes more of them name a restored file: manifests are often written from
// outside the store, which is then restored under another name.
func rebase(entries []Entry, files []evidence.File) {
	if len(entries) == 0 {
		return
	}
	present := map[string]bool{}
	for _, f := range files {
		present[f.Name] = true
	}
	first, best, most := entries[0].Name, 0, 0
	for cut := 0; ; {
		matches := 0
		for _, e := range entries {
			if !strings.HasPrefix(e.Name, first[:cut]) {
				matches = -1
				break
			}
			if present[e.Name[cut:]] {
				matches++
			}
		}
		if matches > most {
			best, most = cut, matches
		}
		slash := strings.IndexByte(first[cut:], '/')
		if matches < 0 || slash < 0 {
			break
		}
		cut += slash + 1
	}
	for i := range entries {
		entries[i].Name = entries[i].Name[best:]
	}
}
