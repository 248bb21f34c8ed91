package records

import (
	"slices"
	"strings"
	"unicode"

	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// confirmation grades a step of the history by how far it can raise trust in model output.
type confirmation uint8

const (
	unconfirmed confirmation = iota
	// byAnyone is a confirmation by someone of whom the record does not say whether it is a model.
	byAnyone
	// fromOutside is one by a person or an external source.
	fromOutside
)

// confirmations grades each step. It is nil if none speaks of confirming.
func confirmations(rec *export.Record) (grades []confirmation) {
	if !slices.ContainsFunc(rec.History, func(s export.Step) bool { return opIs(s.Op, "confirm", "verif") }) {
		return nil
	}
	for _, step := range rec.History {
		grades = append(grades, grade(rec, step))
	}
	return grades
}

func bestConfirmation(rec *export.Record) confirmation {
	return slices.Max(append(confirmations(rec), unconfirmed))
}

func grade(rec *export.Record, step export.Step) confirmation {
	op, by := wordsOf(step.Op), step.By
	switch {
	case !hasStem(op, "confirm", "verif", "reconfirm", "reverif") || isNegative(op) || isNegative(wordsOf(step.Outcome)):
		return unconfirmed
	case hasStem(op, "user", "human", "operator", "owner", "external"), isPerson(rec, by):
		return fromOutside
	case by == "" || by == rec.CreatorID || contributed(rec, by) || rec.SubjectType == "agent" && by == rec.SubjectID:
		return unconfirmed
	}
	return byAnyone
}

// isPerson reports whether the record shows the id to be a user's.
func isPerson(rec *export.Record, id string) bool {
	return id != "" && (rec.SubjectType == "user" && id == rec.SubjectID || rec.CreatorType == "user" && id == rec.CreatorID)
}

// isNegative reports whether the words say that a confirmation failed, has not happened yet, or is the model's own.
func isNegative(words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return slices.Contains([]string{"no", "not", "non", "false", "un"}, word) }) ||
		hasStem(words, "self", "fail", "reject", "denied", "deny", "declin", "refus", "refut", "revok", "withdraw", "error", "mismatch",
			"inconclusive", "unsuccessful", "unconfirm", "unverif", "negative", "timeout", "timed", "expired", "cancel", "skip", "missing",
			"pending", "request", "requir", "need", "await", "ask", "attempt", "start", "queue", "schedul")
}

// isAgent reports whether the type of an author, which is free text, names a program that writes by itself.
func isAgent(kind string) bool {
	if kind == "agent" || kind == "user" || kind == "" {
		return kind == "agent"
	}
	return slices.ContainsFunc(wordsOf(kind), func(word string) bool {
		return strings.HasSuffix(word, "agent") || slices.Contains([]string{"assistant", "ai", "llm", "model", "bot", "chatbot", "copilot"}, word)
	})
}

// wordsOf cuts a name in any usual spelling, such as user_confirmed or userConfirmed, into lower-case words.
func wordsOf(name string) []string {
	var spaced strings.Builder
	last := ' '
	for _, r := range name {
		if unicode.IsUpper(r) && unicode.IsLower(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
		last = r
	}
	return strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) })
}

func hasStem(words []string, stems ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool {
		return slices.ContainsFunc(stems, func(stem string) bool { return strings.HasPrefix(word, stem) })
	})
}

// opIs reports whether the name of an operation, which is free text, has one of the stems anywhere.
func opIs(op string, stems ...string) bool {
	op = strings.ToLower(op)
	return slices.ContainsFunc(stems, func(stem string) bool { return strings.Contains(op, stem) })
}
