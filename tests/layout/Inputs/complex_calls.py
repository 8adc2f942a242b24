"""complex_calls.py VERSION FOLDER: retargets clang's calls of functions on _Complex values.

They must come out declared as clang declares them for the new target, and print what gcc's build prints.
"""
import pathlib
import re
import subprocess
import sys

SOURCE = str(pathlib.Path(__file__).with_suffix(".c"))
RUNNABLE = {
    "x86_64-linux-gnu": ("gcc", []),
    "aarch64-linux-gnu": ("aarch64-linux-gnu-gcc", ["qemu-aarch64"]),
    "i686-linux-gnu": ("i686-linux-gnu-gcc", ["qemu-i386"]),
    "armv7-linux-gnueabihf": ("arm-linux-gnueabihf-gcc", ["qemu-arm"]),
    "armv7-linux-gnueabi": ("arm-linux-gnueabi-gcc", ["qemu-arm"]),
}
GROUPS = [
    ["x86_64-linux-gnu", "aarch64-linux-gnu", "x86_64-pc-windows-msvc", "x86_64-w64-windows-gnu", "arm64-apple-macosx",
     "x86_64-apple-macosx", "x86_64-linux-android", "aarch64-pc-windows-msvc", "x86_64-unknown-freebsd"],
    ["i686-linux-gnu", "armv7-linux-gnueabihf", "armv7-linux-gnueabi", "i686-pc-windows-msvc", "i686-apple-darwin",
     "i686-unknown-netbsd", "i686-linux-android", "x86_64-linux-gnux32", "armv7-linux-androideabi",
     "armv7-w64-windows-gnu"],
]
version, folder = sys.argv[1], pathlib.Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)


def run(*command, text=None):
    result = subprocess.run(command, input=text, capture_output=True, text=True)
    assert result.returncode == 0, (command, result.stderr)
    return result.stdout


def library_declarations(module):
    """Each function's types and byval. clang leaves sret off the declarations of helpers."""
    noise = r"\b(noundef|dso_local|dead_on_\w+|writable|arm_aapcs_vfpcc|align \d+|alignstack\(\d+\)|sret\(.*?\))| "
    found = re.findall(r"^declare (.*?)@(c\w+|__\w+c3)(\(.*\))", module, re.M)
    return {name: re.sub(noise, "", result + parameters) for result, name, parameters in found}


def build_and_run(triple, *inputs):
    compiler, emulator = RUNNABLE[triple]
    run(compiler, "-static", *inputs, "-lm", "-o", str(folder / "program"))
    return run(*emulator, str(folder / "program"))


expected = build_and_run("x86_64-linux-gnu", SOURCE)
assert expected.startswith("2.200 -0.400\n2.200 -0.400\n"), expected
for group in GROUPS:
    modules = {triple: run(f"clang-{version}", f"--target={triple}", "-O1", "-fno-stack-protector", "-fno-builtin",
                           "-w", "-S", "-emit-llvm", SOURCE, "-o", "-") for triple in group}
    for source in group:
        for target in group:
            module = run("irtx", f"-passes=retarget<{target}>", text=modules[source])
            ours, theirs = library_declarations(module), library_declarations(modules[target])
            assert len(theirs) == 10 and ours == theirs, (source, target, ours, theirs)
            if target in RUNNABLE and source != target and (source in RUNNABLE or "msvc" in source):
                optimised = run(f"opt-{version}", "-O2", "-S", text=module)
                run(f"llc-{version}", "-filetype=obj", "-relocation-model=pic", "-o", str(folder / "main.o"),
                    text=optimised)
                assert build_and_run(target, str(folder / "main.o")) == expected, (source, target)
