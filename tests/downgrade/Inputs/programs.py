"""Compiles programs with LLVM 22, downgrades them, and runs them through `opt -O2` and llc of each older version.

Each must print what it did before, gdb must show a function's parameters, and a second downgrade must change nothing.
A sanitized irtx gets the same modules, but the plain run builds and runs the results.
usage: programs.py FOLDER c|c++|coroutines|rust|csmith:FIRST:COUNT LEVELS VERSION...     LEVELS is as -O0,-O2
"""
import os
import pathlib
import re
import subprocess
import sys

import old_llvm
import tools
from old_llvm import run

HERE = pathlib.Path(__file__).resolve().parent


def clang_module(source, *flags):
    return run(tools.llvm_tool("clang", "22"), "-w", "-g", "-fPIC", "-S", "-emit-llvm", *flags, source, "-o", "-")


def rust_module(level):
    rustc = tools.rust_compiler("22")
    library = pathlib.Path(run(rustc, "--print=target-libdir").decode().strip())
    text = run(rustc, "-g", f"-Copt-level={level[2:]}", "-Cprefer-dynamic", "--emit=llvm-ir=-", HERE / "program.rs")
    return text, [*library.glob("libstd-*.so"), f"-Wl,-rpath,{library}"]


def modules(kind, level, folder):
    """Yields a name, a module, and what to link it with."""
    if kind == "rust":
        yield "rust", *rust_module(level)
    elif kind == "c":
        yield "c", clang_module(HERE / "program.c", level, "-fno-math-errno"), []
    elif kind in ("c++", "coroutines"):
        unsplit = ["-Xclang", "-disable-llvm-passes"] if kind == "coroutines" else []
        yield kind, clang_module(HERE / "program.cpp", level, "-std=c++20", *unsplit), []
    else:
        first, count = map(int, kind.split(":")[1:])
        for seed in range(first, 1 << 30):
            source = folder / "random.c"
            subprocess.run(["csmith", "--seed", str(seed), "--max-funcs", "4", "-o", source], cwd=folder, check=True)
            text = clang_module(source, level, "-I/usr/include/csmith")
            if count and ends_soon(text, folder):
                count -= 1
                yield f"csmith {seed}", text, []
            if not count:
                return


def link(folder, libraries):
    run("g++", folder / "program.o", *libraries, "-lm", "-latomic", "-o", folder / "program")
    return folder / "program"


def ends_soon(text, folder):
    """Some run for minutes, and clang makes `unreachable` of a few."""
    old_llvm.compile_object(text, "22", folder / "program.o", optimises=False)
    return b"checksum" in subprocess.run(["timeout", "1", link(folder, [])], capture_output=True).stdout


def check_parameters(program):
    shown = subprocess.run(["gdb", "-nx", "-batch", "-iex", "set auto-load off", "-ex", "break observed", "-ex", "run",
                            "-ex", "bt 1", program], capture_output=True, text=True).stdout
    assert re.search(r"#0 .*observed \(first=(first@entry=)?42, second=", shown), shown


def downgraded(name, text, version, folder):
    older = old_llvm.downgrade(text, version)
    (folder / "old.ll").write_bytes(older)
    assert old_llvm.downgrade(older, version) == older, f"{name}: LLVM {version} changes again"
    return older


def main(folder, kind, levels, versions):
    folder.mkdir(parents=True, exist_ok=True)
    for level in levels:
        for name, text, libraries in modules(kind, level, folder):
            (folder / "new.ll").write_bytes(text)
            if os.environ.get("IRTX_SANITIZED"):
                for version in versions:
                    downgraded(f"{name} {level}", text, version, folder)
                continue
            if not name.startswith("csmith"):
                old_llvm.compile_object(text, "22", folder / "program.o", optimises=kind == "coroutines")
            wanted = run(link(folder, libraries))
            for version in versions:
                older = downgraded(f"{name} {level}", text, version, folder)
                old_llvm.compile_object(older, version, folder / "program.o")
                assert run(link(folder, libraries)) == wanted, f"{name} {level}: LLVM {version} prints otherwise"
                if not name.startswith("csmith"):
                    check_parameters(folder / "program")
            print(f"{name} {level}: the same from LLVM {', '.join(versions)}", flush=True)


if __name__ == "__main__":
    os.environ["DEBUGINFOD_URLS"] = ""
    main(pathlib.Path(sys.argv[1]).resolve(), sys.argv[2], sys.argv[3].split(","), sys.argv[4:])
