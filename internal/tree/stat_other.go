//go:build !linux && !darwin

package tree

import "io/fs"

// describe leaves the change time unknown, so that every file is hashed.
func describe(info fs.FileInfo) metadata {
	return metadata{mode: info.Mode(), size: info.Size(), modified: info.ModTime().UnixNano()}
}
