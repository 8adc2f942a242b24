"""windows.py PROGRAM: runs a Windows build under wine, in a folder that holds sample.ll.

The irtx on PATH is the judge.
"""
import os
import subprocess
import sys
from pathlib import Path

from systems import Wine

INPUTS = Path(__file__).resolve().parent
TESTS = INPUTS.parents[1]
SAMPLE = """abi/c-abi-debug.test abi/rules-file.test annotations/extract.ll annotations/global.ll check/lint.ll
    downgrade/attributes.ll downgrade/pointers-inference.ll driver/encodings.test driver/inexact-decimal.ll
    driver/options.ll layout/layout-command.ll layout/retarget-wide-scalars.ll link/command.test link/graph.test
    syntax/as-people-write.ll syntax/rare-spellings.ll verifier/recursive-struct.ll""".split()
WRAPPER = Path("wine-build/irtx").resolve()
MODULE = b'@text = global [2 x i8] c"\x1a\r"\r\n@after = global i64 -9223372036854775808\r\n'


def run(program, *arguments, text=b""):
    done = subprocess.run([program, *arguments], input=text, capture_output=True)
    return done.returncode, done.stdout, done.stderr


def same(*arguments, text=b"", status=0):
    expected = run("irtx", *arguments, text=text)
    assert expected[0] == status, expected
    assert run(WRAPPER, *arguments, text=text) == expected, (arguments, text[:80])
    return expected[1]


def refused(*arguments, message):
    status, output, error = run(WRAPPER, *arguments)
    assert status == 1 and not output and message in error.decode(), (arguments, status, error)


def check_bytes():
    exercise = ["bash", INPUTS / "exercise.sh", TESTS.parent]
    assert subprocess.check_output([*exercise, WRAPPER]) == subprocess.check_output([*exercise, "irtx"])
    assert b"@after" in same(text=MODULE)  # in text mode, the byte 1A would end the input
    same(text=b"@g = global [1 x i8] c\"too long\"\n", status=1)
    same("layout", "-mtriple=x86_64-linux-gnu", "-", "[5000000000 x i64]")
    same("-llvm=4294967318", status=1)
    same("global", "-", "g",
         text=b"@g = global { x86_fp80, double } { x86_fp80 0xK3FFBCCCCCCCCCCCCCCCD, double 1.0e-320 }")


def check_stack():
    for text in ("@g = global " + "[1 x " * 1000 + "i8" + "]" * 1000 + " zeroinitializer",
                 "@g = global ptr " + "getelementptr (i8, ptr " * 1000 + "@g" + ", i8 1)" * 1000,
                 "!named = !{!0}\n!0 = " + "!{" * 1000 + "}" * 1000):
        for command in (["-passes=flatten-gep,retarget<aarch64-linux-gnu>,c-abi"], ["link", "-"], ["check", "-"]):
            same(*command, "-mtriple=x86_64-linux-gnu", text=text.encode())


def check_files():
    folder = Path("files")
    folder.mkdir()
    source, result = folder / "größe 大きさ 🙂.ll", folder / "résultat Ω.ll"
    source.write_bytes(MODULE)
    expected = same(source)
    same(folder / "нет.ll", status=1)
    for _ in "new", "replaced":
        assert run(WRAPPER, source, "-o", result) == (0, b"", b"") and result.read_bytes() == expected
        result.write_text("old" * 1000)
    assert run(WRAPPER, source, "-o", "NUL") == (0, b"", b"")
    refused(source, "-o", folder / "none" / "out.ll", message="cannot write 'files/none/out.ll': Path not found")
    refused(source, "-o", folder, message="cannot write 'files'")
    refused("-passes=extract<func=none>", source, "-o", result, message="none")
    assert result.read_text() == "old" * 1000

    result.write_text("".join(f"@g{number} = global i32 {number}\n" for number in range(50000)))
    expected = same(result)
    assert run(WRAPPER, result, "-o", result) == (0, b"", b"") and result.read_bytes() == expected
    assert sorted(folder.iterdir()) == [source, result]
    status, output, _ = run(WRAPPER, "link", r"files\*.ll")
    assert status == 0 and b"@after" in output and b"@g49999" in output


def main():
    windows = Wine("x86_64-w64-mingw32-gcc")
    with windows.started(Path.cwd()):
        settings = "".join(f"export {key}='{value}'\n" for key, value in windows.environment.items() if "WINE" in key)
        WRAPPER.parent.mkdir()
        WRAPPER.write_text(f"#!/bin/sh\n{settings}LC_ALL=C.UTF-8 exec wine '{os.path.abspath(sys.argv[1])}' \"$@\"\n")
        WRAPPER.chmod(0o755)
        # The first program starts wine's services, which would hold a pipe open.
        subprocess.run([WRAPPER, "-version"], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        check_bytes()
        check_stack()
        check_files()
        refused("reduce", "--test=true", "sample.ll", message="'irtx reduce' is not available on Windows")
        assert b"x86_64-w64-windows-gnu" in run(WRAPPER, "-mtriple=native")[1]
        subprocess.run([TESTS / "run", WRAPPER.parent, *(TESTS / name for name in SAMPLE)], check=True,
                       env=dict(os.environ, CI="true"))


if __name__ == "__main__":
    main()
