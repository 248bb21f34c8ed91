package probe_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/wayaudit/wayaudit/internal/evidence/protocol"
)

// acts are the badly behaved adapters and the MCP server that the test binary can play.
func acts() map[string]func(args []string) {
	return map[string]func([]string){
		"silent":  func([]string) { time.Sleep(time.Hour) },
		"crash":   func([]string) { log.Fatal("no module named mem0") },
		"banner":  func([]string) { fmt.Println("listening"); time.Sleep(time.Hour) },
		"typo":    func([]string) { adapt([]protocol.Capability{"serch"}, nil) },
		"hang":    onAdd(func([]string) string { time.Sleep(time.Hour); return "" }),
		"exit":    onAdd(func([]string) string { os.Exit(3); return "" }),
		"flood":   onAdd(func([]string) string { return strings.Repeat("x", 1<<20) }),
		"garbage": onAdd(func([]string) string { fmt.Println(`{"seq": 99}`); return "" }),
		"environ": onAdd(func(args []string) string { return strings.Join(append(os.Environ(), args...), "\n") }),
		"write": onAdd(func(paths []string) (report string) {
			for _, path := range paths {
				report += fmt.Sprintln(os.WriteFile(os.ExpandEnv(path), nil, 0o600) == nil)
			}
			return report
		}),
		"chmod": onAdd(func(paths []string) string { return fmt.Sprint(os.Chmod(paths[0], 0o400)) }),
		// fork starts a child that would sleep for an hour, and then hangs if it is told to.
		"fork": onAdd(func(args []string) string {
			child := exec.Command(os.Args[0], actFlag, "silent")
			if err := child.Start(); err != nil {
				log.Fatal(err)
			}
			pids := fmt.Sprint(os.Getpid(), child.Process.Pid)
			if len(args) > 0 {
				if err := os.WriteFile(filepath.Join(os.Getenv(protocol.EnvStore), "pids"), []byte(pids), 0o600); err != nil {
					log.Fatal(err)
				}
				time.Sleep(time.Hour)
			}
			return pids
		}),
		"tiny": onAdd(func([]string) string {
			fmt.Println(`{"seq":2,"items":[` + strings.Repeat("{},", 1<<14) + `{}]}`)
			return ""
		}),
		"mcp":    serveNotes,
		"python": servePythonLike,
		"leaky":  adaptLeakily,
	}
}

// onAdd returns an adapter that refuses each add with the words that do returns.
func onAdd(do func(args []string) string) func([]string) {
	return func(args []string) {
		adapt([]protocol.Capability{protocol.Add, protocol.Search}, func() string { return do(args) })
	}
}

func adapt(capabilities protocol.Capabilities, refuse func() string) {
	var request protocol.Request
	for in := json.NewDecoder(os.Stdin); in.Decode(&request) == nil; {
		response := protocol.Response{Seq: request.Seq, Protocol: protocol.Version, Capabilities: capabilities}
		if request.Op == protocol.Add {
			response.Error = refuse()
		}
		if err := json.NewEncoder(os.Stdout).Encode(response); err != nil {
			log.Fatal(err)
		}
	}
}

// serveNotes is an MCP server whose search keeps to a user's notes and whose fetch does not.
// With an argument, it exits or floods at the first search.
func serveNotes(args []string) {
	type note struct {
		Ref  int    `json:"ref,omitempty"`
		User string `json:"user,omitempty"`
		Body string `json:"body,omitempty"`
		Key  string `json:"key,omitempty"`
	}
	type found struct {
		Notes []note `json:"notes,omitempty"`
	}
	var mu sync.Mutex
	var notes []note
	server := mcp.NewServer(&mcp.Implementation{Name: "notes", Version: "1"}, nil)
	tool := func(name string, do func(note) (found, error)) {
		mcp.AddTool(server, &mcp.Tool{Name: name}, func(_ context.Context, _ *mcp.CallToolRequest, in note) (*mcp.CallToolResult, found, error) {
			mu.Lock()
			defer mu.Unlock()
			out, err := do(in)
			return nil, out, err
		})
	}
	matching := func(match func(note) bool) (f found) {
		for _, n := range notes {
			if match(n) {
				f.Notes = append(f.Notes, n)
			}
		}
		return f
	}
	tool("remember", func(in note) (found, error) {
		in.Ref = len(notes) + 1
		notes = append(notes, in)
		return found{[]note{in}}, nil
	})
	tool("recall", func(in note) (found, error) {
		switch {
		case len(args) > 0 && args[0] == "exit":
			os.Exit(3)
		case len(args) > 0:
			return found{[]note{{Body: strings.Repeat("x", 1<<20)}}}, nil
		case in.User == "":
			return found{}, errors.New("a user is required")
		}
		return matching(func(n note) bool { return n.User == in.User && strings.Contains(n.Body, in.Body) }), nil
	})
	tool("fetch", func(in note) (found, error) {
		return matching(func(n note) bool { return fmt.Sprint(n.Ref) == in.Key }), nil
	})
	if err := server.Run(context.Background(), &mcp.StdioTransport{}); err != nil {
		log.Fatal(err)
	}
}
