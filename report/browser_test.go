//go:build browser

package report

import (
	"bytes"
	"context"
	"crypto/ed25519"
	"encoding/json"
	"fmt"
	"html"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

// harness shows the report in a frame that may run no script, and measures it from outside.
const harness = `<!DOCTYPE html><iframe sandbox="allow-same-origin" src="/report" width="%d" height="%d" onload="
const page = contentDocument, all = [...page.querySelectorAll('*')], root = page.documentElement;
const shade = colour => colour.match(/\d+/g).slice(0, 3).reduce((sum, n) => sum + +n, 0) / 3;
const style = contentWindow.getComputedStyle(page.body);
document.querySelector('pre').textContent = JSON.stringify({
	Overflow: root.scrollWidth - root.clientWidth,
	FirstScreen: Math.ceil(page.querySelector('#not-checked p').getBoundingClientRect().bottom),
	Paper: shade(style.backgroundColor), Ink: shade(style.color),
	Tiles: page.querySelectorAll('#principles li').length,
	Requests: contentWindow.performance.getEntriesByType('resource').length,
	Active: page.querySelectorAll('script, img, iframe, link, object, [src], [onerror]').length,
	DeadLinks: all.filter(e => e.hasAttribute('href') && !page.getElementById(e.getAttribute('href').slice(1))).length,
	Text: page.body.innerText,
})"></iframe><pre></pre>`

type layout struct {
	Overflow, FirstScreen, Tiles, Requests, Active, DeadLinks int
	Paper, Ink                                                float64
	Text                                                      string
}

// chromium opens a path of a loopback server that holds a page, and can reach no other host.
func chromium(t *testing.T, page, frame, path string, args ...string) string {
	t.Helper()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		_, _ = io.WriteString(w, map[string]string{"/": frame, "/report": page}[request.URL.Path])
	}))
	defer server.Close()
	args = append(args, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir="+t.TempDir(),
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1")
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "chromium", append(args, server.URL+path)...)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("chromium: %v\n%s", err, &stderr)
	}
	return string(out)
}

func TestBrowserLayout(t *testing.T) {
	hostile := hostileNames[0] + strings.Repeat("long", 50)
	for _, test := range []struct {
		name          string
		report        *Report
		width, height int
		dark          bool
		shows         string
	}{
		{"light", showcase(t), 1280, 720, false, "mem_bare"},
		{"dark", showcase(t), 1280, 720, true, "mem_bare"},
		{"narrow", showcase(t), 375, 1000, false, "mem_bare"},
		{"hostile", reportNaming(hostile), 1280, 720, false, hostile},
	} {
		t.Run(test.name, func(t *testing.T) {
			scheme := "--blink-settings=preferredColorScheme=" + map[bool]string{true: "0", false: "1"}[test.dark]
			dom := chromium(t, render(t, "html", test.report), fmt.Sprintf(harness, test.width, test.height), "/", "--dump-dom", scheme)
			_, measured, _ := strings.Cut(dom, "</iframe><pre>")
			measured, _, _ = strings.Cut(measured, "</pre>")
			var l layout
			if err := json.Unmarshal([]byte(html.UnescapeString(measured)), &l); err != nil {
				t.Fatalf("%v in %s", err, dom)
			}
			if slices.ContainsFunc([]string{Red, "Deletion levels", "Residual risks", test.shows}, func(s string) bool { return !strings.Contains(l.Text, s) }) {
				t.Errorf("text is missing from:\n%s", l.Text)
			}
			l.Text = ""
			if l.Overflow+l.Requests+l.Active+l.DeadLinks > 0 || l.Tiles != 8 || l.FirstScreen > test.height || (l.Paper < l.Ink) != test.dark {
				t.Errorf("the layout is %+v", l)
			}
		})
	}
}

func TestBrowserPrints(t *testing.T) {
	path := filepath.Join(t.TempDir(), "report.pdf")
	chromium(t, render(t, "html", showcase(t)), "", "/report", "--print-to-pdf="+path)
	pdf, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	if pages := bytes.Count(pdf, []byte("/Type /Page\n")); pages < 2 || pages > 20 {
		t.Errorf("the report prints on %d pages", pages)
	}
}

// TestBrowserPrintsAttestationOnOnePage gives the page all that it can have to say.
func TestBrowserPrintsAttestationOnOnePage(t *testing.T) {
	a, err := gates.Run(t.Context(), gates.Options{Dir: testkit.Fixture("erasure"), Gates: []string{"erasure"}})
	if err != nil {
		t.Fatal(err)
	}
	r := New(a)
	e := r.Erasure
	e.Request, e.TicketCreatedAt, e.Subjects, e.SubjectsNeverShown, e.SubjectsCommon, e.Indistinct, e.Unsearched = strings.Repeat("request ", 25), r.Config.Now, 2, 1, 1, 1, 1
	r.Narrowed.Volatile = []string{"logs/*"}
	for _, kind := range []string{"store", "store", "before", "ticket", "log", "log"} {
		r.Evidence = append(r.Evidence, gates.Evidence{Kind: kind, SHA256: strings.Repeat("0", 64)})
	}
	var page strings.Builder
	if err := WriteAttestation(&page, r, ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "attestation.pdf")
	chromium(t, page.String(), "", "/report", "--print-to-pdf="+path)
	pdf, err := os.ReadFile(path)
	if pages := bytes.Count(pdf, []byte("/Type /Page\n")); err != nil || pages != 1 {
		t.Errorf("the attestation prints on %d pages (%v)", pages, err)
	}
}
