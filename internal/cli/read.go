package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/report"
)

func readReport(path string) (*report.Report, gates.Evidence, error) {
	data, file, err := readFile("report", path)
	if err != nil {
		return nil, file, err
	}
	r, err := report.Parse(data)
	if err != nil {
		return nil, file, fmt.Errorf("read report %s: %w", path, err)
	}
	return r, file, nil
}

// maxReport bounds a report that is read back, in bytes.
const maxReport = 1 << 30

// readText reads a report or a key in any form that evidence may have, such as gzip or UTF-16.
func readText(kind, path string) ([]byte, error) {
	data, _, err := readFile(kind, path)
	return data, err
}

// readFile is readText that also returns the file's digest.
func readFile(kind, path string) (data []byte, file gates.Evidence, err error) {
	ledger := evidence.NewLedger(context.Background())
	defer ledger.Close()
	source, err := ledger.Disk(kind, path, path)
	if err != nil {
		return nil, file, err
	}
	if source.IsDir() {
		return nil, file, fmt.Errorf("read %s %q: not a file", kind, path)
	}
	err = source.File(source.Name).ReadText(func(r io.Reader) (evidence.Content, error) {
		if data, err = io.ReadAll(io.LimitReader(r, maxReport+1)); len(data) > maxReport {
			err = fmt.Errorf("larger than the limit of %d MiB", maxReport>>20)
		}
		return evidence.Content{}, err
	})
	if err != nil {
		return nil, file, err
	}
	return data, ledger.Entries()[0], nil
}
