"""Compares the IR types that `c-abi` gives a signature with those that clang gives it.

One C argument may become any number of IR parameters. To tell which are whose, both sides also lower the signature
with no argument, with one, with two, and so on: an argument's parameters are those that it adds.
"""
import dataclasses
import re
from random import Random

from halves import IrWriter, Prototype, c_caller, c_prelude, c_prototype
from systems import CLANG, run, run_clang

ATTRIBUTES = ("inreg", "signext", "zeroext", "inalloca")
TYPE_START = re.compile(r"(?<![\w(])(?:void|ptr|half|bfloat|float|double|x86_fp80|fp128|i\d+)\b|[<{\[]")


@dataclasses.dataclass
class Difference:
    signature: object
    place: str  # result, fixed or variadic
    index: int  # of the argument, from 1
    type: object  # the CType, or None for a void result
    ours: str
    clangs: str

    @property
    def kind(self):
        """The difference without its sizes."""
        def outline(text):
            text = re.sub(r"\{.*\}", "{..}", re.sub(r"(?<=[<\[(])\d+|(?<=align )\d+", "N", text))
            text = re.sub(r"<N x \w+>", "vector", re.sub(r"\bi\d+\b", "iN", text))
            return re.sub(r"(^|, )([^,]+)(, \2)+(?=,|$)", r"\1\2...", text) or "nothing"
        ours, clangs = outline(self.ours), outline(self.clangs)
        change = f"another {ours}" if ours == clangs else f"{ours} for {clangs}"
        return f"{'result' if self.place == 'result' else 'argument'}: {change}"

    def __str__(self):
        place = "result" if self.place == "result" else f"{self.place} argument {self.index}"
        return (f"#{self.signature.number} {place} {self.type.hint if self.type else 'void'}: "
                f"irtx has {self.ours or 'nothing'}; clang has {self.clangs or 'nothing'}")


def end_of_brackets(text, start):
    depth = 0
    for bracket in re.compile(r"[<{\[()\]}>]").finditer(text, start):
        depth += 1 if bracket[0] in "<{[(" else -1
        if not depth:
            return bracket.end()
    raise ValueError(f"a bracket is not closed: {text}")


def split_list(text):
    items, depth = [], 0
    for piece in text.split(", ") if text else []:
        if depth:
            items[-1] += ", " + piece
        else:
            items.append(piece)
        depth += sum(map(piece.count, "<{[(")) - sum(map(piece.count, ")]}>"))
    return items


def describe(text):
    """Keeps, of a parameter or a result, the type and the attributes that bear on the ABI."""
    found = TYPE_START.search(text)
    end = end_of_brackets(text, found.start()) if found[0] in "<{[" else found.end()
    words, rest = [text[found.start():end]], f"{text[:found.start()]} {text[end:]}"
    if byval := re.search(r"\bbyval(?=\()", rest):
        align = re.search(r"\balign \d+", rest)
        held = rest[byval.end() + 1:end_of_brackets(rest, byval.end()) - 1]
        words.append(f"byval(`{held}`) {align[0] if align else 'with no align'}")
    words += re.findall(r"\bsret\b", rest) + re.findall(r"\balignstack\(\d+\)", rest)
    return " ".join(words + [name for name in ATTRIBUTES if re.search(rf"\b{name}\b", rest)])


def read_module(text):
    """Gives the convention, result and parameters of each `probe`: from its call if it has one."""
    bodies = dict(re.findall(r"(?m)^(%[\w.]+) = type (.*)$", text))

    def without_names(line):
        return re.sub(r"%[\w.]+", lambda name: without_names(bodies[name[0]]) if name[0] in bodies else "", line)

    probes = {}
    for keyword in ("declare", "call"):
        for before, name, after in re.findall(rf'\b{keyword} (.*?)@(?:"\\01[_@])?(probe\w+)(?:@\d+")?(\(.*)', text):
            parameters = split_list(without_names(after[1:end_of_brackets(after, 0) - 1]))
            result = describe(without_names(before.replace("(", " ( ", keyword == "call" and "...)" in before)))
            convention = re.findall(r"\b\w+cc\b", before)
            probes[name] = [" ".join([*convention, result]), *(describe(one) for one in parameters if one != "...")]
    return probes


def with_sizes(modules, layout):
    """Replaces each byval type by its size, which LLVM works out."""
    held = sorted({one for probes in modules for items in probes.values() for item in items
                   for one in re.findall("`(.*)`", item)})
    text = "".join(f"define i32 @size{i}() {{ ret i32 ptrtoint (ptr getelementptr ({one}, ptr null, i32 1) to i32) }}\n"
                   for i, one in enumerate(held))
    folded = run("opt-22", "-S", "-passes=instcombine", input=f"{layout}\n{text}")
    sizes = dict(zip(held, re.findall(r"ret i32 (\d+)", folded), strict=True))
    return [{name: [re.sub("`(.*)`", lambda found: sizes[found[1]], item) for item in items]
             for name, items in probes.items()} for probes in modules]


def probe_name(signature, count):
    return f"probe{signature.number}_{count}"


def fillers(target, count):
    """How many `int`s must follow the first `count` arguments, for the signature to have an `inreg` parameter."""
    return int(target.convention.marks_inreg and not count)


def probe_sources(types, signatures, seed):
    writer, c_lines = IrWriter(types), c_prelude(signatures)
    # Declarations take their features from a definition.
    writer.lines.append("define void @features() #0 { ret void }")
    for signature in signatures:
        for count in range(len(signature.arguments) + 1):
            name = probe_name(signature, count)
            fixed = signature.fixed[:count] + [types.scalars["int"]] * fillers(types.target, count)
            variadic = signature.variadic and signature.arguments[len(signature.fixed):count]
            probe = dataclasses.replace(signature, fixed=fixed, variadic=variadic)
            prototype = Prototype(types, probe, Random(f"{seed} {name}"))
            writer.declare(name, prototype)
            c_lines.append(f"{c_prototype(types.target, name, probe)}; void *use_{name} = {name};")
            if variadic:
                writer.caller(f"call_{name}", name, prototype)
                c_lines.append(c_caller(f"call_{name}", name, probe))
    return writer.module(signatures), "\n".join([*c_lines, ""])


def shares(target, probes, signature):
    """What the result, and then each argument, has become."""
    before = []
    for count in range(len(signature.arguments) + 1):
        items = probes[probe_name(signature, count)]
        items = items[:len(items) - fillers(target, count)]
        added = items[len(before):]
        if items[:len(before)] != before:
            added = list(items)
            for item in before:
                if item in added:
                    added.remove(item)
            added.append("others change")
        yield ", ".join(added)
        before = items


def differences(types, signatures, seed, stem, lower):
    """Gives a list of differences for each signature. `lower` runs irtx on a file, and gives the path of its output."""
    for suffix, text in zip((".ll", ".c"), probe_sources(types, signatures, seed)):
        stem.with_suffix(suffix).write_text(text)
    lowered = lower(stem.with_suffix(".ll")).read_text()
    run_clang(types.target, CLANG, "-std=gnu23", "-S", "-emit-llvm", stem.with_suffix(".c"),
              "-o", stem.with_suffix(".clang.ll"))
    compiled = stem.with_suffix(".clang.ll").read_text()
    layout = re.search("target datalayout.*", compiled)[0]
    ours, clangs = with_sizes([read_module(lowered), read_module(compiled)], layout)
    found = []
    for signature in signatures:
        places = ["result"] + ["fixed"] * len(signature.fixed) + ["variadic"] * len(signature.variadic or [])
        rows = zip(places, [signature.result, *signature.arguments],
                   *(shares(types.target, probes, signature) for probes in (ours, clangs)))
        found.append([Difference(signature, place, index, made, our_share, clangs_share)
                      for index, (place, made, our_share, clangs_share) in enumerate(rows)
                      if our_share != clangs_share])
    return found
