"""Checks that opt finds the same address for random getelementptrs before and after flatten-gep."""
import random
import re
import sys

from random_types import Types, fold, in_dialect, llvm_layout, run

COUNT = 150


def random_index(choose, lanes):
    """The type and the value of an index, which may be a vector where `lanes` is set."""
    width = choose.choice([8, 16, 32, 32, 64, 64, 128])
    numbers = [choose.choice([0, 1, -1, 2, 7, -100, 2 ** (width - 1) - 3]) for _ in range(2)]
    if lanes and choose.random() < 0.5:
        return f"<2 x i{width}>", f"<i{width} {numbers[0]}, i{width} {numbers[1]}>"
    return f"i{width}", str(numbers[0])


def random_path(choose, source, lanes):
    """Indices as (type, value, may be a variable), and the type that they lead to."""
    path, reached = [(*random_index(choose, lanes), True)], source
    while reached.parts and choose.random() < 0.85:
        place = choose.randrange(len(reached.parts))
        path.append(("i32", place, False) if reached.kind == "struct" else (*random_index(choose, lanes), True))
        reached = reached.parts[place]
    return path, reached


def case(choose, number, source, typed):
    """A function that computes one address, partly from its arguments, and one that calls it with numbers."""
    path, reached = random_path(choose, source, choose.random() < 0.25)
    base, result = (f"{source.text}*", f"{reached.text}*") if typed else ("ptr", "ptr")
    is_vector = any(index[0].startswith("<") for index in path)
    if not is_vector and choose.random() < 0.3:
        indices = ", ".join(f"{type} {value}" for type, value, _ in path)
        return (f"define i64 @case{number}() {{\n"
                f"  %n = ptrtoint {result} getelementptr ({source.text}, {base} null, {indices}) to i64\n"
                f"  ret i64 %n\n}}")
    indices, parameters, arguments = [], [f"{base} %p"], [f"{base} null"]
    for place, (type, value, may_vary) in enumerate(path):
        if may_vary and choose.random() < 0.6:
            parameters.append(f"{type} %i{place}")
            arguments.append(f"{type} {value}")
            value = f"%i{place}"
        indices.append(f"{type} {value}")
    lane = f"  %lane = extractelement <2 x {result}> %q, i32 {choose.randrange(2)}\n" if is_vector else ""
    return (f"define internal i64 @address{number}({', '.join(parameters)}) alwaysinline {{\n"
            f"  %q = getelementptr {source.text}, {base} %p, {', '.join(indices)}\n{lane}"
            f"  %n = ptrtoint {result} {'%lane' if is_vector else '%q'} to i64\n  ret i64 %n\n}}\n"
            f"define i64 @case{number}() {{\n"
            f"  %n = call i64 @address{number}({', '.join(arguments)})\n  ret i64 %n\n}}")


def check(triple, version):
    choose = random.Random(f"{triple} {version}")
    types = Types(choose)
    cases = [case(choose, number, types.define(), version == "14") for number in range(COUNT)]
    text = in_dialect("\n".join(types.definitions + cases), version)
    expected = fold(f'target datalayout = "{llvm_layout(triple, version)}"\n{text}', version)
    assert len(expected) == COUNT, f"opt folded only {len(expected)}"

    flat = run("irtx", f"-mtriple={triple}", "-passes=flatten-gep", text=text)
    left = re.findall(r"getelementptr (?!\(?i8, ).*", flat)
    assert not left, left[0]
    found = fold(flat, version)
    for number, source in enumerate(cases):
        name = f"case{number}"
        assert found.get(name) == expected[name], f"{triple}: {found.get(name)}, not {expected[name]}, for\n{source}"


for triple in ["x86_64-unknown-linux-gnu", "i686-unknown-linux-gnu", "armv7-unknown-linux-gnueabihf"]:
    check(triple, sys.argv[1])
