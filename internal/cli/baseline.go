package cli

import "github.com/spf13/cobra"

func newBaseline() *cobra.Command { return &cobra.Command{Use: "baseline"} }
