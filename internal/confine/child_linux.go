package confine

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	ll "github.com/landlock-lsm/go-landlock/landlock/syscall"
	"golang.org/x/sys/unix"
)

// StopsWrites reports whether the kernel can stop every change to a file's content.
func StopsWrites() bool { return version() >= writeRights[len(writeRights)-1].abi }

// Start starts cmd able to write only below dir and to shared memory, and leaves
// this process its rights. The child keeps the network.
//
// Landlock binds a thread and what it forks, for good. So a thread is given up
// to start the child. It lives until release, because the kernel kills the
// child when that thread ends, which is what covers our own sudden death.
func Start(cmd *exec.Cmd, dir string) (release func(), err error) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = new(syscall.SysProcAttr)
	}
	cmd.SysProcAttr.Pdeathsig = syscall.SIGKILL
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

// restrictThread takes from the calling thread every right to write, except below dir,
// to the null device and to shared memory.
func restrictThread(dir string) error {
	config, denied := deny(writeRights)
	if len(denied) == 0 {
		return nil
	}
	handled := uint64(config.HandledAccessFS)
	ruleset, err := ll.LandlockCreateRuleset(&ll.RulesetAttr{HandledAccessFS: handled}, 0)
	if err != nil {
		return err
	}
	defer unix.Close(ruleset)
	if err := allow(ruleset, dir, handled&^(ll.AccessFSMakeChar|ll.AccessFSMakeBlock)); err != nil {
		return err
	}
	if err := allow(ruleset, os.DevNull, ll.AccessFSWriteFile); err != nil {
		return err
	}
	// POSIX semaphores are files there, and Python's multiprocessing makes one for every lock and queue.
	const plainFiles = ll.AccessFSMakeReg | ll.AccessFSWriteFile | ll.AccessFSTruncate | ll.AccessFSRemoveFile
	if err := allow(ruleset, "/dev/shm", handled&plainFiles); err != nil && !errors.Is(err, fs.ErrNotExist) {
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

func allow(ruleset int, path string, access uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	return ll.LandlockAddPathBeneathRule(ruleset, &ll.PathBeneathAttr{AllowedAccess: access, ParentFd: fd}, 0)
}
