"""Holds the rows of ir/intrinsics.def against llvm-as.

For each signature it calls the intrinsic with types that fit, with constants and with variables, and then with one type
changed, dropped or added. irtx must give each version's verdict. Without --all it takes a seeded sample, and the
versions that the suite uses.
"""
import argparse
import concurrent.futures
import random
import re
import sys
from pathlib import Path

import verdicts

TABLE = (Path(__file__).resolve().parents[3] / "ir" / "intrinsics.def").read_text()
OVERLOADS = {
    "any": "i32", "any_int": "i64", "any_float": "float", "any_vector": "<8 x i32>", "any_pointer": "i8*",
    "pointers_A": "<8 x i32*>", "int_vector": "<8 x i32>", "float_vector": "<8 x float>", "pointer_vector": "<8 x i8*>",
    "scalar_int": "i32", "scalar_float": "float",
}
# LLVM rewrites or drops the calls of these whatever their types, where irtx holds them to their old signatures.
REWRITTEN = re.compile(r"dbg\.|lifetime\.|invariant\.|ctlz|cttz|objectsize|coro\.end|"
                       r"masked\.(load|store|gather|scatter)"
                       r"|mem(cpy|move|set)\.i32|.*annotation|vector\.splice|experimental\.(vector\.|stepvector)")
OTHER_TYPES = ["i32", "i64", "i1", "double", "i8*", "<8 x i32>", "<4 x float>", "<8 x i1>", "i8 addrspace(1)*"]


def signatures():
    """Yields the name and the shapes of each row."""
    name = None
    for own_name, shapes, rest in re.findall(r'^[A-Z]+\(\w+, (?:"(.*?)", )?\((.*?)\)(.*)', TABLE, re.MULTILINE):
        # LLVM corrects a wrong suffix, but upgrades an old signature only if there is one.
        name = own_name + ".i32" * ("IS_OVERLOADED" in rest and own_name != "var.annotation") if own_name else name
        if shapes != "unchecked":
            yield name, shapes.replace("imm_", "").split(", ")


def fitting_types(shapes):
    """The result and the parameters."""
    overloaded = dict(zip("AB", (OVERLOADS[shape] for shape in shapes if shape in OVERLOADS)))
    first = overloaded.get("A")
    other_pointer = "i8**" if not first else first[5:-1] + "*" if "<" in first else "{}*"
    rest = iter(shapes)

    def next_type(shape):
        kind, _, letter = shape.rpartition("_")
        model = overloaded.get(letter, "")
        if shape.startswith("struct"):
            return "{" + ", ".join(next_type(next(rest)) for _ in range(int(shape[-1]))) + "}"
        derived = {"same": model, "mask": "<8 x i1>" if "<" in model else "i1", "element": model[5:-1],
                   "other": other_pointer, "part": model.replace("8", str(8 // max(1, shapes.count(shape))), 1)}
        return derived.get(kind) or {**OVERLOADS, "ptr": "i8*", "varargs": "..."}.get(shape, shape)

    return [next_type(shape) for shape in rest]


def module(name, types, variable=None):
    """`variable` is the index of the one argument that is no constant."""
    result, *parameters = types
    fixed = [each for each in parameters if each != "..."]
    constants = {"metadata": '!"round.upward"', "token": "none"}
    plain = ["%x" if index == variable else "1" if each[-1].isdigit() else "zeroinitializer"
             for index, each in enumerate(fixed)]
    values = [f"{each} {constants.get(each, value)}" for each, value in zip(fixed, plain)]
    own = f"{fixed[variable]} %x, " if variable is not None and fixed[variable] not in constants else ""
    return (f"declare {result} @llvm.{name}({', '.join(parameters)})\n"
            f"define void @f({own}...) {{\n"
            f"  call {result} ({', '.join(parameters)}) @llvm.{name}({', '.join(values)})\n"
            "  ret void\n}\n")


def modules(generator, only):
    for name, shapes in signatures():
        if not re.search(only, name):
            continue
        types = fitting_types(shapes)
        count = len([each for each in types[1:] if each != "..."])
        yield module(name, types)
        if REWRITTEN.match(name):
            continue
        if count:
            yield module(name, types, generator.randrange(count))
        at = generator.randrange(count + 1)
        edit = generator.choice([[], [types[at], "i32"]] * (at > 0) + [[other] for other in OTHER_TYPES])
        yield module(name, types[:at] + edit + types[at + 1:])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--only", default="", help="a pattern for the names")
    options = parser.parse_args()
    names = re.findall(r'^INTRINSIC\(\w+, "(.*?)"', TABLE, re.MULTILINE)
    assert names == sorted(names), "the rows are searched by halves, so they must be sorted"
    generator = random.Random(1)
    texts = list(modules(generator, options.only))
    assemblers = verdicts.assemblers(options.all)
    cases = [(assembler, version, text) for version, assembler in assemblers.items() for text in texts]
    # Only LLVM 15 ties the pointee of these to their vector, which no shape describes.
    cases = [case for case in cases if case[1] != 15 or "vp.strided" not in case[2]]
    cases = cases if options.all else generator.sample(cases, min(150, len(cases)))
    with concurrent.futures.ThreadPoolExecutor(2) as pool:
        faults = [f"{case[2].splitlines()[0]}\n  {fault}"
                  for case, fault in zip(cases, pool.map(lambda case: verdicts.disagreement(*case), cases)) if fault]
    print(*faults, f"{len(faults)} of {len(cases)} verdicts differ", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
