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

sys.exit("\n".join(faults) or commands < len(pages))
