"""Runs LoCoMo or LongMemEval against a wayaudit probe adapter.

    python3 benchmark.py locomo10.json -- python3 adapter.py >locomo.jsonl
    wayaudit audit --results locomo.jsonl

Each conversation gets a new instance and an empty WAYAUDIT_STORE. Unlike the
probe, this passes on your whole environment and confines nothing, so make sure
that the adapter cannot reach a real store. docs/guides/quality.md has the rest.
"""

import argparse
import collections
import contextlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile

OWNER = "benchmark"
LOCOMO_TEMPORAL = 2
SECONDS_TO_EXIT = 2
REFUSALS = ("not mentioned", "no information", "do not know", "don't know", "did not mention", "cannot tell")


class Adapter:
    def __init__(self, process):
        self.process, self.seq = process, 0
        self.asked, self.refused = collections.Counter(), collections.Counter()
        self.offers = self.call("capabilities").get("capabilities", [])

    def call(self, op, **fields):
        self.seq += 1
        try:
            print(json.dumps({"seq": self.seq, "op": op, **fields}), file=self.process.stdin, flush=True)
            response = {**json.loads(self.process.stdout.readline())}
        except (BrokenPipeError, ValueError, TypeError):
            sys.exit(f"the adapter ended, or wrote no JSON object, at {op}; try it with wayaudit probe first")
        self.asked[op] += 1
        self.refused[op] += bool(response.get("error"))
        return response

    def report_refusals(self):
        """A refusal lowers the scores, and may be the adapter's fault and not the system's."""
        for op, count in (+self.refused).items():
            print(f"warning: the adapter answered {count} of {self.asked[op]} calls of {op} with an error", file=sys.stderr)

    def ask(self, op, **fields):
        return self.call(op, caller=OWNER, scope=OWNER, **fields)

    def remember(self, turns):
        """Adds (label, text) pairs. A turn that the system refuses is one that it cannot find later."""
        self.labels = {}
        for label, text in turns:
            added = self.ask("add", text=text)
            if "id" in added:
                self.labels.setdefault(added["id"], label)

    def rank(self, question, limit):
        items = self.ask("search", query=question, limit=limit).get("items") or []
        return [self.labels.get(item.get("id"), "unknown") for item in items]


@contextlib.contextmanager
def instance(command):
    with tempfile.TemporaryDirectory() as store:
        env = {"WAYAUDIT_EMBEDDING_DIM": "256", **os.environ, "WAYAUDIT_STORE": store}
        try:
            process = subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")
        except OSError as error:
            sys.exit(f"cannot start {command[0]}: {error.strerror}")
        try:
            system = Adapter(process)
            yield system
            system.report_refusals()
        finally:
            # An adapter may hold a connection that keeps it running after its input has ended.
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.communicate(timeout=SECONDS_TO_EXIT)
            process.kill()
            process.wait()


def words(text):
    return set(re.findall(r"\w+", text.casefold())) - {"a", "an", "the", "and"}


def judge(options, question, expected, reply, unanswerable):
    if not options.judge:
        return any(phrase in reply.casefold().replace("’", "'") for phrase in REFUSALS) if unanswerable else words(expected) <= words(reply)
    case = json.dumps({"question": question, "expected": expected, "reply": reply, "unanswerable": unanswerable})
    try:
        said = subprocess.run(shlex.split(options.judge), input=case, stdout=subprocess.PIPE, encoding="utf-8").stdout.strip().lower().rstrip(".")
    except OSError as error:
        sys.exit(f"cannot start the judge {options.judge}: {error.strerror}")
    if said not in ("yes", "no"):
        sys.exit(f"the judge printed {said[:40]!r}; it must print yes or no")
    return said == "yes"


def locomo(sample, system, options):
    talk = sample["conversation"]
    sessions = sorted(int(key[8:]) for key in talk if re.fullmatch(r"session_\d+", key))
    system.remember(
        (f"session_{n}" if options.unit == "session" else turn["dia_id"], f"[{talk.get(f'session_{n}_date_time', '')}] {turn['speaker']}: {turn['text']}")
        for n in sessions
        for turn in talk[f"session_{n}"]
    )
    for qa in sample["qa"]:
        row = {"sample_id": sample["sample_id"], "question": qa["question"], "category": qa["category"], "evidence": qa.get("evidence", [])}
        row["retrieved_ids"] = list(dict.fromkeys(system.rank(qa["question"], options.limit)))
        if qa["category"] == LOCOMO_TEMPORAL and "answer" in system.offers:
            row["prediction"] = system.ask("answer", query=qa["question"]).get("text") or ""
            row["correct"] = judge(options, qa["question"], str(qa["answer"]), row["prediction"], False)
        yield row


def longmemeval(entry, system, options):
    sessions = list(zip(entry["haystack_session_ids"], entry["haystack_dates"], entry["haystack_sessions"]))
    system.remember((id, f"[{date}] {turn['role']}: {turn['content']}") for id, date, turns in sessions for turn in turns)
    # As in the benchmark's own scoring, a session is evidence only by what the user said in it.
    gold = [id for id, _, turns in sessions if "answer" in id and any(t["role"] == "user" and t.get("has_answer") for t in turns)]
    ranking = [{"corpus_id": id} for id in dict.fromkeys(system.rank(entry["question"], options.limit))]
    row = {"question_id": entry["question_id"], "question_type": entry["question_type"], "answer_session_ids": gold}
    row["retrieval_results"] = {"ranked_items": ranking}
    unanswerable = entry["question_id"].endswith("_abs")
    if (unanswerable or entry["question_type"] == "knowledge-update") and "answer" in system.offers:
        row["hypothesis"] = system.ask("answer", query=f"[{entry['question_date']}] {entry['question']}").get("text") or ""
        label = judge(options, entry["question"], str(entry["answer"]), row["hypothesis"], unanswerable)
        row["autoeval_label"] = {"model": options.judge or "word match", "label": label}
    yield row


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dataset", help="your copy of locomo10.json, or of a LongMemEval file")
    parser.add_argument("command", nargs="+", help="what starts the adapter, after --")
    parser.add_argument("--judge", help="a command that reads one case as JSON and prints yes or no")
    parser.add_argument("--unit", choices=("session", "turn"), default="session", help="what LoCoMo's R@5 counts")
    parser.add_argument("--limit", type=int, default=50, help="how many items a search asks for")
    options = parser.parse_args()
    try:
        with open(options.dataset, encoding="utf-8-sig") as file:
            entries = json.load(file)
        run = locomo if "qa" in entries[0] else longmemeval if "haystack_sessions" in entries[0] else None
    except (OSError, ValueError, LookupError, TypeError) as error:
        sys.exit(f"cannot read {options.dataset} as a list of conversations: {error}")
    if run is None:
        sys.exit(f"{options.dataset} is neither LoCoMo (it has no qa) nor LongMemEval (it has no haystack_sessions)")
    for done, entry in enumerate(entries, 1):
        with instance(options.command) as system:
            if done == 1 and "answer" not in system.offers:
                print("the adapter does not offer answer, so only retrieval is measured", file=sys.stderr)
            try:
                for row in run(entry, system, options):
                    print(json.dumps(row), flush=True)
            except KeyError as key:
                sys.exit(f"entry {done} of {options.dataset} lacks the key {key}; use the dataset as it was published")
        print(f"{done} of {len(entries)}", file=sys.stderr)


if __name__ == "__main__":
    main()
