package confine

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
)

// Reaper is a second copy of this program that outlives it. However this
// process ends, the reaper then kills what it started and removes its scratch folder.
type Reaper struct{ keeper *keeper }

// reaperFlag, as first argument, makes the program a reaper.
const reaperFlag = "--internal-reaper"

// StartReaper starts the reaper of a scratch folder. mark is as for [KillMarked].
// A program that calls it must call [Keep] first of all.
func StartReaper(scratch, mark string) (*Reaper, error) {
	k, err := startSelf(reaperFlag, scratch, mark)
	return &Reaper{k}, err
}

// Guard names the leader of the process group that is running now; 0 for none.
func (r *Reaper) Guard(leader int) error {
	_, err := fmt.Fprintln(r.keeper.stdin, leader)
	return err
}

// Finish has the reaper do its work now, and waits for it.
func (r *Reaper) Finish() error { return r.keeper.finish(nil) }

func reap(parent io.Reader, scratch, mark string) error {
	leader, lines := 0, bufio.NewScanner(parent)
	for lines.Scan() {
		leader, _ = strconv.Atoi(lines.Text())
	}
	if leader > 1 {
		KillGroup(leader)
		AwaitGroup(leader)
	}
	KillMarked(mark)
	return cmp.Or(RemoveScratch(scratch), lines.Err())
}
