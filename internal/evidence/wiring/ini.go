package wiring

import "strings"

// iniFile holds the lines of each key of each section.
type iniFile map[string]map[string][]sourceLine

func parseINI(text string) iniFile {
	sections := iniFile{"": {}}
	var section, key string
	for number, line := range logicalLines(text) {
		value := strings.TrimSpace(line)
		switch {
		case value == "" || value[0] == '#' || value[0] == ';':
			continue
		case line[0] == '[':
			section = strings.Trim(value, "[]")
			sections[section] = map[string][]sourceLine{}
			continue
		case line[0] != ' ' && line[0] != '\t':
			key, value, _ = strings.Cut(value, "=")
			key, value = strings.TrimSpace(key), strings.TrimSpace(value)
		}
		if value != "" {
			sections[section][key] = append(sections[section][key], sourceLine{number, value})
		}
	}
	return sections
}
