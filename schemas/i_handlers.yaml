# wayaudit's own I14 catalogue. Each class is an error value or type in the source, and each
# handler is the function that reacts to it. The operator is whoever runs the audit: a path
# to them is a finding or a limitation in the report, or a message with exit code 2.
classes:
  - class: context.Canceled
    reaction: {handler: cli.interruptible, escalation_path: {target: operator}}
    source: &review review of the error values in the source
    owner: internal/cli
  - class: report.ErrSignature
    reaction: {handler: cli.newVerify, escalation_path: {target: operator}}
    source: *review
    owner: internal/cli
  - class: jsonstream.Fault
    reaction: {handler: schema.ReportMalformed, escalation_path: {target: operator}}
    source: *review
    owner: checks/schema
  - class: export.errUnknown
    reaction: {handler: export.input.explain, escalation_path: {target: operator}}
    source: *review
    owner: internal/evidence/export
  - class: export.errDatabase
    reaction: {handler: export.input.readDatabase}
    source: *review
    owner: internal/evidence/export
  - class: evidence.errTooLarge
    reaction: {escalation_path: {target: operator}}
    source: *review
    owner: internal/evidence
  - class: residue.errRefused
    reaction: {handler: residue.scan.failed, escalation_path: {target: operator}}
    source: *review
    owner: internal/evidence/residue
  - class: baselines.CorruptError
    reaction: {handler: gates.run.readBaseline, escalation_path: {target: operator}}
    source: *review
    owner: gates
  - class: baselines.ErrNewer
    reaction: {escalation_path: {target: operator}}
    source: *review
    owner: gates
  - class: tree.ErrCutShort
    reaction: {handler: gates.run.readBaselinePast, escalation_path: {target: operator}}
    source: *review
    owner: gates
  - class: tree.ErrNoRepository
    reaction: {handler: tree.discover}
    source: *review
    owner: internal/tree
  - class: probe.failure
    reaction: {handler: probe.trial.record, escalation_path: {target: operator}}
    source: *review
    owner: internal/probe
