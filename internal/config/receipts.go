package config

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/signing"
)

// Receipts names the deletion logs and says what is claimed of them.
type Receipts struct {
	// Logs are files or folders of receipts, beside the export's tombstones.
	Logs List `yaml:"logs"`
	// Levels are the deletion levels of §3.3 that the system claims for every request.
	Levels List `yaml:"levels"`
	Chain  `yaml:",inline"`
}

func (r *Receipts) validate() error {
	levels := []string{"LOGICAL", "PHYSICAL", "SEMANTIC", "MODEL"}
	for _, level := range r.Levels {
		if !slices.Contains(levels, strings.ToUpper(level)) {
			return fmt.Errorf("unknown level %q; use %s", level, strings.Join(levels, ", "))
		}
	}
	return nil
}

// Chain declares the ends of a hash chain.
type Chain struct {
	// Start is what the first entry supplied links to, if older ones were retired.
	Start Digests `yaml:"start"`
	// Head is the hash of the newest entry, kept apart from the chain.
	Head Digests `yaml:"head"`
}

// Digests is one hash, or a list of them.
type Digests []signing.Digest

// UnmarshalYAML accepts both spellings.
func (d *Digests) UnmarshalYAML(node *yaml.Node) error {
	var texts List
	if err := texts.UnmarshalYAML(node); err != nil {
		return err
	}
	for _, text := range texts {
		digest, ok := signing.ParseDigest(text)
		if !ok {
			return errors.New("must be sha256: and 64 hexadecimal digits")
		}
		*d = append(*d, digest)
	}
	return nil
}
