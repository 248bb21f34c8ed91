// Package handlers is the gate on the catalogue of exception classes (I14).
package handlers

import (
	"github.com/wayaudit/wayaudit/checks/handlers"
	"github.com/wayaudit/wayaudit/internal/evidence/catalogue"
	"github.com/wayaudit/wayaudit/internal/gate"
)

// Gate is uncapped, since I14 wants every finding named.
var Gate = gate.Gate{
	Name:     "handlers",
	Title:    "Handling of error classes",
	Checks:   gate.Describe(handlers.Rules),
	Uncapped: true,
	Start:    start,
}

// catalogueNames are where a catalogue is looked for.
var catalogueNames = []string{"schemas/i_handlers.json", "schemas/i_handlers.yaml", "schemas/i_handlers.yml"}

func start(a gate.Audit) (work gate.Work, err error) {
	in := a.Inputs()
	file, text, err := in.Document("catalogue", "i14-catalogue", in.Config.Handlers.Catalogue, catalogueNames...)
	if err != nil || file == nil {
		return work, err
	}
	facts := handlers.Facts{Path: file.Path}
	if facts.Catalogue, err = catalogue.Parse(text); err != nil {
		return work, file.Wrap(err)
	}
	if in.Tree != nil {
		repo, err := in.Repo()
		if err != nil {
			return work, err
		}
		// Suggestions need every Python file, which is too much for a hook.
		if facts.Source, err = repo.Survey(facts.Symbols(), in.Config.Exclude, !in.Options.Staged); err != nil {
			return work, err
		}
	}
	gate.Judge(a, facts, handlers.Rules...)
	return work, nil
}
