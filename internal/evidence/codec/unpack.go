package codec

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
)

const (
	// MaxNesting is how many layers of archives and compression are opened.
	MaxNesting = 6
	// DefaultExpansion is the size of a [Budget], in bytes.
	DefaultExpansion = 1 << 30
	// expansionRatio is how many times its size a file may expand to before it draws on the budget.
	expansionRatio = 100
)

// ErrRefused is wrapped by the errors that end an audit: those of the limits on expansion.
var ErrRefused = errors.New("archive refused")

// A Layer is counted on its own, or a tar in gzip would count twice. Each serves one goroutine.
// The layers up to [MaxNesting] are the depths of archives.
type Layer int

// The layers of the blocks that are read, and of those that are found.
const (
	ReadBlocks Layer = MaxNesting + 2 + iota
	FoundBlocks
)

// Budget bounds what all the files of an audit expand to.
type Budget struct {
	// Size, if set, replaces DefaultExpansion.
	Size int64
	used [FoundBlocks + 1]int64
}

func (b *Budget) size() int64 { return cmp.Or(b.Size, DefaultExpansion) }

// Account counts what one file on disk expands to.
type Account struct {
	budget *Budget
	own    int64
	used   [FoundBlocks + 1]int64
}

// Open returns the account of a file of size bytes.
func (b *Budget) Open(size int64) *Account { return &Account{budget: b, own: expansionRatio * size} }

// Most is what the file may expand to if no other draws on the budget.
func (a *Account) Most() int64 { return a.own + a.budget.size() }

// Spend charges n bytes.
func (a *Account) Spend(layer Layer, n int64) error {
	a.used[layer] += n
	a.budget.used[layer] += min(n, max(a.used[layer]-a.own, 0))
	if a.budget.used[layer] > a.budget.size() {
		return fmt.Errorf("%w: it expands past the limit of %d MiB, which all the files share; unpack it yourself, or raise erasure.max_expanded_mib",
			ErrRefused, a.budget.size()>>20)
	}
	return nil
}

// Member is a file on disk, or one within it at any depth.
type Member struct {
	// Name is its path within the file on disk. A compressed stream adds nothing to it.
	Name    string
	Depth   Layer
	Account *Account
}

// Within returns a file that lies in m, and r with what is read from it charged to the account.
func (m Member) Within(name string, r io.Reader) (Member, *bufio.Reader) {
	inner := Member{path.Join(m.Name, name), m.Depth + 1, m.Account}
	return inner, bufio.NewReaderSize(charged{r, inner}, HeadSize)
}

// HeadSize is how much of a member can be peeked at.
const HeadSize = 8 << 10

type charged struct {
	r io.Reader
	m Member
}

func (c charged) Read(p []byte) (int, error) {
	n, err := c.r.Read(p)
	if refusal := c.m.Account.Spend(c.m.Depth, int64(n)); refusal != nil {
		return 0, refusal
	}
	return n, err
}

// Unpacker opens archives, and those within them.
type Unpacker struct {
	// Plain is given each file that is no archive, and names its format.
	Plain func(Member, *bufio.Reader) (format string, err error)
	// Failed is told of a member that could not be read to its end. An error from it ends the unpacking.
	Failed func(Member, error) error
}

// Unpack reads m from r, and names its format.
func (u Unpacker) Unpack(m Member, r *bufio.Reader) (format string, err error) {
	if m.Depth > MaxNesting {
		return "", fmt.Errorf("%w: it is nested deeper than the limit of %d layers; unpack it yourself", ErrRefused, MaxNesting)
	}
	head, _ := r.Peek(512)
	archive := ArchiveOf(head)
	if archive == nil {
		return u.Plain(m, r)
	}
	return archive.Name, archive.Open(r, func(name string, r io.Reader) error {
		inner, buffered := m.Within(name, &sticky{r: r})
		if _, err := u.Unpack(inner, buffered); err != nil {
			return u.Failed(inner, err)
		}
		return nil
	})
}

// sticky repeats an error. Peeking swallows the first, and not every decompressor gives it again.
type sticky struct {
	r   io.Reader
	err error
}

func (s *sticky) Read(p []byte) (n int, err error) {
	if s.err == nil {
		n, s.err = s.r.Read(p)
	}
	return n, s.err
}
