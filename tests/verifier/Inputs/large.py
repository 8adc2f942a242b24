"""Verifies modules on which a quadratic check would take minutes."""
import subprocess

COUNT = 150_000


def lines(template):
    return "".join(template.format(i=i, after=i + 1) + "\n" for i in range(2, COUNT))


invoke_before_loop = f"""declare i1 @g()
define void @f() personality ptr null {{
  %result = invoke i1 @g() to label %b2 unwind label %pad
{lines("b{i}: br i1 %result, label %b2, label %b{after}")}
b{COUNT}: ret void
pad: landingpad i8 cleanup
  ret void
}}
"""

shared_scope_list = f"""define void @f(ptr %p) {{
{lines("load i8, ptr %p, !noalias !0, !other !{i}")}
  ret void
}}
!0 = !{{{lines("!{i},")} !2}}
!1 = distinct !{{!1}}
{lines("!{i} = distinct !{{!{i}, !1}}")}
"""

for module in invoke_before_loop, shared_scope_list:
    subprocess.run(["irtx", "-disable-output"], input=module.encode(), check=True, timeout=20)
