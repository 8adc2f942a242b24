"""differential.py VERSION FOLDER: programs print the same before and after each pass that keeps meaning.

Each folder beside this file is a program. gcc's build of it says what it must print. clang compiles it to IR, irtx
transforms that, and the result goes through opt -O2, llc and the linker. irtx may refuse or warn only where REFUSALS
says so. A sanitized irtx gets the same modules, but the plain run builds and runs the results.
"""
import collections
import concurrent.futures
import functools
import hashlib
import itertools
import os
import pathlib
import re
import subprocess
import sys

INPUTS = pathlib.Path(__file__).parent
IS_SANITIZED = bool(os.environ.get("IRTX_SANITIZED"))
X86_64, I686 = "x86_64-unknown-linux-gnu", "i686-unknown-linux-gnu"
AARCH64, ARM = "aarch64-unknown-linux-gnu", "armv7a-unknown-linux-gnueabihf"
# The command that links for a target, its libraries, and the emulator that runs the result.
MACHINES = {X86_64: (["gcc"], ["-lstdc++"], []), I686: (["i686-linux-gnu-gcc", "-static"], [], ["qemu-i386"])}
# What a front end hands to the optimiser, and what the optimiser makes of it.
LEVELS = {"raw": ["-O2", "-g", "-Xclang", "-disable-llvm-passes"], "optimised": ["-O1"]}

PROGRAMS = ["templates", "registry", "complex", "assembly"]
PORTABLE_C = ["registry", "complex"]
# `files` is "each", "main" for that file alone, or "linked" for all in one module.
Trial = collections.namedtuple("Trial", "passes programs source target files",
                               defaults=[PROGRAMS, X86_64, X86_64, "each"])
TRIALS = {
    "no-pass": Trial(""),
    "annotations": Trial("annotations"),
    "strip-annotations": Trial("strip-annotations"),
    "flatten-gep": Trial("flatten-gep"),
    "strip-attributes": Trial("strip-attributes"),
    "extract-main-file": Trial("extract<func=main>", files="main"),
    "extract-linked": Trial("extract<func=main>", files="linked"),
    # These change signatures. Each file gets the same change, and none that is changed belongs to a library.
    "c-abi": Trial("c-abi<force>"),
    "abi-rules": Trial("abi-rules<nacl>"),
    "aarch64-to-x86-64": Trial(f"retarget<{X86_64}>", ["templates", *PORTABLE_C], AARCH64),
    "arm-to-i686": Trial(f"retarget<{I686}>", PORTABLE_C, ARM, I686),
    "x86-64-to-aarch64": Trial(f"retarget<{AARCH64}>", ["assembly"], X86_64, AARCH64),
}
# By trial and program: the error that irtx must give.
REFUSALS = {
    ("x86-64-to-aarch64", "assembly"): "cannot retarget .* asm",
}
LEAVE_THE_MODULE_ALONE = {"no-pass", "annotations"}


def run(*command):
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, f"{' '.join(done.args)} ended with {done.returncode}\n{done.stderr}"
    return done.stdout


def sources_of(program):
    return sorted((INPUTS / program).glob("*.c*"))


def output_of(inputs, target, executable):
    link, libraries, runner = MACHINES[target]
    run(*link, *inputs, *libraries, "-o", executable)
    return run(*runner, executable)


@functools.cache
def compiled(program, level, triple):
    modules = [folder / f"{program}-{level}-{triple}-{source.stem}.ll" for source in sources_of(program)]
    for source, module in zip(sources_of(program), modules):
        run(f"clang-{version}", f"--target={triple}", *LEVELS[level], "-fPIE", "-S", "-emit-llvm", source, "-o", module)
    return modules


def object_file(program, level, text):
    """Many trials leave a file as it was, so each text is compiled once."""
    stem = folder / f"{program}-{level}-{hashlib.sha256(text.encode()).hexdigest()[:16]}"
    module, bitcode, result = (stem.with_suffix(suffix) for suffix in (".ll", ".bc", ".o"))
    if not result.exists():
        module.write_text(text)
        run(f"opt-{version}", "-O2", module, "-o", bitcode)
        run(f"llc-{version}", "-relocation-model=pic", "-filetype=obj", bitcode, "-o", result)
    return result


@functools.cache
def output_of_objects(objects, target):
    return output_of(objects, target, objects[0].with_suffix(""))


@functools.cache
def expected_output(program):
    expected = output_of(["-w", *sources_of(program)], X86_64, folder / f"{program}-gcc")
    assert expected, f"{program} prints nothing"
    return expected


@functools.cache
def reprinted(module):
    return run("irtx", module)


def try_passes(name, program, level):
    """Gives whether the passes changed the program."""
    trial = TRIALS[name]
    modules = compiled(program, level, trial.source)
    if trial.files == "linked":
        linked = folder / f"{program}-{level}-linked.ll"
        run(f"llvm-link-{version}", "-S", *modules, "-o", linked)
        modules = [linked]
    command = ["irtx", "-Werror", f"-passes={trial.passes}"]
    if (name, program) in REFUSALS:
        results = [subprocess.run([*command, module], capture_output=True, text=True) for module in modules]
        errors = [result for result in results if result.returncode]
        assert errors, "it was not refused"
        for error in errors:
            assert error.returncode == 1 and re.search(REFUSALS[name, program], error.stderr), error.stderr
        return True
    before = [reprinted(module) for module in modules]
    after = [text if trial.files == "main" and not module.stem.endswith("main") else run(*command, module)
             for module, text in zip(modules, before)]
    if trial.passes.startswith("extract"):
        assert not re.search(r"define .*unused_", "".join(after)), "it kept a function that nothing uses"
    if not IS_SANITIZED:
        output = output_of_objects(tuple(object_file(program, level, text) for text in after), trial.target)
        expected = expected_output(program)
        assert output == expected, f"it printed\n{output}instead of\n{expected}"
    return after != before


def try_program(program):
    """Gives the faults, and the trials that changed the program."""
    faults, changing = [], set()
    names = [name for name, trial in TRIALS.items() if program in trial.programs]
    for name, level in itertools.product(names, LEVELS):
        try:
            changing |= {name} if try_passes(name, program, level) else set()
        except AssertionError as fault:
            faults.append(f"{name}, {program}, {level}: {fault}")
    return faults, changing


version, folder = sys.argv[1], pathlib.Path(sys.argv[2])
folder.mkdir(parents=True)
with concurrent.futures.ThreadPoolExecutor(2) as pool:
    results = [pool.submit(try_program, program) for program in PROGRAMS]
all_faults = [fault for result in results for fault in result.result()[0]]
idle = set(TRIALS).difference(*(result.result()[1] for result in results))
if idle != LEAVE_THE_MODULE_ALONE:
    all_faults.append(f"the trials that changed no program are {sorted(idle)}")
sys.exit("\n".join(all_faults) or 0)
