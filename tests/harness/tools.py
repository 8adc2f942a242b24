"""Finds the reference tools, and links each under one name: opt-22, clang-14, rustc-14, FileCheck, qemu-arm.

LLVM's tools of version N come from the folder in LLVM_N_BIN, else from PATH as NAME-N, else from Debian's folder.
rustc-N is the program in RUSTC_N, else the first rustc on PATH that is built on LLVM N. zig is the program
in ZIG, else the one on PATH.
"""
import os
import pathlib
import shutil
import subprocess

VERSIONS = ["22", "19", "16", "14"]
VERSIONED = ["opt", "llvm-as", "llvm-dis", "llvm-link", "llvm-nm", "llc", "lli", "llvm-reduce", "llvm-stress", "clang",
             "clang++"]
# Debian has none of these; .ci/run takes them from conda-forge.
EDGE_VERSIONS = [("opt", "8"), ("llc", "8"), ("clang", "23"),
                 *((name, version) for version in ("7", "12", "21") for name in ("llvm-as", "opt", "llc"))]
ANY_VERSION = ["FileCheck", "not", "count", "split-file", "ld.lld", "ld64.lld", "lld-link"]
RUST_VERSIONS = ["22", "14"]
PLAIN = [
    "gcc", "g++", "csmith", "tcc", "musl-gcc", "pkg-config", "cmake", "git", "man", "lld", "dot", "gdb",
    "i686-linux-gnu-gcc", "arm-linux-gnueabihf-gcc", "arm-linux-gnueabi-gcc", "aarch64-linux-gnu-gcc",
    "riscv64-linux-gnu-gcc", "x86_64-w64-mingw32-gcc", "wasm-ld-14", "wasm-ld-22",
    "qemu-i386", "qemu-arm", "qemu-aarch64", "qemu-riscv32", "qemu-riscv64", "wine", "wineserver", "node",
]
LIBRARIES = {"wasi-libc": "/usr/lib/wasm32-wasi/libc.a"}
LLVM_TOOLS = [(name, version) for version in VERSIONS for name in VERSIONED] + EDGE_VERSIONS
ALL = ([f"{name}-{version}" for name, version in LLVM_TOOLS] + ANY_VERSION
       + [f"rustc-{version}" for version in RUST_VERSIONS] + PLAIN + ["zig", *LIBRARIES])


def llvm_tool(name, version):
    folder = os.environ.get(f"LLVM_{version}_BIN")
    if folder:
        return shutil.which(name, path=folder)
    return shutil.which(f"{name}-{version}") or shutil.which(name, path=f"/usr/lib/llvm-{version}/bin")


def any_llvm_tool(name):
    return next(filter(None, [*(llvm_tool(name, version) for version in VERSIONS), shutil.which(name)]), None)


def rust_compiler(version):
    candidates = [shutil.which("rustc", path=folder) for folder in os.get_exec_path()]
    for rustc in filter(None, [os.environ.get(f"RUSTC_{version}"), *candidates]):
        if f"LLVM version: {version}." in subprocess.run([rustc, "-vV"], capture_output=True, text=True).stdout:
            # rustup's proxy works only under its own name.
            sysroot = subprocess.run([rustc, "--print=sysroot"], capture_output=True, text=True).stdout.strip()
            return shutil.which("rustc", path=f"{sysroot}/bin") or rustc
    return None


def link_all(folder):
    """Fills `folder` with links to the tools, and returns the names of all that were found."""
    paths = {f"{name}-{version}": llvm_tool(name, version) for name, version in LLVM_TOOLS}
    paths.update({name: any_llvm_tool(name) for name in ANY_VERSION})
    paths.update({f"rustc-{version}": rust_compiler(version) for version in RUST_VERSIONS})
    paths["zig"] = shutil.which(os.environ.get("ZIG", "zig"))
    shutil.rmtree(folder, ignore_errors=True)
    pathlib.Path(folder).mkdir(parents=True)
    for name, path in paths.items():
        if path:
            pathlib.Path(folder, name).symlink_to(os.path.abspath(path))
    return ([name for name, path in paths.items() if path] + [name for name in PLAIN if shutil.which(name)]
            + [name for name, path in LIBRARIES.items() if os.path.exists(path)])
