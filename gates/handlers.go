package gates

import (
	"errors"
	"io/fs"

	"github.com/wayaudit/wayaudit/checks"
	"github.com/wayaudit/wayaudit/checks/handlers"
	"github.com/wayaudit/wayaudit/internal/evidence"
	"github.com/wayaudit/wayaudit/internal/evidence/catalogue"
)

var handlersGate = Gate{
	Name:   "handlers",
	Title:  "Each exception class has a reaction",
	Checks: describe(handlers.Rules),
	start:  startHandlers,
}

// catalogueNames are where a catalogue is looked for.
var catalogueNames = []string{"schemas/i_handlers.json", "schemas/i_handlers.yaml", "schemas/i_handlers.yml"}

func startHandlers(r *run) (func() error, error) {
	sources, err := r.findCatalogue()
	if err != nil || len(sources) == 0 {
		return nil, err
	}
	file := sources[0].File(sources[0].Name)
	text, err := file.ReadDocument("i14-catalogue")
	if err != nil {
		return nil, err
	}
	facts := handlers.Facts{Path: file.Path}
	if facts.Catalogue, err = catalogue.Parse(text); err != nil {
		return nil, file.Wrap(err)
	}
	if r.tree != nil {
		repo, err := r.repo()
		if err != nil {
			return nil, err
		}
		// Suggestions need every Python file, which is too much for a hook.
		if facts.Source, err = repo.Survey(facts.Symbols(), r.config.Exclude, !r.options.Staged); err != nil {
			return nil, err
		}
	}
	// I14 wants every finding named, so these checks know no cap.
	uncapped := *r.env
	uncapped.Keep = 0
	for _, rule := range handlers.Rules {
		r.passes[rule.ID] = checks.NewPass(rule.Check, &uncapped)
	}
	judge(r, handlers.Rules, facts)
	return nil, nil
}

func (r *run) findCatalogue() ([]evidence.Source, error) {
	if name := r.config.Handlers.Catalogue; name != "" || r.tree == nil {
		return r.configured("catalogue", name)
	}
	for _, name := range catalogueNames {
		if source, err := r.treeSource("catalogue", name); !errors.Is(err, fs.ErrNotExist) {
			return []evidence.Source{source}, err
		}
	}
	return nil, nil
}
