package cli

import "github.com/spf13/cobra"

func newInit() *cobra.Command { return &cobra.Command{Use: "init"} }
