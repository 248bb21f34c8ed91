package cli

import (
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/gates"
	"github.com/wayaudit/wayaudit/internal/evidence/person"
)

// addPersonFlags adds the flags that say who is to be erased, and keeps their identifiers out of the command's errors.
func addPersonFlags(cmd *cobra.Command, p *gates.Person) {
	flags := cmd.Flags()
	flags.StringArrayVar(&p.Subjects, "subject", nil, "the user `ID` of a person who asked to be erased; repeatable")
	flags.StringArrayVar(&p.Identifiers, "identifier", nil, "their e-mail address, phone number or name, as `TEXT`; repeatable, and never printed")
	flags.StringArrayVar(&p.IdentifierFiles, "identifiers", nil, "a `FILE` with one identifier on each line")
	flags.StringVar(&p.Secret, "secret", "", "the `FILE` that holds the ticket's secret key")

	checkArgs, run := cmd.Args, cmd.RunE
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		err := checkArgs(cmd, args)
		if len(p.Identifiers) == 0 || len(args) == 0 {
			return err
		}
		if _, missing := os.Stat(args[0]); err != nil || missing != nil {
			return errors.New("a word on the command line is not a folder, and may be the rest of an identifier; put an --identifier that has spaces in quotes")
		}
		return nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		named := person.New(nil, nil)
		for _, identifier := range p.Identifiers {
			_ = named.AddIdentifier(identifier) // the command says what is wrong with it
		}
		if err := run(cmd, args); !errors.Is(err, errRed) {
			return named.HideIn(err)
		}
		return errRed
	}
}
