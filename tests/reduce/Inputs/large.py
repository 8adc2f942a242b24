"""Reduces large modules with a test that accepts everything."""
import os
import subprocess

COUNT = 30000
PROCESSOR_SECONDS = 60 if os.environ.get("IRTX_SANITIZED") else 3
STORES = [f"store volatile i32 {n}, ptr %p" for n in range(COUNT)]


def reduce(reduction, lines):
    start = os.times().children_user
    text = subprocess.run(["irtx", "reduce", "--test=true", f"--delta-passes={reduction}", "-o", "-"],
                          input="\n".join(lines), stdout=subprocess.PIPE, text=True, check=True).stdout
    assert os.times().children_user - start < PROCESSOR_SECONDS, reduction
    subprocess.run(["llvm-as-22", "-disable-output"], input=text, text=True, check=True)
    return text


blocks = [f"b{n}:\n{store}\nbr label %b{n + 1}" for n, store in enumerate(STORES)] + [f"b{COUNT}:\nret void"]
for order in blocks, reversed(blocks):
    merged = reduce("simplify-cfg", ["define void @f(ptr %p) {", "br label %b0", *order, "}"])
    assert [line.strip() for line in merged.splitlines() if line.startswith(" ")] == [*STORES, "ret void"]

functions = [f"define fastcc void @f{n}() {{\ncall fastcc void @f{(n + 1) % COUNT}()\nret void\n}}"
             for n in range(COUNT)]
assert "fastcc" not in reduce("global-values", functions)
