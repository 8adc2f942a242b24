"""count_casts.py -FLAG... FILE.c...: compares the pointer bitcasts of clang 14 with those of clang 22, downgraded."""
import re
import subprocess
import sys

POINTER_CAST = re.compile(r"(?m)= bitcast .*\*$|bitcast \(")


def output(command, text=None):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


flags = [argument for argument in sys.argv[1:] if argument.startswith("-")]
for path in sys.argv[1 + len(flags):]:
    old, new = (output([f"clang-{n}", "-w", "-O0", "-S", "-emit-llvm", *flags, path, "-o", "-"]) for n in (14, 22))
    typed = output(["irtx", "-passes=downgrade<14>"], new)
    output(["llvm-as-14", "-disable-output"], typed)
    theirs, ours = len(POINTER_CAST.findall(old)), len(POINTER_CAST.findall(typed))
    print(path, theirs, ours)
    assert ours <= 1.5 * theirs
