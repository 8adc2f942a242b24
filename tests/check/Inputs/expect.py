"""expect.py FILE [OPTION...]: runs `irtx check --json` on each module of a file, which lines of `; ----` separate.

A line that must get a diagnostic ends in `; error: TEXT`, `; warning: TEXT` or `; note: TEXT`, and no other may get
one. llvm-as 22 must refuse just the modules that have an error.
"""
import json
import re
import subprocess
import sys

faults = 0
for module in open(sys.argv[1], encoding="utf-8").read().split("; ----\n")[1:]:
    wanted = [(number, *match) for number, line in enumerate(module.split("\n"), 1)
              for match in re.findall(r"; (error|warning|note): (.*?)(?= ; \w+: |$)", line)]
    text = re.sub(r" *; (error|warning|note): .*", "", module).encode()
    ours = subprocess.run(["irtx", "check", "--json", "-llvm=22", *sys.argv[2:]], input=text, capture_output=True)
    theirs = subprocess.run(["llvm-as-22", "-disable-output"], input=text, capture_output=True)
    found = [(part["line"], part["severity"], part["message"])
             for diagnostic in json.loads(ours.stdout) for part in (diagnostic, *diagnostic["notes"])]
    missing = [one for one in wanted if not any(one[:2] == other[:2] and one[2] in other[2] for other in found)]
    stray = [one for one in found if not any(one[:2] == other[:2] and other[2] in one[2] for other in wanted)]
    has_error = any(severity == "error" for _, severity, _ in wanted)
    if missing or stray or ours.stderr or ours.returncode != has_error or bool(theirs.returncode) != has_error:
        faults += 1
        print(f"{module}missing: {missing}\nstray: {stray}\nllvm-as: {theirs.stderr[:200]}\n")
sys.exit(faults)
