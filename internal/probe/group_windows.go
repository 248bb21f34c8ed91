package probe

import (
	"os"
	"os/exec"
)

func confines() bool { return false }

func startConfined(cmd *exec.Cmd, _ string) (release func(), err error) {
	return func() {}, cmd.Start()
}

// killGroup kills p alone, which may be gone already: Windows has no process group to signal.
func killGroup(p *os.Process) { _ = p.Kill() }

func awaitGroup(*os.Process) {}
