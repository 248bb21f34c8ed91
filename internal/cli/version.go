package cli

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/internal/version"
	"github.com/wayaudit/wayaudit/standard"
)

func newVersion() *cobra.Command {
	return &cobra.Command{
		Use:               "version",
		Short:             "Print the version of this build and of its built-in standard",
		Example:           "  wayaudit version",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := fmt.Fprintf(cmd.OutOrStdout(), "wayaudit %s (%s, %s/%s)\nstandard: %s\n",
				version.String(), runtime.Version(), runtime.GOOS, runtime.GOARCH, standard.Embedded().Label())
			return err
		},
	}
}
