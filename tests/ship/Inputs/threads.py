"""threads.py PROGRAM: on large texts, the program must do just what irtx does, errors included."""
import pathlib
import subprocess
import sys

FUNCTION = """define i64 @f{n}(i64 range(i64 -{n}1, 5) %a{n}) {{
  %sum = add i64 %a{n}, -{n}, !odd !{{i128 1{n}00000000000000000000}}
  call cc{convention} void asm "line {n}\\0A", ""()
  ret i64 %sum
}}
"""
text = "".join(FUNCTION.format(n=n, convention=n % 900 + 1) for n in range(1, 9000))
middle = text.index("define", len(text) // 2)
cases = [
    (text, 0, "i128 1899900000000000000000000"),
    (text.ljust(2 << 20, " ")[:-9] + "; no end!", 0, "@f8999"),  # ends on a page boundary
    (text[:middle] + "nonsense\n" + text[middle:] + "?", 1, "found 'nonsense'"),
    (text + '"open', 1, "no closing quote"),
    ("@g = global i8 1.0\n" + text, 1, "in.ll:1:16: error"),
]
for source, status, expected in cases:
    pathlib.Path("in.ll").write_text(source)
    ours, other = (subprocess.run([program, "in.ll"], capture_output=True, text=True)
                   for program in ("irtx", sys.argv[1]))
    assert ours.returncode == status and expected in ours.stdout + ours.stderr, (expected, ours.stderr)
    assert (other.returncode, other.stdout, other.stderr) == (status, ours.stdout, ours.stderr), other.stderr
