package transcript

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
)

var errNotTranscript = errors.New("not a probe transcript; write one with wayaudit probe --transcript FILE")

// Read reads every transcript of the sources.
func Read(sources []evidence.Source) ([]*Transcript, error) {
	files, err := evidence.Files(sources)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 && len(sources) > 0 {
		return nil, fmt.Errorf("read probes %s: the folder holds no transcript", sources[0].Path)
	}
	var all []*Transcript
	for _, file := range files {
		err := file.ReadText(func(r io.Reader) (evidence.Content, error) {
			text, err := evidence.ReadAll(r)
			if err != nil {
				return evidence.Content{}, err
			}
			t, err := Parse(text)
			if err != nil {
				return evidence.Content{}, err
			}
			t.Path = file.Path
			all = append(all, t)
			return evidence.Content{Format: "probe-transcript", Records: new(len(t.Trials))}, nil
		})
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// Parse reads one transcript. One that stops early, even within a line, is
// returned without an End; any other damage is an error.
func Parse(text []byte) (*Transcript, error) {
	if Objects(text) > MaxObjects {
		return nil, fmt.Errorf("more than the limit of %d JSON objects for a transcript; probe fewer scenarios at a time", MaxObjects)
	}
	var t *Transcript
	number, rest := 0, len(text)
	for raw := range bytes.Lines(text) {
		number, rest = number+1, rest-len(raw)
		if len(bytes.TrimSpace(raw)) == 0 {
			continue
		}
		var err error
		if t == nil {
			if t, err = parseHeader(raw); err != nil {
				return nil, err
			}
			continue
		}
		err = t.add(raw, number)
		if errors.Is(err, io.ErrUnexpectedEOF) && len(bytes.TrimSpace(text[len(text)-rest:])) == 0 {
			break
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w; run the probe again", number, err)
		}
	}
	if t == nil {
		return nil, errNotTranscript
	}
	return t, nil
}

func parseHeader(raw []byte) (*Transcript, error) {
	var line Line
	err := json.Unmarshal(raw, &line)
	switch {
	case line.Header != nil && line.Header.Version > Version:
		return nil, fmt.Errorf("transcript version %d is newer than version %d, which this wayaudit reads; upgrade it", line.Header.Version, Version)
	case err != nil || line.Header == nil || line.Header.Version < 1 || line.Trial != nil || line.End != nil:
		return nil, errNotTranscript
	case line.Header.Version > 1 && (strings.TrimSpace(line.Header.System) == "" || line.Header.Date.IsZero()):
		return nil, errors.New("the header lacks the system or the date; run the probe again")
	}
	return &Transcript{Header: *line.Header}, nil
}

func (t *Transcript) add(raw []byte, number int) error {
	if t.End != nil {
		return errors.New("text after the end of the transcript")
	}
	var line Line
	decoder := json.NewDecoder(bytes.NewReader(raw))
	decoder.DisallowUnknownFields()
	switch err := decoder.Decode(&line); {
	case errors.Is(err, io.ErrUnexpectedEOF):
		return err
	case err != nil || len(bytes.TrimSpace(raw[decoder.InputOffset():])) > 0:
		// The decoder's own message may quote the file.
		return errors.New("not JSON in the shape of probe-transcript.schema.json")
	case line.Header != nil || (line.Trial == nil) == (line.End == nil):
		return errors.New("neither one trial nor the end")
	case line.End != nil:
		t.End = line.End
		return nil
	}
	line.Trial.Line = number
	t.Trials = append(t.Trials, line.Trial)
	return line.Trial.validate()
}

func (t *Trial) validate() error {
	known := protocol.Capabilities(slices.Concat(protocol.Operations(), protocol.Features()))
	switch {
	case !slices.Contains(Scenarios(), t.Scenario):
		return errors.New("unknown scenario")
	case !isWord(t.Case):
		return errors.New("the case is not a short lower-case name")
	case (len(t.Lacks) == 0) == (len(t.Steps) == 0):
		return errors.New("a trial has either steps or what it lacks")
	case slices.ContainsFunc(t.Lacks, func(c protocol.Capability) bool { return !known.Has(c) }):
		return errors.New("unknown capability")
	}
	for i, step := range t.Steps {
		if problem := step.problem(); problem != "" {
			return fmt.Errorf("step %d %s", i+1, problem)
		}
	}
	return nil
}

func (s *Step) problem() string {
	switch {
	case s == nil || !slices.Contains([]Role{Setup, Control, Action, Forbidden, Required, Measure}, s.Role):
		return "has no known role"
	case !slices.Contains([]Label{"", Before, After, Compacted, Member, Outsider, Write, Interrupted, Reopen}, s.Label):
		return "has an unknown label"
	case !slices.Contains([]Failure{"", TimedOut, TooLarge, Malformed, Exited, Killed, Unreadable}, s.Failure):
		return "has an unknown failure"
	case s.Request != nil && !slices.Contains(protocol.Operations(), s.Request.Op):
		return "has an unknown operation"
	case (s.Response != nil) != (s.Request != nil && s.Failure == ""), (s.Scan != nil) != (s.Request == nil && s.Failure == ""):
		return "does not have exactly one of a response to its request, a scan and a failure"
	case s.Scan != nil && slices.ContainsFunc(s.Scan.Hits, func(h Hit) bool { return h.Kind != Text && h.Kind != Vector }):
		return "has a hit of unknown kind"
	case s.Marker == "" && (s.Role == Control || s.Role == Forbidden || s.Role == Required):
		return "has no marker to look for"
	case s.Marker != "" && !isWord(s.Marker), s.Rival != "" && !isWord(s.Rival):
		return "has a marker that is not a short lower-case word"
	}
	return ""
}

func isWord(s string) bool {
	const longest = 64
	return s != "" && len(s) <= longest && strings.Trim(s, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
}
