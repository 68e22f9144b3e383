#!/usr/bin/env python3
"""Compare tracemark's protobuf findings with buf's breaking-change tests: buf.py TRACEMARK BUF CLONE [-v].

CLONE is a clone of bufbuild/buf, whose tests say what must be reported. Each test turns on only a few rules, so
false alarms are sought with BUF, the program, and all its rules. -v lists each disagreement.
"""

import functools
import json
import re
import shutil
import subprocess
import sys
from collections import Counter, namedtuple
from pathlib import Path

from contracts import judge, print_table

tracemark, buf, tests = sys.argv[1], sys.argv[2], Path(sys.argv[3]).resolve() / "private/bufpkg/bufcheck"
ORDER = ["compatible", "potentially_breaking", "unknown", "incomparable", "breaking"]
ALL_RULES = '{"version": "v2", "breaking": {"use": ["FILE", "PACKAGE", "WIRE_JSON", "WIRE"]}}'

# An annotation is what buf reports. Its path is "" for a deleted file, and its line is 0 if it has none.
Annotation = namedtuple("Annotation", "path line rule")
# A declaration is a message, an enum, a service, or a member of one. Its name leaves out the package.
# Its number is None unless it is a field or a value.
Declaration = namedtuple("Declaration", "name number is_member first last")


def expectations():
    """Yield each test's folder and annotations. Tests of plugins and policies are about rules that users write."""
    for function in (tests / "breaking_test.go").read_text().split("\nfunc "):
        folder = re.search(r'"(breaking_\w+)"', function)
        if folder and not re.search("plugin|policy", folder[1]):
            found = re.findall(r'NewFileAnnotation\w*\(t, (?:"(\S+)", )?(\d+)?[\d, ]*"(\w+)"\)', function)
            assert len(found) == function.count("NewFileAnnotation"), folder[1]
            yield folder[1], [Annotation(path, int(line or 0), rule) for path, line, rule in found]


@functools.cache
def declarations(path):
    """Return those of a file, inner ones first. The fixtures start each on a line of its own."""
    found = []
    enclosing = []  # For each open bracket, the declaration that it starts, or None.
    for line, text in enumerate(path.read_text().splitlines(), 1):
        text = re.sub(r'"(\\.|[^"])*"|//.*', "", text)
        definition = re.match(r"\s*(?:message|enum|service) (\w+)", text)
        member = re.match(r"\s*(?:rpc (\w+)|(?!option\b)[\w.<>, ]*?(\w+) *= *(-?\d+))", text)
        scope = next((outer.name + "." for outer in reversed(enclosing) if outer), "")
        started = None
        if definition:
            started = Declaration(scope + definition[1], None, False, line, line)
        elif member:
            started = Declaration(scope + (member[1] or member[2]), member[3], True, line, line)
        for bracket in re.findall(r"[][{}]", text):
            if bracket in "{[":
                enclosing.append(started)
                started = None
            elif closed := enclosing.pop():
                found.append(closed._replace(last=line))
        if started:
            found.append(started)
    return found


def declared_at(root, path, line):
    """Return the innermost declaration around a line, or None for the file as a whole."""
    if line == 0:
        return None
    return next((d for d in declarations(root / path) if d.first <= line <= d.last), None)


def concerns(finding, annotation, old, new):
    """Report whether a finding is about the member, the definition or the file that an annotation is about."""
    target = declared_at(new, annotation.path, annotation.line)
    side = old if finding.get("at_base") else new
    found = declared_at(side, finding["path"], finding["line"])
    if finding["code"] in ("contract-removed", "contract-moved") and annotation.path == "":
        return True
    # To buf, a definition that moves is deleted from the file that held it.
    if finding["code"] == "definition-moved":
        is_deletion = re.fullmatch("(FILE|MESSAGE|ENUM|SERVICE|EXTENSION)_NO_DELETE", annotation.rule)
        return bool(is_deletion) and target is None
    # These stand for all that the file held.
    if finding["code"] in ("package-changed", "unreadable"):
        return finding["path"] == annotation.path
    # buf reports what was removed at whatever held it, or at no line.
    is_removal = "NO_DELETE" in annotation.rule or annotation.rule == "MESSAGE_SAME_REQUIRED_FIELDS"
    if target is None and is_removal:
        return side == old and annotation.path in ("", finding["path"])
    # buf points at an option of the file, and tracemark at each field that the option changes.
    if target is None and annotation.rule.startswith("FIELD_"):
        return finding["code"] == "feature-changed" and finding["path"] == annotation.path
    if target is None or found is None:
        return target == found and finding["path"] == annotation.path
    # buf knows a member by its number, even an extension that moves to another scope.
    if found.number and found.number == target.number and found.name != target.name:
        is_sibling = found.name.rpartition(".")[0] == target.name.rpartition(".")[0]
        return is_sibling or (side == old and "(" in finding["subject"])
    if found.name == target.name:
        return side == old or finding["path"] == annotation.path
    return is_removal and not target.is_member and found.name.startswith(target.name + ".")


def ask_buf(old, new):
    command = [buf, "breaking", str(new), "--against", str(old), "--config", ALL_RULES, "--error-format", "json"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode in (0, 100), done.stderr
    annotations = []
    for each in map(json.loads, done.stdout.splitlines()):
        path = Path(each.get("path", "")).resolve()
        is_there = path.is_file() and path.is_relative_to(new)
        line = each.get("start_line", 0) if is_there else 0
        annotations.append(Annotation(str(path.relative_to(new)) if is_there else "", line, each["type"]))
    return annotations


def wire_rules():
    command = [buf, "config", "ls-breaking-rules", "--version", "v2", "--format", "json"]
    listed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return {rule["id"] for rule in map(json.loads, listed.splitlines()) if "WIRE" in rule["categories"]}


def module(side, folder):
    """Return the folder from which a test's paths start."""
    path = tests / "testdata/breaking" / side / folder
    settings = path / "buf.yaml"
    root = settings.exists() and re.search(r"roots:\s*- (\S+)", settings.read_text())
    return path / root[1] if root else path


def copier(source):
    return lambda folder: shutil.copytree(source, folder, dirs_exist_ok=True)


wire = wire_rules()
expected = Counter()
alarms = Counter()
for folder, annotations in expectations():
    old, new = module("previous", folder), module("current", folder)
    findings = [finding for contract in judge(tracemark, copier(old), copier(new)) for finding in contract["findings"]]
    for annotation in annotations:
        verdicts = [finding["verdict"] for finding in findings if concerns(finding, annotation, old, new)]
        verdict = max(verdicts, key=ORDER.index, default="compatible")
        kind = "A break on the wire" if annotation.rule in wire else "A break in JSON or generated code"
        expected[kind, verdict] += 1
        agrees = verdict == "breaking" or (verdict == "potentially_breaking" and annotation.rule not in wire)
        if "-v" in sys.argv and not agrees:
            print(verdict, folder, *annotation)
    reported = ask_buf(old, new)
    for finding in {json.dumps(finding): finding for finding in findings}.values():
        is_shared = any(concerns(finding, annotation, old, new) for annotation in reported)
        alarms["Something" if is_shared else "Nothing", finding["verdict"]] += 1
        if "-v" in sys.argv and not is_shared and finding["verdict"] != "compatible":
            print("alarm", folder, finding["verdict"], f"{finding['path']}:{finding['line']}", finding["message"])
print_table("buf's tests expect", expected)
print_table("At the place of a finding, buf reports", alarms)
