package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/confine"
	"github.com/wayaudit/wayaudit/internal/tree"
)

// outputs are the reports that --output asks for.
type outputs struct {
	files []output
	// devices cannot be replaced by a rename, so they are opened before
	// confinement and written in place: /dev/stderr, or a shell's >(…).
	devices []output
}

type output struct {
	format, path string
	device       *os.File
}

// parseOutputs reads the values of --output, none of which may replace one of the inputs.
func parseOutputs(values []string, inputs []input) (*outputs, error) {
	o := new(outputs)
	for _, flag := range values {
		if err := o.add(flag); err != nil {
			o.close()
			return nil, fmt.Errorf("--output %s: %w", flag, err)
		}
	}
	for _, path := range o.paths() {
		if err := refuseOverwrite(inputs, "--output", path); err != nil {
			o.close()
			return nil, err
		}
	}
	return o, nil
}

func (o *outputs) add(flag string) error {
	format, path, _ := strings.Cut(flag, "=")
	if path == "" || path == "-" {
		return fmt.Errorf("write FORMAT=PATH, as in json=%s; --format chooses what goes to stdout", filepath.Join("..", "report.json"))
	}
	if err := checkFormat(format); err != nil {
		return err
	}
	if info, err := os.Stat(filepath.Dir(path)); err != nil || !info.IsDir() {
		return fmt.Errorf("there is no folder %s; make it first", filepath.Dir(path))
	}
	info, err := os.Lstat(path)
	switch {
	case slices.ContainsFunc(o.files, func(other output) bool { return tree.Resolve(other.path) == tree.Resolve(path) }):
		return fmt.Errorf("another --output names %s too", path)
	case err == nil && info.IsDir():
		return fmt.Errorf("%s is a folder; name a file", path)
	case err == nil && !info.Mode().IsRegular() && strings.HasPrefix(filepath.Clean(path), "/dev/"):
		device, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
		if err != nil {
			return err
		}
		o.devices = append(o.devices, output{format, path, device})
	case err == nil && !info.Mode().IsRegular() && info.Mode().Type() != os.ModeSymlink:
		return fmt.Errorf("%s is not a regular file; name one", path)
	default:
		o.files = append(o.files, output{format: format, path: path})
	}
	return nil
}

func (o *outputs) paths() []string {
	paths := make([]string, len(o.files))
	for i, file := range o.files {
		paths[i] = file.path
	}
	return paths
}

// write renders every file before it writes the first, and ends the session.
func (o *outputs) write(session *confine.Session, render func(w io.Writer, format string) error) error {
	contents := make([][]byte, len(o.files))
	for i, file := range o.files {
		var b bytes.Buffer
		if err := render(&b, file.format); err != nil {
			return err
		}
		contents[i] = b.Bytes()
	}
	if err := session.Leave(contents); err != nil {
		return err
	}
	for _, d := range o.devices {
		if err := render(d.device, d.format); err != nil {
			return err
		}
	}
	return nil
}

func (o *outputs) close() {
	for _, d := range o.devices {
		d.device.Close()
	}
}
