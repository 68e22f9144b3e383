"""What the comparisons with oasdiff and with buf share: asking tracemark about a change of files."""

import json
import shutil
import subprocess
import tempfile


def judge(tracemark, write_base, write_change):
    """Commit what write_base puts in a folder, replace it with what write_change puts, and return the contracts."""
    with tempfile.TemporaryDirectory() as folder:
        work = f"{folder}/work"

        def run(*command):
            return subprocess.run(command, cwd=work, check=True, capture_output=True, text=True).stdout

        write_base(work)
        run("git", "init", "-q")
        run("git", "add", "-A")
        run("git", "-c", "user.name=t", "-c", "user.email=t@example.invalid", "commit", "-qm", "base")
        run("git", "rm", "-qr", ".")
        write_change(work)
        run("git", "add", "-A")
        return json.loads(run(shutil.which(tracemark), "change", "--no-cache", "--format", "json"))["contracts"]


def print_table(corner, counts):
    """Print a Counter of (their answer, tracemark's verdict) as a Markdown table."""
    verdicts = ["breaking", "potentially_breaking", "unknown", "incomparable", "compatible"]
    verdicts = [verdict for verdict in verdicts if verdict == "compatible" or any(v == verdict for _, v in counts)]
    print(f"| {corner} | " + " | ".join(f"`{verdict}`" for verdict in verdicts) + " |")
    print("|---" * (len(verdicts) + 1) + "|")
    for answer in sorted({answer for answer, _ in counts}):
        print(f"| {answer} | " + " | ".join(str(counts[answer, verdict]) for verdict in verdicts) + " |")
