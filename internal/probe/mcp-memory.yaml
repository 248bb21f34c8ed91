# @modelcontextprotocol/server-memory. Each memory is an entity with one
# observation. The server has no scopes, no vectors and no tool that updates.
env:
  MEMORY_FILE_PATH: "{store}/memory.jsonl"
features: [keyword_only]
item:
  id: name
  text: observations
tools:
  add:
    tool: create_entities
    arguments:
      entities:
        - {name: "{id}", entityType: memory, observations: ["{text}"]}
  search:
    tool: search_nodes
    arguments: {query: "{query}"}
    items: entities
  get:
    tool: open_nodes
    arguments: {names: ["{id}"]}
    items: entities
  delete:
    tool: delete_entities
    arguments: {entityNames: ["{id}"]}
  export:
    tool: read_graph
    items: entities
  import:
    tool: create_entities
    arguments: {entities: "{items}"}
