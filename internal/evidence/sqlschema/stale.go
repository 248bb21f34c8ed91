package sqlschema

import (
	"context"
	"fmt"
	"hash/maphash"
	"strings"
)

// staleCopies looks for the rows whose text differs from the copy that a search table keeps. Where
// no row agrees, the program puts other words there on purpose, as it must for Chinese.
func (db *Database) staleCopies(main, side *Table, id string) (searches []search) {
	entries, key := db.entries(main, side)
	if _, external := side.argument("content"); external || side.module != "fts5" || entries == "" || db.Table(side.Name+"_content") == nil {
		return nil
	}
	own, _, _ := strings.Cut(strings.TrimPrefix(entries, "SELECT "), " AS k")
	join := " FROM " + Quote(side.Name+"_content") + " s JOIN " + Quote(main.Name) + " m ON s." + own + " = " + key + " WHERE "
	var differences []string
	for i, column := range side.Columns {
		if main.Has(column) && column != main.Key {
			same := fmt.Sprintf("coalesce(s.c%d, '') = coalesce(m.%s, '')", i, Quote(column))
			differences = append(differences, "NOT "+same+" AND EXISTS (SELECT 1"+join+same+fmt.Sprintf(" AND s.c%d != '')", i))
		}
	}
	if differences == nil {
		return nil
	}
	return []search{{Gap{Kind: Stale, Table: side.Name, Guessed: true}, "SELECT DISTINCT " + main.nameOf(id) + join + strings.Join(differences, " OR ")}}
}

// staleWords visits the rows for which a search table that keeps no copy of their text has other words than it would now be given.
func (db *Database) staleWords(ctx context.Context, main, side *Table, id string, visit func(Gap) error) error {
	entries, key := db.entries(main, side)
	if content, _ := side.argument("content"); content == "" || side.module != "fts5" || entries == "" || len(side.Columns) == 0 {
		return nil
	}
	// SQLite's own check is quick, but names no row, and also fails for a row that is only missing.
	if _, err := db.ExecContext(ctx, side.command("integrity-check")); !IsDamage(err) {
		return ctx.Err()
	}
	changed, err := db.changedByRebuild(ctx, side)
	if err != nil {
		return err
	}
	return db.Each(ctx, "SELECT "+main.nameOf(id)+", "+key+" FROM "+Quote(main.Name)+" m WHERE "+key+" IN ("+entries+")", func(row Row) error {
		if doc, _ := row.Values[1].(int64); changed[doc] != 0 {
			return visit(Gap{Kind: Stale, Row: row.Text(0), Table: side.Name})
		}
		return nil
	})
}

func (t *Table) command(name string) string {
	return fmt.Sprintf("INSERT INTO %s(%[1]s, rank) VALUES (%s, 1)", Quote(t.Name), literal(name))
}

// changedByRebuild rebuilds a search table in the private copy, and takes that back.
// It returns a number for each row, which is zero if the row's words stayed the same.
func (db *Database) changedByRebuild(ctx context.Context, side *Table) (map[int64]uint64, error) {
	// The file's triggers are not to be run.
	var drops strings.Builder
	if err := db.Each(ctx, "SELECT name FROM sqlite_schema WHERE type = 'trigger'", func(row Row) error {
		drops.WriteString("DROP TRIGGER " + Quote(row.Text(0)) + ";")
		return nil
	}); err != nil {
		return nil, err
	}
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback() //nolint:errcheck // the copy is thrown away
	changed, seed := map[int64]uint64{}, maphash.MakeSeed()
	for _, step := range []string{drops.String() + "CREATE VIRTUAL TABLE temp.words USING fts5vocab(main, " + Quote(side.Name) + ", instance)", side.command("rebuild")} {
		if _, err := tx.ExecContext(ctx, step); err != nil {
			return nil, err
		}
		err := each(ctx, tx, "SELECT doc, term FROM temp.words GROUP BY term, doc", func(row Row) error {
			doc, _ := row.Values[0].(int64)
			changed[doc] ^= maphash.String(seed, row.Text(1))
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return changed, nil
}
