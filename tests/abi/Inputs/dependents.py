"""Checks that c-abi refuses to change a signature that something needs as it is.

Each module is tried with a struct for TYPE, which the pass lowers, and with an i64, which it leaves. opt must accept
the input in both cases, so that the refusal is the pass's own.
"""
import subprocess

STATEPOINT = """
declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)
declare void @target(TYPE)
define void @f(ptr %p) gc "statepoint-example" {
  call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, CALL, i32 0, i32 0)
  ret void
}"""

CASES = [
    ("gc.statepoint", STATEPOINT.replace("CALL", "ptr elementtype(void (TYPE)) @target, i32 1, i32 0, TYPE undef")),
    ("gc.statepoint", STATEPOINT.replace("CALL", "ptr elementtype(void (TYPE)) %p, i32 1, i32 0, TYPE undef")),
    ("gc.statepoint", STATEPOINT.replace("CALL", "ptr elementtype(TYPE ()) %p, i32 0, i32 0")),
    ("patchpoint", """
declare void @llvm.experimental.patchpoint.void(i64, i32, ptr, i32, ...)
define void @f() {
  call void (i64, i32, ptr, i32, ...)
    @llvm.experimental.patchpoint.void(i64 0, i32 16, ptr inttoptr (i64 4096 to ptr), i32 1, TYPE undef)
  ret void
}"""),
    ("guard", """
declare void @llvm.experimental.guard(i1, ...)
define TYPE @f(i1 %c) {
  call void (i1, ...) @llvm.experimental.guard(i1 %c) [ "deopt"() ]
  ret TYPE undef
}"""),
    ("coro.id.retcon", """
declare token @llvm.coro.id.retcon(i32, i32, ptr, ptr, ptr, ptr)
declare ptr @prototype(ptr, TYPE)
declare ptr @allocate(i32)
declare void @release(ptr)
define ptr @f(ptr %p) presplitcoroutine {
  call token @llvm.coro.id.retcon(i32 8, i32 8, ptr %p, ptr @prototype, ptr @allocate, ptr @release)
  unreachable
}"""),
    ("coro.id.retcon.once", """
declare token @llvm.coro.id.retcon.once(i32, i32, ptr, ptr, ptr, ptr)
declare void @prototype(ptr)
declare ptr @allocate(i32)
declare void @release(ptr)
define TYPE @f(ptr %p) presplitcoroutine {
  call token @llvm.coro.id.retcon.once(i32 8, i32 8, ptr %p, ptr @prototype, ptr @allocate, ptr @release)
  unreachable
}"""),
    ("coro.id.async", """
@size = constant <{ i32, i32 }> zeroinitializer
declare token @llvm.coro.id.async(i32, i32, i32, ptr)
define void @f(TYPE %x, ptr %context) presplitcoroutine {
  call token @llvm.coro.id.async(i32 64, i32 16, i32 1, ptr @size)
  unreachable
}"""),
    ("coro.end.async", """
declare void @llvm.coro.end.async(ptr, i1, ...)
declare void @last(TYPE)
define void @f(ptr %p) presplitcoroutine {
  call void (ptr, i1, ...) @llvm.coro.end.async(ptr %p, i1 false, ptr @last, TYPE undef)
  unreachable
}"""),
    ("cmse_nonsecure_entry", 'declare TYPE @f() "cmse_nonsecure_entry"'),
    ("deactivation-symbol", """
@symbol = external global i8
define void @f(ptr %p) {
  call TYPE %p(TYPE undef) [ "deactivation-symbol"(ptr @symbol) ]
  ret void
}"""),
]

for culprit, template in CASES:
    for value_type, is_refused in ("{ i64, i64, i64 }", True), ("i64", False):
        text = 'target triple = "x86_64-unknown-linux-gnu"\n' + template.replace("TYPE", value_type)
        subprocess.run(["opt-22", "-passes=verify", "-disable-output"], input=text, text=True, check=True)
        run = subprocess.run(["irtx", "-Werror", "-passes=c-abi"], input=text, text=True, capture_output=True)
        assert run.returncode == is_refused, (text, run.stderr)
        assert not is_refused or culprit in run.stderr.splitlines()[0], (text, run.stderr)
