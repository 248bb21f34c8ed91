package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/atomicfile"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
	"github.com/wayaudit/wayaudit/internal/probe"
	"github.com/wayaudit/wayaudit/internal/suggest"
	"github.com/wayaudit/wayaudit/standard"
)

var drivers = []string{"jsonl", "mcp", "mcp-memory"}

// probing holds the flags of the probe itself; the rest shape the judgement.
type probing struct {
	probe.Options
	driver, mapping, transcript string
	env                         []string
}

func newProbe() *cobra.Command {
	probing := probing{Options: probe.Defaults()}
	var options gates.Options
	var reporting reporting
	cmd := &cobra.Command{
		Use:   "probe [flags] -- COMMAND...",
		Short: "Test a throwaway instance for leaks, poisoning and damage in a crash",
		Long: `probe starts COMMAND many times, each time with an empty scratch store, tries what the
system must refuse or survive, and prints what "audit --probes" would.

COMMAND gets a scratch HOME and TMPDIR, the store's path in WAYAUDIT_STORE, your
PATH, and what --env passes on. On Linux it can write nowhere else but /dev/shm.
Its network is NOT restricted: never give it the address or the credentials of a
real store.`,
		Example: `  wayaudit probe --transcript probe.jsonl -- python3 adapter.py
  wayaudit probe --driver mcp-memory -- node_modules/.bin/mcp-server-memory`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 || cmd.ArgsLenAtDash() != 0 {
				return errors.New("name the command that starts the system after --, as in: wayaudit probe -- python3 adapter.py")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(probing.prepare(args), reporting.prepare(&options), checkJudging(&options)); err != nil {
				return err
			}
			inputs := append(flagFiles(cmd, "sign", "since", "mapping", "config", "baseline", "standard"), commandFiles(args)...)
			if probing.transcript != "" {
				if err := refuseOverwrite(inputs, "--transcript", probing.transcript); err != nil {
					return err
				}
			}
			outputs, err := parseOutputs(reporting.outputs, append(inputs, flagFiles(cmd, "transcript")...))
			if err != nil {
				return err
			}
			defer outputs.close()
			if err := probing.run(cmd, &options); err != nil {
				return err
			}
			return runAudit(cmd, options, &reporting, outputs)
		},
	}
	probing.addFlags(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&options.Gates, "gate", nil, "judge only the gate `NAME`, and require it; repeatable")
	flags.StringVar(&options.Profile, "profile", "", "judge by profile `A|B|C`, and require all the evidence that it calls for")
	addJudgingFlags(cmd, &options)
	reporting.addFlags(cmd, &options)
	return cmd
}

func (p *probing) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&p.driver, "driver", drivers[0], "`NAME` of the protocol that COMMAND speaks: "+strings.Join(drivers, ", "))
	flags.StringVar(&p.mapping, "mapping", "", "the tool mapping `FILE` for --driver mcp")
	flags.StringVar(&p.System, "system", "", "the `NAME` of the system, for the transcript (default: the name that it gives itself)")
	flags.StringVar(&p.transcript, "transcript", "", "keep the transcript in `FILE`")
	flags.StringArrayVar(&p.env, "env", nil, "pass on the variable `NAME`, or set NAME=VALUE; repeatable")
	flags.StringSliceVar(&p.Scenarios, "scenario", nil, "run only the scenario `NAME`; repeatable")
	flags.Uint32Var(&p.Seed, "seed", p.Seed, "the `NUMBER` that picks the markers and the moments of the kills")
	flags.IntVar(&p.Kills, "kills", p.Kills, "`NUMBER` of writes to interrupt")
	flags.DurationVar(&p.Timeout, "timeout", p.Timeout, "time limit of each call, the start included")
	flags.IntVar(&p.MaxResponse, "max-response", p.MaxResponse, "size limit of each response, in `BYTES`")
	completeFlag(cmd, "driver", oneOf(drivers...))
	completeFlag(cmd, "scenario", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return probe.ScenarioNames(), cobra.ShellCompDirectiveNoFileComp
	})
}

// prepare checks the flags, so that a mistake does not cost a whole run.
func (p *probing) prepare(command []string) (err error) {
	p.Command = command
	for _, pair := range p.env {
		if !strings.Contains(pair, "=") {
			value, set := os.LookupEnv(pair)
			if !set {
				return fmt.Errorf("--env %s: no such variable is set; export it, or write %[1]s=VALUE", pair)
			}
			pair += "=" + value
		}
		p.Env = append(p.Env, pair)
	}
	if p.transcript != "" {
		if info, err := os.Stat(filepath.Dir(p.transcript)); err != nil || !info.IsDir() {
			return fmt.Errorf("--transcript: there is no folder %s; make it first", filepath.Dir(p.transcript))
		}
		if info, err := os.Stat(p.transcript); p.transcript == "-" || err == nil && !info.Mode().IsRegular() {
			return fmt.Errorf("--transcript: %s is not a regular file; name one", p.transcript)
		}
	}
	p.Driver, err = p.chooseDriver()
	return err
}

// checkJudging refuses before the probe the misspellings that the audit would refuse after it.
func checkJudging(o *gates.Options) error {
	var names []string
	for _, gate := range gates.All() {
		names = append(names, gate.Name)
	}
	for _, name := range o.Gates {
		if !slices.Contains(names, name) {
			return fmt.Errorf("unknown gate %q; %s", name, suggest.Hint(name, names))
		}
	}
	if _, known := standard.Embedded().Profiles[strings.ToUpper(o.Profile)]; !known && o.Profile != "" {
		return fmt.Errorf("unknown profile %q; use A, B or C", o.Profile)
	}
	return nil
}

func (p *probing) chooseDriver() (probe.Driver, error) {
	if (p.driver == "mcp") != (p.mapping != "") {
		return nil, errors.New("--driver mcp and --mapping FILE go together")
	}
	switch p.driver {
	case "jsonl":
		return probe.Lines{}, nil
	case "mcp-memory":
		return probe.MemoryServer()
	case "mcp":
		text, err := readText("mapping", p.mapping)
		if err != nil {
			return nil, err
		}
		mapping, err := probe.ParseMapping(text)
		if err != nil {
			return nil, fmt.Errorf("read mapping %s: %s", p.mapping, strings.Join(strings.Fields(err.Error()), " "))
		}
		return mapping, nil
	}
	return nil, fmt.Errorf("unknown driver %q; %s", p.driver, suggest.Hint(p.driver, drivers))
}

// run probes, and names the transcript in o as the evidence to judge.
func (p *probing) run(cmd *cobra.Command, o *gates.Options) error {
	// Instances have process groups of their own, which a closing terminal does not reach.
	ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGHUP)
	defer stop()
	if term.IsTerminal(int(os.Stderr.Fd())) {
		show := func(text string) { fmt.Fprintf(os.Stderr, "\r%-40s\r", text) }
		p.Progress = func(s transcript.Scenario) { show("probing: " + string(s)) }
		defer show("")
	}
	p.Warn = func(text string) { fmt.Fprintln(cmd.ErrOrStderr(), "wayaudit:", printable(text)) }
	p.Now = o.Now
	p.Later = o.Standard != "" && standard.BuiltIn(o.Standard) != standard.Embedded()
	text, err := probe.Run(ctx, p.Options)
	if err != nil {
		return err
	}
	if p.transcript == "" {
		o.Probes, o.Stdin = []string{"-"}, bytes.NewReader(text)
		return nil
	}
	o.Probes = []string{p.transcript}
	if err := atomicfile.Write(p.transcript, text); err != nil {
		return fmt.Errorf("write the transcript: %w", err)
	}
	return nil
}
