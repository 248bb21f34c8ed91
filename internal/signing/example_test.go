package signing_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

// TestWorkedExample runs the manual's recipe, which shares no code with ours.
func TestWorkedExample(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testkit.Root(), "SPEC.md"))
	if err != nil {
		t.Fatal(err)
	}
	block := func(language string) string {
		_, rest, _ := strings.Cut(string(page), "```"+language+"\n")
		text, _, _ := strings.Cut(rest, "```")
		return text
	}
	log, err := os.ReadFile(testkit.Fixture("receipts/deletions.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(log), "\n")
	want := parse(t, lines[0]).Get("ed25519_signature").Str() + "\n" + parse(t, lines[1]).Get("hash_chain_prev").Str() + "\n"
	if got := block("text"); got != want {
		t.Errorf("the manual shows\n%swant\n%s", got, want)
	}

	if exec.Command("sh", "-c", "jq --version && openssl pkeyutl -help 2>&1 | grep -q rawin").Run() != nil {
		t.Skip("needs sh, jq and OpenSSL 3")
	}
	recipe := exec.Command("sh", "-ec", block("sh"))
	recipe.Dir = t.TempDir()
	if got, err := recipe.CombinedOutput(); err != nil || string(got) != want {
		t.Errorf("the recipe prints\n%s(%v), want\n%s", got, err, want)
	}
}
