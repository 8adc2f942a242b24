"""Has llvm-as and lli judge the modules that the program `edit` makes: edits.py EDIT MODE CASES [FIRST].

any    The verifier's verdict on the IR equals llvm-as's on the text.
valid  Both accept a module after many edits that promise to keep it valid.
same   A program prints the same after many edits that promise to keep its result.

Half the cases have typed pointers and are for LLVM 14, and half have opaque ones and are for LLVM 22.
"""
import collections
import itertools
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import tools

SEEDS = Path(__file__).resolve().parent / "seeds"
VERSIONS = ["14", "22"]
# Of every ten cases, how many start from each seed.
SHARES = {"constructs": 5, "program": 2, "debug": 2, "funclets": 1}
# Mistakes that a pass makes easily. In the mode `any`, both LLVM versions must refuse a case that has only that edit.
REQUIRED_BAD_EDITS = ["add-exact", "icmp-without-predicate", "two-locals-of-one-name", "removed-global-in-constant"]

Case = collections.namedtuple("Case", "path version edits promise error reads_back")


def seed_text(name, version):
    text = (SEEDS / f"{name}.ll").read_text()
    if version == "14":
        return text
    text = re.sub(r"call void @llvm.dbg.value\((.*)\), !dbg (.*)",
                  lambda call: f"#dbg_value({call[1].replace('metadata ', '')}, {call[2]})", text)
    # After one `ptr`, irtx reads every pointer type as that.
    return "%opaque = type { ptr }\n" + re.sub(r"declare void @llvm.dbg.*", "", text)


def make_cases(program, seed, version, mode, numbers):
    folder = seed.with_suffix("")
    folder.mkdir()
    run = subprocess.run([program, seed, version, mode, str(numbers.start), str(numbers.stop), folder],
                         stdout=subprocess.PIPE, text=True)
    if run.returncode:
        sys.exit(f"{seed}: status {run.returncode} in case {run.stdout.splitlines()[-1:]}")
    for line in run.stdout.splitlines():
        number, edits, promise, error, reads_back = line.split("\t")
        yield Case(folder / f"{number}.ll", version, edits.split(), promise, error, reads_back == "yes")


def run_llvm(name, version, *arguments):
    return subprocess.run([tools.llvm_tool(name, version), *arguments], capture_output=True, text=True,
                          errors="replace", timeout=60, env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"})


def fault(case):
    """What is wrong with the verdicts on a case, or None."""
    if case.promise in ("breaks", "malforms") and not case.error:
        return "the verifier accepts it"
    if case.promise in ("keeps-result", "keeps-valid") and case.error:
        return f"it should be valid: {case.error}"
    if case.promise == "malforms":
        return None
    llvm = run_llvm("llvm-as", case.version, "-disable-output", case.path)
    if llvm.returncode and not case.error:
        return "only llvm-as refuses it: " + llvm.stderr.replace(str(case.path), "")[:400]
    if case.error and not llvm.returncode and not (case.promise == "may-break-unseen" and case.reads_back):
        return f"only the verifier refuses it: {case.error}"
    if not case.error and not case.reads_back:
        return "irtx refuses its own text"
    if case.promise == "keeps-result" and len(case.edits) > 3 and llvm.stderr:
        return "llvm-as warns: " + llvm.stderr[:400]
    return None


def output_of(path, version):
    run = run_llvm("lli", version, "-O0", path)
    return run.returncode, run.stdout


def coverage_faults(program, mode, cases):
    if mode == "any":
        listed = subprocess.run([program], capture_output=True, text=True, check=True).stdout.split()
        for name in sorted(set(listed) - {edit for case in cases for edit in case.edits}):
            yield f"no case has the edit {name}"
        refused = {(case.version, *case.edits) for case in cases if case.error and case.promise == "breaks"}
        for version, name in itertools.product(VERSIONS, REQUIRED_BAD_EDITS):
            if (version, name) not in refused:
                yield f"no case for LLVM {version} is refused for the edit {name} alone"
        if not 0.25 < sum(not case.error for case in cases) / len(cases) < 0.75:
            yield "one verdict is rare"


def main():
    program, mode, count, first = sys.argv[1], sys.argv[2], int(sys.argv[3]), int((sys.argv[4:] or [0])[0])
    folder = Path(tempfile.mkdtemp(prefix="irtx-edits-"))
    cases, faults = [], []
    for version in VERSIONS:
        for name, share in ({"program": 10} if mode == "same" else SHARES).items():
            seed = folder / f"{name}-{version}.ll"
            seed.write_text(seed_text(name, version))
            expected = output_of(seed, version) if mode == "same" else None
            assert not expected or (expected[0] == 0 and expected[1])
            numbers = range(first + len(cases), first + len(cases) + count * share // 20)
            for case in make_cases(program, seed, version, mode, numbers):
                cases.append(case)
                problem = fault(case)
                if not problem and expected and output_of(case.path, version) != expected:
                    problem = "it prints something else"
                if problem:
                    faults.append(f"{case.path} [{' '.join(case.edits[-3:])}]: {problem}")
    faults += coverage_faults(program, mode, cases)
    print(*faults, f"{len(cases)} cases, {sum(not case.error for case in cases)} valid, {len(faults)} faults", sep="\n")
    if not faults:
        shutil.rmtree(folder)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
