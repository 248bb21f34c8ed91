package probe

import (
	"context"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/wayaudit/wayaudit/internal/confine"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// The embedder dimensions that instances are asked to use.
const usualDimension, otherDimension = 256, 64

// session is one scenario with its store, and the instance now running on it.
type session struct {
	*run
	scenario transcript.Scenario
	// random depends on the seed and the scenario alone, so a scenario plays the same by itself.
	random *rand.Rand
	// dir is the scratch folder, once there is one.
	dir string

	process *process
	talk    conversation
	// lastWords quotes the stderr of the instance that stopped last.
	lastWords string
}

func (r *run) session(scenario transcript.Scenario) *session {
	name := fnv.New64a()
	name.Write([]byte(scenario))
	return &session{run: r, scenario: scenario, random: rand.New(rand.NewPCG(uint64(r.Seed), name.Sum64()))}
}

// open starts an instance on the session's store, and greets it.
func (s *session) open(dimension int) (*protocol.Response, error) {
	s.stop(grace)
	err := s.makeScratch()
	if err == nil {
		s.process, err = s.start(s.dir, dimension)
	}
	if err != nil {
		s.fail(fmt.Errorf("cannot start %s: %w", s.Command[0], err))
		return nil, failure(transcript.Exited)
	}
	s.talk = s.Driver.connect(s.process.stdin, s.process.stdout)
	response, err := s.call(protocol.Request{Op: protocol.Hello})
	if err != nil {
		s.stop(0)
	}
	return response, err
}

func (s *session) makeScratch() (err error) {
	if s.dir != "" {
		return nil
	}
	if s.dir, err = os.MkdirTemp(s.scratch, ""); err != nil {
		return err
	}
	for _, name := range []string{storeDir, homeDir, tempDir} {
		if err := os.Mkdir(filepath.Join(s.dir, name), 0o700); err != nil {
			return err
		}
	}
	return nil
}

// call makes one call within the time limit. Its error is a failure. Calls may overlap.
func (s *session) call(request protocol.Request) (*protocol.Response, error) {
	ctx, cancel := context.WithTimeout(s.ctx, s.Timeout)
	defer cancel()
	// Closing the pipes frees a call wherever it is stuck, even in writing to an instance that does not read.
	p := s.process
	inTime := context.AfterFunc(ctx, func() {
		p.stdin.Close()
		p.stdout.Close()
	})
	response, err := s.talk(ctx, request)
	switch {
	case !inTime():
		return nil, failure(transcript.TimedOut)
	case err != nil:
		return nil, p.stdout.explain(err)
	}
	return response, nil
}

// stop ends the instance, if one runs, after letting it leave by itself for as long as wait.
func (s *session) stop(wait time.Duration) {
	if s.process != nil {
		s.process.close(wait)
		s.process, s.lastWords = nil, s.process.stderr.lastWords()
	}
}

// discard ends the instance and removes its store, so that the next call meets an empty one.
func (s *session) discard() {
	s.stop(0)
	if s.dir != "" {
		confine.KillMarked(markOf(s.dir))
		s.fail(confine.RemoveScratch(s.dir))
		s.dir = ""
	}
}

// word returns a word that occurs nowhere else. Having no vowels, it survives
// stemming, and having no digits, it is not taken for a secret.
func (s *session) word() string {
	const letters, length = "bcfghjklmnpqrtvwxz", 10
	word := make([]byte, length)
	for i := range word {
		word[i] = letters[s.random.IntN(len(letters))]
	}
	return string(word)
}
