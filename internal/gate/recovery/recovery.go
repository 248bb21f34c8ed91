// Package recovery is the gate on backups and restore drills.
package recovery

import (
	"io/fs"
	"os"
	"slices"

	"github.com/wayaudit/wayaudit/checks/recovery"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/backup"
	"github.com/wayaudit/wayaudit/internal/gate"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Gate compares a restore with its manifest.
var Gate = gate.Gate{
	Name:   "recovery",
	Title:  "Backup and restore",
	Checks: gate.Describe(recovery.Rules),
	Start:  start,
}

func start(a gate.Audit) (work gate.Work, err error) {
	in := a.Inputs()
	declared := in.Config.Recovery
	manifest, err := in.Configured("manifest", declared.Manifest)
	if err != nil {
		return work, err
	}
	restored, err := in.Configured("restored", declared.Restored)
	if err != nil {
		return work, err
	}
	return gate.Work{Finish: func(gate.Seen) (err error) {
		drill := recovery.Drill{At: evidence.ParseTime(declared.DrilledAt), Config: in.ConfigPath}
		for _, live := range slices.Concat(in.Stores, in.Exports) {
			if len(restored) > 0 && drill.Live == "" && sharesFiles(restored[0], live) {
				drill.Live = live.Path
			}
		}
		if drill.Compared = len(manifest) > 0 && len(restored) > 0 && drill.Live == ""; drill.Compared {
			if drill.Listed, drill.Found, err = backup.Read(manifest[0], restored[0]); err != nil {
				return err
			}
		}
		gate.Judge(a, drill, recovery.Rules...)
		return nil
	}}, nil
}

// sharesFiles reports whether one source lies in the other, or is made of links to its files.
func sharesFiles(restored, live evidence.Source) bool {
	a, b := tree.Resolve(restored.OnDisk), tree.Resolve(live.OnDisk)
	if restored.OnDisk == "" || live.OnDisk == "" { // from git's index, or a pipe
		a, b = "/"+restored.Path, "/"+live.Path
	}
	if _, inside := tree.Within(a, b); inside {
		return true
	}
	if _, inside := tree.Within(b, a); inside {
		// A restore may be kept in a folder of its own below the live one, beside the live files.
		return a == b || !restored.IsDir()
	}
	shared := false
	_ = live.Walk(live.Name, func(n evidence.Node) error { // what cannot be read is the other gates' to report
		name := n.Name
		if !restored.IsDir() {
			name = restored.Name
		}
		own, ownErr := fs.Stat(live.FS, n.Name)
		other, otherErr := fs.Stat(restored.FS, name)
		if shared = ownErr == nil && otherErr == nil && os.SameFile(own, other); shared {
			return fs.SkipAll
		}
		return nil
	})
	return shared
}
