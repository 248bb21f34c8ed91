# The keys for Markdown and SQLite memory.
version: 1
mapping: {table: memories, content: body}
records: {item_schema: schemas/memory.json, max_records: 20000000}
