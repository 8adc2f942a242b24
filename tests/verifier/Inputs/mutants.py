"""Compares the verdicts of `irtx check` and llvm-as on seeded one-token and one-line edits of compiler output.

At most one mutant in a thousand may get different verdicts. Broken debug info counts as a verdict of its own.
"""
import argparse
import concurrent.futures
import random
import re
import subprocess
import sys
from pathlib import Path

import tools
import verdicts

SOURCES = Path(__file__).resolve().parents[2] / "differential" / "Inputs"
BUILDS = [
    ("complex/numbers.c", "-O0"), ("complex/numbers.c", "-O2 -g"), ("complex/main.c", "-O1"),
    ("assembly/tally.c", "-O2"), ("registry/plugins.c", "-O0 -g"), ("registry/main.c", "-O3 -ffast-math"),
    ("templates/shapes.cpp", "-O2"), ("templates/main.cpp", "-O1 -gline-tables-only"),
    (Path(__file__).with_name("mutated.cpp"), "-O2 -g"), (Path(__file__).with_name("mutated.cpp"), "-O0"),
    (Path(__file__).with_name("mutated.cpp"), "-O1 --target=x86_64-pc-windows-msvc"),
]
TOKEN = re.compile(r'[%@!#$c]?"[^"]*"|[%@!#$]?[-\w.]+(?:\+\d+)?|\S')


def compile_modules(version):
    for source, flags in BUILDS:
        command = [tools.llvm_tool("clang", version), "-S", "-emit-llvm", "-w", *flags.split(), source, "-o", "-"]
        text = subprocess.run(command, cwd=SOURCES, check=True, stdout=subprocess.PIPE, text=True).stdout
        yield [re.sub(r"\s+; preds.*", "", line) for line in text.splitlines() if line and not line.startswith(";")]


def token_class(token):
    if re.fullmatch(r"i\d+|ptr|float|double|void", token):
        return "type"
    return re.sub(r"\d+", "0", token[0]) if not token[0].isalpha() else "word"


def mutate(generator, lines, tokens):
    """Gives the new lines, and the edit in words."""
    lines = list(lines)
    at = generator.randrange(len(lines))
    old = lines[at]
    edit = generator.choice(["delete line", "repeat line", "move line", "delete", "repeat", "swap", "insert", "replace",
                             "replace alike", "replace alike", "replace alike"])
    if edit.endswith("line"):
        if edit != "repeat line":
            del lines[at]
        if edit != "delete line":
            lines.insert(max(0, at + generator.choice([-3, -2, -1, 1, 2, 3])), old)
        return lines, f"{edit}: {old[:200]}"
    token = generator.choice(list(TOKEN.finditer(old)))
    start, end = token.span()
    following = TOKEN.search(old, end)
    if edit == "swap" and following:
        new, end = f"{following[0]} {token[0]}", following.end()
    elif edit == "replace alike":
        new = generator.choice([other for other in tokens if token_class(other) == token_class(token[0])])
    else:
        other = generator.choice(tokens)
        new = {"repeat": f"{token[0]} {token[0]}", "insert": f"{other} {token[0]}", "replace": other}.get(edit, "")
    lines[at] = old[:start] + new + old[end:]
    return lines, f"{old[start:end]} -> {new}: {lines[at][max(0, start - 100):start + 100]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=150)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--llvm", type=int, default=22)
    options = parser.parse_args()
    assembler = tools.llvm_tool("llvm-as", options.llvm)
    modules = [(lines, sorted(set(TOKEN.findall("\n".join(lines))))) for lines in compile_modules(options.llvm)]

    def judge(number):
        generator = random.Random(f"{options.seed} {number}")
        lines, edit = mutate(generator, *generator.choice(modules))
        fault = verdicts.disagreement(assembler, options.llvm, "\n".join(lines) + "\n")
        return fault and f"mutant {number}, {edit}\n  {fault}"

    for lines, _ in modules:
        assert verdicts.of_irtx(options.llvm, "\n".join(lines))[0] == "accepted"
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        faults = list(filter(None, pool.map(judge, range(options.count))))
    print(*faults, f"{len(faults)} of {options.count} mutants get different verdicts", sep="\n")
    return len(faults) > options.count // 1000


if __name__ == "__main__":
    sys.exit(main())
