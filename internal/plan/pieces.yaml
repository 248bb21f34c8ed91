# The pieces of evidence, from the general to the particular. A check says what it lacks by a flag or
# a config key, and `named_by` ties those to a piece. `kinds` are those under which a report lists it.
- name: repository
  title: The repository, with its history and a baseline
  named_by: [DIR, baseline]
  why: It shows whether the system's own checks still run, and whether its counts have drifted.
  how: |
    Record the baseline and commit it. Send a full clone, not a shallow one.

        wayaudit init

- name: export
  title: An export of all the memories
  named_by: [--export, cannot express]
  kinds: [export]
  why: Most checks read the memories themselves, for their fields, sources, owners and leaked secrets.
  how: |
    List every owner's memories as JSON, JSON Lines or CSV, expired ones included. Most listings stop
    at a default page size without saying so: ask for more than the store holds.
  give: "`--export FILE`, and `export_complete: true` in the config"

- name: deletion
  title: A record of some memories that were deleted
  named_by: [--deleted, --before]
  kinds: [deleted, before]
  why: To show that deleting works, the audit must know which texts to search for.
  how: |
    Store a few invented sentences of ten words or more, and save an export as `before.json`, with
    vectors if there are any. Delete them the way that a user would. Only then take the export and
    the store's files.
  give: "`--before before.json`"

- name: store
  title: The store's own files
  named_by: [--store]
  kinds: [store]
  why: A deleted memory often stays on disk, in a history table, an index or a freed page.
  how: |
    Stop the service, and copy its data folder whole, with journals and indexes. A dump is not enough, since it
    leaves out what was deleted.

        cp -Rp DATA_FOLDER store
  give: "`--store store`"

- name: probes
  title: A probe of a throwaway instance
  named_by: [--probes]
  kinds: [probes]
  why: Files cannot show that one user is kept from another's memories, or that a crash loses nothing.
  how: |
    Fill in wayaudit's adapters/python/adapter.py for the system (docs/guides/probe.md). It must never
    reach a real store.

        wayaudit probe --transcript probe.jsonl -- python3 adapter.py
  give: "`--probes probe.jsonl`"

- name: results
  title: Runs of the benchmarks LoCoMo and LongMemEval
  named_by: [--results]
  kinds: [results]
  why: The scores are recomputed from each question's result. A stated score is not accepted.
  how: |
    Add the operation `answer` to the probe's adapter, and run your copies of the two datasets through it
    (docs/guides/quality.md).

        python3 adapters/python/benchmark.py locomo10.json -- python3 adapter.py >locomo.jsonl
        python3 adapters/python/benchmark.py longmemeval_s.json -- python3 adapter.py >lme.jsonl
  give: "`--results locomo.jsonl --results lme.jsonl`"

- name: log
  title: The logs
  named_by: [--log]
  kinds: [log]
  itemized: true
  why: They show who did what, whether they were altered, and whether faults reach a person.
  how: |
    Send them as JSON Lines or OTLP, unedited (docs/reference/logs.md). If an event is rare, such as a
    restart, cause one in a test run.
  give: "`--log FILE`"

- name: tests
  title: The fixes that were made, each with its regression test
  named_by: [remediations, controls, --tests]
  itemized: true
  why: A fix is complete only when it has a test, and the test passes.
  how: |
    List them in the config (docs/guides/ci.md), and save the test run's report, for example:

        pytest --junitxml=junit.xml
  give: "`--tests junit.xml`"

- name: restore
  title: A restored backup
  named_by: [recovery.]
  why: A backup counts only if it was restored, byte for byte, within the last three months.
  how: |
    Write a manifest in the store's folder when you take the backup. Restore into an empty folder, and
    do not start the system on it.

        find . -type f ! -name backup.sha256 -exec sha256sum {} + >backup.sha256
  give: "`recovery.manifest`, `recovery.restored` and `recovery.drilled_at` in the config"

- name: reexport
  title: The export again, after an import into a fresh instance
  named_by: [portability.]
  why: It shows that the memories can be moved without loss.
  how: Import the export into an empty instance, and export that in the same way.
  give: "`portability.reexport` in the config"

- name: receipts
  title: Signed receipts of deletions
  named_by: [receipts.]
  why: They prove which deletions were carried out, and how thoroughly.
  how: Send the deletion log, and the hash of its last entry (docs/reference/receipts.md).
  give: "`receipts.logs` and `receipts.head` in the config"

- name: contexts
  title: Recordings of what was sent to the model
  named_by: [assembly.]
  why: They show whether memories are marked off from instructions, and what is cut when space runs out.
  how: Record each prompt's blocks, their text and the token budget (docs/reference/contexts.md).
  give: "`assembly.contexts` in the config"

- name: artifact
  title: The agent's reply to a file of an unfamiliar type
  named_by: [artifact in]
  why: It can show that the agent invents what it has not read.
  how: Follow "The artifact experiment" in docs/guides/quality.md.
  give: "`artifact` in the config"

- name: keys
  title: The public keys that verify logs, receipts and records
  named_by: [(keys, under keys]
  why: If the system signs any of these, the signatures prove nothing until they are checked.
  how: |
    Never send the private key.

        openssl pkey -in signing.pem -pubout
  give: "`keys` in the config"

# The last piece takes whatever names no other.
- name: settings
  title: Facts about the system that no file shows
  named_by: [records., logging., counters., derived., quality.]
  itemized: true
  why: Some checks judge the evidence against what the system's owners declare.
  how: State each in the config (docs/reference/config.md).
