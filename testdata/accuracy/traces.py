#!/usr/bin/env python3
"""Measure tracemark against plain text searches: traces.py [-v] TRACEMARK FOLDER [NAME...].

FOLDER holds clones of the repositories in searches.py, under the names and at the commits given there.
The searches share no code with tracemark. -v lists each disagreement.
"""

import argparse
import collections
import json
import re
import subprocess
import sys
from pathlib import Path

sys.dont_write_bytecode = True  # leave no __pycache__ in the repository
import searches  # noqa: E402

TABLES = [
    ("Once held out; in-sample now", "Citations linked", searches.HELD_OUT),
    ("In-sample, Markdown", "Citations linked", searches.MARKDOWN),
    ("In-sample, other formats", "Links found", searches.OTHER_FORMATS),
]


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def keep(text, *regexes):
    for regex in regexes:
        text = "\n".join(match[match.lastindex or 0] for match in re.finditer(regex, text, re.M))
    return text


class Clone:
    """What the searches find in one repository."""

    def __init__(self, root, habits):
        if not root.is_dir() or not run("git", "rev-parse", "HEAD", cwd=root).startswith(habits["commit"]):
            raise SystemExit(f"{root} must be a clone of {habits['repo']} at {habits['commit']}")
        self.root, self.habits = root, habits
        self.paths = run("git", "ls-files", "-z", habits.get("under", "."), cwd=root).split("\0")[:-1]
        self.declared = collections.defaultdict(set)  # an ID as written: the items that it may mean
        for path, bare in self.search(habits.get("items", [])):
            by_folder = re.fullmatch(habits.get("by_folder", ""), path)
            self.declared[bare].add(f"{Path(path).parent.name}/{bare}" if by_folder else bare)
        for path, _ in self.files(habits.get("items_by_path", "")):
            for bare in self.ids(path):
                self.declared[bare].add(bare)
        self.items = set().union(*self.declared.values())

    def ids(self, text):
        found = re.findall(rf"(?<![A-Za-z0-9-])(?:{self.habits['id']})(?![A-Za-z0-9])", text)
        prefix = self.habits.get("prefix", "")
        found = [prefix + bare.removeprefix(prefix) for bare in found]
        # A file named unit_005_x.md stands for UNIT-005.
        return {bare.upper().replace("_", "-") if re.fullmatch(r"[a-z]+_[\d.]+", bare) else bare for bare in found}

    def files(self, wanted):
        for path in self.paths:
            if re.fullmatch(wanted, path) and (self.root / path).is_file():
                text = (self.root / path).read_text(encoding="utf-8", errors="replace") + "\n"
                yield path, re.sub(self.habits["skip"], "", text, flags=re.M) if "skip" in self.habits else text

    def search(self, rules):
        for wanted, *regexes in rules:
            for path, text in self.files(wanted):
                for bare in self.ids(keep(text, *regexes)):
                    yield path, bare

    def citations(self):
        """Pairs of a file and an item, where the ID means exactly one declared item."""
        return {(path, *self.declared[bare])
                for path, bare in self.search(self.habits["cites"]) if len(self.declared.get(bare, ())) == 1}

    def links(self):
        """Pairs of declared items, without direction."""
        wanted, item, own_id, targets = self.habits["links"]
        return {tuple(sorted((source, target)))
                for path, text in self.files(wanted)
                for block in re.findall(item, text, re.M)
                for source in self.ids(keep(block, own_id) if own_id else path) & self.items
                for target in self.ids(keep(block, targets)) & self.items}


def cited(graph):
    """Pairs of a file and an item that a link written in it names. A field such as "Traces down" names the source."""
    home = {item["id"]: item.get("path") for item in graph["items"]}
    for link in graph["links"]:
        for end, other in (link["to"], link["from"]), (link["from"], link["to"]):
            # An item does not cite itself by holding a link to another file.
            if home.get(end) != link["path"] or home.get(other, link["path"]) == link["path"]:
                yield link["path"], end


def measure(tracemark, clone, verbose):
    graph = json.loads(run(tracemark, "export", cwd=clone.root))
    found = {item["id"] for item in graph["items"]
             if item["type"] not in ("component", "test") and item["path"].startswith(clone.habits.get("under", ""))}
    if "links" in clone.habits:
        written, linked = clone.links(), {tuple(sorted((link["from"], link["to"]))) for link in graph["links"]}
    else:
        written, linked = clone.citations(), set(cited(graph))
    items = clone.items
    if verbose:
        for label, rest in ("missed", items - found), ("extra", found - items), ("unlinked", written - linked):
            print(label, sorted(rest))
    return len(items & found), len(items), len(found - items), len(written & linked), len(written)


def row(name, commit, found, items, extra, linked, written):
    print(f"| {name} | {commit} | {found:,} of {items:,} | {extra:,} | {linked:,} of {written:,} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-v", action="store_true", help="list each disagreement")
    parser.add_argument("tracemark", help="an absolute path, or a name in PATH")
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*", default=[], help="only these clones")
    args = parser.parse_args()
    if unknown := set(args.names).difference(*(table for _, _, table in TABLES)):
        parser.error(f"no searches for {', '.join(sorted(unknown))}")
    for title, column, table in TABLES:
        names = [name for name in table if name in args.names or not args.names]
        if not names:
            continue
        print(f"{title}\n\n| Repository | Commit | Items found | Extra items | {column} |\n|---|---|---|---|---|")
        rows = []
        for name in names:
            rows.append(measure(args.tracemark, Clone(args.folder / name, table[name]), args.v))
            row(table[name]["repo"], table[name]["commit"], *rows[-1])
        row("In all", "", *map(sum, zip(*rows)))
        print()


if __name__ == "__main__":
    main()
