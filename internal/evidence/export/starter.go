package export

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/wayaudit/wayaudit/internal/csvtable"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/prose"
	"github.com/wayaudit/wayaudit/internal/secrets"
)

// survey is what the first items of an unknown file have in them.
type survey struct {
	// items is the path of the array of items, if a wrapper holds them.
	items string
	// table is their table, in a database.
	table string
	keys  []string
	// values has a value of each key, where the file is JSON.
	values map[string]jsontree.Value
}

func surveyTable(t csvtable.Table) survey { return survey{keys: t.Header} }

func surveyJSON(samples []jsontree.Value) survey {
	s := surveyItems(samples)
	if len(samples) == 0 || s.guess("content") != "" {
		return s
	}
	longest := 0
	for _, path := range arraysIn(samples[0], isObject) {
		list := at(samples[0], path)
		if size := len(list.Raw()); size > longest && !isUnsafeKey(path) {
			items := slices.Collect(list.Elements())
			s, longest = surveyItems(items[:min(len(items), 20)]), size
			s.items = path
		}
	}
	return s
}

func surveyItems(items []jsontree.Value) survey {
	const maxKeys, maxDepth = 200, 3
	s := survey{values: map[string]jsontree.Value{}}
	var walk func(v jsontree.Value, prefix string, depth int)
	walk = func(v jsontree.Value, prefix string, depth int) {
		for key, member := range v.Members() {
			path := prefix + key
			old, seen := s.values[path]
			switch {
			case !seen && len(s.keys) == maxKeys:
			case member.Len() > 0 && isObject(member) && depth < maxDepth && !isUnsafeKey(key) && !strings.Contains(key, "."):
				walk(member, path+".", depth+1)
			case !seen:
				s.keys, s.values[path] = append(s.keys, path), member
			case !old.IsSet():
				s.values[path] = member
			}
		}
	}
	for _, item := range items {
		walk(item, "", 1)
	}
	return s
}

// customs lists, for keys of the mapping, the names that such fields tend to have.
var customs = [...]struct{ key, names string }{
	{"id", "id uuid memoryid recordid key pk"},
	{"content", "content text memory document pagecontent body fact note observation message summary data value"},
	{"subject", "userid subjectid subject ownerid owner user"},
	{"tenant", "tenantid tenant orgid"},
	{"created_at", "createdat created insertedat timestamp ts"},
	{"updated_at", "updatedat updated modifiedat"},
	{"valid_to", "validto expiresat expirationdate"},
	{"vector", "embedding vector"},
}

// guess returns the key that looks like the field, the outermost if there are several.
func (s survey) guess(field string) (best string) {
	plain := strings.NewReplacer(" ", "", "_", "", "-", "")
	for _, custom := range customs {
		if custom.key != field {
			continue
		}
		for name := range strings.FieldsSeq(custom.names) {
			for _, key := range s.keys {
				last := key[strings.LastIndexByte(key, '.')+1:]
				if strings.EqualFold(plain.Replace(last), name) && s.fits(field, key) && (best == "" || len(key) < len(best)) {
					best = key
				}
			}
			if best != "" {
				return best
			}
		}
	}
	return ""
}

// mayBeProse reports whether the keys hold a phrase and no name that fields tend to have.
func (s survey) mayBeProse() bool {
	for _, custom := range customs {
		if s.guess(custom.key) != "" {
			return false
		}
	}
	return slices.ContainsFunc(s.keys, func(key string) bool { return strings.Contains(key, " ") })
}

// fits reports whether the key's value, if one was seen, can be read as the field.
func (s survey) fits(field, key string) bool {
	switch v := s.values[key]; {
	case isUnsafeKey(key):
		return false
	case !v.IsSet():
		return true
	case field == "vector":
		return new(decoder).embedded(v).First().Kind() == jsontree.Number
	case field == "content":
		return isString(v)
	case field == "valid_to" || strings.HasSuffix(field, "_at"):
		return foreignTime(v).Valid
	default:
		return v.Kind() <= jsontree.String
	}
}

// starter returns a mapping that reads the file.
func (s survey) starter() string {
	lines := []string{"mapping:"}
	add := func(key, path, remark string) {
		if strings.ContainsAny(path, " @$") || oneOf(strings.ToLower(path), "null", "true", "false") != "" {
			path = strconv.Quote(path)
		}
		if path != "" {
			lines = append(lines, fmt.Sprintf("  %s: %s%s", key, path, remark))
		}
	}
	add("items", s.items, "")
	if !isUnsafeKey(s.table) {
		add("table", s.table, "")
	}
	for _, custom := range customs {
		if path := s.guess(custom.key); path != "" || custom.key != "content" {
			add(custom.key, path, "")
		} else {
			add(custom.key, s.longest(), " # a guess: name the key that holds the text")
		}
	}
	return strings.Join(lines, "\n")
}

// longest returns the key with the longest text, or the last one where no values are known.
func (s survey) longest() string {
	best, most := "KEY", 0
	for _, key := range s.keys {
		if n := len(s.values[key].Str()); n >= most && !isUnsafeKey(key) && key != s.guess("vector") && key != s.guess("id") {
			best, most = key, n
		}
	}
	return best
}

// isUnsafeKey reports whether a key may be data and not a name: a file can be
// keyed by its content, and an error must not quote that.
func isUnsafeKey(path string) bool {
	const maxLength, maxSpaces, maxDigits = 32, 2, 4
	if secrets.Mask(path) != path {
		return true
	}
	for key := range strings.SplitSeq(path, ".") {
		if prose.IsSentence(key) {
			return true
		}
		length, spaces, digits := 0, 0, 0
		for _, c := range key {
			switch length++; {
			case c == ' ':
				spaces++
			case unicode.IsDigit(c) && length > 1:
				digits++
			case !unicode.IsLetter(c) && c != '_' && (c != '-' || length == 1) && (c != '@' && c != '$' || length > 1):
				return true
			}
		}
		if length == 0 || length > maxLength || spaces > maxSpaces || digits > maxDigits {
			return true
		}
	}
	return false
}

// listKeys names the first keys that are safe to show, and counts the rest.
func listKeys(keys []string) string {
	const maxShown = 30
	var shown []string
	for _, key := range keys {
		if len(shown) < maxShown && !isUnsafeKey(key) {
			shown = append(shown, strconv.Quote(key))
		}
	}
	if hidden := len(keys) - len(shown); hidden > 0 {
		shown = append(shown, fmt.Sprintf("%d not shown", hidden))
	}
	return strings.Join(shown, ", ")
}
