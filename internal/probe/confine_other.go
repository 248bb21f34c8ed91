//go:build unix && !linux

package probe

import (
	"os/exec"
	"syscall"
)

func confines() bool { return false }

// startConfined starts cmd in a process group of its own. Only Linux can confine it.
func startConfined(cmd *exec.Cmd, _ string) (release func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return func() {}, cmd.Start()
}
