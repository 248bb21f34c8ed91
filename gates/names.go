package gates

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/wayaudit/wayaudit/internal/secrets"
)

// longestName bounds a shown name, in bytes. The audited party chooses its ids.
const longestName = 1024

// nameFilter returns how ids and paths from the audited system are shown.
func (r *run) nameFilter() func(string) string {
	if r.options.Redact {
		return Redact
	}
	return Mask
}

// Mask returns a name as a report shows it: without secrets, and of bounded length.
func Mask(name string) string {
	if name = secrets.Mask(name); len(name) > longestName {
		return strings.ToValidUTF8(name[:longestName], "") + "…"
	}
	return name
}

// Redact returns a name as a redacted report shows it. The hash has no salt, so
// that whoever has the evidence can find the item, and reports can be compared.
func Redact(name string) string {
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("redacted-%x", sum[:6])
}

// show prepares a name from the audited system for the report.
func (r *run) show(name string) string {
	if name == "" {
		return ""
	}
	return r.env.Show(name)
}
