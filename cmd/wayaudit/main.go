// Command wayaudit audits an AI agent's memory system against MAQS-Way.
package main

import (
	"os"

	"github.com/wayaudit/wayaudit/internal/cli"
)

func main() {
	os.Exit(cli.Main())
}
