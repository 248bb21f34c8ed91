package canon

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/jsontree"
)

// vocabulary is the set of references that one gate accepts under rules. The
// reference gives each gate a list of its own, and they differ.
type vocabulary struct {
	// qualified admits the prefixes Way: and SCHEMA:.
	qualified bool
	logging   bool
	maqs      string
}

const baseItems = "0 A B C D E F G H I J K P E6 F1 F7 G1 I11"

var (
	anyReference  = vocabulary{qualified: true, logging: true, maqs: baseItems + " P9 P10 0.5a 0.6a B4"}
	baseReference = vocabulary{logging: true, maqs: baseItems}
)

func (v vocabulary) with(items string) vocabulary {
	v.maqs += " " + items
	return v
}

// principles lists the standard's principle ids, or records why it cannot.
func (a *audit) principles(s *section) (ids []string, ok bool) {
	std, ok := a.object(s, standardFile)
	if !ok {
		return nil, false
	}
	list, ok := objects(s, standardFile+": principles", std.Get("principles"))
	for _, p := range list {
		if !p.Has("id") {
			s.faultf("%s: a principle has no id", standardFile)
			return nil, false
		}
		ids = append(ids, label(p.Get("id")))
	}
	return ids, ok
}

// unaccepted lists the references of an item that the vocabulary lacks.
func (a *audit) unaccepted(item value, v vocabulary, principles []string) (bad []string) {
	rules := item.Get("rules")
	if truthy(rules) && rules.Kind() != jsontree.Array {
		return []string{label(rules)}
	}
	for rule := range rules.Elements() {
		text := rule.Str()
		prefix, name, _ := strings.Cut(text, ":")
		switch {
		case text != "" && slices.Contains(principles, text):
		case text == "LOG-3.4" && v.logging:
		case prefix == "MAQS" && slices.Contains(strings.Fields(v.maqs), name):
		case prefix == "Way" && v.qualified && slices.Contains(principles, name):
		case strings.HasPrefix(text, "SCHEMA:") && v.qualified && a.exists(path.Join("schemas", name)):
		default:
			bad = append(bad, label(rule))
		}
	}
	return bad
}

// eachReferrer calls visit for each item of the three files whose rules are examined.
func (a *audit) eachReferrer(s *section, visit func(where string, item value)) {
	for _, file := range []string{manifestFile, writeItemsFile, classItemsFile} {
		items, _ := a.list(s, file)
		for _, item := range items {
			where := label(item.Get("id"))
			if file != manifestFile {
				where = path.Base(file) + ":" + where
			}
			visit(where, item)
		}
	}
}

func checkNamespaces(a *audit, s *section) {
	bad := &badReferences{asText: a.options.Subcommand == All}
	a.numbers.Namespaces = bad
	if principles, ok := a.principles(s); ok {
		examined := 0
		a.eachReferrer(s, func(where string, item value) {
			examined += item.Get("rules").Len()
			for _, reference := range a.unaccepted(item, anyReference, principles) {
				bad.pairs = append(bad.pairs, [2]string{where, reference})
				s.faultf("%s: %s is not a principle, LOG-3.4, or a known Way:, MAQS: or SCHEMA: reference", where, reference)
			}
		})
		s.summary = fmt.Sprintf("%d references, %d unknown", examined, len(bad.pairs))
	}
	bad.red = len(s.faults) > 0
}

func checkSchemaReferences(a *audit, s *section) {
	a.eachReferrer(s, func(where string, item value) {
		for rule := range item.Get("rules").Elements() {
			if name, ok := strings.CutPrefix(rule.Str(), "SCHEMA:"); ok && (strings.Contains(name, "/") || !a.isFile(path.Join("schemas", name))) {
				s.faultf("%s: %s names no file in schemas", where, rule.Str())
			}
		}
	})
}

// checkItems is the rule that most gates share: no known gap, and rules that
// the gate accepts. Where wanted is given, those ids must all be there.
func (a *audit) checkItems(s *section, file string, items []value, v vocabulary, wanted ...string) (sound int) {
	principles, ok := a.principles(s)
	if !ok {
		return 0
	}
	for _, item := range items {
		id := label(item.Get("id"))
		switch bad := a.unaccepted(item, v, principles); {
		case !item.Has("id"):
			s.faultf("%s: an item has no id", file)
		case truthy(item.Get("known_gap")):
			s.faultf("%s: %s is a known gap, and none is allowed", file, id)
		case !truthy(item.Get("rules")):
			s.faultf("%s: %s has no rules", file, id)
		case len(bad) > 0:
			s.faultf("%s: %s: this gate does not accept %s", file, id, strings.Join(bad, ", "))
		default:
			sound++
		}
	}
	a.requireItems(s, file, items, wanted...)
	return sound
}

// requireItems names each wanted item that is missing. The reference lets that pass, so it is red only under Full.
func (a *audit) requireItems(s *section, file string, items []value, wanted ...string) {
	for _, id := range wanted {
		switch {
		case slices.ContainsFunc(items, func(item value) bool { return item.Get("id").Str() == id }):
		case a.options.Full:
			s.faultf("%s: the item %s is missing", file, id)
		default:
			s.notef("FLAG %s: the item %s is missing, which is red under --full", file, id)
		}
	}
}
