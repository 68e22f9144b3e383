#!/usr/bin/env python3
"""Compare tracemark's OpenAPI verdicts with oasdiff's: oasdiff.py TRACEMARK OASDIFF CLONE [-v].

CLONE is a clone of oasdiff/oasdiff, and OASDIFF the program built from it. -v lists each disagreement.
"""

import itertools
import json
import re
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

from contracts import judge, print_table

tracemark, oasdiff, clone = sys.argv[1], sys.argv[2], Path(sys.argv[3]).resolve()


def fixtures():
    """Return the OpenAPI 3 descriptions that stand alone, with no reference to another file or to a URL."""
    found = []
    for path in sorted((clone / "data").rglob("*")):
        if path.suffix not in (".yaml", ".yml", ".json"):
            continue
        text = path.read_text()
        if re.search(r"openapi\W+3\.", text) and not re.search(r"""\$ref["']?: *["']?[^#"' ]""", text):
            found.append(path)
    return found


def pairs_in_tests(files):
    """Yield the fixtures that a test function names one after the other, where they share a folder."""
    for source in sorted(clone.rglob("*_test.go")):
        for function in source.read_text().split("\nfunc "):
            names = re.findall(r"[\w./-]+\.(?:yaml|yml|json)", function)
            named = [[f for f in files if str(f).endswith("/" + name.lstrip("./"))] for name in names]
            for first, second in itertools.pairwise(named):
                fitting = [(a, b) for a in first for b in second if a.parent == b.parent]
                if len(fitting) == 1:
                    yield fitting[0]


def pairs_by_name(files):
    """Yield the fixtures whose names differ only in "base" and "revision", or in a number."""
    families = defaultdict(list)
    for path in files:
        families[path.parent, re.sub(r"base|revision|\d+", "*", path.name)].append(path)
    for family in families.values():
        yield from itertools.combinations(family, 2)


def ask_oasdiff(old, new):
    """Return its answer and the checks that gave it, or None if it cannot read the pair."""
    command = [oasdiff, "breaking", str(old), str(new), "--format", "json", "--allow-external-refs=false"]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode != 0:
        return None
    changes = json.loads(done.stdout or "[]")
    level = max((change["level"] for change in changes), default=0)
    return {3: "An error", 2: "A warning"}.get(level, "Nothing"), sorted({change["id"] for change in changes})


def writer(sources):
    def write(folder):
        for number, source in enumerate(sources):
            Path(folder, str(number)).mkdir(parents=True)
            shutil.copy(source, Path(folder, str(number), "api.yaml"))  # YAML includes JSON.

    return write


files = fixtures()
pairs = {*pairs_in_tests(files), *pairs_by_name(files)}
pairs = sorted((a, b) for a, b in pairs | {(b, a) for a, b in pairs} if a.read_bytes() != b.read_bytes())
contracts = judge(tracemark, writer([old for old, _ in pairs]), writer([new for _, new in pairs]))
contracts = {contract["path"]: contract for contract in contracts}
counts = Counter()
unread = 0
for number, (old, new) in enumerate(pairs):
    theirs = ask_oasdiff(old, new)
    if theirs is None:
        unread += 1
        continue
    answer, checks = theirs
    contract = contracts[f"{number}/api.yaml"]
    verdict = contract["verdict"]
    counts[answer, verdict] += 1
    if "-v" in sys.argv and (answer == "Nothing") != (verdict == "compatible"):
        print(answer, verdict, old.relative_to(clone), new.name, *checks, sep=" · ")
        for finding in [f for f in contract["findings"] if f["verdict"] == verdict][:3]:
            print("   ", finding["code"], finding["message"])
print_table("oasdiff reports", counts)
print(f"{counts.total()} pairs, and {unread} more that oasdiff cannot read")
