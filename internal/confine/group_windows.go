package confine

import (
	"os"
	"syscall"
)

// OwnGroup changes nothing: Windows has no process group to signal.
func OwnGroup() *syscall.SysProcAttr { return nil }

// KillGroup kills the leader alone, which may be gone already.
func KillGroup(leader int) {
	if p, err := os.FindProcess(leader); err == nil {
		_ = p.Kill()
		_ = p.Release()
	}
}

// AwaitGroup has nothing to wait for.
func AwaitGroup(int) {}

// KillMarked finds nothing: it needs Linux's /proc.
func KillMarked(string) {}
