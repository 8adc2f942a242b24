"""Counts the attributes of a module as LLVM sees them, each use of a group on its own."""
import re
import subprocess

ATTRIBUTE = re.compile(r'"[^"]*"(?:="[^"]*")?|\w+(?:=\d+|\((?:[^()]|\([^()]*\))*\))?')
ON_VALUES = re.compile(
    r"\b(?:align \d+|allocalign|allocptr|byref|byval|captures|dead_on_return|dead_on_unwind|dereferenceable|"
    r"dereferenceable_or_null|elementtype|inalloca|initializes|inreg|noalias|nocapture|nofpclass|nofree|nonnull|"
    r"noundef|preallocated|range|readnone|readonly|returned|signext|sret|swifterror|writable|writeonly|zeroext)\b")
# Strings, names, and the alignment of a function's code.
NO_ATTRIBUTE = re.compile(r'"[^"]*"|[@%][\w.]+|align \d+ (?:{|personality)')


def count_attributes(path):
    text = subprocess.run(["opt-22", "-S", path], check=True, capture_output=True, text=True).stdout
    groups = {name: len(ATTRIBUTE.findall(body)) for name, body in re.findall(r"(?m)^attributes (#\d+) = {(.*)}", text)}
    total = 0
    for line in text.splitlines():
        if re.match(r"declare .*@llvm\.", line):
            continue
        has_signature = re.match(r"define|declare|  .*\b(call|invoke) ", line)
        if has_signature:
            total += len(ON_VALUES.findall(NO_ATTRIBUTE.sub("", line)))
        if has_signature or line.startswith("@"):
            total += sum(groups[name] for name in re.findall(r"#\d+", line))
    return total
