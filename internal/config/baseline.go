package config

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
)

// Baseline configures clause 0.6a.
type Baseline struct {
	// File is the baseline; by default one is looked for in the tree.
	File string `yaml:"file"`
	// Counters says what each name counts, beside the names that need no definition.
	Counters map[string]BaselineCounter `yaml:"counters"`
}

// BaselineCounter defines a counter in one of four ways. Its paths start at the audited tree.
type BaselineCounter struct {
	// Files counts the files that match a glob and that git does not ignore.
	Files string `yaml:"files"`
	// JSON and Pointer count the entries of an array or object in a file.
	JSON    string `yaml:"json"`
	Pointer string `yaml:"pointer"`
	// Records counts the records of the export.
	Records bool `yaml:"records"`
	// Metric takes the value of a metric of the report.
	Metric string `yaml:"metric"`
}

func (c *BaselineCounter) validate() error {
	ways := 0
	for _, given := range []bool{c.Files != "", c.JSON != "", c.Records, c.Metric != ""} {
		if given {
			ways++
		}
	}
	switch path := strings.TrimPrefix(c.Files+c.JSON, "./"); {
	case ways != 1:
		return errors.New("give exactly one of files, json, records and metric")
	case path != "" && !fs.ValidPath(path):
		return errors.New("give a relative path within the audited tree, as in files: tests/**/*.py")
	case !isGlob(c.Files):
		return fmt.Errorf("files is not a valid glob with at most %d pairs of braces", maxBraces)
	case c.Pointer != "" && (c.JSON == "" || c.Pointer[0] != '/'):
		return errors.New("pointer goes with json and starts with a slash, as in pointer: /items")
	}
	return nil
}
