package telemetry

import (
	"cmp"
	"slices"
	"strings"

	"github.com/wayaudit/wayaudit/internal/secrets"
)

// DetailsEvent is the event whose keys §3.4 restricts.
const DetailsEvent = "gen_ai.client.inference.operation.details"

// Payload is what a key is known to carry.
type Payload uint8

// The payloads.
const (
	// Plain is anything else.
	Plain Payload = iota
	// Content is a prompt, a reply, a tool's input or output, or a memory, by a published convention.
	Content
	// LikelyContent is a common name for the same, which may also mean something else.
	LikelyContent
	// Vector is an embedding.
	Vector
)

// Key is one dotted path in a log's entries. Array indices are no part of it.
type Key struct {
	// Path is the whole path, Name the last key as it is written, and Last what follows its last dot.
	Path, Name, Last string
	// Suggestive is set for a name that can make a secret of its value, and Bland for any other that is no data itself.
	Suggestive, Bland bool
	// Field is zero if the key is none of the fields.
	Field   Field
	Payload Payload
	// Convention is the name under which Payload is known, with N for any number.
	Convention string
	// InDetails is set for a key at any depth in an object named DetailsEvent, and Detail for a direct member of it.
	InDetails, Detail bool

	rank     int
	children map[string]*Key
	// next is the key that came after this one the last time, and parent the one that it is in.
	next, parent *Key
}

// keyTree remembers what each path means, since a log repeats its few keys without end.
type keyTree struct {
	mapping Mapping
	root    Key
	size    int
	last    *Key
}

const (
	maxKeys = 1 << 14
	// maxPath bounds the work spent on a path; only the end of a longer one is kept.
	maxPath = 256
)

// child returns the key with this name in parent. Entries also repeat the order of their keys, which spares most look-ups.
func (t *keyTree) child(parent *Key, name string) *Key {
	last := cmp.Or(t.last, &t.root)
	key := last.next
	if key == nil || key.parent != parent || key.Name != name {
		if key = t.lookUp(parent, name); len(name) > maxPath {
			return key
		}
		last.next = key
	}
	t.last = key
	return key
}

func (t *keyTree) lookUp(parent *Key, name string) *Key {
	if key := parent.children[name]; key != nil {
		return key
	}
	name = strings.Clone(name)
	key := &Key{Path: name, Name: name, Last: name[strings.LastIndexByte(name, '.')+1:], parent: parent}
	key.Suggestive = secrets.Suggestive(name[max(0, len(name)-maxPath):])
	key.Bland = !key.Suggestive && isBland(name)
	if parent != &t.root {
		key.Path = parent.Path + "." + name
	}
	key.Path = key.Path[max(0, len(key.Path)-maxPath):]
	key.Field, key.rank = t.mapping.fieldAt(key.Path)
	if parent.Payload != Content { // what lies inside content is part of it
		key.Payload, key.Convention = payloadAt(key.Path)
	}
	_, below, found := strings.Cut(key.Path, DetailsEvent+".")
	key.InDetails, key.Detail = found, found && !strings.Contains(below, ".")
	if t.size++; t.size > maxKeys {
		t.root.children, t.root.next, t.size = nil, nil, 0
	}
	if parent.children == nil {
		parent.children = map[string]*Key{}
	}
	if len(name) <= maxPath {
		parent.children[name] = key
	}
	return key
}

// isBland reports whether a name is too plain to be a secret or personal data itself.
func isBland(name string) bool {
	const shortestKey, fewDigits = 14, 5 // as in ed25519
	lower, digits := strings.ToLower(name), 0
	for _, c := range lower {
		if '0' <= c && c <= '9' {
			digits++
		} else if (c < 'a' || c > 'z') && c != '.' && c != '_' {
			return false
		}
	}
	return len(name) < shortestKey && digits <= fewDigits || name == lower && (digits == 0 || digits <= fewDigits && len(name) < 2*shortestKey)
}

// templateVariables is also written with the name of each variable after it.
const templateVariables = "traceloop.prompt.template_variables"

// contentKeys are the keys that carry raw content, by convention or by vendor.
var contentKeys = []string{
	"raw_content",
	// OpenTelemetry GenAI, current
	"gen_ai.input.messages", "gen_ai.output.messages", "gen_ai.system_instructions", "gen_ai.tool.call.arguments",
	"gen_ai.tool.call.result", "gen_ai.retrieval.query.text", "gen_ai.retrieval.documents", "gen_ai.memory.query.text",
	"gen_ai.memory.records",
	// the same, flattened by an exporter that cannot nest
	"gen_ai.input.messages.N.content", "gen_ai.output.messages.N.content", "gen_ai.input.messages.N.parts.N.content",
	"gen_ai.output.messages.N.parts.N.content", "gen_ai.retrieval.documents.N.content", "gen_ai.memory.records.N.content",
	// older, and OpenLLMetry
	"gen_ai.prompt", "gen_ai.completion", "gen_ai.event.content", "gen_ai.prompt.N.content", "gen_ai.completion.N.content",
	"gen_ai.prompt.N.tool_calls.N.arguments", "gen_ai.completion.N.tool_calls.N.arguments",
	"llm.prompts", "llm.prompts.N.content", "llm.completions.N.content", "traceloop.entity.input", "traceloop.entity.output",
	"gen_ai.prompt.N.user", "gen_ai.completion.N.refusal", "gen_ai.completion.N.reasoning", "gen_ai.completion.N.function_call.arguments",
	"gen_ai.task.input", "gen_ai.task.output", "traceloop.prompt.template", templateVariables,
	"db.query.result.document", "db.search.result.entity", "db.marqo.search.query", "mcp.request.argument", "mcp.response.value",
	// Laminar
	"lmnr.span.input", "lmnr.span.output",
	// Google's Agent Development Kit
	"gcp.vertex.agent.llm_request", "gcp.vertex.agent.llm_response", "gcp.vertex.agent.tool_call_args", "gcp.vertex.agent.tool_response",
	// OpenInference
	"input.value", "output.value", "llm.input_messages.N.message.content", "llm.output_messages.N.message.content",
	"llm.input_messages.N.message.contents.N.message_content.text", "llm.output_messages.N.message.contents.N.message_content.text",
	"llm.input_messages.N.message.tool_calls.N.tool_call.function.arguments",
	"llm.output_messages.N.message.tool_calls.N.tool_call.function.arguments",
	"retrieval.documents.N.document.content", "embedding.embeddings.N.embedding.text",
	"llm.input_messages", "llm.output_messages", "llm.input_messages.N.message.contents", "llm.output_messages.N.message.contents",
	"llm.input_messages.N.message.tool_calls", "llm.output_messages.N.message.tool_calls", "message.function_call_arguments_json",
	"llm.prompts.N.prompt.text", "llm.choices.N.completion.text", "llm.prompt_template.template", "llm.prompt_template.variables",
	"llm.function_call", "message_content.image.image.url", "audio.transcript", "reranker.query",
	"reranker.input_documents.N.document.content", "reranker.output_documents.N.document.content",
	// Vercel's AI SDK, and Langfuse
	"ai.prompt", "ai.prompt.messages", "ai.response.text", "ai.toolcall.args", "ai.toolcall.result",
	"langfuse.observation.input", "langfuse.observation.output", "langfuse.trace.input", "langfuse.trace.output",
	// MLflow and Sentry
	"mlflow.spaninputs", "mlflow.spanoutputs", "gen_ai.request.messages", "gen_ai.response.text", "gen_ai.tool.input", "gen_ai.tool.output",
}

var (
	likelyContentKeys = []string{
		"content", "prompt", "completion", "memory_text", "user_message", "user_input", "system_prompt", "excerpt", "function.arguments",
		"llm.choices", "retrieval.documents", "reranker.input_documents", "reranker.output_documents",
	}
	vectorKeys = []string{"embedding_vector", "embedding", "embeddings", "vector", "vectors", "query_embedding", "query_vector"}
)

// payloadAt matches the longest known ending of a path.
func payloadAt(path string) (Payload, string) {
	steps := strings.Split(strings.ToLower(path), ".")
	for i, step := range steps {
		if step != "" && strings.Trim(step, "0123456789") == "" {
			steps[i] = "N"
		}
	}
	for ending, more := strings.Join(steps, "."), true; more; _, ending, more = strings.Cut(ending, ".") {
		switch {
		case slices.Contains(contentKeys, ending):
			return Content, ending
		case strings.HasPrefix(ending, templateVariables+"."):
			return Content, templateVariables
		case slices.Contains(likelyContentKeys, ending):
			return LikelyContent, ending
		case slices.Contains(vectorKeys, ending):
			return Vector, ending
		}
	}
	return Plain, ""
}
