package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wayaudit/wayaudit/internal/tree"
)

// input is a file that a command reads before or beside the audit, which guards its own evidence.
type input struct{ what, path string }

// flagFiles lists the files of those of the flags that were given.
func flagFiles(cmd *cobra.Command, names ...string) (inputs []input) {
	for _, name := range names {
		if flag := cmd.Flags().Lookup(name); flag != nil && flag.Changed {
			inputs = append(inputs, input{"the file of --" + name, flag.Value.String()})
		}
	}
	return inputs
}

// commandFiles lists the files that the words of a command name, as in "adapter.py" or "--settings=test.toml".
func commandFiles(command []string) (inputs []input) {
	for _, word := range command {
		_, value, _ := strings.Cut(word, "=")
		for _, path := range []string{word, value} {
			if _, err := os.Stat(path); err == nil {
				inputs = append(inputs, input{"a file of the probed command", path})
			}
		}
	}
	return inputs
}

// refuseOverwrite refuses a path, given to a flag for writing, that is one of the inputs or the file behind standard input.
func refuseOverwrite(inputs []input, flag, path string) error {
	if i := slices.IndexFunc(inputs, func(in input) bool { return tree.Resolve(in.path) == tree.Resolve(path) }); i >= 0 {
		return fmt.Errorf("%s %s would replace %s; write it elsewhere", flag, path, inputs[i].what)
	}
	stdin, _ := os.Stdin.Stat() // what cannot be looked at is the same as no file
	if target, err := os.Stat(path); err == nil && target.Mode().IsRegular() && os.SameFile(stdin, target) {
		return fmt.Errorf("%s %s would replace the file that is read as standard input; write it elsewhere", flag, path)
	}
	return nil
}
