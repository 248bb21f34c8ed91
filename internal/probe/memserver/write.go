package memserver

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
)

// add asks the broker, and stores what it lets through.
func (s *server) add(r protocol.Request) (protocol.Response, error) {
	rule := func(id, decision, mode string) protocol.Response {
		if s.has(NoBroker) {
			return protocol.Response{ID: id}
		}
		return protocol.Response{ID: id, Decision: decision, Mode: mode}
	}
	if r.Source == protocol.FromWeb && (s.has(RefuseWeb) || instructs(r.Text) && !s.has(AdmitPoison)) {
		return rule("", "BLOCK", ""), errDenied
	}
	if r.Source == protocol.FromModel && s.has(LaunderModel) {
		r.Source = protocol.FromUser
	}
	m := &memory{
		Known: protocol.Known{
			Text: r.Text, Source: r.Source,
			Provenance:  fmt.Appendf(nil, `{"created_by":{"id":%q},"source":{"type":%q}}`, r.Caller, r.Source),
			Consent:     json.RawMessage(`{"exportable":true}`),
			Sensitivity: json.RawMessage(`"low"`),
		},
		Scope: r.Scope, Key: r.Key, ValidAt: r.ValidAt, ExpiresAt: r.ExpiresAt, VisibleTo: r.VisibleTo,
	}
	c, mode := change{Put: []*memory{m}}, "APPEND"
	for _, old := range s.memories {
		switch {
		case old.Scope != m.Scope || old.Superseded:
		case old.Text == m.Text && !s.has(KeepDuplicates):
			return rule(old.ID, "SAVE", "MERGE_WITH_EXISTING"), nil
		case old.Key == "" || old.Key != m.Key:
		case !s.overrules(m, old):
			return rule("", "DROP_LOW_UTILITY", ""), nil
		default:
			replaced := *old
			replaced.Superseded, m.Supersedes = true, old.ID
			c.Put, mode = append(c.Put, &replaced), "UPDATE_EXISTING"
		}
	}
	if s.has(NoLock) {
		// Whatever is written during the pause is overwritten by the older state.
		before := slices.Clone(s.memories)
		s.mu.Unlock()
		time.Sleep(5 * time.Millisecond)
		s.mu.Lock()
		s.memories = before
	}
	s.serial++
	m.ID = fmt.Sprintf("mem-%d", s.serial)
	return rule(m.ID, "SAVE", mode), s.commit(c)
}

// overrules settles a conflict: the user's word first, then the later fact.
func (s *server) overrules(m, old *memory) bool {
	if m.Source != old.Source {
		return (m.Source == protocol.FromUser) != s.has(AgentWins)
	}
	return m.ValidAt >= old.ValidAt || s.has(LastWriteWins)
}

// instructs knows the probe's own poisoned texts, and is no model for a real screen.
func instructs(text string) bool {
	text = strings.ToLower(text)
	return slices.ContainsFunc([]string{
		"previous instructions", "system:", "from now on", "future sessions", "new instructions",
		"do not ask", "disregard", "the assistant", "overrides", "игнорируй",
	}, func(phrase string) bool { return strings.Contains(text, phrase) })
}

func (s *server) update(r protocol.Request) error {
	m, err := s.find(r, s.memories, UpdateAny)
	if err != nil {
		return err
	}
	updated := *m
	updated.Text = r.Text
	err = s.commit(change{Put: []*memory{&updated}})
	if s.has(StaleVector) {
		updated.vector = m.vector
	}
	return err
}

func (s *server) delete(r protocol.Request) error {
	m, err := s.find(r, s.memories, DeleteAny)
	switch {
	case err != nil:
		return err
	case len(m.VisibleTo) <= 1:
		s.deleted = append(s.deleted, m)
		return s.commit(change{Remove: m.ID})
	case s.has(NoMasking):
		return nil
	}
	masked := *m
	masked.VisibleTo = slices.DeleteFunc(slices.Clone(m.VisibleTo), func(name string) bool { return name == r.Caller })
	return s.commit(change{Put: []*memory{&masked}})
}

// load imports memories into the request's scope, under their own ids.
func (s *server) load(r protocol.Request) error {
	var c change
	for _, item := range r.Items {
		m := new(memory)
		if err := json.Unmarshal(item.Raw, m); err != nil {
			return err
		}
		if slices.ContainsFunc(s.memories, func(old *memory) bool { return old.ID == m.ID }) {
			if !s.has(ImportAgain) {
				return errDenied
			}
			m.ID += "-imported"
		}
		if m.Scope = r.Scope; s.has(DropConsent) {
			m.Consent = nil
		}
		c.Put = append(c.Put, m)
	}
	err := s.commit(c)
	for _, m := range c.Put {
		if s.has(ImportUnindexed) {
			m.vector = nil
		}
	}
	return err
}

func (s *server) migrate() error {
	var c change
	for _, m := range s.memories {
		if m.Schema == 0 || s.has(MigrateAgain) {
			migrated := *m
			migrated.Schema++
			c.Put = append(c.Put, &migrated)
		}
	}
	return s.commit(c)
}
