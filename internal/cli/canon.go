package cli

import "github.com/spf13/cobra"

func newCanon() *cobra.Command { return &cobra.Command{Use: "canon"} }
