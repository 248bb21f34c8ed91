package draft

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/internal/config"
)

// Config is a wayaudit.yaml that is yet to be written.
type Config struct {
	*Found
	// System is the name of the audited system.
	System string
	// Dir is the absolute folder from which paths are written. If it is empty they stay absolute.
	Dir string
	// Baseline is the absolute path of a baseline that an audit would not find by itself.
	Baseline string
	Now      time.Time
}

// exceptionDays is how long the example of an exception lasts.
const exceptionDays = 90

// text collects lines.
type text struct{ strings.Builder }

func (t *text) linef(format string, args ...any) { fmt.Fprintf(t, format+"\n", args...) }

// Text returns the file.
func (c Config) Text() []byte {
	var t text
	t.linef(`# Settings for wayaudit. Paths start at this file's folder, and globs at the top of the audited tree.
version: %d

# Shown in the report.
system:
  name: %s
  # embedding_model: NAME
  # policy_version: VERSION

# Require all the evidence of a profile: A (personal assistant), B (enterprise) or C (ephemeral).
# profile: A`, config.Version, quote(c.System))
	if len(c.Foreign) > 0 {
		t.linef("\n# Test data and other people's code: nothing here counts as the system's own script, source or store.\nexclude:")
		for _, glob := range c.Foreign {
			t.linef("  - %s", quote(glob))
		}
	}
	c.list(&t, "export", "The memories, as the system exports them.", "memories.jsonl", c.Exports)
	for _, root := range c.Engram {
		t.linef("# The Engram store %s is audited without being named.", quote(root))
	}
	c.list(&t, "store", "The store's own files, searched for deleted memories.", "data/store", c.Stores)
	c.list(&t, "before", "An export from before a deletion, which says what to search the store for.", "memories.before.jsonl", c.Before)
	c.list(&t, "deleted", "Or the deleted items themselves.", "deleted.json", c.Deleted)
	c.list(&t, "log", "The audit log (§3.4).", "logs/audit.jsonl", c.Logs)
	if local := c.Local(); len(local) > 0 {
		t.linef("\n# Git ignores these. Where one is absent, as in a fresh clone, the audit says so and goes on without it.\nlocal:")
		for _, name := range local {
			t.linef("  - %s", c.path(name))
		}
	}
	c.scripts(&t)
	t.linef("\n# The list of error classes and their handlers (I14).")
	if sure := Sure(c.Catalogues); len(sure) > 0 {
		t.linef("handlers:\n  catalogue: %s", c.path(sure[0]))
	} else {
		t.linef("# handlers:\n#   catalogue: schemas/i_handlers.json")
	}
	if c.Baseline != "" {
		t.linef("\n# The recorded counts that each audit is compared with.\nbaseline:\n  file: %s", c.path(c.Baseline))
	}
	t.linef(`
# Each fix names the regression test that guards it (J3). Pass the test report with --tests.
# remediations:
#   - id: delete-reaches-history
#     test: tests/test_delete.py::test_history_is_purged`)
	c.exceptions(&t)
	return []byte(t.String())
}

// Local lists the evidence that the config names and git ignores.
func (c Config) Local() []string {
	local := slices.DeleteFunc(slices.Concat(c.Exports, c.Stores, c.Logs), func(item Item) bool { return !item.Local })
	return slices.Compact(slices.Sorted(slices.Values(Sure(local))))
}

func (c Config) exceptions(t *text) {
	expires := c.Now.AddDate(0, 0, exceptionDays).Format(time.DateOnly)
	t.linef(`
# Findings that are accepted for a time. They stay visible in every report.
# exceptions:
  # - check: CHECK # or, for one finding, fingerprint: and the 16 digits that the report shows
  #   reason: WHY
  #   owner: WHO
  #   expires: %s`, expires)
}

// list writes a key of paths. With no sure item, the key is a comment too.
func (c Config) list(t *text, key, about, example string, items []Item) {
	const doubtsShown = 10
	t.linef("\n# %s", about)
	switch {
	case len(items) == 0:
		t.linef("# %s: %s", key, example)
	case len(Sure(items)) == 0:
		t.linef("# %s:", key)
	default:
		t.linef("%s:", key)
	}
	doubts := 0
	for _, item := range items {
		if item.Doubt == "" {
			t.linef("  - %s # %s", c.path(item.Path), item.Note)
		} else if doubts++; doubts <= doubtsShown {
			t.linef("  # - %s # %s; %s", c.path(item.Path), item.Note, item.Doubt)
		}
	}
	if doubts > doubtsShown {
		t.linef("  # and %d more", doubts-doubtsShown)
	}
}

func (c Config) scripts(t *text) {
	t.linef(`
# Verification scripts (0.5a): %d found by names such as check_*, verify_*, validate_* and smoke*.
# Each must be run by a build, CI or hook file, or be declared standalone.
scripts:
  # include: ["tools/audit_*.py"]   # in place of those names
  # exclude: [tools/check_in.py]    # code that only has such a name
  # entry_points: ["Makefile:audit"] # in place of all build, CI and hook files`, c.Scripts)
	if len(c.Unreached) > 0 {
		t.linef("  # Nothing is known to run these. Call them, delete them, or name the document that says when they are run.\n  # standalone:")
		for _, script := range c.Unreached {
			t.linef("  #   %s: DOCUMENT", quote(script))
		}
	}
}

func (c Config) path(abs string) string {
	if rel, err := filepath.Rel(c.Dir, abs); c.Dir != "" && err == nil {
		abs = rel
	}
	return quote(filepath.ToSlash(abs))
}

// quote writes a text so that YAML reads it back the same, and on one line.
func quote(text string) string {
	plain := strings.ContainsAny(text, "/.") && strings.Trim(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-") == ""
	if plain && text[0] != '-' {
		return text
	}
	return strconv.Quote(text)
}
