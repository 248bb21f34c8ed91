package confine

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Confinement cannot be undone, so the test binary runs again as the confined process.
func TestMain(m *testing.M) {
	if kept, code := Keep(); kept {
		os.Exit(code)
	}
	if dir := os.Getenv("CONFINE_TEST_DIR"); dir != "" {
		if err := confined(dir); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
		return
	}
	m.Run()
}

func confined(dir string) error {
	file := filepath.Join(dir, "file")
	server, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer server.Close()
	session, err := Enter([]string{dir}, []string{filepath.Join(dir, "report")})
	if err != nil {
		return err
	}
	fmt.Print(session.Scratch)
	for right, try := range map[string]func() error{
		"write":    func() error { _, err := os.OpenFile(file, os.O_WRONLY, 0); return err },
		"create":   func() error { return os.Mkdir(filepath.Join(dir, "new"), 0o777) },
		"remove":   func() error { return os.Remove(file) },
		"truncate": func() error { return os.Truncate(file, 0) },
		"TCP":      func() error { _, err := net.Dial("tcp", server.Addr().String()); return err },
	} {
		if slices.Contains(session.Rights.Denied, right) && !errors.Is(try(), fs.ErrPermission) {
			return fmt.Errorf("%s is reported as denied, but is not", right)
		}
	}
	if _, err := os.MkdirTemp("", "copy"); err != nil {
		return err
	}
	return session.Leave([][]byte{[]byte("green")})
}

func TestEnter(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "file"), []byte("kept"), 0o666); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "CONFINE_TEST_DIR="+dir, "TMPDIR="+dir)
	scratch, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %s", err, scratch)
	}
	if _, err := os.Stat(string(scratch)); err == nil || len(scratch) == 0 || strings.HasPrefix(string(scratch), dir) {
		t.Errorf("the scratch folder %q is left over, or lay in the tree", scratch)
	}
	if report, err := os.ReadFile(filepath.Join(dir, "report")); string(report) != "green" {
		t.Errorf("the report is %q, %v", report, err)
	}
}
