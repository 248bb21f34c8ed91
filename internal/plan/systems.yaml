# How each known system produces the pieces of pieces.yaml. It is recognised by a word of `formats` in
# the evidence, or failing that by one of `packages` in the tree's dependency files.
- name: mem0
  formats: [mem0]
  packages: [mem0ai]
  how:
    export: |
      mem0 lists one owner at a time, stops at 20 memories and hides expired ones, unless told otherwise.
      Save one file for each owner, as JSON. In Node.js, or in Python (version 1 takes `user_id=` and `limit=`):

          await memory.getAll({ filters: { user_id: owner }, topK: 1000000, showExpired: true })
          memory.get_all(filters={"user_id": owner}, top_k=1000000, show_expired=True)

      The npm library's `vector_store.db` can be sent in their place, and has every owner and vector.
    store: |
      Stop the service. Copy the vector store and the history database, which may lie in different folders.
      The defaults are `~/.mem0` and `./memory.db` in Node.js, and `~/.mem0` and `/tmp/qdrant` in Python.

          cp -Rp ~/.mem0 store
    probes: |
      wayaudit has an adapter for the npm library. For Python, fill in adapters/python/adapter.py.

          wayaudit probe --transcript probe.jsonl -- node adapters/mem0/adapter.mjs

- name: the MCP memory server
  formats: [mcp]
  packages: ["@modelcontextprotocol/server-memory"]
  how:
    export: |
      Its one file holds everything.

          cp "$MEMORY_FILE_PATH" memory.jsonl
    store: |
      Copy the folder of its file, for the `.tmp` files that a crash leaves there.

          cp -Rp "$(dirname "$MEMORY_FILE_PATH")" store
    probes: |
      It needs no adapter.

          wayaudit probe --transcript probe.jsonl --driver mcp-memory -- node_modules/.bin/mcp-server-memory

- name: Chroma
  formats: [chroma]
  packages: [chromadb]
  how:
    export: |
      Save each collection as JSON. Without a `limit`, `get` returns all of it.

          await collection.get({ include: ["documents", "metadatas", "embeddings"] })
    store: |
      Stop the server, and copy the folder that holds `chroma.sqlite3`, with the index folders beside it.

          cp -Rp PERSIST_PATH store

- name: LangGraph
  formats: [langgraph]
  packages: [langgraph, "@langchain/langgraph", langmem]
  how:
    export: |
      The store's `search` stops at 10 items unless told otherwise. Use the first line and save its result
      as JSON or, on PostgreSQL, the second.

          await store.search([], { limit: 1000000 })
          psql -At -c 'SELECT row_to_json(s) FROM store s' >memories.jsonl
    store: |
      Stop the service, and copy the database's files: the checkpoints repeat the memories' text.

          cp -Rp DATA_FOLDER store

- name: Graphiti
  formats: [graphiti]
  packages: [graphiti-core]
  how:
    export: |
      A search returns the best 10 only. List the facts, entities and episodes of every group, with no
      `limit`, and save them together as JSON.

          [item.model_dump(mode="json") for kind in (EntityEdge, EntityNode, EpisodicNode)
           for item in await kind.get_by_group_ids(graphiti.driver, group_ids)]

- name: Letta
  formats: [letta]
  packages: [letta, letta-client, "@letta-ai/letta-client"]
  how:
    export: |
      Export each agent as an Agent File. It lacks archival memory, so send the rows of that table too.

          curl -o agent.af "$LETTA_URL/v1/agents/$AGENT_ID/export"

- name: MemoryOps
  formats: [memoryops]
  how:
    export: |
      Its API hides deleted rows, so dump the table.

          psql -At -c 'SELECT row_to_json(m) FROM memory_records m' >memories.jsonl
    log: |
      Its API stops at 1,000 events and leaves out their hashes, so dump the table.

          psql -At -c 'SELECT row_to_json(e) FROM memory_audit_logs e' >audit.jsonl

- name: Engram
  formats: [engram]
  how:
    export: The store's folder is the export. Send it whole.
    store: Send the same folder with its `.git`, whose history keeps deleted memories.

- name: PostgreSQL
  formats: [postgresql]
  packages: [pgvector]
  how:
    export: |
      Dump the table of memories, a row on each line.

          psql -At -c 'SELECT row_to_json(m) FROM MEMORY_TABLE m' >memories.jsonl
    store: |
      Stop the server, and copy its data folder with `pg_wal`. `pg_dump` is not enough.

          cp -Rp "$PGDATA" store
