package logging

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/internal/severity"
	"github.com/wayaudit/wayaudit/internal/evidence/telemetry"
	"github.com/wayaudit/wayaudit/internal/jsontree"
)

var forbiddenKey = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "forbidden-log-key",
		Clause:      "MAQS:I13 §3.4",
		Title:       "A log entry has a key that the standard forbids",
		Demands:     "The details of an operation hold only tool_args_sanitized, retrieval_count, policy_decision and latency_ms; never raw_content, secret, PII or embedding_vector.",
		Needs:       needsStructured,
		Limits:      "A forbidden key fails in any entry, unless its value is empty or masked. In the details, a key on neither list is a flag.",
		Remedy:      "Filter the entry before it is written.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, it *Item) {
		if !isStructured(p, it) {
			return
		}
		rules, isDetails := &p.Standard.Logging, it.Event == telemetry.DetailsEvent
		for _, a := range it.Attributes {
			last := a.Last
			if slices.ContainsFunc(rules.ForbiddenDetails, func(key string) bool { return len(key) == len(last) && strings.EqualFold(key, last) }) {
				if holdsSomething(a.Value) {
					p.Failf(place(it.Entry, last, "forbidden"), "%s must never be logged", last)
				}
			} else if (a.Detail || isDetails && isDetail(a)) && !slices.Contains(rules.AllowedDetails, last) {
				p.Flagf(place(it.Entry, a.Name, "not allowed"), "this key is not among those allowed in %s", telemetry.DetailsEvent)
			}
		}
	},
}

// isDetail reports whether an attribute of the details event is a direct part of
// the details. The event's own envelope and OpenTelemetry's metadata are not.
func isDetail(a telemetry.Attribute) bool {
	if a.InDetails || a.Field != 0 || a.Value.Kind() == jsontree.Object {
		return false
	}
	outer, _, _ := strings.Cut(a.Path, ".")
	if a.Depth == 1 && (outer == "attributes" || outer == "body") {
		outer, _, _ = strings.Cut(a.Name, ".")
	} else if a.Depth > 0 {
		return false
	}
	return !slices.Contains([]string{"gen_ai", "server", "error", "trace_id", "span_id"}, outer)
}

// isStructured counts an entry that has keys as examined.
func isStructured(p *checks.Pass, it *Item) bool {
	if len(it.Attributes) > 0 && it.Kind != telemetry.Frame {
		p.Examined(1)
	}
	return len(it.Attributes) > 0
}

var rawContent = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "raw-content-in-log",
		Clause:      "MAQS:I13 §3.4",
		Title:       "A log holds prompts, replies or memories as they were written",
		Demands:     "Raw content is never logged.",
		Needs:       needsStructured,
		Limits:      "Knows content by its key: the current and older OpenTelemetry names and those of common vendors fail, and everyday names such as content or prompt are a flag. Content inside a free-text message escapes it.",
		Remedy:      "Turn off content capture in the instrumentation (OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT=false), or drop the attribute in the collector.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, it *Item) {
		if !isStructured(p, it) {
			return
		}
		var reported []string
		for _, a := range it.Attributes {
			certain, name := a.Payload == telemetry.Content, a.Convention
			switch {
			case a.Payload == telemetry.LikelyContent && a.Value.Kind() == jsontree.Number: // a count of tokens
				continue
			case a.Payload == telemetry.LikelyContent:
				certain = isMessageEvent(it.Event)
			case a.Path == "body" && a.Value.Kind() == jsontree.String && isMessageEvent(it.Event) && !strings.HasPrefix(a.Value.Str(), "{"):
				certain, name = true, "body"
			case !certain:
				continue
			}
			if holdsSomething(a.Value) && !slices.Contains(reported, name) {
				reported = append(reported, name)
				p.Reportf(severity.FailIf(certain), place(it.Entry, "", name), "%s holds %d bytes of raw content", name, len(a.Value.Raw()))
			}
		}
	},
}

// isMessageEvent reports whether the event is one by which older conventions log a message.
func isMessageEvent(event string) bool {
	return strings.HasPrefix(event, "gen_ai.") &&
		(strings.HasSuffix(event, ".message") || event == "gen_ai.choice" || strings.HasPrefix(event, "gen_ai.content.") || event == telemetry.DetailsEvent)
}

// holdsSomething reports whether a value is more than empty, a switch or a mask.
func holdsSomething(v jsontree.Value) bool {
	if v.Kind() != jsontree.String {
		return v.Kind() == jsontree.Number && v.Raw() != "0" || v.Len() > 0
	}
	const longestMask = 40
	if len(v.Raw()) > longestMask {
		return true
	}
	switch text := strings.ToLower(strings.Trim(v.Str(), " *_<>[]{}()")); text {
	case "", "null", "none", "n/a", "masked", "hidden", "filtered", "omitted", "elided", "removed", "scrubbed":
		return false
	default:
		// A mask is one word, or stands in brackets. A sentence with a masked word in it is still content.
		bracketed := strings.IndexByte("<[", v.Str()[0]) >= 0 && !strings.ContainsAny(text, `[]<>"`)
		marked := strings.HasPrefix(text, "redacted") || strings.Contains(v.Raw(), "***")
		return !marked || !bracketed && strings.Contains(strings.TrimPrefix(text, "bearer "), " ")
	}
}

var embedding = checks.Stream[*Item, *Facts]{
	Check: checks.Check{
		ID:          "embedding-in-log",
		Clause:      "MAQS:I13 §3.4",
		Title:       "A log holds an embedding vector",
		Demands:     "Embedding vectors are never logged, since the text can be recovered from them.",
		Needs:       needsStructured,
		Limits:      "A list of numbers under a name such as embedding or vector fails. 64 or more fractions between -1 and 1 under any other name are a flag. A vector in base64 escapes it.",
		Remedy:      "Log the vector's id and dimension instead.",
		Criticality: checks.Critical,
		Profiles:    "B",
	},
	Each: func(p *checks.Pass, it *Item) {
		if !isStructured(p, it) {
			return
		}
		const shortestNamed, shortestUnnamed = 3, 64
		for _, a := range it.Attributes {
			named := a.Payload == telemetry.Vector
			if !named && len(a.Value.Raw()) < shortestUnnamed*len("0.1,") {
				continue
			}
			if numbers, fractions := countNumbers(a.Value); named && numbers >= shortestNamed || fractions >= shortestUnnamed {
				at := place(it.Entry, "", "")
				at.Key += a.Path
				p.Reportf(severity.FailIf(named), at, "%s holds a list of %d numbers", checks.Name(a.Path), numbers)
			}
		}
	},
}

// countNumbers counts the numbers that a list starts with, be it JSON, OTLP, a
// list of lists or a list printed into a string, and those of them within ±1.
func countNumbers(v jsontree.Value) (numbers, fractions int) {
	count := func(text string) bool {
		f, err := strconv.ParseFloat(text, 64)
		if err == nil {
			numbers++
		}
		if err == nil && f != 0 && f > -1 && f < 1 {
			fractions++
		}
		return err == nil
	}
	if strings.HasPrefix(v.Raw(), `"[`) {
		for word := range strings.FieldsFuncSeq(v.Str(), func(r rune) bool { return strings.ContainsRune("[], \n", r) }) {
			if !count(word) {
				break
			}
		}
	}
	for element := range v.Elements() {
		if element = telemetry.Untyped(element); element.Kind() == jsontree.Array {
			return countNumbers(element)
		} else if !count(element.Scalar()) {
			break
		}
	}
	return numbers, fractions
}
