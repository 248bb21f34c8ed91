package probe

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/wayaudit/wayaudit/internal/confine"
	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
	"github.com/wayaudit/wayaudit/internal/evidence/transcript"
)

// grace is how long an instance has to leave by itself once its input ends.
const grace = 2 * time.Second

// The folders of an instance's scratch folder.
const storeDir, homeDir, tempDir = "store", "home", "tmp"

// process is one instance: the command and whatever it starts in its process group.
type process struct {
	cmd    *exec.Cmd
	stdin  *os.File
	stdout *output
	stderr tail
	// release lets go of the thread that started the process.
	release func()
	reaper  *confine.Reaper
}

// scratchEnvironment returns the variables that tie an instance to its scratch folder.
func scratchEnvironment(dir string, dimension int) []string {
	home, temp := filepath.Join(dir, homeDir), filepath.Join(dir, tempDir)
	return []string{
		"HOME=" + home, "USERPROFILE=" + home, "TMPDIR=" + temp, "TEMP=" + temp, "TMP=" + temp,
		protocol.EnvStore + "=" + filepath.Join(dir, storeDir),
		protocol.EnvDimension + "=" + strconv.Itoa(dimension),
	}
}

// markOf returns how an environment variable starts that only processes on the scratch folders in or at dir have.
func markOf(dir string) string { return protocol.EnvStore + "=" + dir + string(filepath.Separator) }

// start starts an instance on the scratch folder dir.
func (r *run) start(dir string, dimension int) (*process, error) {
	placeholders := strings.NewReplacer("{store}", filepath.Join(dir, storeDir), "{dimension}", strconv.Itoa(dimension))
	fill := func(words []string) []string {
		filled := make([]string, len(words))
		for i, word := range words {
			filled[i] = placeholders.Replace(word)
		}
		return filled
	}
	p := &process{cmd: exec.Command(r.Command[0], fill(r.Command[1:])...), reaper: r.reaper}
	p.cmd.Dir, p.cmd.Stderr, p.cmd.WaitDelay = r.Dir, &p.stderr, grace
	// PATH is part of the command: without it, neither npx nor a #! line finds its interpreter.
	p.cmd.Env = slices.Concat([]string{"PATH=" + os.Getenv("PATH")}, fill(r.Driver.environment()), fill(r.Env), scratchEnvironment(dir, dimension))

	childIn, stdin, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer childIn.Close()
	stdout, childOut, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, stdin.Close())
	}
	defer childOut.Close()
	p.cmd.Stdin, p.cmd.Stdout, p.cmd.SysProcAttr = childIn, childOut, confine.OwnGroup()
	p.stdin, p.stdout = stdin, &output{file: stdout, limit: r.MaxResponse, ended: make(chan struct{})}
	if p.release, err = confine.Start(p.cmd, dir); err != nil {
		return nil, errors.Join(err, stdin.Close(), stdout.Close())
	}
	if err := r.reaper.Guard(p.cmd.Process.Pid); err != nil {
		p.close(0)
		return nil, fmt.Errorf("the process that cleans up after the probe has ended: %w", err)
	}
	return p, nil
}

// kill ends the process group at once. The process is reaped only by close, so
// its id cannot have passed to a stranger.
func (p *process) kill() {
	confine.KillGroup(p.cmd.Process.Pid)
	_ = p.cmd.Process.Kill() // in case it has left its group
}

// close ends the instance, after letting it leave by itself for as long as wait.
func (p *process) close(wait time.Duration) {
	p.stdin.Close()
	select {
	case <-p.stdout.ended:
	case <-time.After(wait):
	}
	p.kill()
	_ = p.reaper.Guard(0) // a reaper that has ended kills nobody
	_ = p.cmd.Wait()      // the status of a process that we killed says nothing
	p.release()
	p.stdout.Close()
	confine.AwaitGroup(p.cmd.Process.Pid)
}

// output is an instance's stdout. It bounds the length of a line and its objects, and remembers why it ended.
type output struct {
	file  *os.File
	limit int
	// line and objects measure the line being read.
	line, objects int
	tooLarge      atomic.Bool
	ended         chan struct{}
	end           sync.Once
}

// maxObjects bounds the JSON objects of a line, which cost far more memory than their bytes. No real item is shorter than this.
func (o *output) maxObjects() int {
	const shortestItem = 64
	return max(o.limit/shortestItem, 1000)
}

func (o *output) Read(p []byte) (int, error) {
	n, err := o.file.Read(p)
	for part := range bytes.Lines(p[:n]) {
		o.line, o.objects = o.line+len(part), o.objects+transcript.Objects(part)
		if o.line > o.limit || o.objects > o.maxObjects() {
			o.tooLarge.Store(true)
			n, err = 0, failure(transcript.TooLarge)
			break
		}
		if part[len(part)-1] == '\n' {
			o.line, o.objects = 0, 0
		}
	}
	if err != nil {
		o.end.Do(func() { close(o.ended) })
	}
	return n, err
}

func (o *output) Close() error { return o.file.Close() }

// explain says why a conversation broke off with err.
func (o *output) explain(err error) failure {
	if known, ok := errors.AsType[failure](err); ok {
		return known
	}
	select {
	case <-o.ended:
		if o.tooLarge.Load() {
			return failure(transcript.TooLarge)
		}
		return failure(transcript.Exited)
	default:
	}
	if _, broken := errors.AsType[*os.PathError](err); broken || errors.Is(err, io.EOF) {
		return failure(transcript.Exited)
	}
	return failure(transcript.Malformed)
}

// failure is a call without a response.
type failure transcript.Failure

func (f failure) Error() string { return transcript.Failure(f).Explain() }

// tail keeps the end of an instance's stderr, to explain a start that failed.
type tail struct{ text []byte }

const tailSize = 1 << 10

func (t *tail) Write(p []byte) (int, error) {
	t.text = append(t.text, p...)
	if extra := len(t.text) - tailSize; extra > 0 {
		// A line cut at its start could hold half a secret, which masking would miss.
		_, t.text, _ = bytes.Cut(t.text[extra:], []byte("\n"))
	}
	return len(p), nil
}

// lastWords returns the end of stderr as the end of a one-line message.
func (t *tail) lastWords() string {
	if words := strings.Join(strings.Fields(string(t.text)), " "); words != "" {
		return "; its stderr ends: " + words
	}
	return ""
}
