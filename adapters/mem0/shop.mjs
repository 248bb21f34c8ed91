// A shop's memory on the npm package mem0ai (3.3.1), with invented customers, for docs/guides/erasure-walk.md.
//
//   node shop.mjs STORE fill             gives cust-anna 25 memories, and cust-annabel 6
//   node shop.mjs STORE list USER [MAX]  prints a customer's memories; mem0 stops at 20 unless told otherwise
//   node shop.mjs STORE forget USER      deletes them as a first attempt often does: one page, and no more
//
// Run it in a folder whose node_modules has mem0ai and better-sqlite3. It calls no service.
import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

const [store, command, user, max] = process.argv.slice(2);
mkdirSync(store, { recursive: true });
process.env.MEM0_TELEMETRY = "false";
process.env.MEM0_DIR = store;
console.log = console.info = console.error; // stdout is for the listing
const { Memory } = createRequire(resolve("package.json"))("mem0ai/oss");

// These stand in for the two models: a vector is a hash, and the fact drawn from a message is the message.
const dimension = 64;
const embed = async (text) => [...createHash("shake128", { outputLength: dimension }).update(text).digest()].map((byte) => (byte - 127.5) / 591);
const memory = new Memory({
  embedder: { provider: "langchain", config: { model: { embedQuery: embed, embedDocuments: (texts) => Promise.all(texts.map(embed)) }, embeddingDims: dimension } },
  llm: { provider: "langchain", config: { model: { invoke() {} } } },
  vectorStore: { provider: "memory", config: { dimension, dbPath: join(store, "vector_store.db") } },
  historyDbPath: join(store, "history.db"),
});
let said = "";
memory.llm = { generateResponse: async () => JSON.stringify({ memory: [{ id: "0", text: said, attributed_to: "user" }] }) };

async function tell(userId, texts, scope = {}) {
  for (said of texts) await memory.add(said, { userId, ...scope });
}

const goods = ["walnut desk", "copper kettle", "wool blanket", "violin case", "garden bench", "linen apron", "brass lantern"];
const towns = ["Velmouth", "Old Harrow", "Quenby"];
const orders = (count, from) =>
  Array.from({ length: count }, (_, i) => `Order ${from + 37 * i}: a ${goods[i % 7]} for ${91 + 13 * i} euros, sent to ${towns[i % 3]} on ${i + 1} May.`);
const inCommon = "Prefers that parcels are left with a neighbour when nobody is in.";
const list = (options) => memory.getAll({ filters: { user_id: user }, ...options });

if (command === "fill") {
  await tell("cust-anna", orders(22, 4100));
  await tell("cust-annabel", [...orders(5, 8300), inCommon]);
  await tell("cust-anna", [inCommon, "Wants every invoice sent to Anna.Lindqvist@example.org and not by post.", "Can be reached on 020 7946 0321 after six in the evening."], {
    agentId: "support",
    runId: "call-1",
  });
} else if (command === "list") {
  process.stdout.write(JSON.stringify(await list(max ? { topK: Number(max), showExpired: true } : {}), null, 1) + "\n");
} else if (command === "forget") {
  for (const { id } of (await list()).results) await memory.delete(id);
} else {
  throw new Error("the commands are fill, list and forget");
}
