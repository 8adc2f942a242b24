"""What the new target's linker or libraries would misread is refused, and the same module goes to a like target."""
import subprocess

LINUX, MUSL, MACOS = "x86_64-linux-gnu", "x86_64-linux-musl", "x86_64-apple-macosx"
MSVC, MINGW, FREEBSD = "x86_64-pc-windows-msvc", "x86_64-w64-windows-gnu", "x86_64-unknown-freebsd"
ARM64, ARM, ARMEL, I686 = "aarch64-linux-gnu", "armv7-linux-gnueabihf", "armv7-linux-gnueabi", "i686-linux-gnu"
ARM64_MUSL = "aarch64-linux-musl"
PRINTF = 'declare i32 @printf(ptr, ...)\n@format = constant [7 x i8] c"%s\\00"\n' \
         "define void @f(%s %%x) { call i32 (ptr, ...) @printf(ptr @format, %s %%x)\nret void }"

# The source, a target that takes the module, one that does not, a part of the error, and the module.
CASES = [
    (ARM, ARMEL, I686, "ARM EABI", "declare i32 @__aeabi_idiv(i32, i32)"),
    (ARM, ARMEL, I686, "ARM EABI", "define available_externally void @__aeabi_memclr(ptr, i32) { ret void }"),
    (ARM, ARMEL, I686, "reads it as another type",
     "declare ptr @_ZN1AC1Ev(ptr returned)\ndefine i32 @f(ptr %p) { %r = call i32 @_ZN1AC1Ev(ptr %p)\nret i32 %r }"),
    (LINUX, MUSL, ARM64, "old architecture", "@__cpu_model = external global i32"),
    (LINUX, ARM64, MINGW, "128-bit integer", "declare i128 @__divti3(i128, i128)"),
    (LINUX, MACOS, ARM64, "16-bit float", "declare float @__extendhfsf2(half)"),
    (I686, "i686-linux-musl", ARM, "passes a struct", "declare void @div(ptr sret({i32, i32}), i32, i32)"),
    (MACOS, "x86_64-apple-ios-simulator", LINUX, "Apple's", "declare {double, double} @__sincos_stret(double)"),
    (ARM64, ARM64_MUSL, LINUX, "_Complex", "declare {fp128, fp128} @__divtc3(fp128, fp128, fp128, fp128)"),
    (ARM64, ARM64_MUSL, LINUX, "_Complex long double", "declare fp128 @cabsl([2 x fp128])"),
    (LINUX, MUSL, ARM64, "not declared as clang", "declare i8 @__divdc3()"),
    (ARM, "i686-linux-android", I686, "long double", "declare double @sinl(double)"),
    (ARM, ARMEL, I686, "long double", "declare double @strtold(ptr, ptr)"),
    (ARM, ARMEL, I686, "format has a long double", PRINTF % ("%-.2Lf", "double", "double")),
    (ARM, I686, None, None, PRINTF % ("%%Lf%f", "double", "double")),
    (LINUX, MACOS, MINGW, "variable argument", PRINTF % ("......", "x86_fp80", "x86_fp80")),
    (ARM64, "x86_64-linux-android", LINUX, "code generator",
     "define fp128 @f(fp128 %x) { %y = frem fp128 %x, %x\nret fp128 %y }"),
    (ARM64, ARM64_MUSL, LINUX, "code generator",
     "define fp128 @f(fp128 %x) { %y = call fp128 @llvm.sin.f128(fp128 %x)\nret fp128 %y }"),
    (ARM64, LINUX, None, None, "define fp128 @f(fp128 %x) { %y = call fp128 @llvm.fabs.f128(fp128 %x)\nret fp128 %y }"),
    (LINUX, MINGW, MSVC, "Itanium", "declare void @__cxa_throw(ptr, ptr, ptr)"),
    (MSVC, "aarch64-pc-windows-msvc", MINGW, "Microsoft", "declare i32 @__CxxFrameHandler3(...)"),
    (LINUX, MINGW, MSVC, "landingpad",
     "define void @f() personality ptr @f { invoke void @f() to label %a unwind label %b\n"
     "a: ret void\nb: landingpad i32 cleanup\nret void }"),
    (LINUX, FREEBSD, MUSL, "ifunc", "@f = ifunc void (), ptr @pick\ndefine ptr @pick() { ret ptr null }"),
    (LINUX, MINGW, MACOS, "no counterpart in Mach-O", '@g = global i32 1, section "table"'),
    (LINUX, MUSL, MINGW, "no counterpart in COFF", '@g = global i32 1, section ".init_array.5"'),
    (LINUX, MUSL, MINGW, "linker", "@__start_table = external global i32"),
    (LINUX, MACOS, MSVC, "at most 32 bytes", "@g = common global i32 0, align 64"),
    (MSVC, MINGW, LINUX, "largest", "$g = comdat largest\n@g = global i32 0, comdat"),
    (LINUX, MSVC, MACOS, "once for each module",
     "$g = comdat any\n@g = linkonce_odr global i32 0, comdat\ndefine internal void @f() { ret void }\n"
     "@llvm.global_ctors = appending global [1 x {i32, ptr, ptr}] [{i32, ptr, ptr} {i32 1, ptr @f, ptr @g}]"),
    (MACOS, "arm64-apple-macosx", LINUX, "spelled for", 'declare void @"\\01_stat$INODE64"()'),
    (LINUX, MINGW, MACOS, "module has too", 'declare void @"\\01f"()\ndeclare void @f()'),
    (LINUX, MUSL, ARM64, "fentry-call", 'define void @f() "fentry-call"="true" { ret void }'),
]


def retarget(source, target, module):
    return subprocess.run(["irtx", "-Werror", f"-mtriple={source}", f"-passes=retarget<{target}>"], input=module,
                          capture_output=True, text=True)


for source, like, unlike, message, module in CASES:
    result = retarget(source, like, module)
    assert result.returncode == 0, (module, result.stderr)
    if unlike:
        result = retarget(source, unlike, module)
        error = result.stderr.partition("\n")[0]
        assert result.returncode == 1 and message in error and error.split(":")[1].isdigit(), (module, result.stderr)

# The table of long double against clang: strtold carries over exactly where clang declares it alike.
TRIPLES = [LINUX, MACOS, MSVC, MINGW, FREEBSD, ARM64, "x86_64-linux-android", "arm64-apple-macosx",
           "aarch64-w64-windows-gnu", "aarch64-unknown-freebsd", "x86_64-unknown-fuchsia", "x86_64-linux-ohos"]
NARROW_TRIPLES = [I686, ARM, "i686-linux-android", "i686-pc-windows-msvc", "i686-w64-windows-gnu", "i686-apple-darwin"]
for triples in TRIPLES, NARROW_TRIPLES:
    results = {}
    for triple in triples:
        text = subprocess.check_output(["clang-22", f"--target={triple}", "-xc", "-", "-S", "-emit-llvm", "-o", "-"],
                                       text=True, input="long double get(void); void *p = get;")
        results[triple] = text.split(" @get(")[0].split()[-1]
    for source in triples:
        for target in triples:
            is_taken = retarget(source, target, "declare void @strtold()").returncode == 0
            assert is_taken == (results[source] == results[target]), (source, target, results)
