#!/usr/bin/env python3
"""Measure how much of a repository's code tracemark parses: syntax.py TRACEMARK EXTENSION ROOT.

It copies the files with that extension, and takes them all for files of tests. The tests that tracemark finds in each
are held against the lines that start as a test does.
"""

import collections
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

JUNIT = r"@(Test|ParameterizedTest|RepeatedTest|TestFactory)\b"
OPENINGS = {
    "cs": r"\[(Fact|Theory)\b",
    "ts": r"(it|test)\(['\"`]",
    "java": JUNIT,
    "kt": JUNIT,
    "swift": r"@Test\b(.*\n\s*func test)?|func test\w*\(\)",
    "rs": r"#\[(tokio::)?test\b",
    "py": r"(async )?def test_",
    "go": r"func Test[A-Z_]\w*\(t ",
    "cc": r"TEST(_F|_P)?\(",
}
CONFIGURATION = """version: 1
types: {requirement: {id: 'REQ-\\d+'}}
code: {tests: ["code/**"]}
"""

tracemark, extension, root = sys.argv[1], sys.argv[2], Path(sys.argv[3])
opening = re.compile(rf"^[ \t]*({OPENINGS[extension]})", re.MULTILINE)

# Code in a string of several lines is no test.
long_string = re.compile(r"`(\\.|[^`\\])*`" if extension in ("ts", "go") else r'""".*?"""', re.DOTALL)


def export(folder, *arguments):
    command = [tracemark, "export", *arguments, "--format", "json"]
    return json.loads(subprocess.run(command, cwd=folder, check=True, capture_output=True).stdout)


with tempfile.TemporaryDirectory() as temporary:
    folder = Path(temporary)
    (folder / ".tracemark.yaml").write_text(CONFIGURATION)
    (folder / "requirements.md").write_text("## REQ-1 One\n\nIt shall work.\n")
    written = {}
    for file in sorted(root.rglob("*." + extension)):
        if file.is_file():
            name = "code/" + file.relative_to(root).as_posix()
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(file, folder / name)
            written[name] = len(opening.findall(long_string.sub("", file.read_text(errors="replace"))))
    gaps = export(folder, "code", "--no-cache")["gaps"]
    items = export(folder)["items"]

unparsed = sorted({gap["file"] for gap in gaps if gap["kind"] == "unparsed"})
found = collections.Counter(item["path"] for item in items if "::" in item["id"])
missed = {name: count - found[name] for name, count in written.items() if count > found[name]}
total = sum(written.values())
print(f"{len(unparsed)} of {len(written)} files unparsed; {total - sum(missed.values())} of {total} tests found")
for name in unparsed:
    print("unparsed:", name)
for name, count in missed.items():
    print(f"missed {count}:", name)
