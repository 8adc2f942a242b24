"""same_meaning.py VERSION PROGRAM FILE...: LLVM must read the same module from `PROGRAM FILE` as from each file."""
import difflib
import pathlib
import re
import sys

from same_module import output_of


def listing(version, text):
    code = output_of([f"llvm-as-{version}"], text)
    return re.sub(" *; preds = .*", "", output_of([f"llvm-dis-{version}"], code).decode(errors="replace")).split("\n")


def main():
    version, program, *paths = sys.argv[1:]
    for path in paths:
        before = listing(version, pathlib.Path(path).read_bytes())
        after = listing(version, output_of([program, path], b""))
        if before != after:
            sys.exit("\n".join(difflib.unified_diff(before, after, path, program, lineterm="")))


if __name__ == "__main__":
    main()
