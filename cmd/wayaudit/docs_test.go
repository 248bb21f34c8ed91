//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

// userProject makes the files that the manual's commands speak of. It stands
// in for pytest and python, which are the user's own programs there.
const userProject = `set -e
mkdir -p project/their-repo project/audit Documents .mem0 bin
printf '#!/bin/sh\ncase $1 in --junitxml=*) cp "$FIXTURES/profile-b/junit.xml" "${1#*=}";; esac\n' >bin/pytest
printf '#!/bin/sh\n' >bin/python
chmod +x bin/*
cp -R "$FIXTURES/engram/global" Documents/engram
cp "$FIXTURES/conforming/memories.jsonl" .
cd project
ln -s "$FIXTURES" fixtures
ln -s "$FIXTURES/../adapters" adapters
cp ../memories.jsonl .
cp memories.jsonl last-week.jsonl
cp memories.jsonl before.json
grep -v '"id":"mem_006"' memories.jsonl >after.json
echo '{"deleted": [{"id": "mem_006", "text": "Likes train routes with at most one change."}]}' >deleted.json
mkdir data; cp after.json data/rows.jsonl
echo '{"results": [{"id": "a", "memory": "Prefers tea.", "user_id": "u", "created_at": "2026-01-01T00:00:00Z"}]}' >get_all.json
echo '{"resourceSpans": []}' >traces.json
echo 'started' >service.log
echo '# Their project' >their-repo/README.md
`

// ranElsewhere names the commands that need more than a shell, and the make target that runs their like.
var ranElsewhere = map[string]string{
	"make ": "CI", "node_modules/.bin/mcp-server-memory": "test-live", "adapters/mem0": "test-live", "go install": "test-dist",
}

var shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```|^    (wayaudit [^\n]*)|^```console\n(.*?)^```")

// TestCommandsInTheManual runs each page's commands in order. One whose comment
// or output says GATE RED must exit with 1, and any other with 0. In a console
// block, a command must print the lines below it; "..." stands for any others.
func TestCommandsInTheManual(t *testing.T) {
	pages, _ := filepath.Glob(filepath.Join(testkit.Root(), "docs", "*", "*.md"))
	for _, page := range append(pages, filepath.Join(testkit.Root(), "README.md"), filepath.Join(testkit.Root(), "docs", "tutorial.md")) {
		if commands := commandsOf(t, page); len(commands) > 0 && filepath.Base(page) != livePage {
			t.Run(filepath.Base(page), func(t *testing.T) {
				t.Parallel()
				runPage(t, commands)
			})
		}
	}
}

// livePage needs real mem0 throughout, and is run by `make test-live`.
const livePage = "erasure-walk.md"

// commandsOf returns a page's commands, each followed by the lines of output that the page quotes.
func commandsOf(t *testing.T, page string) (commands []string) {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
		if block[3] != "" {
			commands = append(commands, strings.Split("\n"+strings.TrimSpace(block[3]), "\n$ ")[1:]...)
			continue
		}
		commands = append(commands, strings.Split(strings.ReplaceAll(block[1]+block[2], "\\\n", " "), "\n")...)
	}
	return commands
}

func runPage(t *testing.T, commands []string) {
	home := t.TempDir()
	dir := home
	shell := func(script string, want int) string {
		t.Helper()
		cmd := exec.Command("sh", "-c", `trap 'pwd >"$HOME/.pwd"' EXIT`+"\n"+script)
		cmd.Dir = dir
		cmd.Env = append(os.Environ(), "HOME="+home, "FIXTURES="+testkit.Fixture(""), "PATH="+home+"/bin:"+os.Getenv("PATH"))
		output, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != want {
			t.Fatalf("%s\nexit code %d, want %d\n%s", script, cmd.ProcessState.ExitCode(), want, output)
		}
		next, err := os.ReadFile(filepath.Join(home, ".pwd"))
		if err != nil {
			t.Fatal(err)
		}
		dir = strings.TrimSpace(string(next))
		return string(output)
	}
	shell(userProject, 0)
	if !strings.Contains(strings.Join(commands, "\n"), "wayaudit init") {
		shell("wayaudit baseline record --reason first", 0)
	}
commands:
	for _, command := range commands {
		for text := range ranElsewhere {
			if strings.Contains(command, text) {
				continue commands
			}
		}
		for _, program := range []string{"openssl", "python3", "jq", "git", "sqlite3"} {
			if strings.Contains(command, program+" ") && exec.Command("sh", "-c", "command -v "+program).Run() != nil {
				t.Skip("needs " + program)
			}
		}
		want := 0
		if strings.Contains(command, "GATE RED") {
			want = 1
		}
		command, quoted, _ := strings.Cut(command, "\n")
		output := shell(strings.Replace(command, "go run ./cmd/wayaudit", "wayaudit", 1), want)
		pattern := strings.ReplaceAll(regexp.QuoteMeta("\n"+quoted+"\n"), "\n"+`\.\.\.`+"\n", `\n(.*\n)+`)
		if quoted != "" && !regexp.MustCompile(`\A`+pattern+`\z`).MatchString("\n"+output) {
			t.Errorf("%s\nthe page quotes:\n%s\n\nand the command prints:\n%s", command, quoted, output)
		}
	}
}
