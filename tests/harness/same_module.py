"""python -m same_module VERSION FILE...: LLVM must read the same module from irtx's output as from each file."""
import difflib
import pathlib
import re
import subprocess
import sys


def output_of(command, text):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True).stdout


def check(version, text, name):
    codes = [output_of([f"llvm-as-{version}"], each) for each in (text, output_of(["irtx", "-Werror"], text))]
    if codes[0] == codes[1]:
        return
    listings = [re.sub("; preds = .*", "", output_of([f"llvm-dis-{version}"], code).decode()) for code in codes]
    if listings[0] != listings[1]:
        sys.exit("\n".join(difflib.unified_diff(*(listing.split("\n") for listing in listings), name, "irtx")))


if __name__ == "__main__":
    for path in sys.argv[2:]:
        check(sys.argv[1], pathlib.Path(path).read_bytes(), path)
