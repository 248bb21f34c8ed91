package signing_test

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"encoding/hex"
	"encoding/pem"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/gowebpki/jcs"

	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/signing"
)

// FuzzForm holds our canonical form against the RFC's reference implementation.
func FuzzForm(f *testing.F) {
	for _, seed := range []string{
		`{"b":[1,2.50,-0,1E3,1e21,0.0000001,123456789012345678901],"a":{"z":null,"y":true},"":[]}`,
		`{"\ue000":1,"\ud83d\ude00":2,"é":3,"e":4,"\r":5,"ee":{}}`,
		`["\u0000\u001f\u007f\b\f\n\r\t\"\\\/<>&\u2028é",",",["a,"]]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		doc, err := jsontree.Parse(text)
		if err != nil || doc.Kind() < jsontree.Array {
			return
		}
		got, err := new(signing.Canonicalizer).Form(doc)
		want, refused := jcs.Transform([]byte(text))
		if refused == nil && !strings.ContainsRune(string(got), '\uFFFD') && (err != nil || string(got) != string(want)) {
			t.Errorf("got %s (%v), want %s", got, err, want)
		}
	})
}

func TestKeySpellings(t *testing.T) {
	public := ed25519.PublicKey(exampleKey()[ed25519.SeedSize:])
	der, err := x509.MarshalPKIXPublicKey(public)
	if err != nil {
		t.Fatal(err)
	}
	block := string(pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: der}))
	for _, text := range []string{
		block, strings.ReplaceAll(block, "\n", " "), hex.EncodeToString(public), base64.StdEncoding.EncodeToString(der),
		base64.StdEncoding.EncodeToString(public), base64.RawURLEncoding.EncodeToString(public),
	} {
		if ring, err := signing.NewKeyring(map[string]string{"k": text}); err != nil || !public.Equal(ring["k"]) {
			t.Errorf("%q: got %x, %v", text, ring["k"], err)
		}
	}
	for _, text := range []string{"", "keys/public.pem", hex.EncodeToString(public[1:]), strings.ReplaceAll(block, "PUBLIC", "PRIVATE")} {
		if _, err := signing.NewKeyring(map[string]string{"k": text}); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestVerify(t *testing.T) {
	ring := signing.Keyring{"a:1": ed25519.PublicKey(exampleKey()[ed25519.SeedSize:])}
	signature, err := signing.Sign(exampleKey(), "a:1", parse(t, `{"n":1,"s":"é"}`))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		name, doc, signature string
		want                 signing.Fault
	}{
		{"another spelling of the same", `"s": "\u00e9", "n": 1.0`, signature, signing.Sound},
		{"a member that is left out", `"n":1,"s":"é","status":"stale"`, signature, signing.Sound},
		{"padding", `"n":1,"s":"é"`, strings.Replace(signature, ":a:", "==:a:", 1), signing.Sound},
		{"a changed value", `"n":2,"s":"é"`, signature, signing.Mismatch},
		{"an added member", `"n":1,"s":"é","x":null`, signature, signing.Mismatch},
		{"no canonical form", `"n":1e999,"s":"é"`, signature, signing.Mismatch},
		{"another key", `"n":1,"s":"é"`, signature + "2", signing.UnknownKey},
		{"a placeholder", `"n":1`, "ed25519:opaque", signing.Malformed},
		{"empty", `"n":1`, "", signing.Unsigned},
	} {
		doc := parse(t, fmt.Sprintf(`{%s,"sig":%q}`, c.doc, c.signature))
		if got := ring.Verify(doc, doc.Get("sig"), doc.Get("status")); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

// In TestBreaks an entry is its predecessor's letter and its own, 0 is the start, and | begins a new file.
func TestBreaks(t *testing.T) {
	digest := func(letter byte) signing.Digest { return signing.Digest{letter - '0'} }
	for _, c := range []struct {
		name, entries string
		chain         signing.Chain
		want          []string
	}{
		{name: "whole", entries: "0a ab bc"},
		{name: "rotated files in any order", entries: "bc cd | 0a ab"},
		{name: "an entry removed", entries: "0a bc cd", want: []string{"gap or edit at 2"}},
		{name: "a file removed", entries: "0a | bc", want: []string{"gap or edit at 3"}},
		{name: "an entry edited", entries: "0a aX bc", want: []string{"gap or edit at 3"}},
		{name: "two successors", entries: "0a ab aX", want: []string{"fork at 3"}},
		{name: "an entry repeated", entries: "0a ab ab bc", want: []string{"fork at 3"}},
		{name: "a second start", entries: "0a ab 0X", chain: signing.Chain{PerFile: true}, want: []string{"fork at 3"}},
		{name: "a chain in each file", entries: "0a | 0X", chain: signing.Chain{PerFile: true}},
		{name: "two files where one chain is due", entries: "0a | 0X", want: []string{"fork at 3"}},
		{name: "the first two swapped", entries: "ab 0a", want: []string{"reordering at 1"}},
		{name: "the last two swapped", entries: "0a bc ab", want: []string{"reordering at 2", "reordering at 3"}},
		{name: "no start", entries: "ab bc", want: []string{"open start at 1"}},
		{name: "a declared start", entries: "ab bc", chain: signing.Chain{Starts: []signing.Digest{digest('a')}}},
		{name: "cut after the declared start", entries: "bc", chain: signing.Chain{Starts: []signing.Digest{digest('a')}}, want: []string{"gap at 1"}},
		{name: "grown past its head", entries: "0a ab", chain: signing.Chain{Heads: []signing.Digest{digest('a')}}},
		{name: "cut before its head", entries: "0a ab", chain: signing.Chain{Heads: []signing.Digest{digest('c')}}, want: []string{"cut-off tail at 2"}},
		{name: "past the limit", entries: "0a bc de fg", chain: signing.Chain{MaxRuns: 2}, want: []string{"gap or edit at 2", "too many breaks at 3"}},
		{name: "emptied", chain: signing.Chain{Heads: []signing.Digest{digest('c')}}, want: []string{"cut-off tail at 0"}},
	} {
		file := 0
		for i, entry := range strings.Fields(c.entries) {
			if entry == "|" {
				file++
			} else {
				c.chain.Add(signing.Link{Prev: digest(entry[0]), Self: digest(entry[1]), Path: fmt.Sprint(file), Line: i + 1})
			}
		}
		var got []string
		for _, b := range c.chain.Breaks() {
			got = append(got, fmt.Sprintf("%s at %d", b.Damage, b.Line))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
