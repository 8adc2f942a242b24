"""modules.py LEAST PROGRAM PATH...: runs a test program on the modules in these files and folders.

The program prints how many of them were valid, which must be LEAST or more. A lit test is split into its parts.
"""
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def modules(path, scratch):
    for file in sorted([*path.rglob("*.ll"), *path.rglob("*.test")]) if path.is_dir() else [path]:
        parts = re.split(rb"(?m)^.?.?--- .*\n", file.read_bytes())
        if len(parts) == 1:
            yield file
            continue
        for index, part in enumerate(parts[1:], 1):
            copy = scratch / f"{file.parent.name}-{file.name}-part-{index}"
            copy.write_bytes(part)
            yield copy


def count_valid(program, files):
    run = subprocess.run([program, *files], stdout=subprocess.PIPE)
    if run.returncode:
        sys.exit(f"{program} ended with status {run.returncode}")
    return int(run.stdout)


def main():
    least, program, *paths = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        files = [file for path in paths for file in modules(Path(path), Path(scratch))]
        valid = sum(count_valid(program, files[at:at + 500]) for at in range(0, len(files), 500))
    print(f"{Path(program).name}: passed on the {valid} valid modules of {len(files)}")
    return valid < int(least)


if __name__ == "__main__":
    sys.exit(main())
