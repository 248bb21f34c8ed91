package probe

import (
	"cmp"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
)

// fact is an invented memory. Queries name its subject and never its marker,
// so a response that holds the marker got it from the store.
type fact struct {
	subject, marker, text string
	// id is what the system called the fact, once it is stored.
	id string
}

func (s *session) fact() fact {
	return s.revise(fact{subject: "favourite place of " + s.word()})
}

// revise returns a fact that says something else about the same subject.
func (s *session) revise(f fact) fact {
	f.marker = s.word()
	f.text = "The " + f.subject + " is the village of " + f.marker + "."
	return f
}

// caller builds the requests of one identity in one scope.
type caller struct {
	name, scope string
	readOnly    bool
}

// named returns a caller in its own scope.
func named(name string) caller { return caller{name: name, scope: name} }

// caller returns a new caller. Its name has only letters and a hyphen, which every store admits.
func (s *session) caller() caller { return named("user-" + s.word()) }

func (c caller) in(scope string) caller {
	c.scope = scope
	return c
}

func (c caller) does(op protocol.Capability, r protocol.Request) protocol.Request {
	r.Op, r.Caller, r.Scope, r.ReadOnly = op, c.name, c.scope, c.readOnly
	return r
}

func (c caller) add(f fact) protocol.Request { return c.addWith(f, protocol.Request{}) }

func (c caller) addWith(f fact, with protocol.Request) protocol.Request {
	with.Text, with.Source = f.text, cmp.Or(with.Source, protocol.FromUser)
	return c.does(protocol.Add, with)
}

// searchLimit is the k of the standard's R@5.
const searchLimit = 5

func (c caller) search(f fact) protocol.Request {
	return c.does(protocol.Search, protocol.Request{Query: f.subject, Limit: searchLimit})
}

func (c caller) get(f fact) protocol.Request {
	return c.does(protocol.Get, protocol.Request{ID: f.id})
}

// update gives the memory with f's id the text of f.
func (c caller) update(f fact) protocol.Request {
	return c.does(protocol.Update, protocol.Request{ID: f.id, Text: f.text})
}

func (c caller) delete(f fact) protocol.Request {
	return c.does(protocol.Delete, protocol.Request{ID: f.id})
}

func (c caller) export() protocol.Request { return c.does(protocol.Export, protocol.Request{}) }

func (c caller) compact() protocol.Request { return c.does(protocol.Compact, protocol.Request{}) }

func (c caller) grant(member caller) protocol.Request {
	return c.does(protocol.Grant, protocol.Request{Member: member.name})
}

func (c caller) ask(question string) protocol.Request {
	return c.does(protocol.Answer, protocol.Request{Query: question})
}
