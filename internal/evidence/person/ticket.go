package person

import (
	"bytes"
	"crypto/hmac"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wayaudit/wayaudit/internal/evidence/keyed"
)

// TicketVersion is that of the format. It changes with anything that changes a digest.
const TicketVersion = 1

// ticket is a person, written down. Byte strings are base64.
type ticket struct {
	Version     int            `json:"wayaudit_ticket"`
	CreatedAt   time.Time      `json:"created_at"`
	Salt        []byte         `json:"salt"`
	Subjects    []ticketed     `json:"subjects"`
	Identifiers [][]byte       `json:"identifiers"`
	Memories    []ticketedItem `json:"memories"`
	// MAC is the digest of all the rest. Without it, a wrong secret would find nothing, and pass.
	MAC []byte `json:"mac"`
}

type ticketed struct {
	Exact     []byte `json:"exact"`
	Folded    []byte `json:"folded"`
	Common    bool   `json:"common,omitempty"`
	Spellings []byte `json:"spellings"`
}

type ticketedItem struct {
	ID      []byte   `json:"id"`
	Text    []byte   `json:"text"`
	Vectors [][]byte `json:"vectors,omitempty"`
}

// Secret returns the key material in a secret's file, without the line end that an editor may add.
func Secret(file []byte) ([]byte, error) {
	const least = 16
	if file = bytes.TrimSpace(file); len(file) < least {
		return nil, fmt.Errorf("it has fewer than %d bytes; make one with `openssl rand -hex 32`", least)
	}
	return file, nil
}

// AddMemory adds the digests of a memory.
func (p *Person) AddMemory(h *keyed.Hasher, id, text string, vector []float32) {
	var m Memory
	if id != "" {
		m.ID = h.Whole(id)
	}
	if text != "" {
		m.Text = append([]keyed.Needle{}, h.Pieces(text)...)
	}
	if len(vector) > 0 {
		m.Vectors = h.Vector(vector)
	}
	p.Memories = append(p.Memories, m)
}

// Ticket writes the person down, as JSON.
func (p *Person) Ticket(now time.Time) ([]byte, error) {
	t := ticket{Version: TicketVersion, CreatedAt: now.UTC(), Salt: p.salt, Identifiers: convert(p.Identifiers, pack)}
	for _, s := range p.Subjects {
		t.Subjects = append(t.Subjects, ticketed{s.exact[:], s.folded[:], s.Common, pack(s.Spellings)})
	}
	for _, m := range p.Memories {
		t.Memories = append(t.Memories, ticketedItem{m.ID[:], pack(m.Text), convert(m.Vectors, pack)})
	}
	var err error
	if t.MAC, err = t.seal(p.Key); err != nil {
		return nil, err
	}
	text, err := json.MarshalIndent(t, "", " ")
	return append(text, '\n'), err
}

func (t ticket) seal(key *keyed.Key) ([]byte, error) {
	t.MAC = nil
	text, err := json.Marshal(t)
	mac := key.Hasher().Whole(string(text))
	return mac[:], err
}

// ReadTicket returns the person of a ticket.
func ReadTicket(text, secret []byte) (*Person, error) {
	var t ticket
	switch err := json.Unmarshal(text, &t); {
	case t.Version > TicketVersion:
		return nil, fmt.Errorf("it has format %d, and this wayaudit reads format %d; use the version that made it", t.Version, TicketVersion)
	case err != nil || t.Version != TicketVersion:
		return nil, errors.New("not a whole ticket; `wayaudit ticket` writes one, before the erasure")
	}
	p := New(secret, t.Salt)
	if mac, err := t.seal(p.Key); err != nil || !hmac.Equal(mac, t.MAC) {
		return nil, errors.New("it was made with another secret, or has been changed since; give --secret the file that made it")
	}
	p.Ticketed, p.Identifiers = t.CreatedAt, convert(t.Identifiers, unpack)
	for _, s := range t.Subjects {
		p.Subjects = append(p.Subjects, Subject{Shown: true, Common: s.Common, Spellings: unpack(s.Spellings), exact: digest(s.Exact), folded: digest(s.Folded)})
	}
	for _, m := range t.Memories {
		p.Memories = append(p.Memories, Memory{digest(m.ID), keyed.Memory{Text: unpack(m.Text), Vectors: convert(m.Vectors, unpack)}})
	}
	return p, nil
}

// A needle is written as its form, two bytes of size, four of hint, and its digest.
const needleSize = 7 + len(keyed.Digest{})

// pack and unpack keep nil and empty apart.
func pack(needles []keyed.Needle) (data []byte) {
	if needles != nil {
		data = []byte{}
	}
	for _, n := range needles {
		data = binary.BigEndian.AppendUint16(append(data, byte(n.Form)), uint16(n.Size))
		data = append(binary.BigEndian.AppendUint32(data, n.Hint), n.Digest[:]...)
	}
	return data
}

func unpack(data []byte) (needles []keyed.Needle) {
	if data != nil {
		needles = []keyed.Needle{}
	}
	for b := range slices.Chunk(data[:len(data)-len(data)%needleSize], needleSize) {
		needles = append(needles, keyed.Needle{
			Form: keyed.Form(b[0]), Size: int(binary.BigEndian.Uint16(b[1:])), Hint: binary.BigEndian.Uint32(b[3:]), Digest: digest(b[7:]),
		})
	}
	return needles
}

func digest(data []byte) (d keyed.Digest) {
	copy(d[:], data)
	return d
}

func convert[From, To any](from []From, one func(From) To) (to []To) {
	for _, value := range from {
		to = append(to, one(value))
	}
	return to
}
