package inputs

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/suggest"
)

// IsLog reports whether the source is one of the logs, or lies in a folder of them.
func (in *Set) IsLog(s evidence.Source) bool {
	return slices.ContainsFunc(in.Logs, func(log evidence.Source) bool {
		return s.OnDisk == log.OnDisk && (s.OnDisk != "" || s.Path == log.Path) ||
			log.IsDir() && log.OnDisk != "" && strings.HasPrefix(s.OnDisk, log.OnDisk+string(filepath.Separator))
	})
}

// ReadLogs reads sources as logs, with the config's names for fields and
// events. They must have the format only, if that is set.
func (in *Set) ReadLogs(ctx context.Context, sources []evidence.Source, only telemetry.Format, observers ...telemetry.Observer) error {
	files, err := evidence.Files(sources)
	if err != nil || len(files) == 0 {
		return err
	}
	mapping := telemetry.Mapping{Fields: in.Config.Logging.Fields, Events: in.Config.Logging.Events}
	return telemetry.Reader{Mapping: mapping, Only: only}.Read(ctx, files, observers...)
}

// checkLogNames holds the config's names for fields and events against those that the reader of logs knows.
func checkLogNames(l config.Logging) error {
	for _, name := range slices.Sorted(maps.Keys(l.Fields)) {
		if _, known := telemetry.FieldNamed(name); !known {
			return fmt.Errorf("unknown field %q; %s", name, suggest.Hint(name, telemetry.FieldNames()))
		}
	}
	for _, name := range slices.Sorted(maps.Values(l.Events)) {
		if !slices.Contains(telemetry.Events, name) {
			return fmt.Errorf("unknown event %q; %s", name, suggest.Hint(name, telemetry.Events))
		}
	}
	return nil
}
