# The keys that edition 0.4 of the standard reads.
version: 1
standard: 0.4
mapping:
  content: text
  degraded: extraction.fault
derived:
  index: chroma-get.json
  index_ids: vector-ids.txt
records:
  signed: true
  operators: [op_1]
logging:
  critical_loggers: [memory.store]
remediations:
  - {id: leak, protects: G1, test: test_tenants}
controls:
  - {script: tools/check_logs.py, fault: A token is written to the log., test: test_masks}
