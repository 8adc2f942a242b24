"""random_pointers.py FIRST LAST: for each seed, LLVM 14 must print for the typed module what 22 prints for the opaque."""
import random
import subprocess
import sys

SCALARS = ["i8", "i16", "i32", "i64", "float", "double", "ptr", "ptr", "<2 x i32>", "x86_fp80", "i24"]
PAIR = "{ ptr, [1 x ptr] }"
STRUCTS, GLOBALS, FUNCTIONS, STEPS = 5, 6, 12, 25


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.named = []
        self.lines = ['target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"']
        self.count = 0
        self.block = None
        self.pointers = []  # each with the global that it was derived from

    def type(self, depth=2):
        kind = self.random.randrange(5) if depth else 0
        if kind == 2:
            return f"[{self.random.randrange(5)} x {self.type(depth - 1)}]"
        if kind == 3:
            return self.struct(depth)
        return self.random.choice(self.named if kind == 4 and self.named else SCALARS)

    def struct(self, depth):
        fields = ", ".join(self.type(depth - 1) for _ in range(self.random.randrange(5)))
        return self.random.choice(["{ %s }", "{ %s }", "<{ %s }>"]) % fields

    def emit(self, text):
        self.count += 1
        self.lines.append(f"  %v{self.count} = {text}")
        return f"%v{self.count}"

    def offset(self, index):
        source = self.random.choice(["i8", "i8", f"[{self.random.randint(1, 8)} x i8]", "[2 x i32]", self.type()])
        constant = f"{self.random.choice(['i64', 'i32'])} {self.random.randint(-8, 40)}"
        return source, self.random.choice([constant, constant, index or constant])

    def branch(self, pointer, other):
        before, side, self.block = self.block, f"side{self.count}", f"join{self.count}"
        self.lines += [f"  br i1 %flag, label %{side}, label %{self.block}", f"{side}:"]
        self.lines += [f"  br label %{self.block}", f"{self.block}:"]
        return self.emit(f"phi ptr [ {pointer}, %{before} ], [ {other}, %{side} ]")

    def derive(self, pointer, other):
        kind = self.random.randrange(9)
        if kind == 0:
            cell = self.emit(f"alloca {self.random.choice(['ptr', '[2 x ptr]', 'i64', PAIR])}")
            self.lines.append(f"  store ptr {pointer}, ptr {cell}")
            return self.emit(f"load ptr, ptr {cell}")
        if kind == 1:
            return self.branch(pointer, other)
        if kind == 2:
            return self.emit(f"call ptr @same{self.random.randrange(4)}(ptr {pointer})")
        if kind == 3:
            pairs = [self.emit(f"insertvalue {PAIR} zeroinitializer, ptr {each}, 1, 0") for each in (pointer, other)]
            chosen = self.emit(f"select i1 %flag, {PAIR} {pairs[0]}, {PAIR} {pairs[1]}")
            return self.emit(f"extractvalue {PAIR} {chosen}, 1, 0")
        if kind == 4 and "%v" not in pointer:
            source, index = self.offset(None)
            return f"getelementptr ({source}, ptr {pointer}, {index})"
        source, index = self.offset(self.random.choice(["i64 %wide", "i32 %narrow"]))
        return self.emit(f"getelementptr {source}, ptr {pointer}, {index}")

    def function(self, number):
        self.lines += [f"define void @f{number}(i1 %flag, i1 %never, i64 %wide, i32 %narrow) {{", "entry:"]
        self.block = "entry"
        self.pointers = [(f"@g{n}", f"@g{n}") for n in self.random.sample(range(GLOBALS), 2)]
        for _ in range(STEPS):
            pointer, base = self.random.choice(self.pointers)
            other = self.random.choice([each for each, its in self.pointers if its == base])
            pointer = self.derive(pointer, other)
            self.pointers.append((pointer, base))
            address = self.emit(f"ptrtoint ptr {pointer} to i64")
            offset = self.emit(f"sub i64 {address}, ptrtoint (ptr {base} to i64)")
            self.emit(f"call i32 (ptr, ...) @printf(ptr @format, i64 {offset})")
        # The accesses steer the inference, but do not run, as most are out of bounds.
        self.lines += ["  br i1 %never, label %access, label %done", "access:"]
        for pointer, _ in self.random.sample(self.pointers, STEPS // 2):
            self.emit(f"load volatile {self.type(1)}, ptr {pointer}")
        self.lines += ["  br label %done", "done:", "  ret void", "}"]

    def module(self):
        for number in range(STRUCTS):
            self.lines.append(f"%S{number} = type {self.struct(2)}")
            self.named.append(f"%S{number}")
        self.lines += [f"@g{number} = global {self.type(3)} zeroinitializer" for number in range(GLOBALS)]
        self.lines += ['@format = constant [6 x i8] c"%lld\\0A\\00"', "@never = global i1 false"]
        self.lines.append("declare i32 @printf(ptr, ...)")
        self.lines += [f"define ptr @same{number}(ptr %p) {{\n  ret ptr %p\n}}" for number in range(4)]
        for number in range(FUNCTIONS):
            self.function(number)
        self.lines += ["define i32 @main() {", "  %never = load volatile i1, ptr @never"]
        for number in range(FUNCTIONS):
            self.lines.append(f"  call void @f{number}(i1 {number % 2}, i1 %never, i64 -3, i32 2000000000)")
        return "\n".join(self.lines + ["  ret i32 0", "}", ""])


def run(command, text):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def main():
    for seed in range(int(sys.argv[1]), int(sys.argv[2]) + 1):
        opaque = Generator(seed).module()
        expected = run(["lli-22", "-O0"], opaque)
        assert len(expected.split()) == FUNCTIONS * STEPS
        typed = run(["irtx", "-passes=downgrade<14>"], opaque)
        for text in typed, run(["opt-14", "-O2", "-S"], typed):
            assert run(["lli-14", "-O0"], text) == expected, f"seed {seed}"


main()
