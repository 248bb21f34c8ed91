package wiring

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// dockerfile reads the commands of an image. Where the tree is copied to is not followed.
func (f frame) dockerfile(name, _ string) {
	f.dir = hole
	f.enter(name, "", nil, func(f frame) {
		lines := strings.Split(f.ownText(), "\n")
		for number, line := range logicalLines(withoutInnerComments(lines)) {
			if command, runs := dockerCommand(line); runs {
				f.at(number).shell(withHereDocument(command, lines[min(number, len(lines)):]))
			}
		}
	})
}

// dockerCommand returns the shell command of an instruction that runs one.
func dockerCommand(line string) (command string, runs bool) {
	command = strings.TrimSpace(line)
	for command != "" {
		word := command[:strings.IndexAny(command+" ", " \t")]
		switch instruction := strings.ToUpper(word); {
		case strings.HasPrefix(word, "--"), !runs && lex.OneOf(instruction, "ONBUILD HEALTHCHECK"):
		case !runs && lex.OneOf(instruction, "RUN CMD ENTRYPOINT"):
			runs = true
		case strings.HasPrefix(command, `["`), command[0] == '[' && json.Valid([]byte(command)): // and not the shell's [ "$A" = b ]
			return strings.ReplaceAll(strings.Trim(command, "[]"), `",`, `" `), runs
		default:
			return command, runs
		}
		command = strings.TrimSpace(command[len(word):])
	}
	return "", false
}

// withoutInnerComments joins the lines. Docker lets comments and empty lines stand within a continued instruction.
func withoutInnerComments(lines []string) string {
	lines = slices.Clone(lines)
	for i := 1; i < len(lines); i++ {
		if code := strings.TrimSpace(lines[i]); (code == "" || code[0] == '#') && strings.HasSuffix(lines[i-1], `\`) {
			lines[i] = `\`
		}
	}
	return strings.Join(lines, "\n")
}

// withHereDocument adds to a command the lines of its here-document, from those that follow it. One that has no command is the script.
func withHereDocument(command string, following []string) string {
	if !strings.Contains(command, "<<") {
		return command
	}
	opening := regexp.MustCompile(`<<-?["']?(\w+)["']?`).FindStringSubmatch(command)
	end := slices.IndexFunc(following, func(line string) bool { return opening != nil && strings.TrimSpace(line) == opening[1] })
	switch {
	case end < 0:
		return command
	case strings.TrimSpace(command) == opening[0]:
		return "\n" + strings.Join(following[:end], "\n")
	}
	return command + "\n" + strings.Join(following[:end+1], "\n")
}
