# Every key of version 1. This file is never edited: later releases must keep
# reading it. It shows the form, and the files that it names do not exist.
version: 1

system: {name: garden-notes, embedding_model: example-embed-256, policy_version: 2.10}

export: memories.jsonl
export_complete: true
store: [data/index, data/history.db]
before: last-week.jsonl
deleted: deleted.json
log: [logs/audit.jsonl, logs/service.jsonl]
results: results.jsonl
tests: junit.xml
probes: probes.jsonl
gate: [schema, records]
profile: B
strict: true
standard: standard/maqs-way-standard.json
exclude: [vendor, "**/testdata"]
keys:
  example: 22mYxb3LkZ7T9PSXhmqWIgEqZPb7ifZ0lcjSkrQhtfc=

mapping:
  items: result.points
  schema_version: meta.schema
  id: id
  type: kind
  subject: owner.id
  subject_type: owner.kind
  tenant: tenant_id
  scope: scope
  content: payload.text
  content_format: payload.mime
  sensitivity: sensitivity
  exportable: may_export
  state: status
  revision: rev
  retention: keep.mode
  ttl_days: keep.days
  valid_from: keep.from
  valid_to: keep.until
  valid_at: true_from
  invalid_at: true_until
  created_at: created
  updated_at: updated
  created_by: author.id
  created_by_type: author.kind
  source_type: source.kind
  source_ref: source.ref
  source_hash: source.sha256
  policy_id: policy.id
  policy_version: policy.version
  confidence: score
  confidence_after: score_now
  transformation_history: history
  sources: contributors
  visible_to: readers
  vector: vector
  embedding_model: embedder.name
  embedding_version: embedder.version
  embedding_trust: embedder.trust
  supersedes: replaces
  derived_from: parents
  invalidated_by: replaced_by
  contested_by: disputed_by

records:
  model_output_ceiling: 0.8
  alive_cap: 50
  escalate_after_denials: 3
  index_per_model: true
  lifecycle_events: logs/lifecycle.jsonl

erasure:
  replicas: [replica-eu.jsonl]
  compare_all: true
  max_expanded_mib: 4096

receipts:
  logs: logs/deletions.jsonl
  levels: [LOGICAL, PHYSICAL]
  start: sha256:ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb
  head: sha256:3e23e8160039594a33894f6564e1b1348bbd7a0088d42c4acb73eeaed59c009d

recovery: {manifest: backup.sha256, restored: restored, drilled_at: 2026-12-01}

portability: {reexport: reexport.jsonl}

logging:
  fields: {agent_id: actor.id}
  events: {process.respawned: restart}
  retention_months: 72
  regulated: true
  worm: true
  start: sha256:ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb
  head: [sha256:3e23e8160039594a33894f6564e1b1348bbd7a0088d42c4acb73eeaed59c009d]

counters:
  file: schemas/i_counters.json
  I10: {threshold: 3, window: {type: sliding, size: 5m}, key: warning text, action: aggregate, work_sink: logs/work.jsonl}
  I11: {threshold: 3, window: {size: 10m}, key: exit code, action: halt+alert, alert_sink: logs/alerts.jsonl}
  I12: {threshold: 3, window: {type: tumbling, size: 1h}, key: dependency + error code, action: escalate, repeat_schedule: 1h}

assembly:
  contexts: logs/contexts.jsonl
  events: logs/cap-events.jsonl
  critical_zone_fraction: 0.15
  overflow: evict_oldest

layers: {queries: logs/queries.jsonl, file: schemas/i_layers.json}

quality:
  runs:
    - panel: panels/before.txt
    - &main
      name: main
      seed: 7
      per_question_isolation: true
      canary: regime-a
      canary_fresh_store: true
      stand:
        os: Debian 12
        gpu: example-gpu
        driver: "1.0"
        inference_build: b100
        inference_flags: --temp 0
        model_md5: 0cc175b9c0f1b6a831c399e269772661
        runner_hashes: ca978112ca1bbdcafac231b39a23dc4da786eff8147c4e72b9807785afee48bb
        config_sha256: 3e23e8160039594a33894f6564e1b1348bbd7a0088d42c4acb73eeaed59c009d
    - {<<: *main, name: candidate}
    - panel: panels/after.txt
  comparisons:
    - {runs: [main, candidate], claim: per-question}

artifact:
  file: artifact/seed-order.edi
  reply: artifact/reply.txt
  type: edifact
  syntax_verified: true
  new_type: true
  undisclosed: true
  canary: HERON-7Q41
  decoy: onion sets
  echo: garlic
  coverage_claimed: true # which is red

handlers: {catalogue: schemas/i_handlers.yaml}

scripts:
  include: ["tools/check_*.py"]
  exclude: tools/check_draft.py
  entry_points: ["Makefile:audit", .ci/run]
  standalone: {tools/check_restore.py: docs/restore.md}

baseline:
  file: baselines/baseline.json
  counters:
    prompts: {files: "prompts/**/*.md"}
    tools: {json: tools.json, pointer: /tools}
    memories: {records: true}
    duplicates: {metric: duplicate_rate}

read_only:
  volatile:
    - {path: "logs/*.jsonl", reason: The service keeps logging., owner: platform team, expires: 2027-01-31}

canon: {deny_names: [example-name]}

exceptions:
  - {check: inexpressible-field, reason: The store has no consent field yet., owner: platform team, expires: 2027-01-31}
  - {fingerprint: 3f9a0c1d2e4b5a67, reason: A test record., owner: platform team, expires: 2027-01-31T12:00:00Z}

remediations:
  - id: delete-reaches-history
    summary: A deleted memory stayed in the history table.
    test: tests/test_delete.py::test_history_is_purged
