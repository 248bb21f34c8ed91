package cli

import "github.com/spf13/cobra"

func newProbe() *cobra.Command { return &cobra.Command{Use: "probe"} }
