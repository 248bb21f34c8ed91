package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/atomicfile"
	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/draft"
	"github.com/wayaudit/wayaudit/internal/inputs"
	"github.com/wayaudit/wayaudit/internal/tree"
)

func newInit() *cobra.Command {
	var options gates.Options
	cmd := &cobra.Command{
		Use:   "init [DIR]",
		Short: "Write a commented wayaudit.yaml and a first baseline",
		Long: `Looks through DIR for exports, stores, logs, verification scripts and a list of error classes,
and writes a commented wayaudit.yaml and a first baseline. A file that exists is kept as it is.

With --config outside DIR the baseline goes beside the config, and nothing is written into DIR.`,
		Example: `  wayaudit init
  wayaudit init --export backups/memories.jsonl
  wayaudit init their-repo --config audit/wayaudit.yaml`,
		Args: oneDir,
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Dir = cmp.Or(strings.Join(args, ""), ".")
			return initialize(cmd.Context(), cmd.OutOrStdout(), options)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Config, "config", "", "the config `FILE` to write (default DIR/wayaudit.yaml)")
	flags.StringVar(&options.Baseline, "baseline", "", "the baseline `FILE` to write (default DIR/baselines/baseline.json)")
	flags.StringArrayVar(&options.Export, "export", nil, "`PATH` of the memories, in place of those that are found")
	flags.StringArrayVar(&options.Store, "store", nil, "`PATH` of the store's own files, in place of those that are found")
	flags.StringArrayVar(&options.Log, "log", nil, "`PATH` of logs, in place of those that are found")
	addNowFlag(cmd, &options)
	return cmd
}

// initRun is one run of init.
type initRun struct {
	ctx     context.Context
	options gates.Options
	tree    *tree.Tree
	// config is where the config belongs, and inside says that this is in the tree.
	config string
	inside bool
	lines  []string
}

func initialize(ctx context.Context, w io.Writer, options gates.Options) error {
	t, err := tree.Open(options.Dir)
	if err != nil {
		return fmt.Errorf("open %s: %w; name the folder of the repository", options.Dir, err)
	}
	defer t.Close()
	r := &initRun{ctx: ctx, options: options, tree: t, config: cmp.Or(options.Config, filepath.Join(options.Dir, config.FileName))}
	_, r.inside = t.Rel(r.config)
	next := []string{"next: wayaudit audit", options.Dir}
	if options.Config != "" {
		next = append(next, "--config", options.Config)
	}
	named := false
	if _, missing := os.Lstat(r.config); missing == nil {
		r.lines = append(r.lines, "kept "+r.config+", which already exists")
		r.warnIfIgnored(r.config)
	} else if others := inputs.ConfigsIn(t.FS); options.Config == "" && len(others) > 0 {
		return fmt.Errorf("%s already exists, and a second config would stop every audit; rename it to %s, or name it with --config",
			filepath.Join(options.Dir, others[0]), config.FileName)
	} else if named, err = r.writeConfig(); err != nil {
		return err
	}
	if options.Baseline != "" && !named {
		next = append(next, "--baseline", options.Baseline)
	}
	if err = r.writeBaseline(); err == nil {
		r.lines = append(r.lines, strings.Join(next, " "))
	}
	for _, line := range r.lines {
		if _, err := fmt.Fprintln(w, printable(line)); err != nil {
			return err
		}
	}
	return err
}

// writeConfig also reports whether the config names the baseline.
func (r *initRun) writeConfig() (bool, error) {
	found, err := draft.Find(r.ctx, r.tree)
	if err != nil {
		return false, err
	}
	c := draft.Config{Found: found, System: filepath.Base(r.tree.Dir), Now: cmp.Or(r.options.Now, time.Now().UTC())}
	if r.inside {
		c.Dir = tree.Resolve(filepath.Dir(r.config))
	}
	if err := cmp.Or(r.prefer(&c.Exports, r.options.Export), r.prefer(&c.Stores, r.options.Store), r.prefer(&c.Logs, r.options.Log)); err != nil {
		return false, err
	}
	if c.Baseline, err = r.baselinePath(); err != nil {
		return false, err
	}
	if err := r.create(r.config, c.Text()); err != nil {
		return false, err
	}
	r.lines = append(r.lines, fmt.Sprintf("  exports %d, stores %d, Engram stores %d, logs %d, lists of error classes %d, verification scripts %d",
		len(draft.Sure(c.Exports)), len(draft.Sure(c.Stores)), len(c.Engram), len(draft.Sure(c.Logs)), len(draft.Sure(c.Catalogues)), c.Scripts))
	if len(draft.Sure(c.Exports))+len(c.Engram) == 0 {
		r.lines = append(r.lines, "  no export is set, so no memory is audited yet; name one there, or pass --export to wayaudit audit")
	}
	for _, name := range c.Local() {
		r.lines = append(r.lines, "  git ignores "+r.shown(name)+", so it is audited only where it exists, and not in a fresh clone")
	}
	for _, script := range c.Unreached {
		r.lines = append(r.lines, "  nothing is known to run "+script+"; see scripts.standalone there")
	}
	return c.Baseline != "", nil
}

// prefer puts the paths that flags name in place of the items that were found.
func (r *initRun) prefer(items *[]draft.Item, paths []string) error {
	if len(paths) > 0 {
		*items = nil
	}
	for _, name := range paths {
		if _, err := os.Stat(name); err != nil {
			return err
		}
		if _, inside := r.tree.Rel(name); r.inside && !inside {
			return fmt.Errorf("%s is outside the tree, where a config in the tree may not reach; pass it to wayaudit audit, or put --config outside the tree too", name)
		}
		*items = append(*items, draft.Item{Path: tree.Resolve(name), Note: "given to init", Local: r.ignored(name)})
	}
	return nil
}

// baselinePath returns the baseline that the config must name, if there is one that it may.
func (r *initRun) baselinePath() (string, error) {
	if name := r.options.Baseline; name != "" {
		if _, inside := r.tree.Rel(name); r.inside && !inside {
			return "", nil
		}
		return tree.Resolve(name), nil
	}
	if r.inside {
		return "", nil
	}
	own, err := gates.RecordBaseline(r.ctx, gates.Options{Dir: r.options.Dir, Now: r.options.Now}, gates.Recording{Reason: firstBaseline})
	if err != nil || own.Old != nil {
		return "", err
	}
	return filepath.Join(tree.Resolve(filepath.Dir(r.config)), "baseline.json"), nil
}

const firstBaseline = "first baseline, written by wayaudit init"

func (r *initRun) writeBaseline() error {
	options := gates.Options{Dir: r.options.Dir, Config: r.config, Baseline: r.options.Baseline, Now: r.options.Now}
	recorded, err := gates.RecordBaseline(r.ctx, options, gates.Recording{Reason: firstBaseline})
	if err != nil {
		return err
	}
	if recorded.Old != nil {
		r.lines = append(r.lines, "kept "+r.shown(recorded.Path)+", which already exists")
		r.warnIfIgnored(recorded.Path)
		return nil
	}
	r.lines = append(r.lines, recorded.Kept...)
	return r.create(recorded.Path, recorded.New)
}

func (r *initRun) create(name string, text []byte) error {
	err := os.MkdirAll(filepath.Dir(name), 0o777)
	if err == nil {
		err = atomicfile.Create(name, text)
	}
	if err != nil {
		return fmt.Errorf("%w; to write outside the tree, pass --config and --baseline", err)
	}
	r.lines = append(r.lines, "wrote "+r.shown(name))
	r.warnIfIgnored(name)
	return nil
}

// ignored reports whether git ignores a file of the tree, or all that a folder may hold.
func (r *initRun) ignored(name string) bool {
	rel, inside := r.tree.Rel(name)
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		files, _ := r.tree.Files() // the search for evidence has listed them
		return inside && r.tree.Git != nil && !slices.ContainsFunc(files, func(file string) bool { return rel == "." || strings.HasPrefix(file, rel+"/") })
	}
	ignored, _ := r.tree.Ignored(rel) // likewise
	return inside && ignored
}

// warnIfIgnored speaks up about a config or baseline that would be missing from every clone.
func (r *initRun) warnIfIgnored(name string) {
	if r.ignored(name) {
		r.lines = append(r.lines, "  git ignores this file, so every clone would lack it; run: git add --force "+r.shown(name))
	}
}

// shown spells a path in the tree from DIR as the user wrote it.
func (r *initRun) shown(name string) string {
	if rel, inside := r.tree.Rel(name); inside {
		return filepath.Join(r.options.Dir, rel)
	}
	return name
}
