// Package recovery is the gate on backups and restore drills.
package recovery

import (
	"github.com/wayaudit/wayaudit/checks/recovery"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/backup"
	"github.com/wayaudit/wayaudit/internal/gate"
)

// Gate compares a restore with its manifest.
var Gate = gate.Gate{
	Name:   "recovery",
	Title:  "A backup restores whole",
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
		if drill.Compared = len(manifest) > 0 && len(restored) > 0; drill.Compared {
			if drill.Listed, drill.Found, err = backup.Read(manifest[0], restored[0]); err != nil {
				return err
			}
		}
		gate.Judge(a, drill, recovery.Rules...)
		return nil
	}}, nil
}
