package probe

import (
	"os"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr { return nil }

// killGroup kills p alone, which may be gone already: Windows has no process group to signal.
func killGroup(p *os.Process) { _ = p.Kill() }

func awaitGroup(*os.Process) {}
