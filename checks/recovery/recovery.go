// Package recovery checks P6: that a backup was restored, lately and whole.
package recovery

import (
	"time"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/backup"
)

// Drill is the evidence of one restore drill.
type Drill struct {
	// Compared is set when both a manifest and a restored store were supplied.
	Compared bool
	// Live names the live store or export that was given as the restore, if one was.
	Live          string
	Listed, Found []backup.Entry
	At            evidence.Time
	// Config is the file that declares the drill.
	Config string
}

// restored says so if the drill restored nothing.
func (d Drill) restored(p *checks.Pass) bool {
	if d.Live != "" {
		p.Lacks("recovery.restored names the live system's own files (%s), so nothing was restored; restore the backup into an empty folder and name that", checks.Name(d.Live))
	}
	return d.Live == ""
}

// Rules are the checks of a drill.
var Rules = []checks.Rule[Drill]{restoreMismatch, drillOverdue}

var restoreMismatch = checks.Rule[Drill]{
	Check: checks.Check{
		ID:          "restore-mismatch",
		Clause:      "Way:P6 §3.2",
		Title:       "A restored store differs from its backup",
		Demands:     "The restored store has exactly the files of the backup's manifest, with the same SHA-256.",
		Needs:       "a restored store and its manifest (recovery.restored and recovery.manifest in the config)",
		Limits:      "Compares bytes. It cannot tell whether the folder really came from the backup, or whether the system starts on it.",
		Remedy:      "Restore into an empty folder and audit before the system opens it. If files still differ, the backup is damaged: take a new one.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	Run: findMismatch,
}

func findMismatch(p *checks.Pass, d Drill) {
	if !d.restored(p) || !d.Compared {
		return
	}
	found, listed := map[string]backup.Entry{}, map[string]bool{}
	for _, e := range d.Found {
		found[e.Name] = e
	}
	equal, total := 0, len(d.Listed)
	for _, want := range d.Listed {
		listed[want.Name] = true
		switch got, present := found[want.Name]; {
		case !present:
			p.Failf(place(want, "missing"), "the manifest lists the file, and the restored store lacks it")
		case got.SHA256 != want.SHA256:
			p.Failf(place(got, "changed"), "the restored file's SHA-256 differs from line %d of the manifest", want.Line)
		default:
			equal++
		}
	}
	for _, e := range d.Found {
		if !listed[e.Name] {
			total++
			p.Failf(place(e, "extra"), "the restored store has a file that the manifest does not list")
		}
	}
	if p.Examined(total); total == 0 {
		p.Lacks("the manifest and the restored store are both empty")
		return
	}
	p.Measure(checks.Metric{
		Name: "recoverability_restore_hash", Value: float64(equal) / float64(total), N: total,
		Definition: "share of files that are in both the manifest and the restored store, with equal SHA-256",
	})
}

func place(e backup.Entry, kind string) checks.Place {
	return checks.Place{Subject: e.Name, Path: e.Path, Line: e.Line, Kind: kind}
}

var drillOverdue = checks.Rule[Drill]{
	Check: checks.Check{
		ID:          "drill-overdue",
		Clause:      "Way:P6",
		Title:       "The last restore drill is too old",
		Demands:     "A restore drill is held every quarter.",
		Needs:       "the date of the last drill (recovery.drilled_at in the config)",
		Limits:      "Takes the declared date on trust.",
		Remedy:      "Restore the latest backup, audit the result, and record the date.",
		Criticality: checks.Important,
		Profiles:    "AB",
	},
	Run: func(p *checks.Pass, d Drill) {
		if !d.restored(p) || !d.At.Valid {
			return
		}
		p.Examined(1)
		at := checks.Place{Subject: "recovery.drilled_at", Path: d.Config}
		day, due := d.At.Format(time.DateOnly), d.At.AddDate(0, p.Standard.DrillMonths, 0)
		if d.At.DateOnly {
			due = due.AddDate(0, 0, 1) // the last day counts whole
		}
		switch {
		case d.At.After(p.Now.AddDate(0, 0, 1)): // a day's grace for time zones
			p.Failf(at.As("future"), "the drill is dated %s, which is in the future", day)
		case p.Now.After(due):
			p.Failf(at.As("overdue"), "the last drill was on %s, more than %d months ago", day, p.Standard.DrillMonths)
		}
	},
}
