package probe_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/internal/probe"
)

func wantGone(t *testing.T, pids string) {
	t.Helper()
	if len(strings.Fields(pids)) != 2 {
		t.Fatalf("got pids %q, want the instance's and its child's", pids)
	}
	for pid := range strings.FieldsSeq(pids) {
		// An orphan stays a zombie where nothing reaps it.
		if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err == nil && !strings.Contains(string(stat), ") Z ") {
			t.Errorf("still running: %s", stat)
		}
	}
}

func TestProcessGroupIsGoneAfterwards(t *testing.T) {
	t.Parallel()
	pids, _ := firstAdd(t, acting(t, "fork"))
	wantGone(t, pids)
}

func TestProcessGroupIsGoneAfterAnInterrupt(t *testing.T) {
	o, temp := acting(t, "fork", "hang"), t.TempDir()
	t.Setenv("TMPDIR", temp)
	ctx, interrupt := context.WithCancel(t.Context())
	var pids []byte
	go func() {
		defer interrupt()
		for ; len(pids) == 0 && ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
			if files, _ := filepath.Glob(filepath.Join(temp, "*/*/store/pids")); len(files) > 0 {
				pids, _ = os.ReadFile(files[0])
			}
		}
	}()
	if _, err := probe.Run(ctx, o); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the interruption", err)
	}
	wantGone(t, string(pids))
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}
