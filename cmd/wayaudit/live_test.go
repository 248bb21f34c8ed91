//go:build unix

package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/wayaudit/wayaudit/internal/testkit"
)

// liveShell returns a shell in a new folder, which has the packages of `make test-live` and this repository's adapters.
func liveShell(t *testing.T) func(script string, want int) string {
	packages := os.Getenv("WAYAUDIT_LIVE")
	if packages == "" {
		t.Skip("run by make test-live")
	}
	t.Parallel()
	dir := t.TempDir()
	if err := errors.Join(os.Symlink(filepath.Join(packages, "node_modules"), filepath.Join(dir, "node_modules")),
		os.Symlink(filepath.Join(testkit.Root(), "adapters"), filepath.Join(dir, "adapters"))); err != nil {
		t.Fatal(err)
	}
	return func(script string, want int) string {
		t.Helper()
		cmd := exec.Command("sh", "-ec", script)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "RUNNER_TEMP="+dir, "SHOP=adapters/mem0/shop.mjs", "GITHUB_REF_NAME=v1")
		output, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != want {
			t.Fatalf("%s\nexit code %d, want %d\n%s", script, cmd.ProcessState.ExitCode(), want, output)
		}
		return string(output)
	}
}

func TestLiveErasureWalk(t *testing.T) {
	shell := liveShell(t)
	page := filepath.Join(testkit.Root(), "docs", "guides", livePage)
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	_, quoted, _ := strings.Cut(string(text), "```text\n")
	quoted, _, _ = strings.Cut(quoted, "```")
	for _, command := range commandsOf(t, page) {
		if !strings.Contains(command, "GATE RED") {
			shell(command, 0)
			continue
		}
		output := shell(command, 1)
		for line := range strings.Lines(quoted) {
			if !strings.Contains(output, strings.TrimSpace(line)) {
				t.Errorf("the page quotes %q, and the audit says:\n%s", line, output)
			}
		}
	}
	shell(`! grep -r -i -a -E 'cust-anna([^b]|$)|lindqvist|7946 0321|Order 4[0-9]{3}' data attestation.html ticket.json`, 0)
}

// TestLiveErasureWorkflow runs the steps of the example workflow, with its remedy and without.
func TestLiveErasureWorkflow(t *testing.T) {
	shell := liveShell(t)
	var workflow struct {
		Jobs map[string]struct{ Steps []struct{ Name, Run string } }
	}
	text, err := os.ReadFile(filepath.Join(testkit.Root(), "docs", "examples", "erasure.yml"))
	if err := errors.Join(err, yaml.Unmarshal(text, &workflow)); err != nil {
		t.Fatal(err)
	}
	steps := map[string]string{}
	for _, step := range workflow.Jobs["erase-a-synthetic-customer"].Steps {
		steps[step.Name] = step.Run
	}
	shell(steps["Make a customer, and their ticket"]+steps["Erase them"], 0)
	shell(steps["Prove it"], 1)
	shell(steps["Remove what that left"]+steps["Prove it"], 0)
	shell("grep 'No trace of the erased data' attestation.html", 0)
}

func TestLivePostgresRemedy(t *testing.T) {
	shell := liveShell(t)
	data, psql := startPostgres(t)
	shell(psql+` -c "
		CREATE TABLE memories (id serial PRIMARY KEY, user_id text, content text);
		CREATE INDEX ON memories (user_id);
		INSERT INTO memories (user_id, content) SELECT owner, 'A note on ' || md5(owner || i) || ', kept for ' || md5(i || owner)
			FROM generate_series(1, 30) AS i, unnest(ARRAY['cust-anna', 'cust-boris']) AS owner;
		INSERT INTO memories (user_id, content) VALUES ('cust-anna', 'Write to anna.lindqvist@example.org.');
		ANALYZE memories" -c CHECKPOINT`, 0)
	export := psql + ` -At -c 'SELECT row_to_json(m) FROM memories m ORDER BY id'`
	shell(export+" >before.jsonl; echo 'mapping: {id: id, content: content, subject: user_id}' >config.yaml", 0)
	// A copy after a checkpoint, since the server goes on writing.
	audit := psql + " -c CHECKPOINT; " + export + " >after.jsonl; rm -rf copy; cp -R " + data + " copy; wayaudit audit --gate erasure --config config.yaml " +
		"--store copy --before before.jsonl --export after.jsonl --subject cust-anna --identifier anna.lindqvist@example.org"
	shell(audit+" --format remedy >remedy.sh", 1)
	shell("sh remedy.sh >statements.sql", 3)
	shell(strings.Repeat(psql+" -v table=memories -v owner=user_id <statements.sql; ", 2), 0)
	shell(audit, 0)
	shell("grep cust-boris before.jsonl | cmp - after.jsonl", 0)
}

// startPostgres starts a server that listens only on a socket of its own. It returns its folder, and the command of a client.
func startPostgres(t *testing.T) (data, psql string) {
	initdb, err := exec.LookPath("initdb")
	if installed, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); err != nil && len(installed) > 0 {
		initdb = installed[len(installed)-1]
	} else if err != nil {
		t.Fatal("needs PostgreSQL's initdb")
	}
	if initdb, err = filepath.EvalSymlinks(initdb); err != nil { // pg_ctl lies beside the program itself
		t.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "wayaudit-pg-") // the server's user cannot reach t.TempDir
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	attributes := new(syscall.SysProcAttr)
	if os.Geteuid() == 0 { // which the server refuses
		const nobody = 65534
		if attributes.Credential = (&syscall.Credential{Uid: nobody, Gid: nobody}); os.Chown(dir, nobody, nobody) != nil {
			t.Fatal("cannot give the folder to the server's user")
		}
	}
	run := func(program string, args ...string) {
		cmd := exec.Command(filepath.Join(filepath.Dir(initdb), program), args...)
		cmd.Dir, cmd.SysProcAttr = dir, attributes
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", program, err, output)
		}
	}
	data = filepath.Join(dir, "data")
	run("initdb", "-D", data, "-U", "operator", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync", "--wal-segsize=1")
	run("pg_ctl", "-D", data, "-l", filepath.Join(dir, "log"), "-o", "-c listen_addresses= -c fsync=off -c autovacuum=off -k "+dir, "-w", "start")
	t.Cleanup(func() { run("pg_ctl", "-D", data, "-m", "immediate", "-w", "stop") })
	return data, "psql -X -q -v ON_ERROR_STOP=1 -U operator -d postgres -h " + dir
}
