import subprocess


def run(*command, text=b""):
    return subprocess.run(command, input=text, capture_output=True, check=True)


upgraded = 0
for triple in ("wasm32", "wasm64", "powerpc64-linux", "powerpc64le-linux", "powerpc-linux", "sparc-linux",
               "sparcv9-linux", "mips64-linux-gnuabi64", "mips64el-linux-gnuabin32", "mips-linux", "s390x-linux"):
    module = run("clang-14", f"--target={triple}", "-xc", "-S", "-emit-llvm", "-o-", "-").stdout
    gains_i128 = b"-i128:128" in run("llvm-dis-22", text=run("llvm-as-14", text=module).stdout).stdout
    warnings = run("irtx", "layout", "-", "{ i8, i128 }", text=module).stderr
    assert (b"depends on the alignment of i128" in warnings) == gains_i128, (triple, warnings)
    upgraded += gains_i128
assert upgraded
