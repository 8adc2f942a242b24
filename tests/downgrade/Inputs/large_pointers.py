"""Shapes on which inference could take quadratic time, overflow the stack, or spell huge types."""
import os
import subprocess

COUNT = 30000
SECONDS = 60 if os.environ.get("IRTX_SANITIZED") else 10


def function(lines):
    return "define void @f(ptr %p0, i32 %n) {\nentry:\n" + "\n".join(lines) + "\nret void\n}\n"


def wide_phi():
    cases = " ".join(f"i32 {n}, label %b{n}" for n in range(COUNT))
    blocks = [f"b{n}:\nbr label %join" for n in range(COUNT)]
    entries = ", ".join(f"[ %p0, %b{n} ]" for n in range(COUNT))
    return function(["store i32 0, ptr %p0", f"switch i32 %n, label %b0 [{cases}]", *blocks, "join:",
                     f"%q = phi ptr {entries}", "store float 0.0, ptr %q"])


SHAPES = {
    "loads": function(f"%p{n + 1} = load ptr, ptr %p{n}" for n in range(COUNT)),
    "stores": function(f"%p{n + 1} = alloca ptr\nstore ptr %p{n}, ptr %p{n + 1}" for n in range(COUNT)),
    "doubling": "".join(f"define void @f{n + 1}(ptr %a, ptr %b) {{\ncall void @f{n + 1}(ptr @f{n}, ptr @f{n})\n"
                        "ret void\n}\n" for n in range(200)) + "declare void @f0(ptr, ptr)\n",
    "fields": "%S = type { " + ", ".join(["ptr"] * COUNT) + " }\n" + function(
        f"%q{n} = getelementptr %S, ptr %p0, i32 0, i32 {n}\nstore ptr %p0, ptr %q{n}" for n in range(COUNT)),
    "phi": wide_phi(),
}

for name, text in SHAPES.items():
    typed = subprocess.run(["irtx", "-passes=downgrade<14>"], input=text, stdout=subprocess.PIPE, text=True, check=True,
                           timeout=SECONDS).stdout
    assert len(typed) < 10 * len(text) + 4000000, (name, len(typed))
    subprocess.run(["llvm-as-14", "-o", os.devnull], input=typed, text=True, check=True)
