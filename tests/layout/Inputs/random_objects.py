"""Checks that objects of random types hold the same bytes before and after retarget, by running both programs."""
import os
import random
import sys
import tempfile

from random_types import SCALARS, Types, in_dialect, llvm_layout, run

COUNT = 40
TARGETS = {
    "arm": ("armv7a-unknown-linux-gnueabihf", "arm-linux-gnueabihf-gcc", ["qemu-arm"]),
    "i686": ("i686-unknown-linux-gnu", "i686-linux-gnu-gcc", ["qemu-i386"]),
}
FLOATS = {"float": "1.5", "double": "-2.25", "fp128": "0xL00000000000000054001400000000000"}


def random_value(choose, type):
    if type.kind != "scalar":
        if not type.parts or choose.random() < 0.05:
            return "zeroinitializer"
        parts = ", ".join(f"{part.text} {random_value(choose, part)}" for part in type.parts)
        opening, closing = {"array": "[]", "vector": "<>"}.get(type.kind, ("<{", "}>") if type.is_packed else "{}")
        return f"{opening} {parts} {closing}"
    if type.text == "i8*":
        return f"inttoptr (i32 {choose.randrange(1, 1 << 30)} to i8*)"
    if type.text in FLOATS:
        return FLOATS[type.text]
    width = choose.choice([int(type.text[1:]), min(int(type.text[1:]), 20)])
    return str(choose.randrange(-(1 << width - 1), 1 << width - 1))


def case(choose, number, type, typed):
    """Shows a variable, a whole copy of it, a stored constant, a byval copy and an sret result."""
    name, pointer = type.text, f"{type.text}*" if typed else "ptr"
    size = f"i32 ptrtoint ({pointer} getelementptr ({name}, {pointer} null, i32 1) to i32)"
    pair = f"{{ i8, {name} }}"
    alignment = f"i32 ptrtoint ({pointer} getelementptr ({pair}, {pair + '*' if typed else 'ptr'} null, i32 0, i32 1)"
    places = iter(range(100))

    def call(function, address):
        place = next(places)
        return (f"  %bytes{place} = bitcast {pointer} {address} to i8*\n"
                f"  call void @{function}(i8* %bytes{place}, {size}, {alignment} to i32))\n")

    return (f"@g{number} = global {name} {random_value(choose, type)}\n"
            f"define void @take{number}({pointer} byval({name}) %copy, i32 %after) {{\n"
            f"{call('show_bytes', '%copy')}  call void @show_number(i32 %after)\n  ret void\n}}\n"
            f"define void @give{number}({pointer} sret({name}) %result) {{\n"
            f"  store {name} {random_value(choose, type)}, {pointer} %result\n  ret void\n}}\n"
            f"define void @case{number}() {{\n  %first = alloca {name}\n  %second = alloca {name}\n"
            f"{call('clear', '%first')}{call('clear', '%second')}{call('show', f'@g{number}')}"
            f"  %whole = load {name}, {pointer} @g{number}\n  store {name} %whole, {pointer} %first\n"
            f"  call void @give{number}({pointer} sret({name}) %second)\n"
            f"{call('show', '%first')}{call('show', '%second')}"
            f"  call void @take{number}({pointer} byval({name}) @g{number}, i32 {number})\n  ret void\n}}\n")


def output_of(text, target, version):
    _, compiler, runner = TARGETS[target]
    with tempfile.TemporaryDirectory() as folder:
        run(f"llc-{version}", "-O0", "-filetype=obj", "-o", f"{folder}/a.o", text=text)
        run(compiler, "-static", f"{folder}/a.o", os.path.dirname(__file__) + "/show_bytes.c", "-o", f"{folder}/a.out")
        return run(*runner, f"{folder}/a.out").splitlines()


def check(source, target, version):
    choose = random.Random(source + version)
    types = Types(choose, [scalar for scalar in SCALARS if scalar not in ("half", "x86_fp80", "i8 addrspace(270)*")])
    cases = [case(choose, number, types.define(), version == "14") for number in range(COUNT)]
    triple = TARGETS[source][0]
    text = in_dialect("\n".join([
        f'target datalayout = "{llvm_layout(triple, version)}"', f'target triple = "{triple}"',
        *types.definitions, *cases, "declare void @show_number(i32)",
        *(f"declare void @{name}(i8*, i32, i32)" for name in ["clear", "show", "show_bytes"]),
        "define i32 @main() {", *(f"  call void @case{number}()" for number in range(COUNT)), "  ret i32 0", "}",
    ]), version)
    expected = output_of(text, source, version)
    found = output_of(run("irtx", f"-passes=retarget<{TARGETS[target][0]}>", text=text), target, version)
    assert len(found) == len(expected) == 5 * COUNT
    for line, (one, other) in enumerate(zip(found, expected)):
        assert one == other, f"{source} to {target}, line {line % 5}:\n{one}, not\n{other}, for\n{cases[line // 5]}"


check("arm", "i686", sys.argv[1])
check("i686", "arm", sys.argv[1])
