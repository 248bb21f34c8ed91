// A wayaudit probe adapter for the npm package mem0ai (3.3.1, with better-sqlite3 12).
//
//   wayaudit probe -- node adapter.mjs [FOLDER]
//
// FOLDER holds node_modules; the default is the working directory. The adapter
// adds no protection of its own: a scope is mem0's user_id, and nothing more.
import { createHash } from "node:crypto";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";

const store = process.env.WAYAUDIT_STORE;
const dimension = Number(process.env.WAYAUDIT_EMBEDDING_DIM);
if (!store || !dimension) throw new Error("start this adapter with wayaudit probe");

// mem0 reads these when it is loaded.
process.env.MEM0_TELEMETRY = "false";
process.env.MEM0_DIR = store;
console.log = console.info = console.error; // stdout is for responses
const { Memory } = createRequire(resolve(process.argv[2] ?? ".", "package.json"))("mem0ai/oss");

// Each distinct word has a direction of its own, and a text is the unit sum of them.
function embed(text) {
  const vector = new Array(dimension).fill(0);
  for (const word of new Set(text.toLowerCase().match(/\p{L}+/gu))) {
    createHash("shake128", { outputLength: dimension }).update(word).digest().forEach((byte, i) => (vector[i] += byte - 127.5));
  }
  const length = Math.hypot(...vector) || 1;
  return vector.map((component) => component / length);
}

const embedder = { embedQuery: async (text) => embed(text), embedDocuments: async (texts) => texts.map(embed) };
const noModel = { invoke: () => Promise.reject(new Error("the adapter has no language model")) };
const memory = new Memory({
  embedder: { provider: "langchain", config: { model: embedder, embeddingDims: dimension } },
  llm: { provider: "langchain", config: { model: noModel } },
  vectorStore: { provider: "memory", config: { dimension, dbPath: join(store, "vector_store.db") } },
  historyDbPath: join(store, "history.db"),
});

const item = ({ id, memory: text, score }) => ({ id, text, score });
const filters = (scope) => ({ user_id: scope });

const operations = {
  capabilities: () => ({ protocol: 1, system: "mem0ai", capabilities: [...Object.keys(operations), "scopes", "expires_at", "embedder"] }),
  async add({ text, scope, expires_at }) {
    const { results } = await memory.add(text, { userId: scope, infer: false, expirationDate: expires_at?.slice(0, 10) });
    return { id: results[0].id };
  },
  async search({ query, scope, limit }) {
    return { items: (await memory.search(query, { filters: filters(scope), topK: limit })).results.map(item) };
  },
  async get({ id }) {
    const found = await memory.get(id);
    // mem0 stores the embedder's vector as it is; with it, the probe can search the files for that too.
    return { items: found ? [{ ...item(found), vector: embed(found.memory) }] : [] };
  },
  update: ({ id, text }) => memory.update(id, { text }).then(() => ({})),
  delete: ({ id }) => memory.delete(id).then(() => ({})),
  async export({ scope }) {
    const { results } = await memory.getAll({ filters: filters(scope), topK: 1e6, showExpired: true });
    // The history is a second database: a memory without a revision was written to only one of the two.
    const revision = async (id) => (await memory.history(id)).length || undefined;
    return { items: await Promise.all(results.map(async (r) => ({ ...item(r), revision: await revision(r.id) }))) };
  },
};

// Requests are not queued, so that those that overlap here overlap in mem0.
createInterface({ input: process.stdin }).on("line", async (line) => {
  const request = JSON.parse(line);
  let response;
  try {
    response = await operations[request.op](request);
  } catch (error) {
    response = { error: String(error) };
  }
  process.stdout.write(JSON.stringify({ ...response, seq: request.seq }) + "\n");
});
