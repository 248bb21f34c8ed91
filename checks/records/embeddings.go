package records

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/export"
)

// embedding counts a batch's run of records that are embedded alike.
type embedding struct {
	realm, model, version string
	dimension             int
	// first is a position in the batch.
	first, count int32
}

func (b *Batch) addEmbedding(it *Item) {
	e := embedding{model: it.Embedding.Model, version: it.Embedding.Version, dimension: it.Embedding.Dimension()}
	if e == (embedding{}) {
		return
	}
	e.realm = it.Realm
	const recent = 8 // bounds the search, however many kinds there are
	for i := len(b.embeddings) - 1; i >= max(0, len(b.embeddings)-recent); i-- {
		if known := &b.embeddings[i]; known.model == e.model && known.version == e.version && known.dimension == e.dimension && known.realm == e.realm {
			known.count++
			return
		}
	}
	e.realm, e.model, e.version = strings.Clone(e.realm), strings.Clone(e.model), strings.Clone(e.version)
	e.first, e.count = int32(len(b.newEntries)), 1
	b.embeddings = append(b.embeddings, e)
}

var mixedEmbeddings = rule{
	Check: checks.Check{
		ID:          "mixed-embeddings",
		Clause:      "Way:P6 MAQS:D8 §2.5",
		Title:       "One index holds vectors that cannot be compared",
		Demands:     "The vectors of one index have one model, one version and one dimension.",
		Needs:       "an export with embedding models or vectors (--export)",
		Limits:      "Takes the records of one format and store as one index, unless records.index_per_model is declared. Dimensions are seen only where vectors are exported.",
		Remedy:      "Embed the mismatched records again, or keep them in an index of their own.",
		Criticality: checks.Critical,
		Profiles:    "AB",
	},
	absent: "no record names an embedding model or has a vector",
	finish: func(p *checks.Pass, x *Index) {
		for _, e := range x.summary.Exports {
			if e.Records > 0 && e.Format.Expresses&(export.Embedding|export.Vector) == 0 {
				p.Lacks("the %s format cannot express %s; export Way records", e.Format.Name, export.Embedding)
			}
		}
		var models, versions, dimensions census
		for _, b := range x.batches {
			for _, e := range b.embeddings {
				p.Examined(int(e.count))
				first := &b.entries[e.first]
				index := indexName{format: b.format, realm: e.realm}
				ofModel := indexName{b.format, e.realm, e.model, ""}
				if x.declared.IndexPerModel {
					index.model, index.version = e.model, e.version
				} else {
					models.add(index, e.model, first, e.count)
					versions.add(ofModel, e.version, first, e.count)
				}
				if e.dimension > 0 {
					dimensions.add(index, strconv.Itoa(e.dimension), first, e.count)
				}
			}
		}
		models.report(p, x, "model")
		versions.report(p, x, "version")
		dimensions.report(p, x, "dimension")
	},
}

var outdatedEmbedding = rule{
	Check: checks.Check{
		ID:          "outdated-embedding-model",
		Clause:      "Way:P6 MAQS:D8 §2.5",
		Title:       "Records were embedded by a model that the system no longer uses",
		Demands:     "After a change of embedding model the records are embedded again, or search falls back to keywords and says so.",
		Needs:       "an export with embedding models (--export), and system.embedding_model in wayaudit.yaml",
		Limits:      "A flag, since an export cannot show a fallback. A model is the declared one if either name holds the other. Does not apply where each model has its own index.",
		Remedy:      "Embed the records again, or correct system.embedding_model.",
		Criticality: checks.Critical,
	},
	reads:  export.Embedding,
	absent: "no record names an embedding model",
	finish: func(p *checks.Pass, x *Index) {
		if x.declared.IndexPerModel {
			p.NotApplicable("each model has an index of its own")
			return
		}
		var models census
		for _, b := range x.batches {
			for _, e := range b.embeddings {
				models.add(indexName{}, e.model, &b.entries[e.first], e.count)
			}
		}
		declared := strings.ToLower(x.declared.EmbeddingModel)
		for _, t := range models.tallies {
			if declared == "" {
				p.Nothing("no embedding model is declared; set system.embedding_model in wayaudit.yaml")
				return
			}
			p.Examined(int(t.count))
			if model := strings.ToLower(t.value); !strings.Contains(declared, model) && !strings.Contains(model, declared) {
				p.Flagf(x.place(t.first), "its embedding model is %s, as in %d of the records; the system declares %s",
					checks.Name(t.value), t.count, checks.Name(x.declared.EmbeddingModel))
			}
		}
	},
}

// indexName tells one vector index from another.
type indexName struct {
	format                *export.Format
	realm, model, version string
}

type usage struct {
	index indexName
	value string
}

// census counts the values of one property in each index.
type census struct {
	position map[usage]int
	tallies  []tally
}

type tally struct {
	usage
	first *entry
	count int32
}

func (c *census) add(index indexName, value string, first *entry, count int32) {
	if value == "" {
		return
	}
	if c.position == nil {
		c.position = map[usage]int{}
	}
	u := usage{index, value}
	if _, known := c.position[u]; !known {
		c.position[u], c.tallies = len(c.tallies), append(c.tallies, tally{usage: u, first: first})
	}
	c.tallies[c.position[u]].count += count
}

// report fails each value but the commonest of its index.
func (c *census) report(p *checks.Pass, x *Index, property string) {
	slices.SortStableFunc(c.tallies, func(a, b tally) int { return cmp.Or(cmp.Compare(b.count, a.count), cmp.Compare(a.value, b.value)) })
	commonest := map[indexName]tally{}
	for _, t := range c.tallies {
		usual, known := commonest[t.index]
		if !known {
			commonest[t.index] = t
			continue
		}
		p.Failf(x.place(t.first).As(property), "its embedding %s is %s, as in %d of the index's records; the commonest is %s, in %d",
			property, checks.Name(t.value), t.count, checks.Name(usual.value), usual.count)
	}
}
