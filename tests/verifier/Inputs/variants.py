"""Holds `irtx check` to the verdicts of llvm-as on the variants of small modules.

A module starts at a line `--- NAME`. In it, `first|second|third` between backquotes is a choice. The module with every
first choice must be valid for some version, and each other choice is tried alone. Without --all, each variant is judged
by the newest llvm-as, and a seeded quarter of them by one of the others too.
"""
import argparse
import concurrent.futures
import random
import re
import sys
from pathlib import Path

import verdicts

CHOICE = re.compile(r"`([^`]*)`")


def first_choices(text):
    return CHOICE.sub(lambda choice: choice[1].split("|")[0], text)


def variants(module):
    """Yields the choice that was made, and the text."""
    yield "", first_choices(module)
    for choice in CHOICE.finditer(module):
        first, *others = choice[1].split("|")
        for other in others:
            yield f"{first} -> {other}", first_choices(module[:choice.start()] + other + module[choice.end():])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="every variant, with every llvm-as that can be found")
    parser.add_argument("--only", default="", help="a pattern for the names of the modules")
    parser.add_argument("file", type=Path)
    options = parser.parse_args()
    assemblers = verdicts.assemblers(options.all)
    *older, newest = sorted(assemblers)
    generator = random.Random(1)
    cases = []
    for section in options.file.read_text().split("--- ")[1:]:
        name, module = section.split("\n", 1)
        if not re.search(options.only, name):
            continue
        readers = [version for version in [newest, *reversed(older)]
                   if verdicts.of_irtx(version, first_choices(module))[0] == "accepted"]
        assert readers, (name, verdicts.of_irtx(newest, first_choices(module)))
        for choice, text in variants(module):
            others = readers if options.all else generator.sample(readers, generator.random() < 0.25)
            versions = assemblers if options.all and not choice else {readers[0], *others}
            cases += [(f"{name}: {choice}", assemblers[version], version, text) for version in sorted(versions)]
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        results = pool.map(lambda case: verdicts.disagreement(*case[1:]), cases)
    faults = [f"{case[0]}\n  {fault}" for case, fault in zip(cases, results) if fault]
    print(*faults, f"{len(faults)} of {len(cases)} verdicts differ", sep="\n")
    return bool(faults or not cases)


if __name__ == "__main__":
    sys.exit(main())
