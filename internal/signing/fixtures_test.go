package signing_test

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"flag"
	"os"
	"path"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/signing"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

var update = flag.Bool("update", false, "link and sign the fixtures anew")

// exampleKey signs the fixtures. Its seed is public, so it is good for nothing else.
func exampleKey() ed25519.PrivateKey {
	seed := sha256.Sum256([]byte("wayaudit example key"))
	return ed25519.NewKeyFromSeed(seed[:])
}

// sealedFixtures are the chains under fixtures/. To add one, write its entries
// with empty hash_chain_prev and ed25519_signature, list it, and run with -update.
// If it has a section, its example's wayaudit.yaml gets the key and that section's head.
var sealedFixtures = []struct{ file, section string }{
	{"receipts/deletions.jsonl", "receipts"},
	{"receipts/tombstones.jsonl", ""},
	{"profile-b/logs/audit.jsonl", "logging"},
	{"profile-b/logs/deletions.jsonl", "receipts"},
}

func TestFixturesAreSealed(t *testing.T) {
	for _, f := range sealedFixtures {
		var head signing.Digest
		rewrite(t, f.file, func(text string) string {
			var sealed strings.Builder
			for line := range strings.Lines(text) {
				line = seal(t, line, head)
				head = new(signing.Canonicalizer).Digest(parse(t, line))
				sealed.WriteString(line)
			}
			return sealed.String()
		})
		if f.section == "" {
			continue
		}
		example, _, _ := strings.Cut(f.file, "/")
		rewrite(t, path.Join(example, "wayaudit.yaml"), func(text string) string {
			public := base64.StdEncoding.EncodeToString(exampleKey()[ed25519.SeedSize:])
			text = regexp.MustCompile(`(?m)^(  example: ).*`).ReplaceAllString(text, "${1}"+public)
			return regexp.MustCompile(`(?ms)^(`+f.section+`:.*?  head: )\S*`).ReplaceAllString(text, "${1}"+head.String())
		})
	}
}

// seal links a line to prev and signs it.
func seal(t *testing.T, line string, prev signing.Digest) string {
	t.Helper()
	set := func(key, value string) {
		line = regexp.MustCompile(`("`+key+`": ?)"[^"]*"`).ReplaceAllString(line, "${1}"+strconv.Quote(value))
	}
	set("hash_chain_prev", prev.String())
	doc := parse(t, line)
	signature, err := signing.Sign(exampleKey(), "example", doc, doc.Get("ed25519_signature"), doc.Get("preserved", "ed25519_signature"))
	if err != nil {
		t.Fatal(err)
	}
	set("ed25519_signature", signature)
	return line
}

func rewrite(t *testing.T, name string, change func(string) string) {
	t.Helper()
	old, err := os.ReadFile(testkit.Fixture(name))
	if err != nil {
		t.Fatal(err)
	}
	switch text := change(string(old)); {
	case text == string(old):
	case !*update:
		t.Errorf("fixtures/%s is out of date; run go test ./internal/signing -update", name)
	default:
		if err := os.WriteFile(testkit.Fixture(name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func parse(t *testing.T, text string) jsontree.Value {
	t.Helper()
	doc, err := jsontree.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}
