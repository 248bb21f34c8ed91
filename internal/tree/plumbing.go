package tree

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-git/go-git/v5/plumbing/filemode"
)

// patience is how long git may stay silent. A FIFO among its files would block it for good.
const patience = 30 * time.Second

// process is a running git command. Reading it yields its output.
type process struct {
	cmd    *exec.Cmd
	stdin  io.WriteCloser
	stdout io.Reader
	stderr bytes.Buffer
}

// git starts a plumbing command that reads no working file, so that no filter
// applies. The file monitor, hooks and the transports of a lazy fetch are the
// other ways in which a repository's config could run a program; all are off.
func (r *Repository) git(args ...string) (p *process, err error) {
	p = &process{cmd: exec.Command("git", append([]string{
		"--no-pager", "--no-replace-objects", "--no-optional-locks", "--git-dir=" + r.gitDir, "--work-tree=" + r.top,
		"-c", "core.fsmonitor=false", "-c", "core.hooksPath=" + os.DevNull,
	}, args...)...)}
	p.cmd.Dir, p.cmd.Stderr, p.cmd.WaitDelay = r.top, &p.stderr, time.Second
	p.cmd.Env = append(slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "GIT_") }),
		"GIT_INDEX_FILE="+r.indexFile, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "LC_ALL=C")
	if p.stdin, err = p.cmd.StdinPipe(); err != nil {
		return nil, err
	}
	if p.stdout, err = p.cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := p.cmd.Start(); err != nil {
		return nil, fmt.Errorf("this repository's format can be read only with git; install it: %w", err)
	}
	return p, nil
}

func (p *process) Read(b []byte) (int, error) {
	stalled := time.AfterFunc(patience, func() { _ = p.cmd.Process.Kill() })
	n, err := p.stdout.Read(b)
	if !stalled.Stop() {
		return n, fmt.Errorf("git gave no answer within the limit of %s", patience)
	}
	return n, err
}

// wait returns git's own last words if it failed.
func (p *process) wait() error {
	err := p.cmd.Wait()
	if words := strings.TrimSpace(p.stderr.String()); err != nil && words != "" {
		return fmt.Errorf("git: %s", words[strings.LastIndexByte(words, '\n')+1:])
	}
	return err
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill()
	_ = p.cmd.Wait()
}

func (r *Repository) output(args ...string) (string, error) {
	p, err := r.git(args...)
	if err != nil {
		return "", err
	}
	defer p.stop()
	out, err := io.ReadAll(p)
	if err != nil {
		return "", err
	}
	return string(out), p.wait()
}

// listIndex asks git for the index.
func (r *Repository) listIndex() ([]indexEntry, error) {
	listing, err := r.output("ls-files", "-z", "-t", "--stage")
	if err != nil {
		return nil, err
	}
	// ls-files does not tell `git add -N` from an empty file; a diff against the empty tree does.
	empty, err := r.output("hash-object", "--no-filters", "-t", "tree", os.DevNull)
	if err != nil {
		return nil, err
	}
	added, err := r.output("diff-index", "--cached", "--ita-invisible-in-index", "--ignore-submodules=all", "-r", "-z", "--name-only", strings.TrimSpace(empty))
	if err != nil {
		return nil, err
	}
	staged := strings.Split(added, "\x00")
	slices.Sort(staged)
	var entries []indexEntry
	for line := range strings.FieldsFuncSeq(listing, func(c rune) bool { return c == 0 }) {
		head, name, _ := strings.Cut(line, "\t")
		fields := strings.Fields(head) // tag, mode, id, stage
		if len(fields) != 4 {
			return nil, errors.New("git ls-files printed a line of unknown form")
		}
		mode, err := filemode.New(fields[1])
		if err != nil {
			return nil, err
		}
		_, hasContent := slices.BinarySearch(staged, name)
		entries = append(entries, indexEntry{name, fields[2], mode, fields[3] != "0", !hasContent, fields[0] == "S", sighting{}})
	}
	return entries, nil
}

// plumbingStore reads objects through one `git cat-file`, started on first use.
type plumbingStore struct {
	*Repository
	mu      sync.Mutex
	batch   *process
	answers *bufio.Reader
}

func (s *plumbingStore) head() (string, error) {
	id, err := s.output("rev-parse", "--quiet", "--verify", "HEAD")
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
		return "", nil
	}
	return strings.TrimSpace(id), err
}

func (s *plumbingStore) read(id string, use func(Object) error) (err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.batch == nil {
		if s.batch, err = s.git("cat-file", "--batch"); err != nil {
			return err
		}
		s.answers = bufio.NewReader(s.batch)
	}
	if _, err = fmt.Fprintln(s.batch.stdin, id); err == nil {
		err = nextObject(s.answers, use)
	}
	if errors.Is(err, io.EOF) {
		// git gives up when it may not fetch what a partial clone lacks.
		err = fmt.Errorf("git object %s: %w", id, errAbsent)
	}
	if err != nil {
		s.close()
	}
	return err
}

func (s *plumbingStore) each(ctx context.Context, use func(Object) error) error {
	p, err := s.git("cat-file", "--batch", "--batch-all-objects", "--unordered", "--buffer")
	if err != nil {
		return err
	}
	defer p.stop()
	for answers := bufio.NewReaderSize(p, 64<<10); ctx.Err() == nil; {
		if _, err := answers.Peek(1); errors.Is(err, io.EOF) {
			return p.wait()
		} else if err != nil {
			return err
		}
		if err := nextObject(answers, use); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// nextObject reads one answer of `git cat-file --batch`.
func nextObject(answers *bufio.Reader, use func(Object) error) error {
	line, err := answers.ReadString('\n')
	if err != nil {
		return err
	}
	id, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
	kind, digits, _ := strings.Cut(rest, " ")
	size, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return fmt.Errorf("git object %s: %w", id, errAbsent)
	}
	content := &io.LimitedReader{R: answers, N: size}
	if err := use(Object{id, kind, size, content}); err != nil {
		return err
	}
	_, err = io.CopyN(io.Discard, answers, content.N+1)
	return err
}

func (s *plumbingStore) close() {
	if s.batch != nil {
		s.batch.stop()
		s.batch = nil
	}
}
