package confine

import (
	"bytes"
	"cmp"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"syscall"

	"github.com/wayaudit/wayaudit/internal/atomicfile"
)

// keeper is a second, unconfined copy of this program that reads no evidence.
// It exists because an atomic write needs the right to write in a whole folder,
// which may hold the audited tree. It writes only the paths that it was started
// with, and removes the scratch folder even if the audit is killed.
type keeper struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stderr bytes.Buffer
}

// keeperFlag, as first argument, makes the program a keeper.
const keeperFlag = "--internal-keeper"

// startSelf starts this program again, out of reach of Ctrl-C even before it has begun to ignore that.
func startSelf(args ...string) (*keeper, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	k := &keeper{cmd: &exec.Cmd{Path: self, Args: append([]string{os.Args[0]}, args...), SysProcAttr: OwnGroup()}}
	k.cmd.Stderr = &k.stderr
	if k.stdin, err = k.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	return k, k.cmd.Start()
}

func (k *keeper) finish(contents [][]byte) (err error) {
	if len(contents) > 0 {
		err = gob.NewEncoder(k.stdin).Encode(contents)
	}
	if err = cmp.Or(err, k.stdin.Close(), k.cmd.Wait()); err != nil && k.stderr.Len() > 0 {
		return errors.New(k.stderr.String())
	}
	return err
}

// Keep does the job of a keeper or a reaper if this process was started as one, and
// reports whether it was. A program that calls Enter must call Keep first of all.
func Keep() (kept bool, code int) {
	var job func() error
	switch args := os.Args[1:]; {
	case len(args) >= 2 && args[0] == keeperFlag:
		job = func() error { return keep(os.Stdin, args[1], args[2:]) }
	case len(args) == 3 && args[0] == reaperFlag && args[2] != "":
		job = func() error { return reap(os.Stdin, args[1], args[2]) }
	default:
		return false, 0
	}
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	if err := job(); err != nil {
		fmt.Fprint(os.Stderr, err)
		return true, 1
	}
	return true, 0
}

func keep(audit io.Reader, scratch string, outputs []string) error {
	var contents [][]byte
	whole := gob.NewDecoder(audit).Decode(&contents) == nil && len(contents) == len(outputs)
	err := RemoveScratch(scratch)
	for i := 0; whole && i < len(outputs); i++ {
		err = cmp.Or(err, atomicfile.Write(outputs[i], contents[i]))
	}
	return err
}
