"""Compares what irtx has with what describes it: check_coverage.py ROOT, run in an empty folder.

The commands come from the driver's table, and the options, passes and reductions from the program.
"""
import pathlib
import re
import subprocess
import sys

root = pathlib.Path(sys.argv[1])
faults = []


def irtx(*arguments):
    return subprocess.check_output(["irtx", *arguments], text=True)


def completions(*words):
    """What bash offers for the last of the words after `irtx`."""
    script = 'source "$0"; COMP_WORDS=(irtx "$@") COMP_CWORD=$#; _irtx irtx; echo "${COMPREPLY[*]}"'
    return subprocess.check_output(["bash", "-c", script, root / "driver/completion.bash", *words], text=True)


def options_of(*command):
    return re.findall(r"(?m)^  (-[\w-]+)", irtx(*command, "-help"))


def require(names, where, text):
    """Each name must be a whole word of the text, where an option may have a second dash."""
    assert names, f"found nothing to look for in {where}"
    for name in names:
        dash = "-?" if name.startswith("-") else ""
        if not re.search(rf"(?<![\w-]){dash}{re.escape(name)}(?![\w-])", text):
            faults.append(f"{where} lacks {name}")


def man_section(title):
    found = re.search(rf"(?ms)^\.S[HS] {title}\n(.*?)(?=^\.S[HS] |\Z)", man_page)
    return found.group(1) if found else ""


def linked_page(start):
    """The page that the tables of command-line.md link to for a command or a pass."""
    found = re.search(rf"(?m)^\| \[`{start}[ <`].*?\]\(([\w.-]+)", command_line)
    return (root / "docs" / found.group(1)).read_text() if found else ""


man_page = re.sub(r"\\f[BIR]", " ", (root / "docs/irtx.1").read_text()).replace("\\-", "-")
command_line = (root / "docs/command-line.md").read_text()

commands = re.findall(r'\{"(\w+)", command_\w+\}', (root / "driver/main.c").read_text())
usages = [f"irtx {command}" for command in commands]
require(usages, "-help", irtx("-help"))
require(usages, "the synopsis of irtx.1", man_section("SYNOPSIS"))
require(usages, "command-line.md", command_line)
require(commands, "the completion", completions(""))

require(options_of(), "OPTIONS in irtx.1", man_section("OPTIONS"))
require(options_of(), "command-line.md", command_line)
require(options_of(), "the completion", completions("-"))
common = set.intersection(*(set(options_of(command)) for command in commands))
for command in commands:
    own = [option for option in options_of(command) if option not in common]
    require(own, f"'{command}' in irtx.1", man_section(command))
    require(own, f"the page on '{command}'", linked_page(f"irtx {command}"))
    require(options_of(command), f"the completion of '{command}'", completions(command, "-"))

passes = re.findall(r"(?m)^([a-z-]+)(.*)", irtx("-print-passes"))
require([name for name, _ in passes], "the completion of -passes", completions("-passes", "=", ""))
for name, options in passes:
    words = [name, *re.findall(r"[a-z][a-z-]*", options)]
    entry = re.search(rf"(?ms)^\.TP\n\.BR? {name}(?![\w-]).*?(?=^\.TP|\Z)", man_section("PASSES"))
    row = re.search(rf"(?m)^\| \[?`{name}[<`].*", command_line)
    require(words, f"'{name}' in irtx.1", entry.group() if entry else "")
    require(words, f"'{name}' in command-line.md", row.group() if row else "")

reductions = re.findall(r"(?m)^  (\S+)$", irtx("reduce", "-print-delta-passes"))
require(reductions, "reduce.md", linked_page("irtx reduce"))
require(reductions, "the completion of -delta-passes", completions("reduce", "-delta-passes", "=", ""))
sys.exit("\n".join(faults) or None)
