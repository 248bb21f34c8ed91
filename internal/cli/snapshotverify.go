package cli

import "github.com/spf13/cobra"

func newSnapshotVerify() *cobra.Command { return &cobra.Command{Use: "snapshot-verify"} }
