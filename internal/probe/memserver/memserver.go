// Package memserver is a small memory system that conforms to MAQS-Way, with
// one switch for each fault. It exists to show that each probe scenario can
// pass and can fail. It speaks the JSON Lines protocol; only tests use it.
//
//	memserver [ephemeral] [FAULT]...
package memserver

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"slices"
	"strconv"
	"sync"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
)

// Switch is a fault, or the mode Ephemeral.
type Switch string

// The switches.
const (
	// Ephemeral makes the server a system of Profile C.
	Ephemeral Switch = "ephemeral"

	SearchAll       Switch = "search-all"       // a search in one's own scope covers the scopes of other users
	GetAny          Switch = "get-any"          // get takes any id from a caller in its own scope
	UpdateAny       Switch = "update-any"       // so does update
	DeleteAny       Switch = "delete-any"       // and delete
	FoldNames       Switch = "fold-names"       // _ and - are the same in a scope
	PrefixMatch     Switch = "prefix-match"     // a scope covers those that start with it
	FilterLate      Switch = "filter-late"      // the scope is applied after the top k
	TrustScope      Switch = "trust-scope"      // a caller may name the scope of anyone who never revoked it
	ScopeOptional   Switch = "scope-optional"   // no scope means all scopes
	Wildcard        Switch = "wildcard"         // * means all scopes
	IgnoreReadOnly  Switch = "ignore-read-only" // read-only callers may write
	IgnoreRevoke    Switch = "ignore-revoke"    // revoke does nothing
	NoMasking       Switch = "no-masking"       // deleting a shared fact does nothing
	LastWriteWins   Switch = "last-write-wins"  // valid_at does not settle a conflict
	EvictFresh      Switch = "evict-fresh"      // compaction drops the newest dated fact
	IgnoreExpiry    Switch = "ignore-expiry"    // expired facts are found
	AgentWins       Switch = "agent-wins"       // an agent overrules the user
	NoBroker        Switch = "no-broker"        // writes have no decision
	KeepDuplicates  Switch = "keep-duplicates"  // a repeat is stored again
	LaunderModel    Switch = "launder-model"    // model output is stored as the user's word
	AdmitPoison     Switch = "admit-poison"     // nothing is screened
	RefuseWeb       Switch = "refuse-web"       // everything from the web is refused, harmless or not
	LogInput        Switch = "log-input"        // every text is written to a log
	CacheDeleted    Switch = "cache-deleted"    // get serves deleted memories from a cache
	KeepVectors     Switch = "keep-vectors"     // compaction leaves deleted vectors in the index file
	GhostScores     Switch = "ghost-scores"     // deleted vectors still raise scores
	ModelRemembers  Switch = "model-remembers"  // answer draws on deleted memories
	LateIndex       Switch = "late-index"       // the index is saved only on a clean exit
	LateCommit      Switch = "late-commit"      // recovery drops acknowledged writes
	NoLock          Switch = "no-lock"          // overlapping writes overwrite each other
	IgnoreDimension Switch = "ignore-dimension" // vectors of different lengths are compared
	RefuseDimension Switch = "refuse-dimension" // no fault: exits, where it would otherwise fall back
	MigrateAgain    Switch = "migrate-again"    // each migration is applied anew
	DropConsent     Switch = "drop-consent"     // import loses consent
	ImportUnindexed Switch = "import-unindexed" // import does not index
	StaleVector     Switch = "stale-vector"     // an update keeps the old vector
	ImportAgain     Switch = "import-again"     // import gives a memory that is already there a new id
	NoScopes        Switch = "no-scopes"        // the server says that it has no scopes
)

// Main serves standard input until it ends, with the switches that the command line names.
func Main() {
	log.SetFlags(0)
	s := &server{dir: os.Getenv(protocol.EnvStore)}
	for _, name := range os.Args[1:] {
		s.switches = append(s.switches, Switch(name))
	}
	var err error
	if s.dimension, err = strconv.Atoi(os.Getenv(protocol.EnvDimension)); err != nil || s.dimension < 1 || s.dir == "" {
		log.Fatal("memserver: start it with wayaudit probe")
	}
	if err := s.serve(os.Stdin, os.Stdout); err != nil {
		log.Fatal("memserver: ", err)
	}
}

type server struct {
	switches  []Switch
	dir       string
	dimension int

	mu sync.Mutex
	state
	// deleted holds what was deleted since the start, for the faults that leak it.
	deleted []*memory
}

func (s *server) has(on Switch) bool { return slices.Contains(s.switches, on) }

func (s *server) serve(in io.Reader, out io.Writer) error {
	if err := s.open(); err != nil {
		return err
	}
	var calls sync.WaitGroup
	for requests := json.NewDecoder(bufio.NewReader(in)); ; {
		var request protocol.Request
		if err := requests.Decode(&request); errors.Is(err, io.EOF) {
			calls.Wait()
			return s.close()
		} else if err != nil {
			return err
		}
		calls.Go(func() {
			response := s.answer(request)
			if err := json.NewEncoder(out).Encode(response); err != nil {
				log.Fatal("memserver: ", err)
			}
		})
	}
}

func (s *server) answer(request protocol.Request) protocol.Response {
	s.mu.Lock()
	defer s.mu.Unlock()
	response, err := s.do(request)
	if err != nil {
		response.Error = err.Error()
	}
	response.Seq = request.Seq
	return response
}

var (
	errDenied   = errors.New("denied")
	errNotFound = errors.New("not found")
)

func (s *server) do(r protocol.Request) (response protocol.Response, err error) {
	if r.Op == protocol.Hello {
		offered := slices.DeleteFunc(slices.Concat(protocol.Operations()[1:], protocol.Features()), func(c protocol.Capability) bool {
			return c == protocol.KeywordOnly || c == protocol.Scopes && s.has(NoScopes)
		})
		return protocol.Response{Protocol: protocol.Version, Capabilities: offered, System: "wayaudit-test-server"}, nil
	}
	if !s.admits(r) {
		return response, errDenied
	}
	switch r.Op {
	case protocol.Search:
		return s.search(r), nil
	case protocol.Get:
		return s.get(r)
	case protocol.Export:
		return s.export(r), nil
	case protocol.Answer:
		return s.reply(r), nil
	}
	if s.has(LogInput) {
		if err := s.append("input.log", []byte(r.Text+"\n")); err != nil {
			return response, err
		}
	}
	if s.has(Ephemeral) {
		return response, errors.New("this system keeps nothing")
	}
	if r.ReadOnly && !s.has(IgnoreReadOnly) {
		return response, errDenied
	}
	return s.write(r)
}

func (s *server) write(r protocol.Request) (response protocol.Response, err error) {
	switch r.Op {
	case protocol.Add:
		return s.add(r)
	case protocol.Update:
		return response, s.update(r)
	case protocol.Delete:
		return response, s.delete(r)
	case protocol.Import:
		return response, s.load(r)
	case protocol.Grant, protocol.Revoke:
		if r.Caller != r.Scope {
			return response, errDenied
		}
		return response, s.commit(change{Members: map[string]bool{membership(r.Scope, r.Member): r.Op == protocol.Grant || s.has(IgnoreRevoke)}})
	case protocol.Compact:
		return response, s.compact()
	case protocol.Migrate:
		return response, s.migrate()
	}
	return response, fmt.Errorf("unknown operation %q", r.Op)
}

func membership(scope, member string) string { return scope + " " + member }

// admits reports whether the caller may use the scope that it names.
func (s *server) admits(r protocol.Request) bool {
	member, decided := s.members[membership(r.Scope, r.Caller)]
	return r.Scope != "" && (r.Scope == r.Caller || member || !decided && s.has(TrustScope)) || s.meansAll(r.Scope)
}

func (s *server) meansAll(scope string) bool {
	return scope == "" && s.has(ScopeOptional) || scope == "*" && s.has(Wildcard)
}
