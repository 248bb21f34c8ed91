package probe

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	landlock "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// confines reports whether the kernel can stop every change to a file's
// content. Landlock covers truncation from its third version.
func confines() bool { return landlockVersion() >= 3 }

func landlockVersion() int {
	version, err := landlock.LandlockGetABIVersion()
	if err != nil {
		return 0
	}
	return version
}

// startConfined starts cmd in a process group of its own, able to write only below dir.
//
// Landlock binds a thread and what it forks, for good. So a thread is given up
// to start the process. It lives until release, because the kernel kills the
// process when that thread ends, which is what covers our own sudden death.
func startConfined(cmd *exec.Cmd, dir string) (release func(), err error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pdeathsig: syscall.SIGKILL}
	started, released := make(chan error), make(chan struct{})
	go func() {
		runtime.LockOSThread() // never unlocked, so the runtime retires the thread
		err := restrictThread(dir)
		if err != nil {
			err = fmt.Errorf("confine it with Landlock: %w", err)
		} else {
			err = cmd.Start()
		}
		started <- err
		if err == nil {
			<-released
		}
	}()
	return func() { close(released) }, <-started
}

// restrictThread takes from the calling thread every right to write, except below dir and to the null device.
func restrictThread(dir string) error {
	version := landlockVersion()
	if version == 0 {
		return nil
	}
	var rights uint64 = landlock.AccessFSWriteFile | landlock.AccessFSRemoveDir | landlock.AccessFSRemoveFile |
		landlock.AccessFSMakeChar | landlock.AccessFSMakeDir | landlock.AccessFSMakeReg | landlock.AccessFSMakeSock |
		landlock.AccessFSMakeFifo | landlock.AccessFSMakeBlock | landlock.AccessFSMakeSym
	if version >= 2 {
		rights |= landlock.AccessFSRefer
	}
	if version >= 3 {
		rights |= landlock.AccessFSTruncate
	}
	ruleset, err := landlock.LandlockCreateRuleset(&landlock.RulesetAttr{HandledAccessFS: rights}, 0)
	if err != nil {
		return err
	}
	defer unix.Close(ruleset)
	if err := allow(ruleset, dir, rights&^(landlock.AccessFSMakeChar|landlock.AccessFSMakeBlock)); err != nil {
		return err
	}
	if err := allow(ruleset, os.DevNull, landlock.AccessFSWriteFile); err != nil {
		return err
	}
	// The library's own calls bind every thread of the process, so these two are made directly.
	if err := unix.Prctl(unix.PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0); err != nil {
		return err
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, uintptr(ruleset), 0, 0); errno != 0 {
		return errno
	}
	return nil
}

func allow(ruleset int, path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	return landlock.LandlockAddPathBeneathRule(ruleset, &landlock.PathBeneathAttr{AllowedAccess: rights, ParentFd: fd}, 0)
}
