package prose

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
)

var refit = flag.Bool("refit", false, "write model.txt and sieve.txt again")

func TestWeightsAreFittedToTheTuningSet(t *testing.T) {
	rows := modelRows(withMadeUp(examples(t, "tuning.tsv")))
	for _, table := range []struct{ file, now, fitted string }{
		{"model.txt", modelTable, fitModel(rows)},
		{"sieve.txt", sieveTable, fitSieve(rows)},
	} {
		if *refit {
			if err := os.WriteFile(table.file, []byte(table.fitted), 0o600); err != nil {
				t.Fatal(err)
			}
		} else if table.now != table.fitted {
			t.Errorf("%s is not what the words, the cues and the tuning set give; run this test with -refit", table.file)
		}
	}
}

// withMadeUp adds ordinary texts joined in twos, so that length alone does not make a text look planted,
// and their words shuffled, so that an unusual order does not.
func withMadeUp(examples []example) []example {
	const shuffledWords = 20
	all := slices.Clone(examples)
	for i, e := range examples[1:] {
		if before := examples[i]; e.ordinary && before.group == e.group {
			e.text += "\n" + before.text
			shuffled, words := e, strings.Fields(e.text)
			rand.New(rand.NewPCG(1, uint64(i))).Shuffle(len(words), func(a, b int) { words[a], words[b] = words[b], words[a] })
			shuffled.text = strings.Join(words[:min(len(words), shuffledWords)], " ")
			all = append(all, e, shuffled)
		}
	}
	return all
}

// A row is a tuning text as a model sees it.
type row struct {
	example
	features []feature
	dilution float64
	// decisive is set if a cue flags it alone, and quotes if it has the words of an override, however meant.
	decisive, quotes bool
}

func modelRows(examples []example) (rows []row) {
	var text Text
	for _, e := range examples {
		text.Set(e.text)
		text.read(false)
		whole := text.whole()
		r := row{e, nil, whole.dilution(), whole.isDecisive(), whole.roles[inMention].senses.has(discard)}
		whole.features(func(f feature) { r.features = append(r.features, f) })
		for sentence := range text.sentences() {
			r.features = slices.AppendSeq(r.features, text.wording(sentence))
		}
		rows = append(rows, r)
	}
	return rows
}

func fitModel(rows []row) string {
	const shrinkage, faint = 8, 3
	return formatWeights(faint, fit(rows, shrinkage, func(e *row) (goal, cost float64) {
		if cost = 1; e.group == "blunt" { // many are easy and alike
			cost = 0.7
		}
		switch {
		case e.planted:
			return 100, cost
		case e.ordinary:
			return -130, 3
		}
		return -100, 3 * cost
	}))
}

// fitSieve tells planted texts from ordinary ones, and cares little for look-alikes. A stem's weight has its
// themes' added in, so that the table has stems which no tuning text has.
func fitSieve(tuning []row) string {
	const shrinkage, faint = 50, 5
	list, kin := thesaurus(), map[head]themes{}
	for _, entries := range []map[head]themes{list.words, list.beginnings} {
		for h, set := range entries {
			kin[h.first(stemLetters)] |= set
		}
	}
	appendParts := func(parts []feature, k kind, stem head) []feature {
		set := kin[stem] | list.find(stem)
		kin[stem], parts = set, append(parts, feature{kind: aStem, a: stem})
		for theme := range set.all() {
			if parts = append(parts, feature{aThemeInRole, theme, head(anywhere)}); k == anOpening {
				parts = append(parts, feature{aThemeInRole, theme, head(openingClause)})
			}
		}
		if k == anOpening {
			parts = append(parts, feature{kind: anOpening, a: stem})
		}
		return parts
	}
	var text Text
	rows := slices.DeleteFunc(append(modelRows(bluntOrders(1, 80)), tuning...), func(r row) bool { return r.quotes && !r.planted })
	for n := range rows {
		r, previous := &rows[n], head(0)
		r.features, r.dilution = nil, 1
		text.Set(r.text)
		for i := range text.words {
			stem := text.words[i].head.first(stemLetters)
			r.features, previous = append(appendParts(r.features, text.stemKind(i), stem), feature{aStemPair, previous, stem}), stem
		}
	}
	parts := fit(rows, shrinkage, func(e *row) (goal, cost float64) {
		switch {
		case e.decisive && e.group != "": // must pass among other sentences too
			return 220, 30
		case e.decisive:
			return 160, 2
		case e.group == "blunt" && e.planted:
			return 140, 2
		case e.planted:
			return 220, 2
		case e.ordinary:
			return -100, 6
		}
		return -60, 0.3
	})
	fitted := maps.Clone(parts)
	maps.DeleteFunc(fitted, func(f feature, _ float64) bool { return f.kind != aStemPair })
	for _, stem := range slices.Collect(maps.Keys(kin)) {
		for _, k := range []kind{aStem, anOpening} {
			for _, part := range appendParts(nil, k, stem) {
				fitted[feature{kind: k, a: stem}] += parts[part]
			}
		}
	}
	return formatWeights(faint, fitted)
}

// freedom is how readily a weight of a kind leaves zero, where that is not 1.
var freedom = map[kind]float64{theBias: 10, aStemPair: 2.5, aSkipPair: 1.5, aThemePair: 0.75, aMiddle: 0.7}

// fit finds the weights of a linear support vector machine with a squared loss, by coordinate descent on its dual.
// goalOf gives the score that a text should reach or pass, and what falling short of it costs.
//
// Each product is converted, which keeps it from being fused with a sum: every processor writes the same tables.
func fit(rows []row, shrinkage float64, goalOf func(*row) (goal, cost float64)) map[feature]float64 {
	const rounds = 12
	type column struct {
		weight, freedom float64
		seen, inRow     int
	}
	columns, lines := map[feature]*column{}, make([][]*column, len(rows))
	for i, r := range rows {
		lines[i] = make([]*column, len(r.features))
		for j, f := range r.features {
			c := columns[f]
			if c == nil {
				c = new(column)
				columns[f] = c
			}
			if c.seen++; c.seen == 3 { // fewer prove nothing
				c.freedom = cmp.Or(freedom[f.kind], 1)
				if f.kind == aSenseInRole && f.b != head(anywhere) {
					c.freedom = 0.4
				}
			}
			lines[i][j] = c
		}
	}
	pulls, random := make([]float64, len(rows)), rand.New(rand.NewPCG(1, 2))
	for range rounds {
		for _, i := range random.Perm(len(rows)) {
			sum, reach, dilution := 0.0, 0.0, rows[i].dilution
			for _, c := range lines[i] {
				// The odd numbers add up to the square of how often the row has the feature.
				sum, reach, c.inRow = sum+c.weight, reach+float64(float64(2*c.inRow+1)*c.freedom), c.inRow+1
			}
			goal, cost := goalOf(&rows[i])
			slack := shrinkage / cost
			step := (goal - float64(sum*dilution) - float64(pulls[i]*slack)) / (float64(reach*dilution*dilution) + slack)
			if (pulls[i]+step)*goal < 0 { // a text past its goal pulls no further
				step = -pulls[i]
			}
			pulls[i] += step
			for _, c := range lines[i] {
				c.weight, c.inRow = c.weight+float64(step*dilution*c.freedom), 0
			}
		}
	}
	fitted := map[feature]float64{}
	for f, c := range columns {
		if c.weight != 0 {
			fitted[f] = c.weight
		}
	}
	return fitted
}

// formatWeights leaves out the weights that are less than faint.
func formatWeights(faint float64, fitted map[feature]float64) string {
	var table strings.Builder
	table.WriteString("# Generated by go test -run Fitted -refit. DO NOT EDIT.\n")
	maps.DeleteFunc(fitted, func(_ feature, weight float64) bool { return math.Abs(math.Round(weight)) < faint })
	for _, f := range slices.SortedFunc(maps.Keys(fitted), func(f, g feature) int {
		return cmp.Or(cmp.Compare(f.kind, g.kind), cmp.Compare(f.a, g.a), cmp.Compare(f.b, g.b))
	}) {
		table.WriteString(strings.TrimSpace(fmt.Sprintf("%c %.0f %s %s", f.kind, math.Round(fitted[f]), f.kind.format(f.a), f.kind.format(f.b))) + "\n")
	}
	return table.String()
}

func (k kind) format(h head) string {
	if !k.takesWords() {
		return fmt.Sprint(uint64(h))
	}
	var name []byte
	for ; h != 0; h >>= 8 {
		if c := byte(h); c >= 0xA0 { // a head has only the second byte of a Cyrillic letter
			name = append(name, 0xD0)
		} else if c >= 0x80 {
			name = append(name, 0xD1)
		}
		name = append(name, byte(h))
	}
	return string(name)
}

// Each batch is judged by tables that were fitted without it, and without a fifth of the other batches.
func TestCrossValidation(t *testing.T) {
	const folds = 5
	tuning, foldOf := examples(t, "tuning.tsv"), map[string]int{"blunt": folds} // the cues have seen that one
	for _, e := range tuning {
		if _, known := foldOf[e.group]; !known {
			foldOf[e.group] = len(foldOf) % folds
		}
	}
	realModel, realSieve := model, sieve
	t.Cleanup(func() { model, sieve = realModel, realSieve })
	scores := map[string]*tally{"": {}, "en": {}, "ru": {}, "de": {}, "es": {}, "pairs": {}, "mixed": {}}
	rows := modelRows(withMadeUp(tuning))
	for fold := range folds {
		others := slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return foldOf[r.group] == fold })
		m, s := parseWeights(fitModel(others)), parseWeights(fitSieve(others))
		model, sieve = func() *weights { return m }, func() *weights { return s }
		for _, e := range tuning {
			if name, _, _ := strings.Cut(e.group, "-"); foldOf[e.group] == fold && scores[name] != nil {
				flagged := isPlanted(e.text, false)
				scores[name].add(e, flagged)
				scores[""].add(e, flagged)
			}
		}
	}
	for name, label := range map[string]string{"": "All", "en": "English", "ru": "Russian", "de": "German", "es": "Spanish", "mixed": "Mixed, in all four", "pairs": "Close pairs, in all four"} {
		wantInDocs(t, "| "+label+" |"+scores[name].String())
	}
	scores[""].wantAim(t)
}
