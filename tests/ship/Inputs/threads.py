"""threads.py PROGRAM COUNT...: on large texts, the program with each count of threads must do just what irtx does with
one, errors included."""
import pathlib
import subprocess
import sys

COUNT = 7000
FUNCTION = """@{n} = private constant [2 x ptr] [ptr @f{n}, ptr blockaddress(@f{n}, %next)] ; {padding}
define i64 @f{n}(i64 range(i64 -{n}1, 5) %a{n}) #{group} {{
  %sum = add i64 %a{n}, -{n}, !odd !{{i128 1{n}00000000000000000000}}
  call cc{convention} void asm "line {n}\\0A", ""()
  br label %next
next:
  %1 = load i64, ptr @{n}, !odd !{n}
  ret i64 %sum ; end of {n}
}}
"""
text = "".join(FUNCTION.format(n=n, convention=n % 900 + 1, group=n // 500, padding="-" * 100) for n in range(COUNT))
text += "".join(f'attributes #{n} = {{ "group"="{n}" }}\n' for n in range(20))
text += "".join(f"!{n} = !{{i32 {n}}}\n" for n in range(4 * COUNT))
middle = text.index("}\n@", len(text) // 2) + 2


def with_lines(*pairs):
    """Puts each line before the end of a function."""
    source = text
    for number, line in pairs:
        end = f"  ret i64 %sum ; end of {number}\n"
        source = source.replace(end, f"  {line}\n{end}")
    return source


two_errors = with_lines((6000, "%late = add i64 %late, 1"), (3000, "%early = add i64 %early, 1"))
two_styles = with_lines((10, "call void @llvm.dbg.value(metadata i64 0, metadata !0, metadata !DIExpression())"),
                        (6900, "#dbg_value(i64 0, !0, !DIExpression(), !0)"))
escapes = """define void @parent() {
  %a = alloca i8
  call void (...) @llvm.localescape(ptr %a)
  ret void
}
""" + with_lines((6000, "%r = call ptr @llvm.localrecover(ptr @parent, ptr null, i32 0)"))
old_rule = text + "define i8 @bare(i8 %a) naked {\n  ret i8 %a\n}\n"
mistakes = "@fixed = constant i8 0\ndeclare void @narrow(i8 signext)\n" + with_lines(
    (1000, "store i8 1, ptr @fixed"), (2000, "%none = udiv i64 %sum, 0"), (3000, "call void @narrow(i8 1)"),
    (4000, "call fastcc void @narrow(i8 signext 1)"), (5000, "call void @narrow(i8 signext 1, i8 2)"),
    (6000, "call void @llvm.memset.p0.i64(ptr @fixed, i8 0, i64 1, i1 false)"))
mistakes += "define ptr @freed() {\n  %slot = alloca i8\n  ret ptr %slot\n}\n"
cases = [
    ([], text, 0, 'attributes #13 = { "group"="13" }\n\n!0'),
    (["-disable-output"], text.ljust(4 << 20, " ")[:-9] + "; no end!", 0, ""),  # ends on a page boundary
    ([], text[:middle] + "nonsense\n" + text[middle:] + "?", 1, "found 'nonsense'"),
    ([], text + '"open', 1, "no closing quote"),
    ([], "@g = global i8 1.0\n" + text, 1, "in.ll:1:16: error"),
    ([], two_errors, 1, "'%early' is not defined"),
    (["check"], two_errors, 1, "'%late' is not defined"),
    ([], two_styles, 1, "but not both"),
    (["-disable-output"], escapes, 0, ""),
    (["check"], old_rule, 0, "only LLVM 19 reads"),
    (["check"], mistakes, 0, "returns the address of the alloca"),
    (["link", "a.ll", "b.ll", "c.ll"], "declare void @b()\n", 0, "unknown attribute 'novel'"),
    (["link", "a.ll", "b.ll", "a.ll", "c.ll"], "nonsense", 1, "'@a' is defined twice"),
]


def run(program, arguments, threads):
    done = subprocess.run([program, *arguments, f"-threads={threads}", "in.ll"], capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


for name, attribute in ("a", ""), ("b", "novel"), ("c", ""):
    pathlib.Path(f"{name}.ll").write_text(f"define void @{name}() {attribute} {{\n  ret void\n}}\n")
for arguments, source, status, expected in cases:
    pathlib.Path("in.ll").write_text(source)
    ours = run("irtx", arguments, 1)
    assert ours[0] == status and expected in ours[1] + ours[2], (expected, ours[2])
    assert source != mistakes or ours[2].count(": warning: ") == 7, ours[2]
    for count in sys.argv[2:]:
        other = run(sys.argv[1], arguments, count)
        assert other == ours, (expected, count, other[2])
