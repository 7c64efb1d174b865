#!/usr/bin/env python3
"""Compare the services' refusals that heat-ls predicts with a file of recorded verdicts.

Each line of the file is a JSON object with "file", a root template, and "verdict": "accept" if the stack was
created, or "fail" with a "message" if a service refused it. Other verdicts are counted and not scored.
The status is 1 if heat-ls gives an error for a stack that was created.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from pathlib import Path


def refusals(binary: str, template: Path) -> list[str]:
    command = [binary, "check", "--isolated", "--release", "zed", "--format", "json", template.name]
    done = subprocess.run(command, cwd=template.parent, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{template}: {done.stderr.strip()}")
    return [found["message"] for found in json.loads(done.stdout) if found["severity"] == "error" and "refused_by" in found]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", help="heat-ls, on PATH or by its absolute path")
    parser.add_argument("verdicts", type=Path)
    args = parser.parse_args()
    counts: Counter[str] = Counter()
    for record in map(json.loads, args.verdicts.read_text().splitlines()):
        found = refusals(args.binary, args.verdicts.parent / record["file"])
        outcome = {"accept": "FALSE ERROR" if found else "created, no error", "fail": "refused, found" if found else "MISSED"}.get(
            record["verdict"], "not scored")
        counts[outcome] += 1
        if outcome.isupper():
            print(f"{record['file']}: {outcome}: {found[0] if found else record['message']}")
    for outcome, count in sorted(counts.items()):
        print(f"{count:5} {outcome.lower()}")
    return int(counts["FALSE ERROR"] > 0)


if __name__ == "__main__":
    sys.exit(main())
