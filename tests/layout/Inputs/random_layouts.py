"""Checks `irtx layout` against opt, for random nested types on every built-in layout that one LLVM knows."""
import json
import random
import sys

from random_types import NACL_TRIPLES, TRIPLES, Types, fold, in_dialect, llvm_layout, run

COUNT = 40
RENDERSCRIPT = "e-m:e-p:32:32-i64:64-f64:64:64-f80:32-n8:16:32-S128"
# Each has a part that no built-in layout has.
STRINGS = [
    "e-p:16:8-i16:8-i32:8-i64:8-f32:8-f64:8-a:8", "E-p:32:64-p270:16:16-i24:64-i256:256-v96:32-v32:16-a:64",
    "e-p:48:64:64:32-i8:8:32-i64:32-f16:32-f80:64-f128:32-v64:32-v128:32:128",
]


def question(name, type, indices, reached, version):
    """A function that returns the offset that these indices reach."""
    base, result = (f"{type}*", f"{reached}*") if version == "14" else ("ptr", "ptr")
    return (f"define i64 @{name}() {{\n  %q = getelementptr {type}, {base} null, {indices}\n"
            f"  %n = ptrtoint {result} %q to i64\n  ret i64 %n\n}}")


def measures_by_opt(types, layout, version):
    """For each type: its size, its alignment, and the offset and size of each field."""
    lines = [f'target datalayout = "{layout}"', *types.definitions]
    for number, type in enumerate(types.named):
        lines.append(question(f"size{number}", type.text, "i32 1", type.text, version))
        lines.append(question(f"alignment{number}", f"{{ i8, {type.text} }}", "i32 0, i32 1", type.text, version))
        for place, field in enumerate(type.parts):
            lines.append(question(f"offset{number}_{place}", type.text, f"i32 0, i32 {place}", field.text, version))
            lines.append(question(f"size{number}_{place}", field.text, "i32 1", field.text, version))
    found = fold(in_dialect("\n".join(lines), version), version)
    return [(found[f"size{number}"], found[f"alignment{number}"],
             [(found[f"offset{number}_{place}"], found[f"size{number}_{place}"]) for place in range(len(type.parts))])
            for number, type in enumerate(types.named)]


def measures(listed):
    assert sum(field["size"] + field["hole"] for field in listed["fields"]) == listed["size"], listed
    return listed["size"], listed["alignment"], [(field["offset"], field["size"]) for field in listed["fields"]]


def check(option, layout, version):
    types = Types(random.Random(option + version))
    for _ in range(COUNT):
        types.define()
    text = in_dialect("\n".join(types.definitions + ["@dialect = external global i8*"]), version)
    listing = json.loads(run("irtx", "layout", "--json", option, text=text))
    assert listing["data_layout"] == layout, f"{option}: {listing['data_layout']}, not {layout}"
    expected = measures_by_opt(types, layout, version)
    assert [listed["type"] for listed in listing["types"]] == [type.text for type in types.named]
    for listed, right, definition in zip(listing["types"], expected, types.definitions):
        assert measures(listed) == right, f"{option}: {measures(listed)}, not {right}, for {definition}"

    against = json.loads(run("irtx", "layout", "--json", option, "--against=renderscript-x86", text=text))
    differing = {listed["type"]: measures(listed["against"]) for listed in against["types"]}
    for type, own, other in zip(types.named, expected, measures_by_opt(types, RENDERSCRIPT, version)):
        assert differing.get(type.text, own) == other, f"{option}: {type.text} against renderscript-x86"


def main(version):
    for triple in {"14": TRIPLES + NACL_TRIPLES, "19": NACL_TRIPLES, "22": TRIPLES}[version]:
        check(f"-mtriple={triple}", llvm_layout(triple, version), version)
    for layout in STRINGS if version == "22" else []:
        check(f"-data-layout={layout}", layout, version)


main(sys.argv[1])
