package engram

import (
	"bytes"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"
)

const (
	hashesFile = "memory.hashes.json"
	indexFile  = "memory.index.json"
	// workspaceRoot is where a project keeps its store, and olderRoot where it once did.
	workspaceRoot = ".agents/.engram"
	olderRoot     = ".engram"
)

var memoryFolders = []string{"rules", "skills", "knowledge"}

// RootsAt returns the store that the top of fsys is, or that it holds as a
// project does. A project can have two, if one is from an older release.
func RootsAt(fsys fs.FS) []string {
	return slices.DeleteFunc([]string{".", workspaceRoot, olderRoot}, func(dir string) bool { return !isRoot(fsys, dir) })
}

// RootsAmong returns the stores, at any depth, that the named files are part of.
func RootsAmong(fsys fs.FS, names []string) []string {
	var dirs []string
	for _, name := range names {
		if base := path.Base(name); base == hashesFile || base == indexFile {
			dirs = append(dirs, path.Dir(name))
		} else if before, _, found := strings.Cut(name, "/"+olderRoot+"/"); found {
			dirs = append(dirs, before+"/"+olderRoot)
		}
	}
	slices.Sort(dirs)
	return slices.DeleteFunc(slices.Compact(dirs), func(dir string) bool { return !isRoot(fsys, dir) })
}

// isRoot allows for any folder being absent, since git keeps no empty ones.
func isRoot(fsys fs.FS, dir string) bool {
	has := func(name string) bool {
		_, err := fs.Stat(fsys, path.Join(dir, name))
		return err == nil
	}
	if has(hashesFile) {
		return true
	}
	// Other programs use these names too, so each needs a second sign.
	if (path.Base(dir) == olderRoot || has(indexFile) || has("engram.config.json")) && (slices.ContainsFunc(memoryFolders, has) || has("inbox")) {
		return true
	}
	traces, _ := fs.ReadDir(fsys, path.Join(dir, "traces"))
	i := slices.IndexFunc(traces, func(e fs.DirEntry) bool {
		return strings.HasPrefix(e.Name(), "tr_") && strings.HasSuffix(e.Name(), ".jsonl") && e.Type().IsRegular()
	})
	return i >= 0 && claimsAuthority(fsys, path.Join(dir, "traces", traces[i].Name()))
}

// claimsAuthority reports whether a file starts as a trace of Engram does.
func claimsAuthority(fsys fs.FS, name string) bool {
	file, err := fsys.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4096))
	return bytes.Contains(start, []byte(`"authority"`))
}

// Project returns the folder that a root belongs to: the project of a workspace
// store, or else the root itself.
func Project(root string) string { return strings.TrimSuffix(root, "/"+workspaceRoot) }
