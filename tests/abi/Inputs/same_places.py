"""Checks that lowered IR takes its arguments from the registers and stack slots that clang's code does.

Usage: same_places.py TRIPLE FILE.c FILE.ll. Both files define the same functions. The places are read from llc's
machine IR: the registers that are live on entry and at the return, and the offsets of the fixed stack objects.
"""
import re
import subprocess
import sys

# Names for a part of a register.
WHOLE = [(r"^e([a-d]x|[sd]i)$", r"r\1"), (r"^([a-d])[xl]$", r"r\1x"), (r"^(r\d+)[dwb]$", r"\1"), (r"^w(\d+)$", r"x\1")]


def output_of(command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def registers(text):
    names = re.findall(r"\$(\w+)", text)
    for pattern, replacement in WHOLE:
        names = [re.sub(pattern, replacement, name) for name in names]
    return sorted(set(names) - {"noreg"})


def stack_words(function):
    """The 4-byte words of the stack that hold arguments. A struct may be one object or one for each field."""
    objects = re.findall(r"offset: (-?\d+), size: (\d+)", function.partition("fixedStack:")[2].partition("\nstack:")[0])
    return sorted({word for offset, size in objects
                   for word in range(int(offset) // 4, (int(offset) + int(size) + 3) // 4)})


def places(module):
    found = {}
    for function in output_of(["llc-22", "-O2", "-stop-after=finalize-isel", "-o", "-"], module).split("\nname:")[1:]:
        body = function.partition("\nbody:")[2]
        entry = re.search(r"liveins: (.*)", body)
        returned = re.search(r"^ +\w*RET\w* (.*)", body, re.MULTILINE)
        found[function.split()[0]] = (registers(entry[1] if entry else ""), stack_words(function),
                                      registers(returned[1] if returned else ""))
    return found


def main(triple, c_file, ir_file):
    ours = places(output_of(["irtx", f"-mtriple={triple}", "-passes=c-abi", ir_file]))
    clang = ["clang-22", f"--target={triple}", "-O1", "-S", "-emit-llvm", "-o", "-", c_file]
    for name, expected in places(output_of(clang)).items():
        print(name, "same" if ours[name] == expected else "DIFFERENT", expected, ours[name])


if __name__ == "__main__":
    main(*sys.argv[1:])
