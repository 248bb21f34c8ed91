//go:build unix

package confine

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// deathWait bounds the wait for killed processes. Where nothing reaps orphans, they stay as zombies.
const deathWait = 200 * time.Millisecond

// OwnGroup makes a command the leader of a new process group, which signals to ours do not reach.
func OwnGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }

// KillGroup kills a process group, which may be gone already.
func KillGroup(leader int) { _ = syscall.Kill(-leader, syscall.SIGKILL) }

// AwaitGroup gives the killed members of a group a moment to die.
func AwaitGroup(leader int) {
	for start := time.Now(); syscall.Kill(-leader, 0) == nil && time.Since(start) < deathWait; {
		time.Sleep(time.Millisecond)
	}
}

// KillMarked kills the processes that have inherited a variable whose NAME=VALUE
// starts with mark, as a daemon has that left its group. It needs Linux's /proc.
func KillMarked(mark string) {
	for start := time.Now(); killMarkedOnce(mark) && time.Since(start) < deathWait; {
		time.Sleep(time.Millisecond)
	}
}

func killMarkedOnce(mark string) (found bool) {
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		if environment, _ := os.ReadFile("/proc/" + entry.Name() + "/environ"); strings.Contains("\x00"+string(environment), "\x00"+mark) {
			found = true
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
	}
	return found
}
