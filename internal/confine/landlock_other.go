//go:build !linux

package confine

import "os/exec"

// StopsWrites reports whether the kernel can stop every change to a file's content.
func StopsWrites() bool { return false }

// Start starts cmd. Only Linux can confine it.
func Start(cmd *exec.Cmd, _ string) (release func(), err error) { return func() {}, cmd.Start() }

func restrictSelf([]string) (Rights, error) { return Rights{}, nil }
