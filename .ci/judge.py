"""judge.py CONFORMANCE IRTX: runs the conformance tool in each of its modes.

The modes put many of the same questions to LLVM's tools. So they share one process, which remembers the answers.
irtx itself is run every time.
"""
import contextlib
import functools
import importlib.machinery
import io
import pathlib
import sys
import time
import types

tool_path, irtx = sys.argv[1:]
shared = pathlib.Path(tool_path).parents[1]
MODES = [
    ["--corpus", f"{shared}/corpus"],
    ["--corpus", f"{shared}/cases/syntax"],
    *(["--check", version] for version in ("14", "16", "19", "22")),
    *(["--downgrade", version, "--most-refused", share]
      for version, share in {"21": "0.04", "19": "0.04", "16": "0.07", "14": "0.10", "7": "0.20"}.items()),
    ["--passes", "flatten-gep"],
    ["--passes", "c-abi<force>", "--most-refused", "0.35"],
    ["--passes", "annotations,strip-annotations"],
    ["--passes", "strip-attributes"],
]

sys.dont_write_bytecode = True
tool = types.ModuleType("conformance")
tool.__file__ = tool_path
importlib.machinery.SourceFileLoader(tool.__name__, tool_path).exec_module(tool)
tool.llvm = functools.cache(tool.llvm)

for mode in MODES:
    sys.argv = [tool_path, irtx, *mode]
    start = time.monotonic()
    with contextlib.redirect_stdout(io.StringIO()) as report:
        status = tool.main()
    lines = report.getvalue().splitlines()
    print("conformance", *mode, f"({time.monotonic() - start:.0f} s)")
    print(*(lines if status else lines[-1:]), sep="\n", flush=True)
    if status:
        sys.exit(status)
