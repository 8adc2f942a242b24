"""habits.py FOLDER: prints each line of the C sources there that holds knowledge which belongs in a table of ir/."""
import re
import sys
from pathlib import Path

COMMENT_OR_LITERAL = re.compile(r'''//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*\'''')
TRIPLES = Path(__file__).resolve().parents[3] / "ir/target/triples.def"


def architecture_names():
    rows = re.findall(r'(?m)^ARCHITECTURE\(\w+, *"([^"]*)", *"([^"]*)"', TRIPLES.read_text())
    return [re.escape(name) for row in rows for name in " ".join(row).split()]


# (what is wrong, pattern in code, pattern at the start of a string). A message may name anything further on.
HABITS = [
    ("tests the architecture", r"\b(ARCH|VENDOR|SYSTEM|ENVIRONMENT)_\w+|(\.|->)architecture\b",
     rf'({"|".join(architecture_names())})(-[\w-]*)?$'),
    ("spells an intrinsic's name", None, r"@?llvm\."),
    ("reads a numbered operand", r"\boperands\s*(\[\s*\d+\s*\]|\+\s*\d)", None),
]


def faults(path):
    text = path.read_text()
    strings = [(text.count("\n", 0, match.start()) + 1, match[0][1:-1])
               for match in COMMENT_OR_LITERAL.finditer(text) if match[0][0] == '"']
    code = COMMENT_OR_LITERAL.sub(lambda match: "\n" * match[0].count("\n"), text).split("\n")
    for fault, in_code, in_string in HABITS:
        yield from ((line, fault) for line, part in enumerate(code, 1) if in_code and re.search(in_code, part))
        yield from ((line, fault) for line, part in strings if in_string and re.match(in_string, part))


def main():
    paths = sorted(path for path in Path(sys.argv[1]).rglob("*") if path.suffix in (".c", ".h", ".def"))
    assert paths
    found = [f"{path}:{line}: {fault}" for path in paths for line, fault in sorted(faults(path))]
    print(*found, f"{len(found)} faults", sep="\n")
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
