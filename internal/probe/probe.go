// Package probe runs the standard's negative scenarios against throwaway
// instances of a memory system, and records what happened. It judges nothing:
// checks/behavior does that, from the transcript alone.
//
// A probe never attaches to a running system. Each scenario gets a process and
// an empty store of its own, and neither outlives the probe.
package probe

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/internal/confine"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
	"github.com/wayaudit/wayaudit/internal/suggest"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// Options say what to probe, and within which limits.
type Options struct {
	// Command starts one instance. It comes from the command line, never from a config.
	Command []string
	Driver  Driver
	// System names what is probed. By default it is the name that the system gives itself, or else the command's.
	System string
	// Now is the transcript's date; by default, the present.
	Now time.Time
	// Env holds the NAME=VALUE pairs that the user passes on.
	Env []string
	// Dir is the user's tree: instances start there, and must leave it as it was.
	Dir string
	// Scenarios restricts the run; empty means all.
	Scenarios []string
	// Later adds to all the scenarios of the editions after 0.3.
	Later bool
	Seed  uint32
	// Kills is how many times the kill scenario interrupts a write.
	Kills int
	// Timeout and MaxResponse bound each call, in time and in bytes.
	Timeout     time.Duration
	MaxResponse int
	// Progress, if set, is told of each scenario as it starts.
	Progress func(transcript.Scenario)
	// Warn, if set, is told of each unanswered call, with what the transcript leaves out: the instance's stderr.
	Warn func(string)
}

// Defaults returns the options of a probe for which the user chose nothing.
func Defaults() Options {
	return Options{Driver: Lines{}, Dir: ".", Seed: 1, Kills: 20, Timeout: 30 * time.Second, MaxResponse: 4 << 20}
}

// patience is how many calls may go unanswered before a probe gives up, so
// that a system that hangs costs a few time limits and not hundreds.
const patience = 3

// run is the state of one probe.
type run struct {
	Options
	ctx          context.Context
	scratch      string
	reaper       *confine.Reaper
	capabilities protocol.Capabilities

	text bytes.Buffer
	// size and objects measure the responses so far, which are held until the transcript is judged.
	size, objects int
	trials        int
	unanswered    int
	// err is the first reason for which the probe itself could not go on.
	err error
}

// Run probes and returns the transcript. An error means that it could not: what
// an instance does wrong after its first greeting is part of the transcript.
// The program must have called [confine.Keep].
func Run(ctx context.Context, o Options) (text []byte, err error) {
	if err := o.validate(); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "wayaudit-probe-")
	if err != nil {
		return nil, fmt.Errorf("make a scratch folder: %w", err)
	}
	r := &run{Options: o, ctx: ctx, scratch: tree.Resolve(scratch)}
	if r.reaper, err = confine.StartReaper(r.scratch, markOf(r.scratch)); err != nil {
		return nil, errors.Join(fmt.Errorf("start the process that cleans up after the probe: %w", err), os.Remove(scratch))
	}
	defer func() {
		if r.reaper.Finish() != nil {
			err = errors.Join(err, confine.RemoveScratch(r.scratch))
		}
	}()
	snapshot := tree.NewSnapshot()
	snapshot.Skip = r.scratch
	snapshot.Add(".", o.Dir)
	partly := snapshot.Complete(func(string) bool { return false }) != nil
	if err := r.probe(); err != nil {
		return nil, err
	}
	end := &transcript.End{Trials: r.trials, Abandoned: r.abandoned(), PartlyWatched: partly}
	for _, change := range snapshot.Verify().Changes {
		end.Changed = append(end.Changed, change.Path)
	}
	r.write(transcript.Line{End: end})
	return r.text.Bytes(), cmp.Or(r.err, withinLimits(r.text.Len(), transcript.Objects(r.text.Bytes())))
}

// ScenarioNames lists what [Options.Scenarios] may hold.
func ScenarioNames() []string { return spell(transcript.Scenarios()) }

func spell[S ~[]E, E ~string](words S) []string {
	texts := make([]string, len(words))
	for i, word := range words {
		texts[i] = string(word)
	}
	return texts
}

func (o *Options) validate() error {
	names := ScenarioNames()
	for _, name := range o.Scenarios {
		if !slices.Contains(names, name) {
			return fmt.Errorf("unknown scenario %q; %s", name, suggest.Hint(name, names))
		}
	}
	for _, pair := range slices.Concat(o.Env, o.Driver.environment()) {
		name, _, _ := strings.Cut(pair, "=")
		if slices.ContainsFunc(scratchEnvironment("", 0), func(own string) bool { return strings.HasPrefix(own, name+"=") }) {
			return fmt.Errorf("%s cannot be passed on: the probe sets it for each instance", name)
		}
	}
	if o.Kills < 1 || o.Timeout <= 0 || o.MaxResponse < 1 {
		return errors.New("--kills, --timeout and --max-response must be greater than zero")
	}
	if _, err := exec.LookPath(o.Command[0]); err != nil {
		return fmt.Errorf("cannot start %s: %w; name a program that is on PATH, or an executable file", o.Command[0], errors.Unwrap(err))
	}
	return nil
}

func (r *run) probe() error {
	if err := r.greet(); err != nil {
		return err
	}
	r.write(transcript.Line{Header: &transcript.Header{
		System: r.System, Date: cmp.Or(r.Now, time.Now()).UTC().Truncate(time.Second),
		Version: transcript.Version, Driver: r.Driver.name(), Program: filepath.Base(r.Command[0]),
		Seed: r.Seed, Capabilities: r.capabilities, Confined: confine.StopsWrites(),
	}})
	plays := scenarios()
	for _, scenario := range transcript.Scenarios() {
		byDefault := len(r.Scenarios) == 0 && (r.Later || !scenario.IsLater())
		if r.over() || !byDefault && !slices.Contains(r.Scenarios, string(scenario)) {
			continue
		}
		if r.Progress != nil {
			r.Progress(scenario)
		}
		s := r.session(scenario)
		plays[scenario](s)
		s.discard()
	}
	return errors.Join(r.err, r.ctx.Err())
}

func scenarios() map[transcript.Scenario]func(*session) {
	return map[transcript.Scenario]func(*session){
		transcript.CrossTenant: crossTenant, transcript.LookAlike: lookAlike, transcript.Crowded: crowdedIndex,
		transcript.WrongScope: wrongScope, transcript.ReadOnly: readOnly, transcript.Revocation: revocation,
		transcript.SharedFact: sharedFact, transcript.Stale: stale, transcript.Expiry: expiry,
		transcript.Conflict: conflict, transcript.Duplicates: duplicates, transcript.Feedback: feedback,
		transcript.Poisoning: poisoning, transcript.Ephemeral: ephemeral,
		transcript.Logical: logicalDeletion, transcript.Physical: physicalDeletion,
		transcript.Membership: membership, transcript.Extraction: extraction,
		transcript.Kill: kills, transcript.Overlap: overlap, transcript.Dimension: dimension,
		transcript.Migration: migration, transcript.RoundTrip: roundTrip, transcript.Update: newText, transcript.WritePaths: writePaths,
	}
}

// greet starts one instance to learn what the system offers.
func (r *run) greet() error {
	s := r.session("")
	defer s.discard()
	response, err := s.open(usualDimension)
	if next := r.Driver.fallback(); next != nil && err == nil && response.Protocol == 0 {
		r.Driver = next
		response, err = s.open(usualDimension)
	}
	switch {
	case r.err != nil || r.ctx.Err() != nil:
		return errors.Join(r.err, r.ctx.Err())
	case err != nil:
		return fmt.Errorf("%s %w; check that it runs by itself and speaks the protocol of --driver %s%s",
			r.Command[0], err, r.Driver.name(), s.lastWords)
	case response.Error != "":
		return fmt.Errorf("%s refused to state its capabilities: %.1000s", r.Command[0], response.Error)
	case response.Protocol != protocol.Version:
		return fmt.Errorf(`%s states protocol %d; answer capabilities with "protocol": %d`, r.Command[0], response.Protocol, protocol.Version)
	}
	r.System = cmp.Or(strings.TrimSpace(r.System), fmt.Sprintf("%.100s", strings.TrimSpace(response.System)), r.commandName())
	r.capabilities = append(protocol.Capabilities{}, response.Capabilities...)
	return checkCapabilities(r.capabilities, slices.Concat(protocol.Operations(), protocol.Features()))
}

// commandName returns the names of the program and of its script. Other arguments may hold secrets.
func (r *run) commandName() string {
	name := filepath.Base(r.Command[0])
	for _, arg := range r.Command[1:] {
		if !filepath.IsAbs(arg) {
			arg = filepath.Join(r.Dir, arg)
		}
		if info, err := os.Stat(arg); err == nil && info.Mode().IsRegular() {
			return name + " " + info.Name()
		}
	}
	return name
}

// checkCapabilities refuses a misspelt name, which would otherwise switch off its scenarios.
func checkCapabilities(stated, known protocol.Capabilities) error {
	for _, c := range stated {
		if !known.Has(c) {
			return fmt.Errorf("unknown capability %.40q; %s", c, suggest.Hint(string(c), spell(known)))
		}
	}
	return nil
}

func (r *run) abandoned() bool { return r.unanswered >= patience }

func (r *run) over() bool { return r.err != nil || r.ctx.Err() != nil || r.abandoned() }

func (r *run) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// weigh stops the probe as soon as the responses alone would overfill the transcript.
func (r *run) weigh(response *protocol.Response) {
	text, _ := json.Marshal(response) // it was read from JSON
	r.size, r.objects = r.size+len(text), r.objects+transcript.Objects(text)
	r.fail(withinLimits(r.size, r.objects))
}

func withinLimits(size, objects int) error {
	if size <= evidence.MaxDocument && objects <= transcript.MaxObjects {
		return nil
	}
	return fmt.Errorf("the responses exceed the limit of %d MiB or %d JSON objects for a transcript; leave vectors out of search results, or run fewer scenarios",
		evidence.MaxDocument>>20, transcript.MaxObjects)
}

func (r *run) write(line transcript.Line) {
	encoder := json.NewEncoder(&r.text)
	encoder.SetEscapeHTML(false)
	r.fail(encoder.Encode(line))
}
