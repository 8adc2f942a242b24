"""Holds the range of versions that irtx finds for a module against the llvm-as of each, on irtx's text of it.

ranges.py VERSIONS-PROGRAM [--all] [--files PATH...]

It takes a seeded sample of the probes, and LLVM 14, 16, 19 and 22. With --all it takes every probe, and also each
version N for which LLVM_N_BIN is set. A version must be in a probe's range exactly if it reads the probe, but for the
cases in too_wide.txt. With --files it takes those modules, for which a range may be too wide but never too narrow.
"""
import argparse
import concurrent.futures
import fnmatch
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import probes
import tools

HERE = Path(__file__).resolve().parent
SAMPLE_SIZE = 100
# LLVM 13 reads `ptr` as an experiment, and 14 only behind a flag. A range has no gaps, so it starts at 15.
LEFT_OUT_OF_RANGE = {("type ptr", 13)}


def assembler_command(version):
    """The command that reads and verifies a module. Where a version has no llvm-as, its clang does that."""
    if tools.llvm_tool("llvm-as", version):
        return [tools.llvm_tool("llvm-as", version), "-disable-output"]
    if tools.llvm_tool("clang", version):
        return [tools.llvm_tool("clang", version), "-cc1", "-w", "-emit-llvm-bc", "-disable-llvm-passes",
                "-o", os.devnull, "-x", "ir"]
    sys.exit(f"LLVM {version} has neither llvm-as nor clang here")


def find_assemblers(takes_all):
    versions = [version for version in range(7, 100)
                if str(version) in tools.VERSIONS or (takes_all and f"LLVM_{version}_BIN" in os.environ)]
    return {version: assembler_command(version) for version in versions}


def complaint(assembler, path):
    """Why llvm-as does not read the module, or None."""
    run = subprocess.run([*assembler, path], capture_output=True, text=True, errors="replace",
                         env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})
    return (run.stderr.split("error: ")[-1].splitlines() or ["a crash"])[0] if run.returncode else None


def known_too_wide():
    """Yields (pattern of labels, first version, last version) for the lines of too_wide.txt."""
    for line in (HERE / "too_wide.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            versions, pattern = line.split(maxsplit=1)
            yield pattern, int(versions.split("-")[0]), int(versions.split("-")[-1])


def faults(label, path, found, assemblers, excuses):
    """`excuses` is None where any range may be too wide."""
    if found[0] == "refused":
        readers = [version for version, assembler in assemblers.items()
                   if excuses is not None and version >= 14 and not complaint(assembler, path)]
        return [f"{label}: LLVM {readers} read it, and irtx says {found[1]}"] if readers else []
    first, last = int(found[0]), int(found[1])
    problems = {}
    for version, assembler in assemblers.items():
        is_inside = first <= version <= last
        if (is_inside and excuses is None) or (label, version) in LEFT_OUT_OF_RANGE:
            continue
        why_not = complaint(assembler, path)
        is_excused = any(fnmatch.fnmatchcase(label, pattern) and low <= version <= high
                         for pattern, low, high in excuses or [])
        if not is_inside and not why_not:
            problems.setdefault(f"too narrow, by {found[2 if version < first else 3]}", []).append(version)
        elif is_inside and why_not and not is_excused:
            problems.setdefault(f"too wide ({why_not})", []).append(version)
        elif is_inside and not why_not and is_excused:
            problems.setdefault("wrongly listed in too_wide.txt", []).append(version)
    return [f"{label}: {first}-{last} is {problem} for {versions}" for problem, versions in problems.items()]


def write_probes(folder, takes_all):
    chosen = list(probes.probes(HERE.parents[2]))
    if not takes_all:
        # Most rows are terms and fields, so each kind of probe gets an equal chance.
        generator = random.Random(1)
        generator.shuffle(chosen)
        kinds = {}
        for probe in chosen:
            kinds.setdefault(probe[0].split()[0], []).append(probe)
        chosen = [probe for kind in kinds.values() for probe in kind[:SAMPLE_SIZE // len(kinds)]]
    for index, (label, text) in enumerate(chosen):
        (folder / f"probe-{index}.ll").write_text(text)
        yield label, folder / f"probe-{index}.ll"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("program")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--files", nargs="+", type=Path)
    options = parser.parse_args()
    assemblers = find_assemblers(options.all)
    excuses = None if options.files else list(known_too_wide())
    with tempfile.TemporaryDirectory() as scratch, concurrent.futures.ThreadPoolExecutor(2) as pool:
        modules = ([(str(file), file) for path in options.files for file in sorted(path.rglob("*.ll"))]
                   if options.files else list(write_probes(Path(scratch), options.all)))
        lines = subprocess.run([options.program, scratch, *(path for _, path in modules)], stdout=subprocess.PIPE,
                               text=True, errors="replace", check=True).stdout.split("\n")[:-1]
        assert len(lines) == len(modules) > 0
        jobs = [pool.submit(faults, label, path if line.startswith("refused") else f"{scratch}/{index}.ll",
                            line.split("\t"), assemblers, excuses)
                for index, ((label, path), line) in enumerate(zip(modules, lines))]
        found = [fault for job in jobs for fault in job.result()]
    print(*found, f"{len(modules)} modules, LLVM {list(assemblers)}: {len(found)} faults", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
