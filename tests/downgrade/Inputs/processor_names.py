"""Prints passes/downgrade/processor_names.def, from what llc of each version from 7 to 22 lists.

With --check FILE it compares that file with the versions that are installed instead.
"""
import re
import subprocess
import sys
import textwrap

import tools

TRIPLES = {"AARCH64": "aarch64", "AMDGPU": "amdgcn", "ARM": "arm", "NVPTX": "nvptx64", "POWERPC": "powerpc64le",
           "RISCV": "riscv64", "SYSTEMZ": "s390x", "WASM": "wasm32", "X86": "x86_64"}
HEAD = """\
// The processors and the features that each code generator knows, by the first version that lists them under
// `llc -mattr=help`: PROCESSORS(back end, from, names) and FEATURES(back end, from, names).
// tests/downgrade/Inputs/processor_names.py writes this file.
"""


def listed(version, triple):
    """The processors and the features, or None if this llc lacks the target."""
    done = subprocess.run([tools.llvm_tool("llc", version), f"-mtriple={triple}", "-mattr=help", "-o", "/dev/null"],
                          input="define void @f() { ret void }", capture_output=True, text=True)
    processors, found, features = (done.stdout + done.stderr).partition("Available features")
    parts = processors, features.partition("Use +feature")[0]
    names = [set(re.findall(r"(?m)^  (\S+) +- ", part)) for part in parts]
    return dict(zip(("PROCESSORS", "FEATURES"), names)) if found else None


def write():
    print(HEAD)
    for back_end, triple in TRIPLES.items():
        known = {"PROCESSORS": set(), "FEATURES": set()}
        for version in range(7, 23):
            for kind, names in (listed(version, triple) or {}).items():
                lines = textwrap.wrap(" ".join(sorted(names - known[kind])), 110, break_on_hyphens=False)
                known[kind] |= names
                if lines:
                    print(f'{kind}({back_end}, {version},\n    "' + ' "\n    "'.join(lines) + '")')
        print()
    print("#undef PROCESSORS\n#undef FEATURES")


def check(path):
    rows = re.findall(r"(PROCESSORS|FEATURES)\((\w+), (\d+),([^)]*)\)", open(path).read())
    for version in (v for v in range(7, 23) if tools.llvm_tool("llc", v)):
        for back_end, triple in TRIPLES.items():
            for kind, names in (listed(version, triple) or {}).items():
                ours = {name: int(first) for k, b, first, text in rows if (k, b) == (kind, back_end)
                        for name in text.replace('"', " ").split()}
                assert all(ours.get(name, 99) <= version for name in names), (version, back_end, kind)
                assert all(name in names for name, first in ours.items() if first == version), (version, back_end, kind)
        print(f"LLVM {version} agrees")


if __name__ == "__main__":
    check(sys.argv[2]) if sys.argv[1:2] == ["--check"] else write()
