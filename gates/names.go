package gates

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/wayaudit/wayaudit/internal/secrets"
)

// longestName bounds a shown name, in bytes. The audited party chooses its ids.
const longestName = 1024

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
