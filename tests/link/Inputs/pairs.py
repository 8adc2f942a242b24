"""pairs.py VERSION COUNT [SEED]: irtx link must give llvm-link's result, or fail where it does.

A case is what two or three modules say about one name: a symbol, a comdat or a module flag. The cases that irtx accepts
are linked all at once, as llvm-link is slow to start. Each of the others must fail on its own.
"""
import difflib
import pathlib
import random
import re
import subprocess
import sys

version, count = sys.argv[1], int(sys.argv[2])
rng = random.Random(int(sys.argv[3]) if sys.argv[3:] else 1)
SIDES = range(3)
DEFINING = ["", "private", "internal", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr"]
OPTIONS = [[], [], ["--only-needed"], ["--internalize"], ["--only-needed", "--internalize"], ["--override"]]
MOST_ERRORS_CHECKED = max(2, count // 5)  # for each kind of case and each set of options


def pointer(pointee):
    return f"{pointee}*" if version == "14" else "ptr"


def address(name, value_type):
    return f"i8* bitcast ({value_type}* @{name} to i8*)" if version == "14" else f"ptr @{name}"


def symbol(name, side, linkage, kind, comdat="", use_chance=.7):
    """Its text, with a use or none. Each side's definition holds a number of its own."""
    local = linkage in ("private", "internal")
    visibility = "" if local else rng.choice(["", "", "hidden", "protected"])
    unnamed = rng.choice(["", "unnamed_addr", "local_unnamed_addr"])
    declared = linkage in ("external", "extern_weak")
    if kind == "function":
        value_type = "i32 ()"
        text = (f"declare {linkage} {visibility} i32 @{name}() {unnamed}" if declared else
                f"define {linkage} {visibility} i32 @{name}() {unnamed} {comdat} {{ ret i32 {100 + side} }}")
    elif kind == "alias":
        value_type = "i32"
        text = (f"@{name}_data{side} = internal global i32 {100 + side}\n"
                f"@{name} = {linkage} {visibility} {unnamed} alias i32, {pointer('i32')} @{name}_data{side}")
    else:
        value_type = rng.choice(["i32", "i32", "i64"])
        value = "" if declared else 0 if linkage == "common" else rng.choice([100 + side, 100 + side, 7])
        what = "global" if linkage == "common" else rng.choice(["global", "constant"])
        text = (f"@{name} = {linkage} {visibility} {unnamed} {what} {value_type} {value} {comdat and ', ' + comdat}"
                + rng.choice(["", ", align 4", ", align 16"]))
        if not declared and linkage not in ("available_externally", "common") and not comdat and rng.random() < .15:
            text += f"\n@{name}_alias{side} = alias {value_type}, {pointer(value_type)} @{name}"
    if rng.random() < use_chance:
        text += f"\n@{name}_user{side} = global {address(name, value_type)}"
    return text


def linkage_case(name):
    usual = rng.choice(["function", "variable"])
    texts = []
    for side in SIDES:
        kind = rng.choice([usual] * 6 + ["alias", "variable"])
        linkages = {"function": DEFINING + ["external", "external", "extern_weak"],
                    "variable": DEFINING + ["external", "external", "extern_weak", "common", "common"],
                    "alias": [each for each in DEFINING if each != "available_externally"]}[kind]
        texts.append(symbol(name, side, rng.choice(linkages), kind) if rng.random() < .85 else "")
    return texts


def comdat_case(name):
    kinds = ["any", "any", "exactmatch", "largest", "nodeduplicate", "samesize"]
    usual, has_second = rng.choice(kinds), rng.random() < .5
    key_kind, second_kind = rng.choice(["variable"] * 4 + ["function"]), rng.choice(["variable", "function"])
    selections = [rng.choice([usual] * 12 + kinds) for _ in SIDES]
    # llvm-link forgets the properties of a replaced member that nothing uses. irtx merges them all the same.
    use_chance = 1 if "largest" in selections else .7
    texts = []
    for side in SIDES:
        linkage = rng.choice(["", "linkonce_odr", "linkonce_odr", "weak", "weak_odr"])
        text = f"${name} = comdat {selections[side]}\n" + symbol(name, side, linkage, key_kind, "comdat", use_chance)
        if has_second:
            text += "\n" + symbol(f"{name}_second", side, linkage, second_kind, f"comdat(${name})", use_chance)
        texts.append(text if rng.random() < .8 else "")
    return texts


def appending_case(name):
    def array(side):
        element = rng.choice(["i32"] * 12 + ["i64"])
        items = [f"{element} {100 * side + index}" for index in range(rng.randrange(1, 4))]
        contents = rng.choice([f"[{', '.join(items)}]"] * 3 + ["zeroinitializer"])
        what = rng.choice(["global"] * 12 + ["constant"])
        extra = rng.choice([""] * 15 + [", align 8", ', section "s"'])
        return f"@{name} = appending {what} [{len(items)} x {element}] {contents}{extra}"
    return [array(side) if rng.random() < .8 else "" for side in SIDES]


def flag_case(name):
    behaviours = [1, 2, 4, 5, 6, 7] + [8] * (version != "14")
    usual = rng.choice(behaviours)
    texts = []
    for _ in SIDES:
        behaviour = rng.choice([usual] * 8 + behaviours)
        holds_list = behaviour in (5, 6) or (behaviour < 5 and usual in (5, 6))
        items = ", ".join(f'!"{item}"' for item in rng.sample("abcd", rng.randrange(3)))
        value = f"!{{{items}}}" if holds_list else f"i32 {rng.choice([1, 1, 1, 2, 3])}"
        text = f'FLAG !{{i32 {behaviour}, !"{name}", {value}}}'
        # llvm-link compares a list that it has appended to by identity, so that no requirement on one is met.
        if rng.random() < .1 and not holds_list:
            text += f'\nFLAG !{{i32 3, !"{name}_required", !{{!"{name}", {value}}}}}'
        texts.append(text if rng.random() < .8 else "")
    return texts


def write_modules(cases):
    for side in SIDES:
        lines = "\n".join(case[side] for case in cases).split("\n") + ['FLAG !{i32 1, !"always", i32 1}']
        flags = [line[len("FLAG "):] for line in lines if line.startswith("FLAG ")]
        lines = [line for line in lines if not line.startswith("FLAG ")]
        lines += [f"!{number} = {flag}" for number, flag in enumerate(flags)]
        lines += [f"!llvm.module.flags = !{{{', '.join(f'!{number}' for number in range(len(flags)))}}}",
                  f"declare void @unused({pointer('i8')})"]
        pathlib.Path(f"{side}.ll").write_text("\n".join(lines) + "\n")


def link(program, options):
    arguments = ["0.ll", "1.ll", "--override=2.ll"] if options == ["--override"] else [*options, "0.ll", "1.ll", "2.ll"]
    return subprocess.run([*program, "-S", *arguments], capture_output=True, text=True)


def has_failed(run):
    """After some errors llvm-link goes on, and exits with 0."""
    return run.returncode or "error" in run.stderr


def canonical(text):
    """The module as LLVM prints it, in sorted lines. A local name is replaced by its definition."""
    text = subprocess.run([f"opt-{version}", "-S"], input=text, stdout=subprocess.PIPE, text=True, check=True).stdout
    text = re.sub(r"\{\n *(.*)\n\}", r"{ \1 }", text)
    locals_ = {}
    for line in text.split("\n"):
        if re.search(r"\b(private|internal) ", line):
            name = re.search(r"@[\w.]+", line)[0]
            locals_[name] = "<" + re.sub(r"@\d+|\.\d+", "", line) + ">"
    text = re.sub(r"@[\w.]+", lambda name: locals_.get(name[0], name[0]), text)
    nodes = dict(re.findall(r"(?m)^(!\d+) = (?:distinct )?(.*)", text))

    def spelled(node):
        return re.sub(r"!\d+", lambda inner: spelled(inner[0]), nodes[node])
    flags = [spelled(node) for node in re.findall(r"!\d+", re.search(r"!llvm.module.flags.*", text)[0])]
    return sorted(flags + [line for line in text.split("\n") if re.match("[@$<]|define|declare", line)])


def show(case):
    return "".join(f"; {side}.ll\n{text}\n" for side, text in enumerate(case))


faults, totals = [], [0, 0]
for options in OPTIONS:
    accepted = {}
    for make in (linkage_case, linkage_case, comdat_case, appending_case, flag_case):
        errors = 0
        for _ in range(count):
            name = f"s{len(accepted)}x"
            case = make(name)
            write_modules([case])
            ours = link(["irtx", "link"], options)
            if ours.returncode == 0:
                accepted[name] = case
                continue
            errors += 1
            if ours.returncode != 1 or (errors <= MOST_ERRORS_CHECKED and
                                        not has_failed(link([f"llvm-link-{version}"], options))):
                faults.append(f"only irtx refuses, with {options}:\n{show(case)}{ours.stderr}")
        totals[1] += min(errors, MOST_ERRORS_CHECKED)
    while True:
        write_modules(accepted.values())
        ours, theirs = link(["irtx", "link"], options), link([f"llvm-link-{version}"], options)
        culprit = re.search(r"s\d+x", re.sub("(?m)^warning.*", "", theirs.stderr))
        if not has_failed(theirs) or not culprit:
            break
        case = accepted.pop(culprit[0])
        faults.append(f"only llvm-link refuses, with {options}:\n{show(case)}{theirs.stderr[-300:]}")
    if ours.returncode or has_failed(theirs):
        sys.exit("\n".join(faults + [str(options), ours.stderr[-2000:], theirs.stderr[-2000:]]))
    totals[0] += len(accepted)
    changes = [line for line in difflib.unified_diff(canonical(theirs.stdout), canonical(ours.stdout), n=0)
               if re.match(r"[-+].*s\d+x", line)]
    for name in sorted({re.search(r"s\d+x", line)[0] for line in changes}):
        lines = "\n".join(line for line in changes if name in line)
        faults.append(f"llvm-link (-) and irtx (+) differ, with {options}:\n{show(accepted[name])}{lines}\n")
    warned = [set(re.findall(r"""warning: (?:linking module flags '|the module flag ")(\w+)""", run.stderr))
              for run in (ours, theirs)]
    faults += [f"only one warns:\n{show(accepted[name])}" for name in warned[0] ^ warned[1]]
print(f"{totals[0]} results and {totals[1]} errors compared, {len(faults)} faults")
sys.exit("\n".join(faults) or not all(totals))
