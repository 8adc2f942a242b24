import os
import resource
import subprocess
import tempfile

N = 100_000
IS_SANITIZED = bool(os.environ["IRTX_SANITIZED"])


def lines(pattern, count=N):
    return "".join(pattern.format(n=n, next=n + 1) + "\n" for n in range(count))


def run(text, *options, memory=1 << 30):
    def limit_memory():
        if not IS_SANITIZED:
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))

    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    result = subprocess.run(["irtx", *options], input=text, capture_output=True, text=True, preexec_fn=limit_memory)
    seconds = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before
    assert seconds < (10 if IS_SANITIZED else 1), (text[:80], seconds)
    return result


def accepted(text, last_line, *options):
    result = run(text, *options)
    assert result.returncode == 0 and last_line in result.stdout, (text[:80], result.stderr)


def refused(text, message, *options, **limits):
    result = run(text, *options, **limits)
    assert result.returncode == 1 and message in result.stderr and len(result.stderr) < 1000, (text[:80], result)


accepted("!named = !{!0}\n" + lines("!{n} = !{{!{next}}}") + f"!{N} = !{{}}", f"!{N - 1} = !{{!{N}}}")
accepted("!4000000000 = !{!4000000000}", "!4000000000 = !{!4000000000}")
accepted("define i8 @f(i8 %4000000000) {\n ret i8 %4000000000\n}", "ret i8 %0")
structs = lines("%s{n} = type {{ %s{next}, i8 }}") + f"%s{N} = type {{}}\n"
accepted(structs + "@g = global ptr getelementptr (%s0, ptr @g, i64 1)", f"(i8, ptr @g, i64 {N})",
         "-passes=flatten-gep", "-mtriple=x86_64-linux-gnu")
accepted("@a0 = global i8 0\n" + lines("@a{next} = alias i8, ptr @a{n}"), f"@a{N} = alias")
blocks = lines("b{n}:\n %v{next} = add i32 %v{n}, 1\n br i1 %c, label %b{next}, label %exit")
entries = ", ".join(f"[ %v{n}, %b{n} ]" for n in range(N + 1))
accepted(f"define i32 @f(i1 %c, i32 %v0) {{\n{blocks}b{N}:\n br label %exit\nexit:\n %r = phi i32 {entries}\n"
         " ret i32 %r\n}", f"[ %v{N}, %b{N} ]")
accepted("define void @f(i32 %a) {\n switch i32 %a, label %b0 [\n" + lines("i32 {n}, label %b{n}") + "]\n"
         + lines("b{n}:\n ret void") + "}", f"i32 {N - 1}, label %b{N - 1}")
accepted(lines("!named = !{{!0}}") + "!0 = !{}", ", !0" * (N - 1))
accepted("define void @f() {\n call void @f() [" + lines('"b{n}"(),') + '"last"() ]\n ret void\n}', '"last"() ]')


def nested_type(depth):
    return "@g = external global " + "[1 x " * depth + "i8" + "]" * depth


accepted(nested_type(1000), nested_type(1000))
accepted("@g = global ptr " + "getelementptr (i8, ptr " * 1000 + "@g" + ", i8 1)" * 1000, ", i8 1)" * 1000)
accepted("!0 = " + "!{" * 1000 + "}" * 1000, "}" * 1000)
for text in (nested_type(1001), nested_type(N), "@g = external global i8" + "*" * N, "!0 = " + "!{" * N,
             "@g = external global i8" + " ()*" * N, "@g = global i8 " + "add (i8 " * N,
             "%t0 = type i8\n" + lines("%t{next} = type [1 x %t{n}]")):
    refused(text, "more than 1000 levels deep")
refused("^0 = gv: (" + "a ] (" * N, "error: ")  # a stray bracket must not hide the depth
refused("%t0 = type i8\n" + lines("%t{next} = type [1 x {{ %t{n}, %t{n} }}]", 60), "has more than 16777216 parts")

with tempfile.NamedTemporaryFile() as sparse:
    sparse.truncate(3 << 30)
    refused("", "is too large: the limit is 2 GiB", sparse.name)
if not IS_SANITIZED:
    refused(lines("declare void @f{n}()", 4 * N), "error: out of memory", memory=48 << 20)
