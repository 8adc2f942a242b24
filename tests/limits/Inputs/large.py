import os
import re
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


def refused(text, message, *options, has_place=True, **limits):
    result = run(text, *options, **limits)
    assert result.returncode == 1 and message in result.stderr and len(result.stderr) < 1000, (text[:80], result)
    assert not has_place or re.match(r"<stdin>:\d+:\d+: ", result.stderr), result.stderr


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
decorated = lines("$f{n} = comdat any\ndefine x86_fastcallcc void @f{n}({{ i32 }}, i32) comdat {{ ret void }}", N // 4)
accepted(decorated, f'$"\\01@f{N // 4 - 1}@8" = comdat any', "-passes=c-abi", "-mtriple=i686-w64-windows-gnu")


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

# A long group that many functions share.
TRIPLE = 'target triple = "x86_64-unknown-linux-gnu"\n'
keys = lines('"k{n}"="v"', N // 5).replace("\n", " ")
group = f"attributes #0 = {{ nounwind {keys}}}\n"
sharing = TRIPLE + lines("define void @f{n}() #0 {{\n call void @f{n}() #0\n ret void\n}}", N // 5) + group
for options in ([], ["-passes=strip-attributes"], ["-passes=strip-attributes<k0>"], ["-passes=annotations"]):
    accepted(sharing, f'"k{N // 5 - 1}"="v" }}', *options)
accepted(sharing, "[]", "annotations", "--json")
accepted(sharing, "size 1,", "layout", "-", "i8")
refused(sharing, "error: there are more than 16777216 attributes to reduce", "reduce", "--test=false")
beside = lines('declare void @f{n}() #0 "own{n}"') + group
accepted(beside, f'#0 "own{N - 1}"')
refused(beside, "would copy more than 16777216 attributes", "-passes=strip-attributes<k0>")
for text in (f"declare void @f() {keys}", f"declare void @f(ptr {keys})", group + "declare void @f()" + " #0" * N):
    refused(text, "more than 256 attributes stand in one place")

# Long lists in one call and in one attribute.
bundles = '"a"(i8 1), ' * (N // 2) + '"z"()'
for options in ([], ["-passes=downgrade<14>"]):
    accepted(f"{TRIPLE}define void @f() {{\n call void @f() [{bundles}]\n ret void\n}}", '"z"() ]', *options)
locations = "inaccessiblemem: read, " * (N // 2)
accepted(f"{TRIPLE}declare {{ i64, i64, i64 }} @f() memory({locations}argmem: none)", "argmem: readwrite)",
         "-passes=c-abi")

# A short text for a long value.
accepted("@g = global i8000000 -1", "-1\n", "global", "--signed", "-", "g")
accepted("@g = global i8000000 12345678901234567890123", "12345678901234567890123\n", "global", "-", "g")
accepted("@g = global i65536 -1", f"{(2 ** 65536 - 1) % 10 ** 40}\n", "global", "-", "g")
accepted("@g = global i128 " + "7" * 20 * N, f"{7 * (10 ** 128 // 9) % 2 ** 128}\n", "global", "-", "g")
accepted("@g = global i72 s0x" + "A5" * N, f"{int('A5' * 9, 16)}\n", "global", "-", "g")
accepted("@g = global [200 x i8192] [" + "i8192 -1, " * 199 + "i8192 -1]", f"{(2 ** 8192 - 1) % 10 ** 40}]\n",
         "global", "-", "g")
for text in ("i8000000 -1", "{ i8192, i2097152 } { i8192 -1, i2097152 -1 }"):
    refused("@g = global " + text, "as long as one of over 2097152 bits", "global", "-", "g")
string = f'@s = constant [{N} x i8] c"{"a" * N}"\n'
for text in ("<16000000 x i4096> splat (i4096 -1)", f"[{N} x ptr] [" + "ptr @s, " * (N - 1) + "ptr @s]"):
    refused(f"{string}@g = global {text}", "the limit is 128 MiB", "global", "-", "g")
ENTRY = "{ ptr, ptr, ptr, i32, ptr }"
entries = ", ".join([f"{ENTRY} {{ ptr @s, ptr @s, ptr null, i32 1, ptr @s }}"] * 5000)
refused(f'{string}@llvm.global.annotations = appending global [5000 x {ENTRY}] [{entries}], section "llvm.metadata"',
        "the limit is 128 MiB", "annotations")

with tempfile.NamedTemporaryFile() as sparse:
    sparse.truncate(3 << 30)
    refused("", "is too large: the limit is 2 GiB", sparse.name, has_place=False)
if not IS_SANITIZED:
    refused(lines("declare void @f{n}()", 4 * N), "error: out of memory", memory=48 << 20, has_place=False)
