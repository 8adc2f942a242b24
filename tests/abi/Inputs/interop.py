"""Links IR that `c-abi` has lowered against compiled C, and runs calls in both directions.

Batches take turns with the target's LLVM versions, and with three levels of optimisation.
The exit status is 1 if any call delivers a wrong value, or with --compare-types if a type differs from clang's.
targets.py has a row for each target. A sanitized irtx gets the same modules, but the plain run judges the results.
"""
import argparse
import collections
import concurrent.futures
import dataclasses
import os
import pathlib
import random
import sys

from c_types import Types
from compare_types import differences, probe_sources
from halves import c_half, ir_half, ir_half_in_c
from signatures import known_signatures, random_signatures
from systems import CLANG, ToolFailed, compile_c, run, run_llc
from targets import TARGETS, NotRun


class Batch:
    """The signatures of one program."""

    def __init__(self, options, target, number):
        self.options, self.target, self.number = options, target, number
        versions = (22,) if options.compare_types else options.llvm or target.llvm_versions
        self.version = versions[number % len(versions)]
        self.level = number // len(versions) % 3
        self.seed = f"{options.seed} {number}"
        self.stem = options.folder / f"batch{number}"
        self.types = Types(target, self.version)
        if options.known:
            self.signatures = known_signatures(self.types)
        else:
            self.signatures = random_signatures(self.types, random.Random(self.seed), options.size, options.variadic)
        if options.only:
            self.signatures = [self.signatures[options.only[1]]]

    def write(self, suffix, text):
        self.stem.with_suffix(suffix).write_text(text)
        return self.stem.with_suffix(suffix)

    def lower(self, source):
        lowered = source.with_suffix(".lowered.ll")
        # What irtx warns of is not run, but its types are compared.
        flags = ["-Werror"] * (not self.options.compare_types)
        flags += [f"-llvm={self.version}"] * bool(self.options.compare_types or self.options.llvm)
        run(self.options.irtx, *flags, *["-passes=c-abi"] * (not self.options.unlowered), source, "-o", lowered)
        # The pass must not take any of its own output for unlowered.
        if not self.options.unlowered:
            run(self.options.irtx, "-Werror", "-passes=c-abi", "-disable-output", lowered)
        return lowered

    def lower_ir_half(self):
        return self.lower(self.write(".ll", ir_half(self.types, self.signatures, self.seed, self.options.va_arg)))

    def lower_only(self):
        if self.options.compare_types:
            self.lower(self.write(".ll", probe_sources(self.types, self.signatures, self.seed)[0]))
        else:
            self.lower_ir_half()
        return [[]] * len(self.signatures)

    def build_ir(self, output):
        module = self.lower_ir_half()
        if self.level == 0:
            run(f"opt-{self.version}", "-O2", "-S", module, "-o", module := self.stem.with_suffix(".optimised.ll"))
        run_llc(self.target, self.version, "-O0" if self.level == 2 else "-O2", module, output)

    def run(self):
        """Gives a list of faults for each signature."""
        options, target = self.options, self.target
        compiler = options.clang or target.compiler
        stand_in = CLANG if options.cross_check else options.self_check and compiler
        objects = [self.stem.with_suffix(".c.o"), self.stem.with_suffix(".ir.o")]
        source = self.write(".c", c_half(target, self.signatures, self.seed, options.va_arg or stand_in))
        compile_c(target, compiler, source, objects[0])
        if stand_in:
            compile_c(target, stand_in, self.write(".ir.c", ir_half_in_c(target, self.signatures)), objects[1])
        else:
            self.build_ir(objects[1])
        lines = iter(target.system.link_and_run(objects, self.stem))
        return [faults(signature, next(lines, None), next(lines, None)) for signature in self.signatures]

    def compare(self):
        return differences(self.types, self.signatures, self.seed, self.stem, self.lower)


def faults(signature, *outcomes):
    """Puts into words the two lines that harness.c printed for a signature."""
    def in_words(line):
        if len(line) != 1:
            return line
        index = ord(line) - ord("A")
        return f"argument {index} {signature.arguments[index - 1].hint}" if index else "result"

    if None in outcomes:
        return [f"the program stopped early: {signature}"]
    if outcomes == ("ok", "ok"):
        return []
    return [f"mismatch (IR to C: {in_words(outcomes[0])}, C to IR: {in_words(outcomes[1])}): {signature}"]


def outcomes_of(options, target, action):
    """Runs the batches side by side. Gives each signature's batch number and findings: None if a tool failed."""
    def attempt(number):
        batch = Batch(options, target, number)
        try:
            return action(batch)
        except ToolFailed as failure:
            print(f"batch {number}: failed: {failure}", flush=True)
            return [None] * len(batch.signatures)

    numbers = options.only[:1] if options.only else range(options.batches)
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        for number, results in zip(numbers, pool.map(attempt, numbers)):
            yield from ((number, findings) for findings in results)


def run_calls(options, target):
    passed = total = 0
    with target.system.started(options.folder):
        for number, findings in outcomes_of(options, target, Batch.run):
            total += 1
            passed += findings == []
            for line in findings or []:
                print(f"batch {number}: {line}", flush=True)
    print(f"{options.target}: {passed} of {total} signatures agree in both directions")
    return passed != total


def compare_types(options, target):
    passed = total = 0
    kinds = collections.Counter()
    for number, findings in outcomes_of(options, target, Batch.compare):
        is_same = findings is not None
        for difference in findings or []:
            reason = next((rule.reason for rule in target.allowed if rule.applies(difference)), None)
            kinds[f"allowed: {reason}" if reason else difference.kind] += 1
            if not reason:
                is_same = False
                print(f"batch {number}: {difference}", flush=True)
        total += 1
        passed += is_same
    for kind, count in kinds.most_common():
        print(f"{count:6} {kind}")
    print(f"{options.target}: {passed} of {total} signatures have clang's types")
    return passed != total


def lower_only(options, target):
    lowered = [findings is not None for _, findings in outcomes_of(options, target, Batch.lower_only)]
    print(f"{options.target}: {sum(lowered)} of {len(lowered)} signatures were lowered, and none was judged")
    return not all(lowered)


def parse_options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS, metavar="target", help=", ".join(TARGETS))
    parser.add_argument("folder", type=pathlib.Path, help="where the programs are written")
    parser.add_argument("--batches", type=int, default=6)
    parser.add_argument("--size", type=int, default=10, help="signatures in a batch")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--variadic", type=float, default=0.25, help="the share of signatures that are variadic")
    parser.add_argument("--known", action="store_true", help="the fixed list of signatures, not random ones")
    parser.add_argument("--only", type=int, nargs=2, metavar=("BATCH", "NUMBER"), help="just this signature")
    parser.add_argument("--leave-in", action="store_true", help="ignore what the target's row leaves out")
    parser.add_argument("--va-arg", action="store_true", help="IR callees read their variadic arguments too")
    parser.add_argument("--clang", help="compile the C with this clang, not with the row's compiler")
    parser.add_argument("--llvm", type=int, nargs="+", help="take turns with these versions, and name each to irtx")
    parser.add_argument("--unlowered", action="store_true", help="leave out the pass")
    parser.add_argument("--irtx", default="irtx")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--compare-types", action="store_true", help="run nothing: compare the IR types with clang's")
    mode.add_argument("--self-check", action="store_true", help="no irtx: the C compiler's code calls itself")
    mode.add_argument("--cross-check", action="store_true", help="no irtx: clang's code takes the place of the IR")
    options = parser.parse_args()
    if not options.compare_types and not TARGETS[options.target].system:
        parser.error(f"{options.target} cannot be run: use --compare-types")
    return options


def main():
    options = parse_options()
    options.folder = options.folder.resolve()
    options.folder.mkdir(parents=True, exist_ok=True)
    target = TARGETS[options.target]
    if options.leave_in:
        target = dataclasses.replace(target, left_out=())
    if options.compare_types:
        target = dataclasses.replace(target, left_out=[one for one in target.left_out if not isinstance(one, NotRun)])
    if os.environ.get("IRTX_SANITIZED") and not (options.unlowered or options.self_check or options.cross_check):
        return lower_only(options, target)
    return (compare_types if options.compare_types else run_calls)(options, target)


if __name__ == "__main__":
    sys.exit(main())
