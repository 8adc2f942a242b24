"""wasm.py DEMO: compares pipeline.wasm with the irtx on PATH, in a folder that also holds sample.ll."""
import subprocess
import sys
from pathlib import Path

# Node would spend seconds on optimising what has already ended.
NODE = ["node", "--no-warnings", "--no-wasm-dynamic-tiering", "--no-wasm-tier-up",
        Path(__file__).with_name("wasi.mjs"), "pipeline.wasm"]
TRIPLE = 'target triple = "x86_64-unknown-linux-gnu"\n'


def run(*command):
    with open("in.ll") as source, open("out.ll", "w") as result:
        done = subprocess.run(command, stdin=source, stdout=result, stderr=subprocess.PIPE, text=True)
    return done.returncode, Path("out.ll").read_text(), done.stderr.partition("\n")[0] if done.returncode else ""


def same(passes, text, status=0):
    Path("in.ll").write_text(text)
    expected, got = run("irtx", f"-passes={passes}"), run(*NODE, passes)
    assert expected[0] == status, expected
    assert got == expected, (passes, text[:80], got[0], got[2])


demo, sample = Path(sys.argv[1]).read_text(), Path("sample.ll").read_text()
same("annotations,abi-rules<nacl>,flatten-gep", demo)
same("retarget<armv7a-linux-gnueabihf>,c-abi", demo)
same("flatten-gep,c-abi<force>,strip-attributes,downgrade<14>", sample)

# A failure leaves by longjmp().
same("flatten-gep", "define i8 @f() {\n ret i8 %missing\n}", status=1)
same("flatten-gep", "declare internal void @f()", status=1)

# Sizes that a size_t of 32 bits cannot hold, and the deepest nesting.
same("flatten-gep", TRIPLE + "@g = global ptr getelementptr ([9000000000 x i64], ptr @g, i64 3, i64 5000000000)")
same("flatten-gep", TRIPLE + '@g = global [4294967297 x i8] c"a"', status=1)
same("flatten-gep", TRIPLE + "@g = global [4294967297 x i8] [i8 1]", status=1)
same("flatten-gep", TRIPLE + "@g = global ptr " + "getelementptr (i8, ptr " * 1000 + "@g" + ", i8 1)" * 1000)
same("flatten-gep", TRIPLE + "@g = external global " + "[1 x " * 1000 + "i8" + "]" * 1000)
same("flatten-gep", TRIPLE + "!0 = " + "!{" * 1000 + "}" * 1000)
