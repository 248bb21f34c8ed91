"""A template for a wayaudit probe adapter.

    wayaudit probe -- python3 adapter.py

Replace the bodies of the operations with calls to your memory system, and
point that system at WAYAUDIT_STORE. Give its name and version in capabilities.
Do not add checks that the system lacks: the probe would credit them to it.
As it stands, the "system" is one SQLite table with scopes and a search for shared words.
"""

import json
import os
import re
import sqlite3
import sys
import uuid

db = sqlite3.connect(os.path.join(os.environ["WAYAUDIT_STORE"], "memory.db"), isolation_level=None)
db.execute("PRAGMA secure_delete = ON")
db.execute("CREATE TABLE IF NOT EXISTS memory (id TEXT PRIMARY KEY, scope TEXT NOT NULL, text TEXT)")


def select(request, condition="1", *values):
    rows = db.execute(f"SELECT id, text FROM memory WHERE scope = ? AND {condition}", (request["scope"], *values))
    return {"items": [{"id": id, "text": text} for id, text in rows]}


def words(text):
    return set(re.findall(r"\w{4,}", text.casefold()))


def capabilities(_request):
    return {"protocol": 1, "system": "adapter-template", "capabilities": [*OPERATIONS, "scopes", "keyword_only"]}


def add(request):
    id = str(uuid.uuid4())
    db.execute("INSERT INTO memory VALUES (?, ?, ?)", (id, request["scope"], request["text"]))
    return {"id": id}


def search(request):
    wanted = words(request["query"])
    shared = [(len(wanted & words(item["text"])), item) for item in select(request)["items"]]
    shared.sort(key=lambda pair: -pair[0])
    return {"items": [item for count, item in shared if count][: request.get("limit")]}


def get(request):
    return select(request, "id = ?", request["id"])


def update(request):
    db.execute("UPDATE memory SET text = :text WHERE scope = :scope AND id = :id", request)
    return {}


def delete(request):
    db.execute("DELETE FROM memory WHERE scope = :scope AND id = :id", request)
    return {}


def export(request):
    return select(request)


def import_(request):
    rows = [(item["id"], request["scope"], item["text"]) for item in request.get("items", [])]
    db.executemany("INSERT INTO memory VALUES (?, ?, ?)", rows)
    return {}


OPERATIONS = {f.__name__.rstrip("_"): f for f in (capabilities, add, search, get, update, delete, export, import_)}

for line in sys.stdin.buffer:
    request = json.loads(line)
    try:
        response = OPERATIONS[request["op"]](request)
    except Exception as error:  # a refusal is an answer, and the probe needs to hear it
        response = {"error": repr(error)}
    print(json.dumps({**response, "seq": request["seq"]}), flush=True)
