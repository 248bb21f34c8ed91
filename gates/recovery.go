package gates

import (
	"github.com/wayaudit/wayaudit/checks/recovery"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/backup"
)

var recoveryGate = Gate{
	Name:   "recovery",
	Title:  "A backup restores whole",
	Checks: describe(recovery.Rules),
	start:  startRecovery,
}

func startRecovery(r *run) (func() error, error) {
	declared := r.config.Recovery
	manifest, err := r.configured("manifest", declared.Manifest)
	if err != nil {
		return nil, err
	}
	restored, err := r.configured("restored", declared.Restored)
	if err != nil {
		return nil, err
	}
	return func() (err error) {
		drill := recovery.Drill{At: evidence.ParseTime(declared.DrilledAt), Config: r.configPath}
		if drill.Compared = len(manifest) > 0 && len(restored) > 0; drill.Compared {
			if drill.Listed, drill.Found, err = backup.Read(manifest[0], restored[0]); err != nil {
				return err
			}
		}
		judge(r, recovery.Rules, drill)
		return nil
	}, nil
}
