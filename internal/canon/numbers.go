package canon

import (
	"encoding/json"
	"fmt"
	"strings"
)

// numbers is the reference's JSON, in its order of keys.
type numbers struct {
	Schema       *tally         `json:"schema,omitempty"`
	Manifest     *tally         `json:"manifest,omitempty"`
	Behavioral   *tally         `json:"behavioral,omitempty"`
	Executed     *executed      `json:"executed,omitempty"`
	Scoreboard   *tally         `json:"scoreboard,omitempty"`
	Namespaces   *badReferences `json:"namespaces,omitempty"`
	Coverage     *coverage      `json:"coverage,omitempty"`
	NamePolicy   *tally         `json:"name_policy,omitempty"`
	VectorStatus statuses       `json:"vector_status,omitzero"`
}

func (n *numbers) executed() *executed {
	if n.Executed == nil {
		n.Executed = new(executed)
	}
	return n.Executed
}

// only keeps the key that the reference prints for one subcommand.
func (n *numbers) only(subcommand string) numbers {
	return map[string]numbers{
		"schema": {Schema: n.Schema}, "manifest": {Manifest: n.Manifest}, "lint": {Behavioral: n.Behavioral},
		"pin": {Executed: n.Executed}, "replay": {Executed: n.Executed}, "scoreboard": {Scoreboard: n.Scoreboard},
		"namespaces": {Namespaces: n.Namespaces}, "coverage": {Coverage: n.Coverage}, "names": {NamePolicy: n.NamePolicy},
	}[subcommand]
}

type tally struct {
	Status string `json:"status,omitempty"`
	Passed int    `json:"passed"`
	Total  int    `json:"total"`
}

func (t tally) of(what string) string { return fmt.Sprintf("%d/%d %s", t.Passed, t.Total, what) }

type executed struct {
	Pin     *pinTally    `json:"canon-pin,omitempty"`
	Vectors *replayTally `json:"vectors,omitempty"`
}

type pinTally struct {
	tally
	Detail string `json:"detail"`
}

type replayTally struct {
	tally
	Errors int        `json:"errors"`
	Detail []replayed `json:"detail"`
}

type replayed struct {
	ID     string `json:"id"`
	State  string `json:"state"`
	Detail string `json:"detail"`
}

type coverage struct {
	B    gateState `json:"b_gate"`
	C8   gateState `json:"c8_gate"`
	Gaps []gap     `json:"gaps"`
}

type gap struct {
	ID       json.RawMessage `json:"id"`
	Owner    json.RawMessage `json:"owner"`
	ClosesIn json.RawMessage `json:"closes_in"`
}

// gateState is a word under "all" and an exit code under "coverage".
type gateState struct{ red, asText bool }

func (g gateState) MarshalJSON() ([]byte, error) {
	switch {
	case g.asText && g.red:
		return json.Marshal("RED")
	case g.asText:
		return json.Marshal("green-with-gap")
	case g.red:
		return json.Marshal(1)
	}
	return json.Marshal(0)
}

// badReferences is a list under "namespaces", and that list as Python prints it under "all".
type badReferences struct {
	pairs       [][2]string
	red, asText bool
}

func (b *badReferences) MarshalJSON() ([]byte, error) {
	if !b.red {
		return json.Marshal("ok")
	}
	if !b.asText {
		return json.Marshal(append([][2]string{}, b.pairs...))
	}
	tuples := make([]string, len(b.pairs))
	for i, pair := range b.pairs {
		tuples[i] = fmt.Sprintf("('%s', '%s')", pair[0], pair[1])
	}
	return json.Marshal("RED: [" + strings.Join(tuples, ", ") + "]")
}

// statuses is an object that keeps the order in which its keys were first set.
type statuses struct {
	ids  []string
	byID map[string]string
}

func (s *statuses) set(id, status string) {
	if s.byID == nil {
		s.byID = map[string]string{}
	}
	if s.byID[id] == "" {
		s.ids = append(s.ids, id)
	}
	s.byID[id] = status
}

func (s statuses) MarshalJSON() ([]byte, error) {
	members := make([]string, len(s.ids))
	for i, id := range s.ids {
		key, err := json.Marshal(id)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Sprintf("%s:%q", key, s.byID[id])
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}
