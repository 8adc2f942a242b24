"""Links IR that `c-abi` has lowered against compiled C, and runs calls in both directions.

Batches take turns with LLVM 22 (opaque pointers) and LLVM 14 (typed), and with three levels of optimisation.
The exit status is 1 if any call delivers a wrong value.
"""
import argparse
import pathlib
import random
import subprocess
import sys

from c_types import TARGETS, Types
from halves import c_half, ir_half
from signatures import known_signatures, random_signatures

INPUTS = pathlib.Path(__file__).resolve().parent


def run(*command):
    subprocess.run([str(word) for word in command], check=True)


def compile_c(options, target, source, output):
    if options.clang:
        compiler = [options.clang, f"--target={target.triple}", "-ffreestanding"]
    else:
        # Without this, wrong code can pass on what is left in a register.
        compiler = [target.gcc, "-Wno-psabi", "-fzero-call-used-regs=all"]
    run(*compiler, *target.flags, "-O1", "-w", "-fno-strict-aliasing", "-I", INPUTS, "-c", source, "-o", output)


def compile_ir(options, batch, version, source, output):
    lowered = source.with_suffix(".lowered.ll")
    run(options.irtx, "-Werror", *([] if options.unlowered else ["-passes=c-abi"]), source, "-o", lowered)
    # The pass must not take any of its own output for unlowered.
    if not options.unlowered:
        run(options.irtx, "-Werror", "-passes=c-abi", "-disable-output", lowered)
    level = batch // 2 % 3
    if level == 0:
        run(f"opt-{version}", "-O2", lowered, "-o", lowered := source.with_suffix(".bc"))
    run(f"llc-{version}", "-O0" if level == 2 else "-O2", "-filetype=obj", lowered, "-o", output)


def run_batch(options, batch, count):
    """Gives a line for each signature: "ok", or what went wrong."""
    target = TARGETS[options.target]
    version = (22, 14)[batch % 2]
    generator = random.Random(f"{options.seed} {batch}")
    types = Types(target, version)
    signatures = known_signatures(types) if options.known else random_signatures(types, generator, count)
    stem = options.folder / f"batch{batch}"
    stem.with_suffix(".c").write_text(c_half(types, signatures, generator))
    stem.with_suffix(".ll").write_text(ir_half(types, signatures, generator))
    objects = [stem.with_suffix(".c.o"), stem.with_suffix(".ll.o")]
    compile_c(options, target, stem.with_suffix(".c"), objects[0])
    compile_ir(options, batch, version, stem.with_suffix(".ll"), objects[1])
    run(target.gcc, "-static", "-Wl,-z,noexecstack", options.folder / "harness.o", *objects, "-o", stem)
    lines = subprocess.run([*target.runner, stem], stdout=subprocess.PIPE, text=True, timeout=120).stdout.splitlines()
    return lines + ["the program stopped early"] * (len(signatures) - len(lines))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("folder", type=pathlib.Path, help="where the programs are written")
    parser.add_argument("--batches", type=int, default=6)
    parser.add_argument("--size", type=int, default=10, help="signatures in a batch")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--known", action="store_true", help="the fixed list of signatures, not random ones")
    parser.add_argument("--clang", help="compile the C with this clang, not with gcc")
    parser.add_argument("--unlowered", action="store_true", help="leave out the pass")
    parser.add_argument("--irtx", default="irtx")
    options = parser.parse_args()
    options.folder = options.folder.resolve()
    options.folder.mkdir(parents=True, exist_ok=True)
    run(TARGETS[options.target].gcc, "-O1", "-c", INPUTS / "harness.c", "-o", options.folder / "harness.o")
    passed = total = 0
    for batch in range(options.batches):
        for line in run_batch(options, batch, options.size):
            total += 1
            passed += line == "ok"
            if line != "ok":
                print(f"batch {batch}: {line}", flush=True)
    print(f"{options.target}: {passed} of {total} signatures agree in both directions")
    return passed != total


if __name__ == "__main__":
    sys.exit(main())
