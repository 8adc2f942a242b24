"""Compares irtx's dominators with their definition, and that with llvm-as."""
import random
import subprocess

generator = random.Random(1)


def reachable(edges, without=None):
    seen, pending = set(), [0]
    while pending:
        block = pending.pop()
        if block not in seen and block != without:
            seen.add(block)
            pending += edges[block]
    return seen


def module(edges, uses):
    text = "define void @f(i1 %c) {\n"
    for block, (left, right) in enumerate(edges):
        text += f"b{block}:\n  %v{block} = add i8 1, 1\n"
        text += "".join(f"  add i8 %v{above}, 1\n" for above, below in uses if below == block)
        text += f"  br i1 %c, label %b{left}, label %b{right}\n"
    return (text + "}\n").encode()


def accepts(command, text):
    return subprocess.run(command, input=text, capture_output=True).returncode == 0


for _ in range(40):
    count = generator.randint(3, 24)
    edges = [[min(block + generator.randint(1, 2), count - 1), generator.randint(1, count - 1)]
             for block in range(count)]
    pairs = [(above, below) for above in range(count) for below in range(count)]
    good = [(above, below) for above, below in pairs if below not in reachable(edges, without=above)]
    bad = sorted(set(pairs) - set(good))
    assert accepts(["llvm-as-22"], module(edges, good)) and accepts(["irtx"], module(edges, good)), edges
    for pair in generator.sample(bad, min(8, len(bad))):
        assert not accepts(["irtx"], module(edges, [pair])), (edges, pair)
    assert not accepts(["llvm-as-22"], module(edges, bad[:1])), edges
