package deletion

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/jsonstream"
	"github.com/wayaudit/wayaudit/internal/jsontree"
	"github.com/wayaudit/wayaudit/internal/parallel"
)

const listShape = `write {"deleted": [{"id": …, "text": …, "vector": […]}]}`

// readList reads a file of deleted items: the documented object, or its entries as an array or JSON Lines.
func readList(ctx context.Context, file evidence.File, add func(Item) error) error {
	return file.ReadText(func(text io.Reader) (evidence.Content, error) {
		count, splitter := new(int), jsonstream.New(text)
		if len(splitter.Samples()) == 0 && !strings.HasPrefix(strings.TrimSpace(string(splitter.Head())), "[") {
			return evidence.Content{}, errors.New("not JSON; " + listShape)
		}
		var unread error // told after any fault in what came before
		err := parallel.Ordered(ctx, func(emit func([]jsonstream.Item) error) error {
			batcher := jsonstream.Batcher{Emit: emit}
			unread = splitter.Split([]string{"deleted"}, batcher.Add)
			return batcher.Flush()
		}, func() func([]jsonstream.Item) func() error {
			var parser jsontree.Parser
			return func(entries []jsonstream.Item) func() error {
				items, fault := parseEntries(&parser, entries, file.Path)
				return func() error {
					for _, item := range items {
						if err := add(item); err != nil {
							return err
						}
					}
					*count += len(items)
					return fault
				}
			}
		})
		return evidence.Content{Format: "deleted", Records: count}, cmp.Or(err, unread)
	})
}

// parseEntries returns the items up to the first fault.
func parseEntries(parser *jsontree.Parser, entries []jsonstream.Item, path string) ([]Item, error) {
	items := make([]Item, 0, len(entries))
	for _, entry := range entries {
		v, fault := entry.Parse(parser)
		if fault != nil {
			return items, fault
		}
		if v.Get("deleted").Kind() == jsontree.Array {
			continue
		}
		item, err := listed(v)
		if err != nil {
			return items, fmt.Errorf("line %d: %w; %s", entry.Line, err, listShape)
		}
		item.Path, item.Line = path, entry.Line
		items = append(items, item)
	}
	return items, nil
}

func listed(v jsontree.Value) (Item, error) {
	text := func(v jsontree.Value) string { return strings.Clone(v.Scalar()) }
	item := Item{Origin: Listed, Requester: text(cmp.Or(v.Get("requester"), v.Get("requestor"), v.Get("requested_by"), v.Get("deleter")))}
	if item.ID, item.Text = text(v.Get("id")), text(v.Get("text")); item.ID == "" {
		return item, errors.New("an entry has no id")
	}
	if kind := v.Get("text").Kind(); kind > jsontree.Null && kind != jsontree.String {
		return item, errors.New("text is not a string")
	}
	var namespace []string
	for label := range v.Get("namespace").Elements() {
		namespace = append(namespace, label.Scalar())
	}
	item.Subject = cmp.Or(text(v.Get("subject", "id")), text(v.Get("subject")), text(v.Get("user_id")), text(v.Get("entity")),
		strings.Clone(strings.Join(namespace, "/")))
	vector := v.Get("vector")
	if vector.IsSet() && vector.Kind() != jsontree.Array {
		return item, errors.New("vector is not an array")
	}
	item.Vector = make([]float32, 0, vector.Len())
	for element := range vector.Elements() {
		value, ok := element.Float()
		if !ok || math.Abs(value) > math.MaxFloat32 {
			return item, errors.New("vector has an element that is not a float32")
		}
		item.Vector = append(item.Vector, float32(value))
	}
	return item, nil
}
