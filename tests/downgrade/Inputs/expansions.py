"""Runs each intrinsic and atomic operation that downgrade expands on edge values, beside LLVM's own code for it.

usage: expansions.py FOLDER JUDGE VERSION...     JUDGE is 22, or 23 for what only clang 23 has
"""
import pathlib
import random
import re
import struct
import sys

import old_llvm
import tools

ROUNDS = 400
FLOATS = [0.0, 0.5, 1.0, 1.5, 2.5, 3.75, 127.0, 128.0, 129.5, 255.0, 256.0, 2.0**31, 2.0**32, 2.0**63, 2.0**64, 1e-40,
          2.0**-126, 1e30, float("inf"), float("nan")]
PACKING = {"float": "<f", "double": "<d"}


def split(kind):
    vector = re.fullmatch(r"<(\d+) x (\w+)>", kind)
    return (int(vector[1]), vector[2]) if vector else (1, kind)


def like(kind, scalar):
    return f"<{split(kind)[0]} x {scalar}>" if kind.startswith("<") else scalar


def call(name, result, *operands, extra="", prepare=""):
    """A case: the operands' types, the result's, and code that makes %r from %a, %b and %c."""
    listed = ", ".join([f"{kind} %{letter}{'2' if f'%{letter}2' in prepare else ''}"
                        for kind, letter in zip(operands, "abc")] + [extra] * bool(extra))
    code = f"{prepare}\n%r = call {result} @llvm.{name}({listed})"
    return f"{name} {result} {operands} {extra}", operands, result, code


def integer_cases():
    for kind in "i8", "i32", "i64", "i128", "<4 x i16>":
        for name in "smax smin umax umin sadd.sat ssub.sat uadd.sat usub.sat clmul".split():
            if name != "clmul" or kind in ("i8", "i32"):
                yield call(name, kind, kind, kind)
        bits = int(split(kind)[1][1:])
        limit = f"splat (i16 {bits - 1})" if "<" in kind else bits - 1
        for name in "sshl.sat", "ushl.sat":
            yield call(name, kind, kind, kind, prepare=f"%b2 = and {kind} %b, {limit}")
        yield call("abs", kind, kind, extra="i1 false")
        yield call("scmp", like(kind, "i8"), kind, kind)
        yield call("ucmp", like(kind, "i32"), kind, kind)
    for name in "sadd usub umul".split():
        yield call(f"{name}.with.overflow", "{ <4 x i32>, <4 x i1> }", "<4 x i32>", "<4 x i32>")


def float_cases():
    for kind in "float", "double", "x86_fp80", "<4 x float>":
        for name in "minimum maximum minimumnum maximumnum".split():
            if kind != "x86_fp80":
                yield call(name, kind, kind, kind)
        for mask in 1, 2, 3, 96, 144, 264, 504, 516, 519, 60, 341, 682, 1023, 0:
            yield call("is.fpclass", like(kind, "i1"), kind, extra=f"i32 {mask}")
        for result in "i8", "i32", "i64":
            yield call("fptosi.sat", like(kind, result), kind)
            yield call("fptoui.sat", like(kind, result), kind)
        for name in "tan asin acos atan sinh cosh tanh exp10 roundeven".split():
            yield call(name, kind, kind)
        yield call("atan2", kind, kind, kind)
        yield call("ldexp", kind, kind, like(kind, "i32"))
        yield call("modf", f"{{ {kind}, {kind} }}", kind)
        yield call("frexp", f"{{ {kind}, {like(kind, 'i32')} }}", kind)
        yield f"fneg {kind}", (kind,), kind, f"%r = fneg {kind} %a"
    yield call("sincos", "{ double, double }", "double")
    small = "%n = call double @llvm.fabs(double %a)\n%s = fcmp olt double %n, 1.0e9\n" \
        "%a2 = select i1 %s, double %a, double 0.0"
    for name in "lround llround lrint llrint".split():
        yield call(name, "i64", "double", prepare=small)


def vector_cases():
    four, eight = "<4 x i32>", "<8 x i32>"
    for name in "add mul and or xor smax smin umax umin".split():
        yield call(f"vector.reduce.{name}", "i32", four)
    for name in "fadd", "fmul":
        yield call(f"vector.reduce.{name}", "float", "float", "<4 x float>")
    for name in "fmaximum", "fminimum":
        yield call(f"vector.reduce.{name}", "float", "<4 x float>")
    yield call("vector.reverse", four, four)
    yield call("stepvector", four)
    yield call("vector.interleave2", eight, four, four)
    yield call("vector.deinterleave2", f"{{ {four}, {four} }}", eight)
    yield call("vector.extract", four, eight, extra="i64 4")
    yield call("vector.insert", eight, eight, four, extra="i64 4")
    for name in "left", "right":
        yield call(f"vector.splice.{name}", four, four, four, extra="i32 1")
    yield call("get.active.lane.mask", "<8 x i1>", "i8", "i8")
    masks = "%m = icmp slt <8 x i32> %a, zeroinitializer\n"
    yield "cttz.elts", (eight,), "i32", masks + "%r = call i32 @llvm.experimental.cttz.elts(<8 x i1> %m, i1 false)"
    yield "last.active", (eight, "i32"), "i32", masks + \
        f"%r = call i32 @llvm.experimental.vector.extract.last.active({eight} %a, <8 x i1> %m, i32 %b)"
    yield "partial.reduce", (four, eight), "i32", \
        f"%p = call {four} @llvm.vector.partial.reduce.add({four} %a, {eight} %b)\n" \
        f"%r = call i32 @llvm.vector.reduce.add({four} %p)"
    yield "masked.load", (eight, eight), eight, masks + \
        f"%r = call {eight} @llvm.masked.load(ptr align 4 %pb, <8 x i1> %m, {eight} %a)"
    yield "masked.store", (eight, eight), eight, masks + \
        f"call void @llvm.masked.store({eight} %a, ptr align 4 %pb, <8 x i1> %m)\n%r = load {eight}, ptr %pb, align 4"


def memory_cases():
    block = "<32 x i8>"
    result = f"\n%r = load {block}, ptr %pa, align 1"
    yield "memcpy.inline", (block, block), block, \
        "call void @llvm.memcpy.inline(ptr %pa, ptr %pb, i64 23, i1 0)" + result
    yield "memset.inline", (block, "i8"), block, "call void @llvm.memset.inline(ptr %pa, i8 %b, i64 15, i1 0)" + result
    yield "memset.pattern", (block, "i32", "i64"), block, \
        "%n = and i64 %c, 7\ncall void @llvm.experimental.memset.pattern(ptr %pa, i32 %b, i64 %n, i1 0)" + result
    yield "ptrmask", ("i64", "i64"), "i64", \
        "%p = inttoptr i64 %a to ptr\n%q = call ptr @llvm.ptrmask(ptr %p, i64 %b)\n%r = ptrtoaddr ptr %q to i64"
    operations = [(name, "i8") for name in "uinc_wrap udec_wrap usub_cond usub_sat".split()]
    operations += [(name, "double") for name in "xchg fadd fsub fmaximum fminimum".split()] + [("fadd", "<2 x float>")]
    for name, kind in operations:
        yield f"atomicrmw {name} {kind}", (kind, kind), f"{{ {kind}, {kind} }}", \
            f"%o = atomicrmw {name} ptr %pa, {kind} %b seq_cst\n%n = load {kind}, ptr %pa\n" \
            f"%h = insertvalue {{ {kind}, {kind} }} poison, {kind} %o, 0\n" \
            f"%r = insertvalue {{ {kind}, {kind} }} %h, {kind} %n, 1"
    yield "xchg ptr", ("i64",), "i64", "%p = atomicrmw xchg ptr %pa, ptr null acquire\n%r = ptrtoint ptr %p to i64"


def newest_cases():
    for kind in "i8", "i32":
        yield call("pdep", kind, kind, kind)
        yield call("pext", kind, kind, kind)
    for name in "udiv", "urem":
        yield name, ("<4 x i32>",) * 2, "<4 x i32>", \
            "%m = icmp ne <4 x i32> %b, zeroinitializer\n" \
            f"%q = call <4 x i32> @llvm.masked.{name}(<4 x i32> %a, <4 x i32> %b, <4 x i1> %m)\n" \
            "%r = select <4 x i1> %m, <4 x i32> %q, <4 x i32> %a"
    spellings = "0.1 -0.0 3.3e-42 6.1e-5 1.0e-7 65504.0 0x1.8p3 -0x1.fp-130 +inf -qnan +nan(0x5) +snan(0x3)".split()
    for kind, bits in ("half", 16), ("float", 32), ("double", 64), ("x86_fp80", 80), ("fp128", 128):
        for spelling in spellings + ["f0x" + "3C" * (bits // 8 - 1) + "01"] * (bits != 80):
            if kind != "half" or spelling not in ("3.3e-42", "-0x1.fp-130"):
                if "snan" not in spelling or kind != "float":  # LLVM 11 and older quiet it on the way from a double
                    yield f"{kind} {spelling}", (), f"i{bits}", f"%r = bitcast {kind} {spelling} to i{bits}"


def store_part(kind, value, index):
    """A NaN's sign and payload are not promised, so it is stored as a flag."""
    scalar = split(kind)[1]
    lines = [f"%o{index} = getelementptr i8, ptr %out, i64 {64 * index}"]
    if scalar == "i1":
        lines.append(f"%s{index} = zext {kind} {value} to {like(kind, 'i8')}")
        kind, value = like(kind, "i8"), f"%s{index}"
    elif scalar[0] != "i":
        lines += [f"%u{index} = fcmp uno {kind} {value}, zeroinitializer",
                  f"%z{index} = select {like(kind, 'i1')} %u{index}, {like(kind, 'i8')} "
                  f"{'splat (i8 1)' if '<' in kind else 1}, {like(kind, 'i8')} zeroinitializer",
                  f"%w{index} = getelementptr i8, ptr %o{index}, i64 48",
                  f"store {like(kind, 'i8')} %z{index}, ptr %w{index}, align 1",
                  f"%s{index} = select {like(kind, 'i1')} %u{index}, {kind} zeroinitializer, {kind} {value}"]
        value = f"%s{index}"
    return lines + [f"store {kind} {value}, ptr %o{index}, align 1"]


def function_for(number, case):
    _, operands, result, code = case
    lines = [f"define void @case{number}(ptr %pa, ptr %pb, ptr %pc, ptr %out) {{"]
    lines += [f"%{letter} = load {kind}, ptr %p{letter}, align 16" for kind, letter in zip(operands, "abc")] + [code]
    if result.startswith("{"):
        for index, kind in enumerate(result.strip("{ }").split(", ")):
            lines += [f"%e{index} = extractvalue {result} %r, {index}"] + store_part(kind, f"%e{index}", index)
    else:
        lines += store_part(result, "%r", 0)
    return "\n".join(lines + ["ret void", "}"])


def scalar_bytes(generator, scalar, is_nudged):
    if scalar[0] == "i":
        bits = int(scalar[1:])
        edge = generator.choice([0, 1 << bits - 1, 1 << bits - 2, generator.getrandbits(bits)])
        return ((edge + generator.randint(-3, 3)) % (1 << bits)).to_bytes(bits // 8, "little")
    number = generator.choice(FLOATS + [generator.uniform(0, 2)]) * generator.choice([1, -1])
    if scalar in PACKING:
        bits = int.from_bytes(struct.pack(PACKING[scalar], number), "little")
        nudge = generator.choice([0, 0, 1, -1]) if is_nudged and number else 0
        return (bits + nudge).to_bytes(struct.calcsize(PACKING[scalar]), "little")
    bits = int.from_bytes(struct.pack("<d", number), "little")
    exponent = bits >> 52 & 0x7FF
    exponent = 0x7FFF if exponent == 0x7FF else exponent and exponent - 1023 + 16383
    fraction = (bits & (1 << 52) - 1) << 11 | (1 << 63 if exponent else generator.choice([0, 5]))
    return (fraction | exponent << 64 | bits >> 63 << 79).to_bytes(10, "little")


DRIVER = r"""
#include <stdio.h>
#include <string.h>
typedef void Case(void *, void *, void *, void *);
extern Case *const cases[];
int main(void) {
    _Alignas(32) char in[3][32], out[128];
    for (int i = 0; cases[i]; i++) {
        for (int round = 0; round < ROUNDS && fread(in, sizeof in, 1, stdin); round++) {
            memset(out, 0, sizeof out);
            cases[i](in[0], in[1], in[2], out);
            fwrite(out, sizeof out, 1, stdout);
        }
    }
}
"""


def main(folder, judge, versions):
    folder.mkdir(parents=True, exist_ok=True)
    cases = [*newest_cases()] if judge == "23" else [*integer_cases(), *float_cases(), *vector_cases(), *memory_cases()]
    table = ", ".join([f"ptr @case{number}" for number in range(len(cases))] + ["ptr null"])
    text = "\n".join(['target triple = "x86_64-unknown-linux-gnu"',
                      f"@cases = constant [{len(cases) + 1} x ptr] [{table}]"]
                     + [function_for(number, case) for number, case in enumerate(cases)]).encode()
    generator = random.Random(1)
    inputs = [b"".join(b"".join(scalar_bytes(generator, split(kind)[1], "fpclass" in name or ".sat" in name)
                                for _ in range(split(kind)[0])).ljust(32, b"\0") for kind in operands).ljust(96, b"\0")
              for name, operands, _, _ in cases for _ in range(ROUNDS)]
    old_llvm.run("gcc", f"-DROUNDS={ROUNDS}", "-c", "-xc", "-", "-o", folder / "driver.o", text=DRIVER.encode())
    (folder / "cases.ll").write_bytes(text)

    def results():
        old_llvm.run("gcc", folder / "driver.o", folder / "cases.o", "-lm", "-o", folder / "cases")
        output = old_llvm.run(folder / "cases", text=b"".join(inputs))
        return [output[at:at + 128] for at in range(0, len(output), 128)]

    old_llvm.run(tools.llvm_tool("clang", judge), "-w", "-O1", "-fPIC", "-c", folder / "cases.ll",
                 "-o", folder / "cases.o")
    wanted, faults = results(), 0
    assert len(wanted) == len(inputs)
    for version in versions:
        old_llvm.compile_object(old_llvm.downgrade(text, version), version, folder / "cases.o")
        wrong = {at // ROUNDS: at for at, (one, other) in enumerate(zip(wanted, results())) if one != other}
        for number, at in wrong.items():
            print(f"LLVM {version}: {cases[number][0]} is wrong for {inputs[at].rstrip(bytes(1)).hex()}")
        print(f"LLVM {version}: {len(cases) - len(wrong)} of {len(cases)} cases agree")
        faults += len(wrong)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(pathlib.Path(sys.argv[1]), sys.argv[2], sys.argv[3:]))
