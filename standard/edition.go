package standard

import (
	_ "embed" // for the editions
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/wayaudit/wayaudit"
)

// Rules are the parts of an edition that only its prose states, so no file can change them.
type Rules struct {
	// Weights gives CRIT, IMP or REC to items, such as D11, that an earlier edition weighed otherwise.
	Weights map[string]string `json:"weights"`
	// SignaturesMustVerify is set where a record is never accepted unverified.
	SignaturesMustVerify bool `json:"signatures_must_verify"`
	// OperatorActions lists all that an operator may do, each of which must be
	// added to the provenance. It is empty where the edition leaves that open.
	OperatorActions []string `json:"operator_actions"`
	// CountsByWeight is set where the report must total its findings by criticality.
	CountsByWeight bool `json:"counts_by_weight"`
	// LabelsStaticEvidence is set where the report must mark a verdict that comes from reading code alone.
	LabelsStaticEvidence bool `json:"labels_static_evidence"`
	// GuardsMustNotRetry is set where a regression test that passed only on a retry guards nothing.
	GuardsMustNotRetry bool `json:"guards_must_not_retry"`
	// GuardsInheritWeight is set where a missing regression test is as critical as the item that it protects.
	GuardsInheritWeight bool `json:"guards_inherit_weight"`
}

// edition is an entry of editions.json, which lists them oldest first.
type edition struct {
	Name string `json:"name"`
	// Core is the release of MAQS that it builds on.
	Core string `json:"core"`
	// Changes holds the keys in which its maqs-way-standard.json differs from the embedded one.
	Changes json.RawMessage `json:"changes"`
	Rules   Rules           `json:"rules"`

	once   sync.Once
	loaded *Standard
}

//go:embed editions.json
var editionsText []byte

var editions = sync.OnceValue(func() (all []*edition) {
	if err := json.Unmarshal(editionsText, &all); err != nil {
		panic("the embedded editions are broken: " + err.Error())
	}
	return all
})

func (e *edition) standard() *Standard {
	e.once.Do(func() {
		var err error
		if e.loaded, err = read("maqs-way-standard.json", wayaudit.Standard.ReadFile, e.Changes); err != nil {
			panic("the embedded standard is broken: " + err.Error())
		}
	})
	return e.loaded
}

// Embedded returns the default edition, 0.3. Callers must not change it.
func Embedded() *Standard { return editions()[0].standard() }

// Editions names the editions that are built into the program, oldest first.
func Editions() (names []string) {
	for _, e := range editions() {
		names = append(names, e.Name)
	}
	return names
}

// BuiltIn returns the edition of this name, such as "0.4" or "v0.4.0", or nil
// if the program has none. Callers must not change it.
func BuiltIn(name string) *Standard {
	for _, e := range editions() {
		if name := strings.TrimPrefix(name, "v"); name == e.Name || name == e.Name+".0" {
			return e.standard()
		}
	}
	return nil
}

// Includes reports whether the requirements that an edition brought are in force.
// Those of the empty edition always are.
func (s *Standard) Includes(edition string) bool {
	return edition == "" || compareVersions(edition, s.edition().Name) <= 0
}

// edition returns the one whose checks judge by this standard: the newest that is not after its version.
func (s *Standard) edition() *edition {
	chosen := editions()[0]
	for _, e := range editions() {
		if compareVersions(e.Name, s.Version) <= 0 {
			chosen = e
		}
	}
	return chosen
}

// compareVersions goes by the first two numbers.
func compareVersions(a, b string) int {
	numbers := func(version string) []int {
		var major, minor int
		_, _ = fmt.Sscanf(strings.TrimPrefix(version, "v"), "%d.%d", &major, &minor) // what is no version comes before all
		return []int{major, minor}
	}
	return slices.Compare(numbers(a), numbers(b))
}

// Label names the edition whose checks are run, as reports do: "MAQS 1.9 + Way 0.3".
// It ends in ", modified" for a standard that has [Standard.Modifications].
func (s *Standard) Label() string {
	e := s.edition()
	label := "MAQS " + e.Core + " + Way " + e.Name
	if len(s.Modifications()) > 0 {
		label += ", modified"
	}
	return label
}
