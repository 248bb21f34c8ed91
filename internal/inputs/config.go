package inputs

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/wayaudit/wayaudit/internal/config"
	"github.com/wayaudit/wayaudit/internal/evidence"
)

// configNames holds the config's two names, and then those that are refused
// with a message, since a config that is passed over makes an audit green.
var configNames = []string{config.FileName, "wayaudit.yml", ".wayaudit.yaml", ".wayaudit.yml", config.FileName + ".txt"}

// ConfigsIn lists the files at the top of a tree that are, or are meant to be, its config.
func ConfigsIn(dir fs.FS) []string {
	return slices.DeleteFunc(slices.Clone(configNames), func(name string) bool {
		_, err := fs.Lstat(dir, name)
		return errors.Is(err, fs.ErrNotExist)
	})
}

func (in *Set) loadConfig() error {
	in.Config = new(config.Config)
	var source evidence.Source
	var err error
	switch name, inside := in.InTree(in.Options.Config); {
	case in.Options.Config == "" && in.Tree == nil:
		return nil
	case in.Options.Config == "":
		names := ConfigsIn(in.Tree.FS)
		switch {
		case len(names) == 0:
			return nil
		case len(names) > 1:
			return fmt.Errorf("the tree has both %s and %s; delete one, or choose one with --config", names[0], names[1])
		case !slices.Contains(configNames[:2], names[0]):
			return fmt.Errorf("%s is not read as the config; rename it to %s, or name it with --config", names[0], config.FileName)
		}
		source, err = in.TreeSource("config", names[0])
		in.configDir = "."
	case inside:
		source, err = in.flaggedSource("config", in.Options.Config)
		in.configDir = path.Dir(name)
	default:
		source, err = in.diskSource("config", in.Options.Config)
		in.configDir, in.trusted = filepath.Dir(in.Options.Config), true
	}
	if err != nil {
		return err
	}
	text, err := source.File(source.Name).ReadDocument("yaml")
	if err != nil {
		return err
	}
	in.ConfigPath = source.Path
	if in.Config, err = config.Parse(source.Path, text); err != nil {
		return err
	}
	if err := checkLogNames(in.Config.Logging); err != nil {
		return config.Fault(source.Path, text, "logging", err)
	}
	return nil
}
