"""same_text.py VERSION SOURCE: irtx must print what opt printed, even from a copy with no comments or indentation."""
import difflib
import itertools
import pathlib
import re
import subprocess
import sys
import tempfile

version, source = sys.argv[1:]


def output_of(command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, check=True).stdout


def compiled(level, debug):
    if source.endswith(".rs"):
        flags = ["--crate-type=lib", "--emit=llvm-ir", f"-Copt-level={level}", "-Ccodegen-units=1"]
        with tempfile.TemporaryDirectory() as folder:
            output_of([f"rustc-{version}", "--out-dir", folder, *flags, *debug, source])
            return pathlib.Path(folder, "sample.ll").read_bytes()
    compiler = ["clang++-" + version, "-std=c++17"] if source.endswith(".cpp") else ["clang-" + version]
    return output_of([*compiler, "--target=x86_64-linux-gnu", "-w", "-S", "-emit-llvm", f"-O{level}", *debug,
                      source, "-o", "-"])


def lines_of(text):
    return [line for line in text.decode().split("\n") if not line.startswith("; ModuleID")]


for level, debug in itertools.product("02", [[], ["-g"]]):
    expected = output_of([f"opt-{version}", "-S"], compiled(level, debug))
    bare = re.sub(rb'(?m)("[^"]*")|;.*|^[ \t]+', lambda match: match[1] or b"", expected)
    assert b"define" in bare and b"; preds" in expected and b"; preds" not in bare
    for text in (expected, bare):
        actual = output_of(["irtx", "-Werror"], text)
        if lines_of(actual) != lines_of(expected):
            difference = difflib.unified_diff(lines_of(expected), lines_of(actual), "opt", "irtx", n=0, lineterm="")
            sys.exit("\n".join([f"-O{level} {debug}", *itertools.islice(difference, 30)]))
