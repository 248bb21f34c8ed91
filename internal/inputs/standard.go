package inputs

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/wayaudit/wayaudit/standard"
)

// loadStandard takes the edition or file that the flag names, or else the config.
func (in *Set) loadStandard() error {
	name, editions := in.Options.Standard, strings.Join(standard.Editions(), " or ")
	switch configured := in.Config.Standard; {
	case name != "":
	case configured == "":
		in.Standard = standard.Embedded()
		return nil
	case standard.BuiltIn(configured) != nil:
		name = configured
	case !in.trusted:
		return fmt.Errorf("%s: standard must be %s, since the audited tree may not supply the standard that it is judged by; pass a file with --standard", in.ConfigPath, editions)
	default:
		name = in.besideConfig(configured)
	}
	if in.Standard = standard.BuiltIn(name); in.Standard != nil {
		return nil
	}
	err := in.readStandard(name)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("standard %s is neither a built-in edition nor a file; name %s, or a maqs-way-standard.json", name, editions)
	}
	return err
}

// readStandard reads a standard and the schemas beside it as evidence, so that the report has their digests.
func (in *Set) readStandard(path string) (err error) {
	var unread error
	in.Standard, err = standard.Read(filepath.Base(path), func(name string) (text []byte, err error) {
		kind := "standard"
		if name != filepath.Base(path) {
			kind = "standard schema"
		}
		source, err := in.diskSource(kind, filepath.Join(filepath.Dir(path), name))
		if err == nil {
			text, err = source.File(source.Name).ReadDocument("json")
		}
		unread = err
		return text, err
	})
	if err != nil && !errors.Is(err, unread) {
		return fmt.Errorf("read standard %s: %w", path, err)
	}
	return err
}
