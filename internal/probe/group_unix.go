//go:build unix

package probe

import (
	"os"
	"syscall"
	"time"
)

func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// killGroup kills the group that p leads, and p itself in case it has left it.
// Either may be gone already.
func killGroup(p *os.Process) {
	_ = syscall.Kill(-p.Pid, syscall.SIGKILL)
	_ = p.Kill()
}

// awaitGroup gives the killed members of p's group a moment to die. It cannot
// wait for ever: where nothing reaps orphans, they stay in the group as zombies.
func awaitGroup(p *os.Process) {
	const patience = 200 * time.Millisecond
	for start := time.Now(); syscall.Kill(-p.Pid, 0) == nil && time.Since(start) < patience; {
		time.Sleep(time.Millisecond)
	}
}
