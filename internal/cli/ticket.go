package cli

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/confine"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/deletion"
	"github.com/wayaudit/wayaudit/internal/inputs"
)

func newTicket() *cobra.Command {
	var o gates.Options
	cmd := &cobra.Command{
		Use:   "ticket --export PATH --subject ID --secret FILE",
		Short: "Hash a person's data before its erasure, to search for it later without keeping a copy",
		Long: `ticket writes, on stdout, keyed digests of a person's ids, identifiers, texts and
vectors. After the erasure, audit --ticket FILE --secret FILE searches by them.

Whoever has both the ticket and the secret can test guesses: an id, a phone
number, an address or a short text can be found that way. Keep the two apart,
and destroy the secret once the erasure is attested.`,
		Example: `  wayaudit ticket --export before.json --store ./data --subject cust-anna --secret ticket.key >ticket.json`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if len(o.Person.Subjects) == 0 || o.Person.Secret == "" {
				return errors.New("name the person with --subject ID, and a key with --secret FILE; `openssl rand -hex 32` makes one")
			}
			session, err := confine.Enter(o.Paths(), nil)
			if err != nil {
				return err
			}
			defer session.Leave(nil) //nolint:errcheck // it has nothing to write
			options := inputs.Options{
				Config: o.Config, Evidence: map[inputs.Kind][]string{inputs.Export: o.Export, inputs.Store: o.Store}, Stdin: cmd.InOrStdin(),
				Person: inputs.Person(o.Person), Salt: []byte(rand.Text()), Now: cmp.Or(o.Now, time.Now().Truncate(time.Second)),
				Isolation: inputs.Isolation{Scratch: session.Scratch},
			}
			made, err := interruptible(cmd.Context(), func() (ticket, error) { return makeTicket(cmd.Context(), options) })
			if err != nil {
				return err
			}
			if _, err := cmd.OutOrStdout().Write(made.text); err != nil {
				return fmt.Errorf("write the ticket: %w", err)
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "the ticket has digests of these: texts %d, vectors %d, identifiers %d\n", made.texts, made.vectors, made.identifiers)
			return nil
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&o.Export, "export", nil, "`PATH` of the memories: a file, a folder or - for stdin")
	flags.StringArrayVar(&o.Store, "store", nil, "`PATH` of the store's own files, for the vectors, messages and earlier versions that an export lacks")
	flags.StringVar(&o.Config, "config", "", "config `FILE`, for its mapping and export_complete (default wayaudit.yaml)")
	addNowFlag(cmd, &o)
	addPersonFlags(cmd, &o.Person)
	return cmd
}

// ticket is a ticket's text, with counts of what it has digests of.
type ticket struct {
	text                        []byte
	texts, vectors, identifiers int
}

func makeTicket(ctx context.Context, options inputs.Options) (t ticket, err error) {
	ledger := evidence.NewLedger(ctx)
	defer ledger.Close()
	in, err := inputs.Open(ledger, options)
	if err != nil {
		return t, err
	}
	defer in.Close()
	if len(in.Exports)+len(in.Stores) == 0 {
		return t, errors.New("name the person's memories with --export PATH, --store PATH or both")
	}
	err = deletion.Digest(ctx, deletion.Evidence{Reader: in.Reader, Exports: in.Exports, Store: in.Stores, Person: in.Person, Complete: in.Config.ExportComplete})
	if err != nil {
		return t, in.Person.HideIn(evidence.BlameScratch(err))
	}
	for _, m := range in.Person.Memories {
		t.texts, t.vectors = t.texts+min(len(m.Text), 1), t.vectors+min(len(m.Vectors), 1)
	}
	t.identifiers = len(in.Person.Identifiers)
	if t.text, err = in.Person.Ticket(options.Now); err == nil && len(t.text) > evidence.MaxDocument {
		err = fmt.Errorf("the ticket would exceed the limit of %d MiB; make one for each part of the export", evidence.MaxDocument>>20)
	}
	return t, err
}
