package export

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/engram"
	"github.com/wayaudit/wayaudit/internal/evidence/notes"
)

// readSource sends on the items of each file of a source. taken holds the paths
// of the files that the pass reads in their own right, which are not read again as imports.
func (rd Reader) readSource(ctx context.Context, source evidence.Source, taken map[string]bool, emit func(batch) error) error {
	roots, files, err := contents(source)
	if err != nil {
		return err
	}
	for _, root := range roots {
		if err := readEngram(source, root, emit); err != nil {
			return err
		}
	}
	pages, ofNotes := &noteSender{source: source, folder: notesIn(source), emit: emit}, source.IsDir() && source.Only == nil && holdsNotes(files)
	ofChroma := slices.ContainsFunc(files, func(f evidence.File) bool { return f.Name == "chroma.sqlite3" })
	var leftOut []string
	for _, file := range files {
		in := &input{Reader: rd, source: source.Path, path: file.Path, emit: emit}
		switch {
		case isSidecar(source, file):
			err = file.Read(func(*bufio.Reader) (evidence.Content, error) { return evidence.Content{Format: "sqlite-sidecar"}, nil })
		case ofChroma && isAttachment(file.Name):
			continue // its vectors, which the format says that it omits
		case ofNotes && isAttachment(file.Name):
			err = errAttachment
		case notes.IsMarkdown(file.Name):
			err = pages.read(file)
		default:
			err = in.read(ctx, source, file)
		}
		if !errors.Is(err, errUnknown) {
			taken[file.Path] = true
		}
		switch {
		case ofNotes && errors.Is(err, errUnknown):
			leftOut, err = append(leftOut, file.Path), nil
		case err != nil && source.Only != nil && ctx.Err() == nil && !evidence.IsScratch(err):
			// Nobody asked for this file, so it does not end the audit.
			in.format = cmp.Or(in.format, Markdown)
			err = in.malformed(0, "unreadable file", "it looks like an agent's memory and cannot be read; give it to --export to see why")
		}
		if err != nil {
			return err
		}
	}
	if err := pages.readImports(taken); err != nil {
		return err
	}
	leftOut = slices.DeleteFunc(leftOut, func(path string) bool { return taken[path] })
	if err := pages.flush(); err != nil || len(leftOut) == 0 {
		return err
	}
	return emit(batch{in: &input{source: source.Path, leftOut: leftOut}, layout: &layout{format: Markdown}})
}

var errAttachment = fmt.Errorf("%w: an attachment", errUnknown)

// contents divides a source into Engram stores and the files outside them. The
// rest of a project that has a store is the project's own, and no export.
func contents(source evidence.Source) (roots []string, files []evidence.File, err error) {
	if source.Only != nil {
		files, err = source.Files()
		return nil, files, err
	}
	if source.IsDir() {
		if roots = engram.RootsAt(source.FS); len(roots) > 0 {
			return roots, nil, nil
		}
	}
	if files, err = source.Files(); err != nil || !source.IsDir() {
		return nil, files, err
	}
	names := make([]string, len(files))
	for i, file := range files {
		names[i] = file.Name
	}
	roots = engram.RootsAmong(source.FS, names)
	return roots, slices.DeleteFunc(files, func(file evidence.File) bool {
		return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(file.Name, engram.Project(root)+"/") })
	}), nil
}
