package main

import (
	"database/sql"
	"errors"
	"strings"

	"github.com/rogpeppe/go-internal/testscript"
)

// database FILE SCRIPT [STATEMENTS] runs a file of SQL, and then any further statements, on a SQLite file.
func database(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(execute(ts.MkAbs(args[0]), ts.ReadFile(args[1])+strings.Join(args[2:], ";")))
}

func execute(path, statements string) error {
	db, err := sql.Open("sqlite", path+"?_pragma=synchronous(off)")
	if err != nil {
		return err
	}
	_, err = db.Exec(statements)
	return errors.Join(err, db.Close())
}
