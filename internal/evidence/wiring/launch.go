package wiring

import (
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/evidence/lex"
)

// packageRunners are the launchers whose first operand is the program.
const packageRunners = "uv uvx poetry pipenv pipx rye pixi pdm npx pnpx bunx npm pnpm yarn bun"

// launchers run the rest of their command line, after options and operands of their own.
var launchers = setOf(`env sudo doas time timeout nice ionice nohup exec command builtin stdbuf setsid flock chronic retry watch xvfb-run
	uv uvx poetry pipenv pipx rye pixi conda mamba micromamba coverage cProfile pdb trace
	npx pnpx bunx cross-env dotenv c8 nyc nodemon docker podman docker-compose bundle mise direnv nix`)

// launch skips to the first word that can be a command.
func (f frame) launch(name string, args []string, stdin string) {
	if name == "command" && slices.Contains(args, "-v") {
		return
	}
	if lex.OneOf(name, "docker podman docker-compose") {
		if f.dir = hole; mayBeRunner(name, args) {
			f.mayRunTests()
		}
	}
	if lex.OneOf(name, "uv poetry pipenv rye pixi conda mamba micromamba coverage docker podman docker-compose") &&
		!slices.Contains(args, "run") && !slices.Contains(args, "exec") {
		return
	}
	passed, named := false, false // a word that may have been the program, and one that was
	for i := 0; i < len(args); i++ {
		arg := args[i]
		key, value, assigns := strings.Cut(arg, "=")
		program := programName(arg)
		switch {
		case lex.OneOf(key, "--directory --chdir -C"):
			if !assigns {
				i++
				value = argument(args, i)
			}
			f = f.in(value)
		case assigns && !strings.HasPrefix(arg, "-") && !strings.ContainsAny(key, "<>~") && !strings.HasPrefix(value, "="):
			f.env = f.env.with(variables{key: {value}})
		case lex.OneOf(arg, "--with --group --extra --python --package --from --name --source --include --omit --volume"):
			i++
		case arg == "-m" || arg == "--module":
			f.python("", append([]string{"-m"}, args[i+1:]...), stdin)
			return
		case strings.HasPrefix(arg, "-") || lex.OneOf(arg, "run exec tool") || arg == hole && (passed || i+1 < len(args)):
		case f.namesScript(arg) && named:
			f.handOver(args[i:])
			return
		case f.namesScript(arg):
			f.execute(arg, lex.Unknown, args[i+1:])
			return
		case named && i+1 == len(args) && followerOf(program) == nil:
		case followerOf(program) != nil || isInert(program) || i+1 == len(args) || strings.HasPrefix(arg, "./"):
			f.command(args[i:], stdin)
			return
		default:
			f.consoleScript(arg)
			// After an option that we do not know, the word may be its value.
			if option := argument(args, i-1); !named && lex.OneOf(name, packageRunners) &&
				(!strings.HasPrefix(option, "-") || strings.Contains(option, "=") || lex.OneOf(option, "-- -y --yes -q --quiet --no-install --frozen --locked --no-sync")) {
				if named = true; mayBeRunner(program, args[i+1:]) {
					f.mayRunTests()
				}
			}
			passed = passed || strings.Trim(arg, "0123456789.smh") != "" // not a duration
		}
	}
}
