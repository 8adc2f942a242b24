"""Reduces modules under a test that answers at random, and checks that llvm-as accepts each candidate that the test
sees, and that it sees none twice.

usage: random_answers.py IRTX VERSIONS SEEDS MOST-RUNS MODULE...
VERSIONS is a list such as 14,22. Those of them that accept a module judge its candidates.
"""
import concurrent.futures
import pathlib
import random
import subprocess
import sys
import tempfile

# The input is interesting, and one candidate in three that has half its size: a smaller one would leave little to cut.
# The run is stopped when it has made enough.
TEST = """#!/bin/sh
number=${{1##*-}}
cp "$1" '{folder}'
[ "${{number%.ll}}" -lt {most_runs} ] || {{ kill $PPID; exit 1; }}
[ "$number" = 1.ll ] && exit 0
sum=$({{ echo {seed}; tail -n +2 "$1"; }} | cksum)
[ $((${{sum% *}} % 3)) = 0 ] && [ "${{sum#* }}" -gt {least_size} ]
"""


def objection(version: str, path: pathlib.Path) -> str:
    result = subprocess.run([f"llvm-as-{version}", path, "-o", "/dev/null"], capture_output=True, text=True,
                            errors="replace")
    return (result.stderr or "failed") if result.returncode else ""


def check(irtx: str, module: pathlib.Path, judges: list[str], seed: int, most_runs: int) -> tuple[int, list[str]]:
    """Gives the number of candidates, and the faults."""
    printed = subprocess.run([irtx, module], capture_output=True).stdout
    names = subprocess.run([irtx, "reduce", "--print-delta-passes"], capture_output=True, text=True).stdout
    names = names.split("IR:")[1].split()
    # So that the runs are not all spent on the first reductions.
    chosen = random.Random(f"{module.name} {seed}").sample(names, len(names) // 2)
    with tempfile.TemporaryDirectory() as name:
        folder = pathlib.Path(name)
        test = folder / "test.sh"
        test.write_text(TEST.format(folder=folder, seed=seed, most_runs=most_runs, least_size=len(printed) // 2))
        test.chmod(0o755)
        result = subprocess.run([irtx, "reduce", "--delta-passes=" + ",".join(chosen), f"--test={test}", module,
                                 "-o", folder / "out"],
                                capture_output=True, text=True, errors="replace", timeout=300)
        candidates = sorted(folder.glob("candidate-*.ll"), key=lambda path: int(path.stem.split("-")[1]))
        faults = [] if result.returncode in (0, -15) else [f"status {result.returncode}: {result.stderr}"]
        if len({path.read_bytes() for path in candidates}) < len(candidates):
            faults.append("a text was tested twice")
        with concurrent.futures.ThreadPoolExecutor(2) as pool:
            for version in judges:
                answers = pool.map(objection, [version] * len(candidates), candidates)
                faults += [f"{path.name}, llvm-as-{version}: {answer[:400]}"
                           for path, answer in zip(candidates, answers) if answer][:1]
        return len(candidates), faults


def main() -> None:
    irtx, versions, seeds, most_runs, *modules = sys.argv[1:]
    module_count = candidate_count = fault_count = 0
    for module in map(pathlib.Path, modules):
        judges = [version for version in versions.split(",") if not objection(version, module)]
        module_count += bool(judges)
        for seed in range(int(seeds) if judges else 0):
            count, faults = check(irtx, module, judges, seed, int(most_runs))
            candidate_count += count
            fault_count += len(faults)
            for fault in faults:
                print(f"{module}, seed {seed}: {fault}", flush=True)
    print(f"{module_count} modules, {candidate_count} candidates, {fault_count} faults")
    sys.exit(fault_count > 0 or not candidate_count)


if __name__ == "__main__":
    main()
