"""Finds the parameters of random functions without value names, and takes clang's names as the right answer.

usage: signatures.py CLANG [SEED]
"""
import json
import random
import re
import subprocess
import sys

TRIPLES = ["x86_64-linux-gnu", "i686-linux-gnu", "armv7a-linux-gnueabihf", "aarch64-linux-gnu"]
SCALARS = ["_Bool", "char", "short", "int", "long long", "float", "double", "long double", "char *"]
FUNCTIONS = 60


def random_source():
    """Returns a C file whose parameters are p0, p1, ..., each annotated with its name."""
    lines, records = ["void sink(void *);"], {}
    for number in range(30):
        fields = [random.choice(SCALARS) for _ in range(random.choice([1, 2, 2, 3, 4, 9]))]
        members = " ".join(f"{field} f{index};" for index, field in enumerate(fields))
        kind = random.choice(["struct"] * 5 + ["union"])
        extra = random.choice([""] * 6 + ["__attribute__((packed))", "__attribute__((aligned(16)))"])
        lines.append(f"typedef {kind} {{ {members} }} {extra} T{number};")
        records[f"T{number}"] = len(fields)
    types = SCALARS + ["_Complex float", "_Complex double"] + list(records)
    for number in range(FUNCTIONS):
        chosen = [random.choice(types) for _ in range(random.randint(1, 7))]
        parameters = ", ".join(f'__attribute__((annotate("p{i}"))) {kind} p{i}' for i, kind in enumerate(chosen))
        body = ""
        for i, kind in enumerate(chosen):
            part = f".f{random.randrange(records[kind])}" if kind in records else ""
            body += random.choice(["", f"sink(&p{i});", f"sink(&p{i});", f"p{i}{part} = 0; sink(&p{i});"])
        lines.append(f"{random.choice(types)} f{number}({parameters}) {{ {body} }}")
    return "\n".join(lines)


def compile_source(clang, triple, source, *flags):
    command = [clang, "-target", triple, "-w", *flags, "-S", "-emit-llvm", "-xc", "-", "-o", "-"]
    return subprocess.check_output(command, input=source, text=True)


def named_arguments(module):
    """For each function and parameter, the indices of the arguments that clang named after it."""
    answers = {}
    for function, arguments in re.findall(r"^define .*?@(f\d+)\((.*)\)", module, re.M):
        for index, name in enumerate(re.findall(r"%((?:p\d|\d|agg)[\w.]*)(?:,|$)", arguments)):
            answers.setdefault((function, name.partition(".")[0]), []).append(index)
    return answers


def check(clang, triple, source):
    answers = named_arguments(compile_source(clang, triple, source, "-O0", "-fno-discard-value-names"))
    checked = resolved = 0
    for level in "-O0", "-O2":
        module = compile_source(clang, triple, source, level)
        for record in json.loads(subprocess.check_output(["irtx", "annotations", "--json"], input=module, text=True)):
            if level == "-O2" and record["on"] == "unresolved":
                continue
            # clang leaves an argument unnamed if it copies the parameter out of it.
            wanted = answers.get((record["symbol"], record["text"]))
            is_right = record["params"] == wanted if wanted else len(record["params"]) == 1
            assert record["on"] == "parameter" and is_right, (triple, level, record, wanted)
            checked += level == "-O0"
            resolved += level == "-O2"
    print(f"{triple}: {checked} parameters right at -O0, {resolved} right and the rest unresolved at -O2")
    assert checked == source.count("annotate") and resolved > checked / 2


def main(clang, seed="1"):
    random.seed(int(seed))
    source = random_source()
    for triple in TRIPLES:
        check(clang, triple, source)


main(*sys.argv[1:])
