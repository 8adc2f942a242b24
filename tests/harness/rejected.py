"""python -m rejected FILE: checks a file of bad modules, which blank lines separate.

Each starts with `; error LINE: TEXT`, where LINE counts from the line after it. irtx must exit 1 with that located
error, and llvm-as 22 must refuse the module too. A module that starts with `; valid` must pass both.
"""
import pathlib
import re
import subprocess
import sys

faults = checked = 0
for case in pathlib.Path(sys.argv[1]).read_text().split("\n\n")[1:]:
    head, _, module = case.partition("\n")
    ours, theirs = (subprocess.run(command, input=module, capture_output=True, text=True)
                    for command in (["irtx", "-Werror"], ["llvm-as-22", "-disable-output"]))
    if head.startswith("; valid"):
        is_right = ours.returncode == 0 and theirs.returncode == 0
    else:
        line, text = re.fullmatch(r"; error (\d+): (.+)", head).groups()
        is_located = re.match(rf"<stdin>:{line}:\d+: error: .*{re.escape(text)}", ours.stderr)
        is_right = ours.returncode == 1 and is_located and not ours.stdout and theirs.returncode != 0
    checked += 1
    if not is_right:
        faults += 1
        print(f"{case}\nirtx: {ours.returncode} {ours.stderr}llvm-as: {theirs.returncode} {theirs.stderr[:200]}\n")
sys.exit(faults or not checked)
