package report

import (
	"bytes"
	"crypto/ed25519"
	"encoding/base64"
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/secure-systems-lab/go-securesystemslib/dsse"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/testkit"
)

func TestWhatReadersWouldReadDifferentlyIsRefused(t *testing.T) {
	audit, err := gates.Run(t.Context(), gates.Options{Dir: testkit.Fixture("conforming")})
	if err != nil {
		t.Fatal(err)
	}
	key := ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))
	var signed, plain bytes.Buffer
	if err := errors.Join(WriteSigned(&signed, New(audit), key), WriteJSON(&plain, New(audit))); err != nil {
		t.Fatal(err)
	}
	_, payload, err := openEnvelope(signed.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	resigned := func(old, text string) string {
		changed, encode := []byte(strings.Replace(string(payload), old, text, 1)), base64.StdEncoding.EncodeToString
		return fmt.Sprintf(`{"payloadType":%q,"payload":%q,"signatures":[{"sig":%q}]}`,
			payloadType, encode(changed), encode(ed25519.Sign(key, dsse.PAE(payloadType, changed))))
	}
	in := func(b bytes.Buffer, old, text string) string { return strings.Replace(b.String(), old, text, 1) }
	for name, text := range map[string]string{
		"":                          resigned("", ""),
		"a payload in two cases":    in(signed, `"payload":`, `"payload":"e30=","Payload":`),
		"a payload twice":           in(signed, `"payload":`, `"payload":"e30=","payload":`),
		"a signature in a long s":   in(signed, `"sig":`, `"sig":"","ſig":`),
		"a verdict beside it":       in(signed, `"payload":`, `"verdict":"GATE GREEN","payload":`),
		"a verdict in two cases":    resigned(`"verdict":`, `"verdict":"GATE RED","Verdict":`),
		"an outcome in two cases":   resigned(`"outcome":`, `"outcome":"fail","OUTCOME":`),
		"a plain report's verdicts": in(plain, `"verdict":`, `"verdict":"GATE RED","VERDICT":`),
	} {
		_, verifyErr := Verify([]byte(text), key.Public().(ed25519.PublicKey))
		_, parseErr := Parse([]byte(text))
		if sound := name == ""; (verifyErr == nil) != sound || (parseErr == nil) != sound {
			t.Errorf("%q: Verify says %v, and Parse %v", name, verifyErr, parseErr)
		}
	}
}

func TestAReleasedReportOpensWhole(t *testing.T) {
	plain, plainErr := os.ReadFile(testkit.Fixture("released/v1/report.json"))
	signed, signedErr := os.ReadFile(testkit.Fixture("released/v1/report.dsse.json"))
	if err := errors.Join(plainErr, signedErr); err != nil {
		t.Fatal(err)
	}
	for _, stored := range [][]byte{plain, signed} {
		r, err := Parse(stored)
		if err != nil {
			t.Fatal(err)
		}
		if render(t, "json", r) != string(plain) {
			t.Error("written again, the report differs")
		}
	}
}
