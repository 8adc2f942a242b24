"""Runs the examples of each page in a folder of its own.

A fenced block whose info string has `file=NAME` is written to that file. In a `console` block, each `$ ` line is run,
and must print the lines that follow it, where `...` stands for any lines.
"""
import pathlib
import re
import subprocess
import sys

root = pathlib.Path(sys.argv[1])
pages = [root / "README.md", *sorted(root.glob("docs/*.md"))]
faults = []
commands = 0


def run_transcript(transcript, folder):
    for step in re.split(r"(?m)^\$ ", transcript)[1:]:
        command, _, expected = step.partition("\n")
        result = subprocess.run(["bash", "-c", command], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                                text=True)
        pattern = "".join(r"(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in expected.splitlines())
        if result.returncode or not re.fullmatch(pattern, result.stdout):
            faults.append(f"{folder}: $ {command}\nexit {result.returncode}, printing:\n{result.stdout}")
        yield command


for page in pages:
    folder = pathlib.Path(page.stem)
    folder.mkdir()
    (folder / "docs").symlink_to(root / "docs")
    for info, body in re.findall(r"(?ms)^```(.*?)\n(.*?)^```$", page.read_text()):
        if "file=" in info:
            (folder / info.split("file=")[1]).write_text(body)
        elif info == "console":
            commands += len(list(run_transcript(body, folder)))
    for target in re.findall(r"\]\(([^):#]+)(?:#[^)]*)?\)", re.sub(r"(?s)```.*?```|`.*?`", "", page.read_text())):
        if not (page.parent / target).exists():
            faults.append(f"{page.name}: no such page as {target}")

names = re.findall(r"(?m)^[a-z-]+", subprocess.check_output(["irtx", "-print-passes"], text=True))
for command in ([], ["annotations"], ["check"], ["global"], ["graph"], ["layout"], ["link"], ["reduce"], ["symbols"]):
    names += re.findall(r"(?m)^  (-[\w-]+)", subprocess.check_output(["irtx", *command, "-help"], text=True))
manuals = {"docs/*.md": "".join(page.read_text() for page in pages),
           "docs/irtx.1": (root / "docs/irtx.1").read_text().replace("\\-", "-")}
faults += [f"{where} does not mention {name}" for where, text in manuals.items() for name in names if name not in text]
sys.exit("\n".join(faults) or commands < len(pages))
