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

func startKeeper(scratch string, outputs []string) (*keeper, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	k := &keeper{cmd: &exec.Cmd{Path: self, Args: append([]string{os.Args[0], keeperFlag, scratch}, outputs...), SysProcAttr: detached()}}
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

// Keep does the keeper's job if this process was started as one, and reports
// whether it was. A program that calls Enter must call Keep first of all.
func Keep() (kept bool, code int) {
	if len(os.Args) < 3 || os.Args[1] != keeperFlag {
		return false, 0
	}
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	if err := keep(os.Stdin, os.Args[2], os.Args[3:]); err != nil {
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
