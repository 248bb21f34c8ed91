package tree

import (
	"io/fs"
	"syscall"
)

func describe(info fs.FileInfo) metadata {
	sys := info.Sys().(*syscall.Stat_t)
	return metadata{info.Mode(), info.Size(), sys.Ino, uint64(sys.Uid)<<32 | uint64(sys.Gid), info.ModTime().UnixNano(), sys.Ctim.Nano()}
}
