version: 1
store: [data/vector_store.db]
local: [data/vector_store.db]
