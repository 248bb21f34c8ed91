# The keys that edition 0.4 of the standard reads.
version: 1
standard: 0.4
mapping:
  content: text
  degraded: extraction.fault
derived:
  index: chroma-get.json
  index_ids: vector-ids.txt
