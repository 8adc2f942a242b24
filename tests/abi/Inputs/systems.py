"""How a test program is compiled, linked and run. A row of targets.py names a compiler and one of these systems.

As a script, it runs one Windows program.
"""
import contextlib
import os
import pathlib
import re
import resource
import subprocess
import sys

INPUTS = pathlib.Path(__file__).resolve().parent
CLANG = "clang-22"


class ToolFailed(Exception):
    pass


def run(*command, **options):
    """Gives the standard output."""
    words = [str(word) for word in command]
    done = subprocess.run(words, capture_output=True, text=True, errors="replace", **options)
    if done.returncode:
        lines = done.stderr.splitlines()
        errors = [line for line in lines if "error" in line.lower()]
        raise ToolFailed("\n  ".join([" ".join(words), *(errors or lines)[:5]]))
    return done.stdout


def run_clang(target, clang, *arguments):
    return run(clang, f"--target={target.triple}", "-ffreestanding", "-fno-stack-protector", "-fno-unwind-tables",
               "-fno-asynchronous-unwind-tables", "-w", "-I", INPUTS, *target.c_flags, *arguments)


def compile_c(target, compiler, source, output):
    flags = ["-O1", "-fno-strict-aliasing", source, "-o"]
    if "clang" not in compiler:
        # Without the zeroing, wrong code can pass on what is left in a register.
        run(compiler, "-Wno-psabi", "-fzero-call-used-regs=all", "-w", "-I", INPUTS, *target.c_flags, "-c", *flags,
            output)
    elif target.as_elf:
        run_clang(target, compiler, "-S", "-emit-llvm", *flags, module := output.with_suffix(".ll"))
        run_llc(target, 22, "-O2", module, output)
    else:
        run_clang(target, compiler, "-c", *flags, output)


def run_llc(target, version, level, source, output):
    text = source.read_text()
    flags = list(target.llc_flags)
    if target.as_elf:
        flags.append(f"-mtriple={target.triple}-elf")
        text = re.sub(r"(?m)^(target datalayout = .*m:)[owx]", r"\1e", text)
        # ELF has no place for the decoration that clang gives stdcall and fastcall names.
        text = re.sub(r'@"\\01[_@](\w+)@\d+"', r"@\1", text)
    run(f"llc-{version}", level, *flags, "-filetype=obj", "-o", output, input=text)


class System:
    """`compiler` builds harness.c and the `sources`, `linker` links a test with them, and `runner` runs it."""
    suffix = ""

    def __init__(self, compiler, sources, linker, runner):
        self.compiler, self.sources, self.linker, self.runner = compiler, sources, linker, runner
        self.objects = []
        self.environment = None

    @contextlib.contextmanager
    def started(self, folder):
        names = ["harness", *self.sources]
        run(*self.compiler, "-O1", "-c", *(INPUTS / f"{name}.c" for name in names), cwd=folder)
        self.objects = [folder / f"{name}.o" for name in names]
        yield

    def link_and_run(self, objects, stem):
        """Gives the lines that the program prints."""
        program = stem.with_suffix(self.suffix)
        run(*self.linker, *self.objects, *objects, "-o", program)
        with subprocess.Popen([*self.runner, program], stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True,
                              errors="replace", env=self.environment, cwd=stem.parent) as process:
            # A wrong call can wreck the stack, and leave the program in a loop.
            with contextlib.suppress(ProcessLookupError):
                resource.prlimit(process.pid, resource.RLIMIT_CPU, (5, 5))
                resource.prlimit(process.pid, resource.RLIMIT_CORE, (0, 0))
            try:
                return process.communicate(timeout=120)[0].splitlines()
            except subprocess.TimeoutExpired:
                process.kill()
                raise ToolFailed(f"{program} did not end") from None


class Linux(System):
    def __init__(self, gcc, *runner):
        super().__init__([gcc], ["system_linux"], [gcc, "-static", "-Wl,-z,noexecstack"], runner)


class BareLinux(System):
    """With no C library, the whole program can have the ABI that `flags` choose."""

    def __init__(self, gcc, flags, *runner):
        # Nothing sets RISC-V's global pointer, which the linker would use when it relaxes.
        linker = [gcc, *flags, "-static", "-nostdlib", "-Wl,-z,noexecstack,--no-relax,--entry=start"]
        super().__init__([gcc, *flags, "-ffreestanding"], ["system_bare_linux", "memory"], linker, runner)


class Node(System):
    suffix = ".wasm"

    def __init__(self, architecture, version, *node_flags):
        linker = [f"wasm-ld-{version}", f"-m{architecture}", "--no-entry", "--export=run_tests", "-zstack-size=4194304",
                  f"--allow-undefined-file={INPUTS / 'system_wasm.imports'}"]
        super().__init__([f"clang-{version}", f"--target={architecture}", "-ffreestanding"], ["system_wasm", "memory"],
                         linker, ["node", *node_flags, INPUTS / "system_wasm.js"])


class Wine(System):
    suffix = ".exe"
    LIBRARIES = pathlib.Path("/usr/lib/x86_64-linux-gnu/wine/x86_64-windows")

    def __init__(self, gcc):
        linker = [gcc, "-Wl,--stack,16777216,--undefined=___chkstk_ms,--defsym=__chkstk=___chkstk_ms"]
        super().__init__([gcc], ["system_windows"], linker, ["wine"])

    def make_prefix(self, prefix):
        """Left to itself, wine takes many seconds to fill a prefix with copies. These programs need only its DLLs."""
        windows = prefix / "drive_c" / "windows"
        windows.mkdir(parents=True)
        if self.LIBRARIES.is_dir():
            (windows / "system32").mkdir()
            for name in ("ntdll.dll", "kernel32.dll", "kernelbase.dll", "msvcrt.dll"):
                (windows / "system32" / name).write_bytes((self.LIBRARIES / name).read_bytes())
            (prefix / ".update-timestamp").write_text("disable\n")

    @contextlib.contextmanager
    def started(self, folder):
        prefix = folder / "wine"
        if not prefix.exists():
            self.make_prefix(prefix)
        self.environment = dict(os.environ, WINEPREFIX=str(prefix), WINEDEBUG="-all", WINEARCH="win64",
                                WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,winedbg.exe=")
        quietly = dict(env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        # Should this script be killed, the server still ends after a minute with nothing to do.
        subprocess.run(["wineserver", "-p60"], **quietly)
        try:
            with super().started(folder):
                yield
        finally:
            subprocess.run(["wineserver", "-k"], **quietly)
            subprocess.run(["wineserver", "-w"], **quietly)


if __name__ == "__main__":
    windows = Wine("x86_64-w64-mingw32-gcc")
    with windows.started(pathlib.Path.cwd()):
        # Wine's services inherit standard error. Were it a pipe, its reader would wait until they end.
        subprocess.run(["wine", sys.argv[1]], env=windows.environment, check=True)
