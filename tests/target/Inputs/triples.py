"""Tries seeded combinations of architecture, vendor, system and environment. Each must agree with LLVM, or be refused.

opt judges the normalised triple and the data layout, clang the lowering of a few C signatures, and llc whether a
triple may stay in a module as it was written.
"""
import argparse
import collections
import concurrent.futures
import os
import random
import re
import subprocess
import sys

ARCHITECTURES = ("x86_64 amd64 i386 i686 arm armv7a thumbv7em aarch64 arm64 riscv32 riscv64".split() * 4
                 + "x86_64h armv5te armebv7 armv7eb aarch64_be arm64e arm64_32 arm64ec wasm32 wasm64 mips".split())
VENDORS = [None] * 4 + ["", "unknown", "unknown", "pc", "apple", "none", "w64", "suse", "redhat", "scei"]
ELF_SYSTEMS = [None, None, "none", "unknown"] + ["linux"] * 6 + """linux5.10 freebsd freebsd13.2 netbsd openbsd
    dragonfly kfreebsd solaris fuchsia haiku hurd rtems hermit serenity liteos managarm redox illumos ps4 ps5""".split()
ELF_ENVIRONMENTS = [None] * 4 + """gnu gnu musl android21 androideabi eabi eabihf gnueabi gnueabihf musleabi musleabihf
    gnueabit64 gnueabihft64 gnux32 muslx32 gnut64 ohos llvm mlibc uclibc code16 elf""".split()
OTHER_SYSTEMS = """darwin darwin20 macosx10.15 macos ios watchos tvos xros windows windows win32 mingw32 cygwin msys
    uefi uefi none elfiamcu aix zos wasi emscripten plan9""".split()
OTHER_ENVIRONMENTS = [None] * 10 + """msvc msvc19.33 gnu itanium cygnus coreclr simulator macabi macho coff elf
    msvc-elf gnu_ilp32 uclibceabihf gnufoo""".split()

# A table that refused everything would never disagree, so these must be accepted.
LOWERED = """x86_64-linux-gnu x86_64-linux-gnux32 x86_64-alpine-linux-musl x86_64-freebsd x86_64-apple-macosx11.0.0
    x86_64-scei-ps4 x86_64-elf x86_64 i686-linux-android i386-netbsd arm-none-eabi thumbv7em-none-eabihf
    armv7-linux-androideabi armv7-linux-gnueabihft64 armv7-suse-linux-gnueabi armv7-freebsd-gnueabihf
    armv7-netbsd-eabihf aarch64-linux aarch64-arm-none-eabi aarch64-fuchsia x86_64-w64-mingw32 x86_64-pc-msys
    x86_64-uefi i686-pc-win32 i386-openbsd arm64-apple-ios-simulator aarch64-windows riscv32-elf riscv64-linux-gnu
    riscv64-freebsd wasm32 wasm32-wasip1-threads wasm64-emscripten""".split()
LAID_OUT = """i686-uefi i686-windows-itanium i686-cygwin i386-apple-darwin9 arm-linux armeb-eabi thumbv7-windows
    aarch64_be-linux-gnu""".split()

# The arrays keep clang from expanding a struct on i386, which gives the same stack under other IR types.
C_PROBES = """
struct F { float f[2]; }; struct P { void *p[2]; }; struct C { char c[3]; }; struct B { int i[9]; };
struct F floats(struct F x) { return x; }
struct P pointers(struct P x) { return x; }
struct C chars(struct C x) { return x; }
struct B big(struct B x) { return x; }
void flag(_Bool x) {}
#ifdef __x86_64__
typedef long long M __attribute__((vector_size(8)));
void m64(M x) {}
#endif
"""
IR_PROBES = """
declare { [2 x float] } @floats({ [2 x float] })
declare { [2 x ptr] } @pointers({ [2 x ptr] })
declare { [3 x i8] } @chars({ [3 x i8] })
declare { [9 x i32] } @big({ [9 x i32] })
declare void @flag(i1)
"""
X86_64_IR_PROBES = "declare void @m64(<1 x i64>)\n"


def run(command, text=""):
    return subprocess.run(command, input=text, capture_output=True, text=True)


def setting(name, module):
    found = re.search(rf'target {name} = "(.*)"', module)
    return found and found[1]


def random_triple(rng):
    is_elf = rng.random() < 0.65
    systems, environments = (ELF_SYSTEMS, ELF_ENVIRONMENTS) if is_elf else (OTHER_SYSTEMS, OTHER_ENVIRONMENTS)
    parts = [rng.choice(words) for words in (ARCHITECTURES, VENDORS, systems, environments)]
    parts = [part for part in parts if part is not None]
    if rng.random() < 0.1:
        rng.shuffle(parts)
    return "-".join(parts)


def registers(text, pointer_bytes):
    """How many words of each register class the types in `text` take, and the attributes that change the ABI."""
    shape = collections.Counter(re.findall(r"\b(sret|byval|zeroext)\b", text))
    text = re.sub(r"%struct\.(F|homogeneous)\b", "[2 x float]", re.sub(r"\w+\((?:[^()]*)\)", "", text))
    for count, name in re.findall(r"(?:(\d+) x )?\b(float|double|ptr|i\d+)\b", text):
        size = {"float": 4, "double": 8, "ptr": pointer_bytes}.get(name) or (int(name[1:]) + 7) // 8
        if name in ("float", "double"):
            shape["float bytes"] += int(count or 1) * size
        else:
            shape["words"] += -(-int(count or 1) * size // pointer_bytes)
    return shape


def lowerings(module):
    pointer_bytes = 4 if "-p:32:32" in setting("datalayout", module) else 8
    signatures = re.findall(r"(?m)^(?:declare|define) (.*)@(\w+)\((.*)\)", module)
    return {name: (registers(result, pointer_bytes), registers(parameters, pointer_bytes))
            for result, name, parameters in signatures}


def check_lowering(triple, normalised):
    probes = IR_PROBES + X86_64_IR_PROBES * normalised.startswith(("x86_64", "amd64"))
    ours = run(["irtx", f"-mtriple={triple}", "-passes=c-abi"], probes)
    if ours.returncode:
        assert "does not know the C ABI" in ours.stderr, ours.stderr
        return "laid out"
    clang = run(["clang-22", "-target", normalised, "-xc", "-S", "-emit-llvm", "-o-", "-"], C_PROBES)
    if clang.returncode:
        return "lowered, but clang refuses the triple"
    if "hurd" in setting("triple", clang.stdout) and "hurd" not in normalised:
        return "lowered, but clang's driver takes the triple for the Hurd's"
    expected, got = lowerings(clang.stdout), lowerings(ours.stdout)
    assert len(expected) >= 5, clang.stdout
    for name in expected:
        assert got[name] == expected[name], f"@{name} is lowered to {got[name]}, and by clang to {expected[name]}"
    return "lowered"


def check_in_module(triple, normalised):
    """A triple that a pass leaves in the module must give llc the same layout and float ABI as the normalised one."""
    body = "define float @f(float %x) {\n  ret float 1.0\n}\n"
    ours = run(["irtx", "-passes=flatten-gep"], f'target triple = "{triple}"\n{body}')
    if ours.returncode:
        assert "no built-in data layout" in ours.stderr, ours.stderr
    elif ours.stderr:
        assert "llc would misread" in ours.stderr and setting("triple", ours.stdout) == normalised, ours.stderr
    else:
        def compiled(text):
            return run(["llc-22", "-O0", "-stop-after=finalize-isel", "-o-"], f'target triple = "{text}"\n{body}')
        written, meant = (compiled(text).stdout for text in (triple, normalised))
        assert setting("datalayout", written) == setting("datalayout", meant), "llc misreads the layout"
        assert ("$s0" in written) == ("$s0" in meant), "llc misreads the float ABI"


def judge(triple, is_thorough):
    ours = run(["irtx", f"-mtriple={triple}"])
    normalised = setting("triple", ours.stdout)
    opt = run(["opt-22", f"-mtriple={triple}", "-S"])
    assert opt.returncode or normalised == setting("triple", opt.stdout), f"normalised to {normalised}: {opt.stdout}"
    ours = run(["irtx", "-Werror", f"-mtriple={triple}", "-passes=flatten-gep"])
    if ours.returncode:
        assert ours.returncode == 1 and "no built-in data layout" in ours.stderr, ours.stderr
        return "refused"
    assert setting("datalayout", ours.stdout) == setting("datalayout", opt.stdout), ours.stdout + opt.stdout
    if is_thorough and triple != normalised:
        check_in_module(triple, normalised)
    return check_lowering(triple, normalised)


def outcome(triple, is_thorough):
    try:
        result = judge(triple, is_thorough)
        assert result == "lowered" or triple not in LOWERED, result
        assert result != "refused" or triple not in LAID_OUT, result
        return result
    except AssertionError as error:
        print(f"{triple}: {error}")
        return "wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--thorough", action="store_true", help="ask llc about the random triples too")
    args = parser.parse_args()
    rng = random.Random(args.seed)
    named = LOWERED + LAID_OUT
    triples = dict.fromkeys(named)
    while len(triples) < len(named) + args.count:
        triples[random_triple(rng)] = None
    with concurrent.futures.ThreadPoolExecutor(os.cpu_count()) as pool:
        outcomes = pool.map(lambda triple: outcome(triple, args.thorough or triple in named), triples)
        counts = collections.Counter(outcomes)
    print(dict(counts))
    sys.exit(counts["wrong"] > 0)


if __name__ == "__main__":
    main()
