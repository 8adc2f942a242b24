"""Checks that Csmith programs print the same checksum after a pass as before.

usage: csmith.py flatten|retarget CLANG-VERSION FIRST-SEED COUNT
flatten runs both programs on the host. retarget runs the first as ARM and the second as i686.
"""
import pathlib
import subprocess
import sys
import tempfile

from random_types import run

ARM, I686 = "armv7a-unknown-linux-gnueabihf", "i686-unknown-linux-gnu"
LINKERS = {None: "gcc", ARM: "arm-linux-gnueabihf-gcc", I686: "i686-linux-gnu-gcc"}
RUNNERS = {None: [], ARM: ["qemu-arm"], I686: ["qemu-i386"]}


def checksum(text, triple, version, folder, seconds):
    """What the module prints, or None if it crashes or runs for too long."""
    run(f"llc-{version}", "-O1", "-relocation-model=pic", "-filetype=obj", "-o", f"{folder}/a.o", text=text)
    run(LINKERS[triple], "-static", f"{folder}/a.o", "-o", f"{folder}/a.out")
    try:
        return subprocess.run([*RUNNERS[triple], f"{folder}/a.out"], capture_output=True, timeout=seconds,
                              check=True).stdout
    except subprocess.SubprocessError:
        return None


def check(mode, version, seed, folder):
    """False if the original has no checksum: some never end, and on ARM some die of a misaligned pointer."""
    source, target, passes = (ARM, I686, f"retarget<{I686}>") if mode == "retarget" else (None, None, "flatten-gep")
    program = pathlib.Path(folder, "a.c")
    subprocess.run(["csmith", "--seed", str(seed), "--max-funcs", "5", "-o", program], cwd=folder, check=True)
    flags = ["-O2" if seed % 2 else "-O0", *([f"--target={source}"] if source else [])]
    before = run(f"clang-{version}", *flags, "-w", "-I/usr/include/csmith", "-S", "-emit-llvm", "-o", "-", str(program))
    expected = checksum(before, source, version, folder, 3)
    if expected is None:
        return False
    assert expected.startswith(b"checksum = "), expected
    found = checksum(run("irtx", f"-passes={passes}", text=before), target, version, folder, 60)
    assert found == expected, f"seed {seed}: {found}, not {expected}"
    return True


def main(mode, version, first, count):
    seed, checked = int(first), 0
    with tempfile.TemporaryDirectory() as folder:
        while checked < int(count):
            checked += check(mode, version, seed, folder)
            seed += 1
            assert seed - int(first) - checked <= 5 + checked, "too many programs fail before the pass"
    print(f"{checked} programs agree, of seeds {first} to {seed - 1}")


main(*sys.argv[1:])
