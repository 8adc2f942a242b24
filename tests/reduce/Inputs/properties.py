"""Checks the search on seeded random tests, monotone or not: the result is interesting and minimal, no candidate is
tested twice, and the number of jobs changes nothing.

usage: properties.py FOLDER
"""
import math
import os
import pathlib
import random
import re
import subprocess
import sys

folder = pathlib.Path(sys.argv[1]).resolve()
folder.mkdir(parents=True, exist_ok=True)
module, test, log, result = (folder / name for name in ["in.ll", "test.sh", "log", "out.ll"])


def write_module(count, generator):
    """Item N is the attribute "aN"; they are dealt out to functions, each with its own group."""
    items = [f'"a{item}"' for item in range(count)]
    lines = []
    while items:
        size = generator.randint(1, 9)
        lines.append(f"declare void @f{len(lines)}() #{len(lines)}\nattributes #{len(lines)} = "
                     f"{{ {' '.join(items[:size])} }}\n")
        items = items[size:]
    module.write_text("".join(lines))


def write_test(clauses):
    """A clause holds if one of its items is kept, or one of its negative items is gone."""
    def term(item, is_kept):
        return f"""{'' if is_kept else '! '}has {item}"""

    conditions = " &&\n".join("{ " + " || ".join(term(*pair) for pair in clause) + "; }" for clause in clauses)
    test.write_text(f"""#!/bin/sh
text=$(cat "$1")
printf '%s\\n' "$text" | grep -o '"a[0-9]*"' | cksum >> '{log}'
has() {{ case $text in *\\"a$1\\"*) true ;; *) false ;; esac; }}
{conditions or 'true'}
""")
    test.chmod(0o755)


def holds(clauses, kept):
    return all(any((item in kept) == is_kept for item, is_kept in clause) for clause in clauses)


def reduce(*options):
    log.write_text("")
    subprocess.run(["irtx", "reduce", f"--test={test}", module, "-o", result, *options], check=True)
    runs = log.read_text().splitlines()
    assert len(runs) == len(set(runs)), "a candidate was tested twice"
    return result.read_text(), len(runs)


def items_of(text):
    return {int(item) for item in re.findall(r'"a(\d+)"', text)}


def check_random_case(seed):
    generator = random.Random(seed)
    count = generator.choice([1, 2, 5, 12, 63, 64, 65, 128])
    write_module(count, generator)
    clauses = [[(generator.randrange(count), not place or generator.random() < 0.4)
                for place in range(generator.randint(1, 3))] for _ in range(generator.randint(0, 7))]
    write_test(clauses)
    text, _ = reduce()
    kept = items_of(text)
    assert holds(clauses, kept), f"seed {seed}: the result is not interesting"
    assert not any(holds(clauses, kept - {item}) for item in kept), f"seed {seed}: the result is not minimal"
    assert reduce(f"-j{generator.randint(2, 8)}")[0] == text, f"seed {seed}: -j changed the result"


def check_cost(count, needed):
    write_module(count, random.Random(0))
    write_test([[(item, True)] for item in needed])
    text, runs = reduce()
    assert items_of(text) == set(needed)
    assert runs <= 2 + len(needed) * (math.log2(count / len(needed)) + 4), f"{runs} runs for {len(needed)} of {count}"


def check_rounds():
    """Item 2 is needed only while item 0 is there, and a sweep meets it first. So it takes two sweeps."""
    write_module(3, random.Random(0))
    write_test([[(1, True)], [(2, True), (0, False)]])
    assert items_of(reduce("--max-pass-iterations=0")[0]) == {0, 1, 2}
    assert items_of(reduce("--max-pass-iterations=1")[0]) == {1, 2}
    assert items_of(reduce()[0]) == {1}


for seed in range(int(os.environ.get("SEEDS", 30))):
    check_random_case(seed)
check_cost(1000, [317, 702])
check_cost(1000, [0, 999])
check_cost(200, range(90, 110))
check_cost(40, range(40))
check_rounds()
