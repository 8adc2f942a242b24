"""dependencies.py FORMAT FOLDER: each way in which one global leads to another, judged by the linker and a run.

A path leads from a function @use, which stores 42, to the variable @state. Each is tried with @use as main's own code,
behind a pointer in data, and as a constructor in each of the format's ways. The program must give 42 before and after
extract<func=main>, and lose all that is named unrelated.
"""
import concurrent.futures
import pathlib
import subprocess
import sys

STATE = "@state = internal global i32 0\n"
SETTER = "define internal void @set() {\n store i32 42, ptr @state\n ret void\n}\n"


def through(pointer):
    return f"%p = load volatile ptr, ptr {pointer}\n store volatile i32 42, ptr %p"


def table(section):
    return (f'@row = internal global ptr @state, section "{section}"\n'
            f'@unrelated.row = internal global i8 1, section "{section.replace("rows", "other")}"\n')


# A name, the globals besides @state, and the body of @use. <_> stands for what the format puts in front of a symbol.
COMMON = [
    ("name", "", "store i32 42, ptr @state"),
    ("alias", "@a = internal alias i32, ptr @state\n@b = internal alias i32, ptr @a\n", "store i32 42, ptr @b"),
    ("data", "@p = internal constant ptr @state\n", through("@p")),
    ("integer", "@p = internal constant i64 ptrtoint (ptr @state to i64)\n", through("@p")),
    ("prefix", "define internal void @f() prefix ptr @state {\n ret void\n}\n",
     through("getelementptr (i8, ptr @f, i64 -8)")),
    ("assembly", "", 'call void asm sideeffect "movl $$42, <_>state(%rip)", "~{memory}"()'),
    ("module-assembly", 'module asm ".text"\nmodule asm ".globl <_>f"\nmodule asm "<_>f: jmp <_>set"\n'
     "declare void @f()\n" + SETTER, "call void @f()"),
    ("label-in-assembly", 'define void @holder() {\n call void asm sideeffect '
     '"jmp 1f\\0A.globl <_>f\\0A<_>f: jmp <_>set\\0A1:", ""()\n ret void\n}\ndeclare void @f()\n' + SETTER,
     "call void @f()"),
    ("unmangled-use", 'declare void @"\\01<_>set"()\n' + SETTER, 'call void @"\\01<_>set"()'),
    ("unmangled-definition", 'declare void @f()\n' + SETTER.replace("@set", '@"\\01<_>f"'), "call void @f()"),
    ("attribute", 'define internal void @f() {\n call void @llvm.debugtrap() #0\n ret void\n}\n'
     'attributes #0 = { "trap-func-name"="set" }\n' + SETTER, "call void @f()"),
]
PATHS = {
    "elf": COMMON + [
        ("bounds", table("rows") + "@__start_rows = external global ptr\n", through("@__start_rows")),
        ("end-bound", table("rows") + '@"\\01__stop_rows" = external global ptr\n',
         through('getelementptr (i8, ptr @"\\01__stop_rows", i64 -8)')),
        ("bounds-in-assembly", table("rows"),
         '%r = call ptr asm "leaq __start_rows(%rip), $0", "=r"()\n' + through("%r")),
        ("label-as-bound", table("rows")
         + 'module asm ".pushsection rows,\\22aw\\22; .globl first; first:; .popsection"\n'
         "@first = external global ptr\n", through("@first")),
        ("row-in-assembly", '@__start_rows = external global ptr\ndefine void @holder() {\n call void asm sideeffect '
         '".pushsection rows,\\22aw\\22; .quad state; .popsection", ""()\n ret void\n}\n', through("@__start_rows")),
        ("ifunc", "@f = internal ifunc void (), ptr @pick\ndefine internal ptr @pick() {\n ret ptr @set\n}\n" + SETTER,
         "call void @f()"),
    ],
    "mach-o": COMMON + [
        ("bounds", table("__DATA, rows, regular") + '@"\\01section$start$__DATA$rows" = external global ptr\n',
         through('@"\\01section$start$__DATA$rows"')),
        ("end-bound", table("__DATA,rows") + '@"\\01section$end$__DATA$rows" = external global ptr\n',
         through('getelementptr (i8, ptr @"\\01section$end$__DATA$rows", i64 -8)')),
        ("segment", table("__rows,any") + '@"\\01segment$start$__rows" = external global ptr\n',
         through('@"\\01segment$start$__rows"')),
        ("bounds-in-assembly", table("__DATA,rows"),
         '%r = call ptr asm "leaq section$$start$$__DATA$$rows(%rip), $0", "=r"()\n' + through("%r")),
    ],
    "coff": COMMON + [
        ("grouped-section", table("rows$m") + '@first = global ptr null, section "rows$a"\n',
         through("getelementptr (i8, ptr @first, i64 8)")),
        ("import-pointer", "@__imp_set = external global ptr\n" + SETTER.replace("internal ", ""),
         "%f = load ptr, ptr @__imp_set\n call void %f()"),
        ("linker-option", 'declare void @f()\n!llvm.linker.options = !{!0}\n!0 = !{!"/alternatename:f=set"}\n'
         + SETTER.replace("internal ", ""), "call void @f()"),
    ],
}
TARGETS = {
    "elf": ("x86_64-unknown-linux-gnu", "", ".init_array.00200"),
    "mach-o": ("x86_64-apple-macosx10.15", "_", "__DATA, __mod_init_func, mod_init_funcs"),
    "coff": ("x86_64-pc-windows-msvc", "", ".CRT$XCU"),
}
ENTRY = "{ i32, ptr, ptr }"
# A name, more globals, and what main does before it reads @state.
USERS = [
    ("code", "", "call void @use()"),
    ("data", "@pointer = internal global ptr @use\n", "%f = load volatile ptr, ptr @pointer\n call void %f()"),
    ("constructor", f"@llvm.global_ctors = appending global [2 x {ENTRY}] ["
     f"{ENTRY} {{ i32 65535, ptr @use, ptr null }}, "
     f"{ENTRY} {{ i32 65535, ptr @unrelated.start, ptr null }}]\n", ""),
    ("section", '@starter = internal global ptr @use, section "<startup>"\n'
     '@unrelated.starter = internal global ptr @unrelated.start, section "<startup>"\n', ""),
]
PROGRAM = """target triple = "{triple}"
{globals}
@unrelated = internal global i32 0
define internal void @unrelated.start() {{
 store i32 1, ptr @unrelated
 ret void
}}
define internal void @use() {{
 {use}
 ret void
}}
define i32 @main() {{
 {main}
 %result = load volatile i32, ptr @state
 ret i32 %result
}}
"""


def run(*command):
    subprocess.run([str(word) for word in command], check=True)


def result_of(source):
    thing, program = source.with_suffix(".o"), source.with_suffix(".exe")
    run("llc-22", "-O0", "-relocation-model=pic", "-filetype=obj", source, "-o", thing)
    if object_format == "elf":
        run("gcc", thing, "-o", program)
        return subprocess.run([program]).returncode
    if object_format == "coff":
        run("lld", "-flavor", "link", "/entry:main", "/subsystem:console", "/nodefaultlib", "/opt:noref", thing,
            f"/out:{program}")
    else:
        run("lld", "-flavor", "darwin", "-arch", "x86_64", "-platform_version", "macos", "10.15", "10.15", thing,
            "-o", program)
    return subprocess.run([folder / "run_image", program]).returncode


def check(case):
    (path, path_globals, use), (user, user_globals, main) = case
    triple, prefix, startup = TARGETS[object_format]
    text = PROGRAM.format(triple=triple, globals=STATE + path_globals + user_globals, use=use, main=main)
    whole, extracted = folder / f"{path}-{user}.ll", folder / f"{path}-{user}-extracted.ll"
    whole.write_text(text.replace("<_>", prefix).replace("<startup>", startup))
    run("irtx", "-Werror", "-passes=extract<func=main>", whole, "-o", extracted)
    results = [result_of(whole), result_of(extracted)]
    assert results == [42, 42], f"{whole} gives {results} before and after"
    assert "unrelated" not in extracted.read_text(), f"{extracted} keeps too much"


object_format, folder = sys.argv[1], pathlib.Path(sys.argv[2])
folder.mkdir(parents=True, exist_ok=True)
if object_format != "elf":
    run("gcc", pathlib.Path(__file__).with_name("run_image.c"), "-o", folder / "run_image")
with concurrent.futures.ThreadPoolExecutor(2) as pool:
    list(pool.map(check, [(path, user) for path in PATHS[object_format] for user in USERS]))
