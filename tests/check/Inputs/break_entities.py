"""break_entities.py VERSION ROUNDS FILE...: breaks several top-level entities of each module at once, and requires
`irtx check` to report exactly those. An edit counts only if llvm-as rejects it when it is the only one."""
import json
import random
import re
import subprocess
import sys

EDITS = [
    # Syntax
    (r"^define ", "defne "),
    (r"^declare ", "declar "),
    (r"^(define .*) \{$", r"\1"),
    (r"^\}$", ""),
    (r"^(\S+) = ", r"\1 "),
    (r"^(\S+) = ", "\\1\u00a0= "),
    (r"^(\S+ = .*)[})]$", r"\1"),
    (r"^(@.* c\".*)\"", r"\1"),
    (r"^(!.* = !\{.*)\"", r"\1"),
    (r"^(attributes .*) \}", r"\1 ]"),
    (r"^(\$.*) any", r"\1 some"),
    (r"^([^\"]*)\bi32 ", r"\1int "),
    (r"^([^\"]*), ", r"\1,, "),
    (r"\b(load|store|call|br) ", r"\1\1 "),
    (r"\bnounwind\b", "nounwnd"),
    (r"\bline: ", "lin: "),
    (r"^(  store) \S+ (%\w+)", r"\1 \2"),
    # Names and types
    (r"^(  br label) %[\w.]+", r"\1 %nowhere"),
    (r"^(  store \S+) %[\w.]+", r"\1 %nothing"),
    (r"^(  store) i32 %", r"\1 i64 %"),
    (r"^(  store i32) \d+", r"\1 1.5"),
    (r"^(  .*call .*@\w+)\(", r"\1.LINE("),
    (r"^(!\d+ = !\{)!\d+", r"\1!9999LINE"),
    (r"^(%\S+ = type \{) ", r"\1 void, "),
    # Rules of the verifier
    (r"^  ret void", "  ret i8 0"),
    (r"^  (%[\w.]+) = (add|mul|sub)( nsw)? (i\d+) [^,]+", r"  \1 = \2 \4 \1"),
    (r"^(  \S+ = phi .*), \[[^]]*\]", r"\1"),
    (r"^(  \S+ =) [sz]ext ", r"\1 trunc "),
    (r"^(  \S+ = load .*, align \d+).*", r"\1, !range !{}"),
    (r"^declare (?!!)", "declare internal "),
    (r"^(@\S+ =) private ", r"\1 private hidden "),
]


def find_entities(lines):
    """The range of lines of each."""
    entities = []
    for number, line in enumerate(lines):
        if line.startswith("define "):
            entities.append(range(number, lines.index("}", number) + 1))
        elif re.match(r"declare |attributes |[@!%$]", line):
            entities.append(range(number, number + 1))
    return entities


def edited(lines, edits):
    return "\n".join(edits.get(number, line) for number, line in enumerate(lines)).encode()


def choose_edits(version, lines, entities, count, chance):
    """Gives the new text of each edited line. Neighbours are left alone, as a cut entity runs into the next."""
    edits, taken = {}, {}
    owner = {number: index for index, entity in enumerate(entities) for number in entity}
    for pattern, replacement in chance.sample(EDITS, len(EDITS)):
        free = [n for n, index in owner.items()
                if re.search(pattern, lines[n]) and not {index - 1, index, index + 1} & taken.keys()]
        if not free or len(edits) == count:
            continue
        number = chance.choice(free)
        line = re.sub(pattern, replacement.replace("LINE", str(number)), lines[number], count=1)
        if subprocess.run([f"llvm-as-{version}", "-o", "/dev/null"], input=edited(lines, {number: line}),
                          capture_output=True).returncode:
            edits[number] = line
            taken[owner[number]] = number
    return edits, taken


def run_round(version, path, seed):
    lines = open(path).read().split("\n")
    entities = find_entities(lines)
    edits, broken = choose_edits(version, lines, entities, 6, random.Random(seed))
    assert len(edits) >= 3
    options = [f"-llvm={version}"] if seed % 2 else []
    result = subprocess.run(["irtx", "check", "--json", *options, "-"], input=edited(lines, edits), capture_output=True)
    found = json.loads(result.stdout)
    # A missing end is noticed at the first token of the next entity.
    starts = [entity.start for entity in entities] + [len(lines)]
    blamed = [next((index for index in broken if starts[index] <= d["line"] - 1 <= starts[index + 1]), None)
              for d in found]
    if result.returncode == 1 and blamed == sorted(broken) and all(d["severity"] == "error" for d in found):
        return True
    print(f"{path}, seed {seed}:")
    for number, line in sorted(edits.items()):
        print(f"  edit {number + 1}: {line[:150]}")
    for diagnostic, index in zip(found, blamed):
        print(f"  {'stray' if index is None else 'found'} {diagnostic['line']}: {diagnostic['message'][:150]}")
    return False


version, rounds, *paths = sys.argv[1:]
sys.exit(not all([run_round(version, path, seed) for path in paths for seed in range(int(rounds))]))
