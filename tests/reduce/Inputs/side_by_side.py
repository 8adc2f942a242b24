"""Reduces the same modules with irtx and with llvm-reduce. irtx may leave no more, and may test no more often.

usage: side_by_side.py FOLDER
"""
import pathlib
import shutil
import subprocess
import sys

from listing import count_attributes

INPUTS = pathlib.Path(__file__).resolve().parent
folder = pathlib.Path(sys.argv[1]).resolve()

CASES = [
    ("a signext and a cold", "program.c -O0",
     """grep -q 'define.*@narrow(i8 [a-z ]*signext' "$1" && grep -q '^attributes.* cold' "$1" """),
    ("llc emits popcnt", "program.c -O2", """llc-22 -O1 "$1" -o - | grep -q popcntl"""),
    ("opt vectorises with no overlap check", "program.c -O1",
     """opt-22 -S -passes=loop-vectorize "$1" > "$1.out" && grep -q vector.body "$1.out" && """
     """! grep -q vector.memcheck "$1.out" """),
    ("18 lines keep byval or sret", "program.c -O0", """[ "$(grep -c -e 'byval(' -e 'sret(' "$1")" -ge 18 ]"""),
    ("an optnone and a builtin", "objects.cpp -O0",
     """grep -q '^attributes.* optnone' "$1" && grep -q '^attributes.* builtin' "$1" """),
    ("nothing is needed", "callees.c -O2", "true"),
    ("musttail keeps inreg", "needed.ll", """grep -q 'musttail.*inreg' "$1" && grep -q allocsize "$1" """),
]


def make_module(recipe):
    source, *flags = recipe.split()
    if source.endswith(".ll"):
        return INPUTS / source
    path = folder / "module.ll"
    subprocess.run(["clang-22", "--target=x86_64-linux-gnu", "-S", "-emit-llvm", *flags, INPUTS / source, "-o", path],
                   check=True)
    return path


def reduce(command, module, condition):
    """Returns the number of attributes left and of test runs."""
    log, test, result = folder / "runs", folder / "test.sh", folder / "result.ll"
    log.write_text("")
    test.write_text(f"#!/bin/sh\necho >> '{log}'\n{condition}\n")
    test.chmod(0o755)
    subprocess.run([*command, "--delta-passes=attributes", f"--test={test}", module, "-o", result], check=True,
                   capture_output=True)
    runs = len(log.read_text())
    subprocess.run([test, result], check=True)
    return count_attributes(result), runs


shutil.rmtree(folder, ignore_errors=True)
folder.mkdir(parents=True)
holds = True
print("| module | test | attributes | left by irtx | by llvm-reduce | runs by irtx | by llvm-reduce |")
for name, recipe, condition in CASES:
    module = make_module(recipe)
    left, runs = reduce(["irtx", "reduce"], module, condition)
    their_left, their_runs = reduce(["llvm-reduce-22"], module, condition)
    print(f"| {recipe} | {name} | {count_attributes(module)} | {left} | {their_left} | {runs} | {their_runs} |")
    holds &= left <= their_left and runs <= their_runs
sys.exit(not holds)
