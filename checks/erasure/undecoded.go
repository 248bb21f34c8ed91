package erasure

import (
	"slices"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/evidence/residue"
)

// undecodedFile is a check of its own so that an exception can name one file.
var undecodedFile = checks.Check{
	ID:          "undecoded-store-file",
	Clause:      "Way:P5 §3.3",
	Title:       "A store file could not be decoded",
	Demands:     "The search can see into every file of the store. PHYSICAL is inconclusive while one may hide a deleted text or vector, unless an exception accepts that file.",
	Needs:       "the store's files (--store) with " + needsList,
	Limits:      "Knows such files by their format, or by 8 KiB that look random. It misses short encrypted values among plain ones, and takes a picture inside a database for one.",
	Remedy:      "Supply the file unpacked or decrypted, or make it again from the survivors. If it cannot hold a deleted memory, accept the finding with an exception.",
	Criticality: checks.Recommended,
}

// limits lists what the scan and the stores' readers could not see through.
func (a audit) limits() []residue.Limit {
	if a.Scan == nil {
		return a.Stores.Unread
	}
	return slices.Concat(a.Scan.Limits, a.Stores.Unread)
}

func placeOf(limit residue.Limit) checks.Place {
	return checks.Place{Subject: limit.Path, Path: limit.Path, Key: limit.Member + "\x00" + limit.Reason}
}

// undecoded lists the files that may hide this kind, and that no exception accepts.
func (a audit) undecoded(p *checks.Pass, kind residue.Kind) (files []residue.Limit) {
	for _, limit := range a.limits() {
		if slices.Contains(limit.Hides, kind) && !p.Excepts(undecodedFile, placeOf(limit)) {
			files = append(files, limit)
		}
	}
	return files
}

func (a audit) undecodedFiles(p *checks.Pass) {
	if a.Scan == nil {
		if a.Stores != nil {
			p.Nothing("there was nothing to search the store's files for")
		}
		return
	}
	if p.Examined(a.Scan.Encoded); a.Scan.Encoded == 0 {
		p.Nothing("no file of the store is a database, an archive or compressed")
	}
	seeksVectors := slices.ContainsFunc(a.Items, func(item deletion.Item) bool { return mustBeGone(item, residue.Vector) })
	for _, limit := range a.limits() {
		if slices.Contains(limit.Hides, residue.Text) || len(limit.Hides) > 0 && seeksVectors {
			format, args := describeFile(limit)
			p.Flagf(placeOf(limit), format+"; %s", append(args, undecodedRemedy(limit))...)
		}
	}
}

// unprovenBy says that the check is inconclusive because these files were not decoded.
func unprovenBy(p *checks.Pass, files []residue.Limit) {
	format, args := describeFile(files[0])
	if len(files) > 1 {
		format, args = format+", and %s could not be decoded either", append(args, count(len(files)-1, "more file"))
	}
	unproven(p, format+"; %s", append(args, undecodedRemedy(files[0]))...)
}

func describeFile(limit residue.Limit) (format string, args []any) {
	if limit.Member != "" {
		return "%s in store file %s %s", []any{checks.Name(limit.Member), checks.Name(limit.Path), limit.Reason}
	}
	return "store file %s %s", []any{checks.Name(limit.Path), limit.Reason}
}

func undecodedRemedy(limit residue.Limit) string {
	const accept = ", accept it with an exception to undecoded-store-file"
	for _, r := range remedies {
		if r.medium == limit.Medium && r.purges {
			return "to be sure, " + r.always + "; if the file is still named after that" + accept
		}
	}
	if slices.Equal(limit.Hides, []residue.Kind{residue.Vector}) {
		return "build the index again from the surviving vectors, and then" + accept[1:]
	}
	if slices.Equal(limit.Hides, []residue.Kind{residue.Text}) && limit.Medium != residue.File {
		return "rebuild any full-text index (INSERT INTO t(t) VALUES('rebuild'), or fill it anew if it keeps no content) and VACUUM the database; if the file is still named after that" + accept
	}
	return "supply it unpacked or decrypted, or remove it; if it cannot hold a deleted memory" + accept
}

// reportLimits lists what the scan could not see through, and counts the files that it could not read at all.
func (a audit) reportLimits(p *checks.Pass) (unread int) {
	limits := a.limits()
	const mostListed = 100
	paths := map[string]bool{}
	for i, limit := range limits {
		switch {
		case i == mostListed && p.Keep != 0:
			p.Limitf("%s could not be searched either", count(len(limits)-i, "more store file"))
		case i > mostListed && p.Keep != 0:
		default:
			format, args := describeFile(limit)
			p.Limitf(format, args...)
		}
		if limit.Unread {
			paths[limit.Path] = true
		}
	}
	if len(limits) > 0 {
		p.Statef("the search could not decode every file; the limitations name them")
	}
	return len(paths)
}
