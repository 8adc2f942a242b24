"""Checks that c-abi tells an unlowered signature in a marked module, and never mistakes its own output for one."""
import subprocess

TRIPLES = ["x86_64-linux-gnu", "i686-linux-gnu", "armv7a-linux-gnueabihf", "aarch64-linux-gnu"]
MARK = '\n!irtx.c-abi = !{!0}\n!0 = !{!"lowered"}\n'
UNLOWERED = [
    "declare void @f({ float, float })",
    "%P = type { i64, i64 }\ndeclare %P @f()",
    "declare { i32, i32, i32 } @f()",
    "declare void @f(ptr byval({ i32, i32 }))",
    'declare void @f(i64 "irtx-c-type"="u(dl)")',
    "define void @f(ptr %p) {\ncall void (i32, ...) %p(i32 0, { i64 } undef)\nret void\n}",
]
LEFT_ALONE = ["declare fastcc void @f({ i32, i32 })", "declare void @f({ <4 x i1> })"]


def lower(triple, text):
    return subprocess.run(["irtx", "-passes=c-abi", f"-mtriple={triple}"], input=text, text=True, capture_output=True,
                          check=True)


for triple in TRIPLES:
    for text in UNLOWERED:
        assert "is not lowered" in lower(triple, text + MARK).stderr, (triple, text)
    for text in UNLOWERED + LEFT_ALONE:
        assert lower(triple, lower(triple, text).stdout).stderr == "", (triple, text)
