"""The targets of the interoperation tests, a row each: what C is like there, and how to build and run it."""
import dataclasses
from dataclasses import replace

from systems import CLANG, BareLinux, Linux, Node, Wine


@dataclasses.dataclass(frozen=True)
class Convention:
    ir_name: str = ""
    c_attribute: str = ""
    va_prefix: str = "__builtin_va"  # of C's va_list, va_start and va_end
    marks_inreg: bool = False  # the plain IR marks every parameter `inreg`
    has_this: bool = False  # the first parameter is a pointer


@dataclasses.dataclass(frozen=True)
class LeftOut:
    """What the generator must not make. Each test takes a CType, but for the last."""
    reason: str
    part: object = None  # any value, or any type within one
    result: object = None
    argument: object = None  # fixed or variadic
    variadic: object = None
    signature: object = None

    def bars(self, made, place):
        tests = {"result": [self.result], "fixed": [self.argument], "variadic": [self.argument, self.variadic]}[place]
        return any(test(made) for test in tests if test) or bool(self.part and made.holds(self.part))

    def applies(self, signature):
        places = {"result": [signature.result], "fixed": signature.fixed, "variadic": signature.variadic or []}
        return (any(self.bars(made, place) for place, values in places.items() for made in values if made)
                or bool(self.signature and self.signature(signature)))


class NotRun(LeftOut):
    """What the C compiler gets wrong, or passes otherwise than clang does. Its types are still compared."""


@dataclasses.dataclass(frozen=True)
class Allowed:
    """A difference from clang's types that the manual lists. `applies` takes a Difference of compare_types.py."""
    reason: str
    applies: object


@dataclasses.dataclass(frozen=True)
class Target:
    triple: str
    compiler: str  # of the C half
    system: object  # from systems.py, or None if the target cannot be run

    # C's types
    pointer_size: int
    double_align: int = 8  # and that of long long
    long_double: tuple = ()  # its hint, LLVM type, size and alignment; nothing if it is just a double
    more_scalars: tuple = ()  # of __int128, _Float16 and __float128
    max_vector_align: int = 64
    empty_struct_size: int = 0
    microsoft_bit_fields: bool = False
    microsoft_records: bool = False  # `aligned` outranks an outer `packed`, and a bit-field does not align a union
    left_out: tuple = ()

    # The IR half
    convention: Convention = Convention()
    features: str = ""
    function_attributes: str = ""
    module_flags: tuple = ()
    can_invoke: bool = True
    llvm_versions: tuple = (22, 14)
    aligns_i128_from: int = 0  # the first LLVM whose data layout aligns it as C does
    allowed: tuple = ()

    # Building
    c_flags: tuple = ()
    llc_flags: tuple = ()
    as_elf: bool = False  # both halves go through `llc -mtriple=TRIPLE-elf`, so that a Linux program can call them

    def without(self, *left_out):
        return replace(self, left_out=self.left_out + left_out)

    def allowing(self, *allowed):
        return replace(self, allowed=self.allowed + allowed)


def is_vector(*sizes):
    return lambda made: made.kind == "vector" and (not sizes or made.size in sizes)


def is_named(*names):
    return lambda made: made.name in names


def is_lone(test):
    """Tests for a scalar or a vector, or a record that holds nothing else."""
    def is_leaf(part):
        return part.kind in ("integer", "float", "vector")
    return lambda made: made.holds(lambda part: is_leaf(part) and part.size == made.size and test(made, part))


def has_bit_field(made):
    return any(member.bits for member in made.members)


def is_variadic(signature):
    return signature.variadic is not None


def holds_vector(made):
    return made.holds(is_vector())


def has_padded_array_or_union(made):
    return made.mask.bit_count() < 8 * made.size and made.holds(lambda part: part.kind == "array") or made.holds(
        lambda part: part.kind == "union" and any(member.type.mask != part.mask for member in part.members))


def has_misplaced_record(made):
    return made.is_packed and any(member.type.stated_align for member in made.members)


def has_odd_float_eightbyte(made):
    """It takes two registers, and the first may hold two _Float16 and padding, or half of a __float128."""
    return made.is_record and made.size == 16 and made.holds(
        lambda part: part.name == "_Float16" and made.mask & 0xFFFFFFFFFFFFFFFF == 0xFFFFFFFF
        or part.kind == "union" and part.holds(is_named("__float128")))


def is_empty_union_or_array(made):
    return made.kind in ("union", "array") and not made.size


def of_type(reason, test, *places):
    """A difference in a value of such a type: in these places, or else in any."""
    return Allowed(reason, lambda found: found.type and test(found.type) and (not places or found.place in places))


def in_signature(reason, test):
    """A difference that can move the other arguments too."""
    return Allowed(reason, lambda found: any(map(test, found.signature.values)))


VARIADIC_VECTORS = of_type("a variadic vector is put where va_arg reads it",
                           is_lone(lambda made, leaf: leaf.kind == "vector"), "variadic")

X87_IN_16 = ("e", "x86_fp80", 16, 16)
X87_IN_12 = ("e", "x86_fp80", 12, 4)
QUAD = ("g", "fp128", 16, 16)

# ---- x86-64

GCC_VA_ARG_CRASH = NotRun("gcc 12's va_arg may load it from two integer registers' slots as if they were aligned",
                          variadic=lambda made: made.is_record and made.size == made.align == 16)
NAMED_AVX_VECTOR = LeftOut("irtx refuses a named AVX vector in a variadic function",
                           signature=lambda made: is_variadic(made) and any(one.size == 32 for one in made.fixed))
UNION_BIT_FIELDS = LeftOut("gcc and clang align such a union differently",
                           part=lambda made: made.kind == "union" and has_bit_field(made))
WIN64_VECTORS = (
    NotRun("clang's va_arg does not read these vectors as its calls pass them", variadic=is_vector(4, 8)),
    NotRun("without AVX, clang splits it in two", argument=is_vector(32), result=is_vector(32)),
)
WIN64_GCC_DEPARTURES = NotRun("gcc passes these otherwise than clang, and irtx warns",
                              argument=lambda made: is_vector(4, 8)(made) or made.name == "_Float16",
                              result=lambda made: is_vector(4, 8)(made) or made.name == "_Float16")
WIN64_CLANG_DEPARTURES = NotRun("clang returns these otherwise than gcc",
                                result=lambda made: made.name in ("long double", "__float128") or not made.size)
SYSV_64_DIFFERENCES = (
    of_type("without AVX, a wide vector is returned in memory", is_vector(32), "result"),
    of_type("clang's type depends on how it stores bit-fields",
            lambda made: made.size <= 16 and made.holds(has_bit_field)),
    of_type("clang's type depends on the padding behind an array or in a union",
            lambda made: made.size <= 16 and has_padded_array_or_union(made)),
    Allowed("clang takes an integer register for a first eightbyte that it cannot widen to a double",
            lambda found: found.type and has_odd_float_eightbyte(found.type) and "i64, " in found.clangs),
)
GCC_SYSV_64_DIFFERENCES = (
    *SYSV_64_DIFFERENCES,
    in_signature("clang looks at the alignment of a struct in a packed struct, and gcc at its fields only",
                 lambda made: made.size <= 16 and made.holds(has_misplaced_record)),
)
WIN64_DIFFERENCES = (
    VARIADIC_VECTORS,
    of_type("without AVX, a wide vector is passed in memory", is_vector(32)),
    of_type("as in gcc, a float of 16 bytes is passed and returned in memory", is_named("long double", "__float128")),
    of_type("as in gcc, a struct of no bytes is not returned", lambda made: not made.size, "result"),
)
GCC_SYSV_CRASH = NotRun("gcc 12 crashes if a Windows function realigns its stack and calls a System V one",
                        part=lambda made: made.align > 16)

X86_64 = Target("x86_64-unknown-linux-gnu", "gcc", Linux("gcc"), 8, long_double=X87_IN_16, features="-avx",
                more_scalars=("__int128", "_Float16", "__float128"), aligns_i128_from=18,
                allowed=GCC_SYSV_64_DIFFERENCES)
X32 = replace(X86_64, triple="x86_64-unknown-linux-gnux32", system=None, pointer_size=4)
MACOS = replace(X86_64, triple="x86_64-apple-macosx", compiler=CLANG, as_elf=True, c_flags=("-fno-stack-check",),
                more_scalars=("__int128", "_Float16"), llvm_versions=(22,), allowed=SYSV_64_DIFFERENCES).without(
    LeftOut("irtx refuses a type with a wide scalar or a vector, if it is aligned beyond the registers' width",
            part=lambda made: made.align > 16 and made.holds(lambda part: not part.is_record and part.align >= 16)),
    LeftOut("clang 22 can crash on a small struct with an array of no bytes",
            part=lambda made: 0 < made.size <= 16 and made.holds(lambda part: part.kind == "array" and not part.size)),
    NotRun("clang gives floats an integer register", part=has_odd_float_eightbyte),
    NotRun("clang can leave out some of a union's data",
           part=lambda made: made.kind == "union" and made.size <= 16 and has_padded_array_or_union(made)))
MINGW_GCC = "x86_64-w64-mingw32-gcc"
MINGW = replace(X86_64, triple="x86_64-w64-windows-gnu", compiler=MINGW_GCC, system=Wine(MINGW_GCC),
                microsoft_bit_fields=True, allowed=WIN64_DIFFERENCES).without(UNION_BIT_FIELDS)
MICROSOFT_C = dict(long_double=(), empty_struct_size=4, microsoft_bit_fields=True, microsoft_records=True)
MSVC = replace(MINGW, triple="x86_64-pc-windows-msvc", compiler=CLANG, more_scalars=("__int128", "_Float16"),
               left_out=WIN64_VECTORS, **MICROSOFT_C)
WIN64_WITH_CLANG = (*WIN64_VECTORS, WIN64_GCC_DEPARTURES, WIN64_CLANG_DEPARTURES)
CYGWIN = replace(MINGW, triple="x86_64-pc-windows-cygnus", compiler=CLANG, microsoft_bit_fields=False,
                 left_out=WIN64_WITH_CLANG, more_scalars=MSVC.more_scalars)
UEFI = replace(MSVC, triple="x86_64-unknown-uefi", llvm_versions=(22,), llc_flags=("-relocation-model=pic",))
WIN64CC = replace(X86_64, convention=Convention("win64cc", "ms_abi", "__builtin_ms_va"), allowed=WIN64_DIFFERENCES)
GCC_FOREIGN_VA_ARG = NotRun("gcc 12's va_arg goes by the system's own convention for what is passed by address",
                            variadic=lambda made: made.size not in (1, 2, 4, 8))
SYSVCC = replace(MINGW, convention=Convention("x86_64_sysvcc", "sysv_abi", "__builtin_sysv_va"),
                 allowed=GCC_SYSV_64_DIFFERENCES).without(
    LeftOut("irtx refuses a result in st0",
            result=lambda made: made.hint == "z(e)" or is_lone(lambda _, leaf: leaf.hint == "e")(made)))

# ---- i686

OVERLAID_UNION = NotRun("clang passes only one member of a union whose members' sizes add up to its own",
                        argument=lambda made: made.kind == "union" and len(made.members) > 1
                        and sum(member.type.size for member in made.members) == made.size)
I686_GCC = "i686-linux-gnu-gcc"
I686 = Target("i686-unknown-linux-gnu", I686_GCC, Linux(I686_GCC, "qemu-i386"), 4, double_align=4,
              long_double=X87_IN_12, more_scalars=("__float128",), features="-sse").without(
    LeftOut("i386 passes these in MMX registers, which irtx refuses, or aligns them by element", part=is_vector(8)),
    LeftOut("these need AVX", part=is_vector(32)),
).allowing(
    of_type("as in gcc, a vector that has no register is passed as its bytes", is_vector()),
    of_type("as in gcc, a struct keeps the alignment of a vector or a __float128 in it",
            lambda made: made.align >= 16 and made.holds(lambda part: not part.is_record and part.align >= 16)),
    of_type(OVERLAID_UNION.reason, OVERLAID_UNION.argument))
SSE2 = dict(c_flags=("-msse2",), features="+sse2")
I686_CLANG = replace(I686, compiler=CLANG, allowed=I686.allowed[2:], **SSE2).without(
    LeftOut("irtx refuses these vectors", argument=is_vector(4), result=is_vector(4),
            signature=lambda made: is_variadic(made) and any(map(is_vector(), made.arguments))),
    OVERLAID_UNION)
# An ELF object can hold neither Windows' unwind tables nor calls of its stack probe.
WINDOWS_AS_ELF = dict(compiler=CLANG, as_elf=True, can_invoke=False,
                      function_attributes='nounwind "no-stack-arg-probe"')
I686_WINDOWS = replace(I686_CLANG, double_align=8, c_flags=("-msse2", "-mno-stack-arg-probe"),
                       **WINDOWS_AS_ELF)
I686_MSVC = replace(I686_WINDOWS, triple="i686-pc-windows-msvc", more_scalars=("_Float16",), **MICROSOFT_C)
I686_MINGW = replace(I686_WINDOWS, triple="i686-w64-windows-gnu", more_scalars=("_Float16", "__float128"),
                     microsoft_bit_fields=True).without(
    UNION_BIT_FIELDS,
    NotRun("clang 22 aligns a variadic __float128 to 16, and its va_arg does not", variadic=is_named("__float128")))
I686_REGISTERS = I686.without(
    LeftOut("irtx refuses a vector that might use up integer registers",
            argument=is_lone(lambda made, leaf: leaf.kind == "vector" and (made is not leaf or made.size < 16))))
GCC_REGPARM = in_signature("gcc gives no integer register to a complex number or a float in a struct, but to a union",
                           lambda made: made.holds(lambda part: part.size == made.size and part is not made
                                                   and part.kind in ("float", "complex")) or made.kind == "complex")
GCC_FASTCALL = in_signature("in gcc, a long long, a struct or a result in memory uses up fastcall's registers",
                            lambda made: made.members or made.is_record or made.name in ("long long", "__float128"))
GCC_WIDE_FLOATS = in_signature("in gcc, no float uses up integer registers", is_named("long double", "__float128"))
REGPARM = I686_REGISTERS.allowing(
    GCC_REGPARM, GCC_WIDE_FLOATS,
    in_signature("as in gcc, a vector that has no register is returned in memory", is_vector(16)))
REGPARM_FLAG = replace(REGPARM, system=BareLinux(I686_GCC, ["-mregparm=3"], "qemu-i386"),
                       c_flags=("-mregparm=3",), module_flags=('i32 1, !"NumRegisterParameters", i32 3',))
GCC_THISCALL = LeftOut("irtx refuses a result in memory, on which gcc and clang disagree",
                       result=lambda made: made.members or made.is_record or made.name == "__float128")
FREEBSD = replace(I686_CLANG, triple="i686-unknown-freebsd", more_scalars=())


def marked_inreg(base):
    return replace(base, convention=Convention("", "regparm(3)", marks_inreg=True)).without(
        LeftOut("it has no parameter to mark", signature=lambda made: not made.fixed))


def has_aligned_stack_argument(target):
    def is_aligned(made):
        return made.align >= 16 and (not made.is_record or target.compiler != CLANG and made.holds(
            lambda part: not part.is_record and part.align >= 16))

    def test(signature):
        vectors = list(filter(is_vector(16), signature.fixed))
        in_registers = vectors if target.microsoft_records else vectors[:3] if "+sse" in target.features else []
        return sum(map(is_aligned, signature.fixed)) > len(in_registers)
    return test


def callee_pops(base, name):
    convention = Convention(f"x86_{name}cc", name, has_this=name == "thiscall")
    return replace(base, convention=convention).without(
        LeftOut("C compilers give a variadic function the plain convention, or refuse it", signature=is_variadic),
        LeftOut("irtx refuses an argument that is aligned on the stack", signature=has_aligned_stack_argument(base)),
    ).allowing(of_type("a __float128 is returned through sret", is_named("__float128"), "result"))


# ---- ARM

SHORT_VECTOR_RESULTS = of_type("as in gcc, a vector of 4 bytes is returned as an integer", is_vector(4), "result")
EMPTY_MEMBERS = of_type("a homogeneous aggregate's type leaves out its empty members",
                        lambda made: is_all_floats(made) and made.holds(lambda part: not part.size))


def arm(triple, gcc, *neon_flags):
    plain = Target(triple, gcc, Linux(gcc, "qemu-arm"), 4, max_vector_align=8).allowing(
        SHORT_VECTOR_RESULTS,
        of_type("a vector of over 16 bytes is passed as words", is_vector(32)),
        of_type("on the stack, a homogeneous aggregate has the alignment that gcc gives it",
                lambda made: made.holds(lambda part: part.is_packed or part.stated_align), "fixed"),
        EMPTY_MEMBERS)
    if neon_flags:
        return replace(plain, c_flags=neon_flags, features="+neon")
    return plain.allowing(in_signature("without NEON, a vector is passed as doubles or words", holds_vector))


def is_all_floats(made):
    return made.is_record and made.size <= 64 and not made.holds(
        lambda part: part.is_record and any(member.type.kind == "integer" for member in part.members))


def straddles_x7(signature):
    used = 0
    for index, made in enumerate(signature.arguments):
        is_pair = 8 < made.size <= 16
        if is_pair and used == 7 and index >= len(signature.fixed):
            return True
        if made.mask and not is_vector(8, 16)(made):
            used += 1 + is_pair + (used % 2 if made.size == made.align == 16 else 0)
    return False


AARCH64 = Target("aarch64-unknown-linux-gnu", "aarch64-linux-gnu-gcc", Linux("aarch64-linux-gnu-gcc", "qemu-aarch64"),
                 8, long_double=QUAD, more_scalars=("__int128", "_Float16"), max_vector_align=16,
                 allowed=(SHORT_VECTOR_RESULTS, EMPTY_MEMBERS))
APPLE_ARM64 = replace(AARCH64, triple="arm64-apple-macosx", compiler=CLANG, long_double=(), as_elf=True,
                      c_flags=("-fno-stack-check",), llvm_versions=(22,), allowed=(EMPTY_MEMBERS,)).without(
    LeftOut("irtx refuses it", variadic=lambda made: is_all_floats(made) and made.align > 16),
    NotRun("clang 22 aligns a variadic homogeneous aggregate to 8, and its va_arg to 16",
           variadic=lambda made: is_all_floats(made) and made.align == 16),
).allowing(of_type("a variadic aggregate is put where va_arg reads it",
                   lambda made: is_all_floats(made) and made.align == 16, "variadic"))
WINDOWS_ARM64 = replace(AARCH64, triple="aarch64-pc-windows-msvc", c_flags=("-mno-stack-arg-probe",),
                        allowed=(VARIADIC_VECTORS, EMPTY_MEMBERS), **WINDOWS_AS_ELF, **MICROSOFT_C).without(
    NotRun("llc 22 crashes on a variadic function with a named _Float16 on the stack",
           signature=lambda made: is_variadic(made) and any(one.name == "_Float16" for one in made.fixed)),
    NotRun("clang 22 passes a variadic vector in a vector register or by address, and its va_arg looks for its bytes",
           variadic=is_vector(8, 16, 32)),
    NotRun("clang 22 starts it at an even register, and its va_arg does not",
           variadic=lambda made: made.size == made.align == 16),
    NotRun("clang 22 does not pass an empty struct, and its va_arg takes a slot", variadic=lambda made: not made.mask),
    NotRun("clang 22 skips x7 where a struct does not fit, and its va_arg does not", signature=straddles_x7),
).allowing(of_type("a variadic aggregate is put where va_arg reads it", lambda made: 8 < made.size <= 16, "variadic"))


# ---- RISC-V

GCC_RISCV_EMPTY_MEMBERS = NotRun(
    "gcc 12 keeps a struct out of the float registers for an empty union or array, which the psABI ignores",
    part=lambda made: made.size <= 32 and made.holds(is_empty_union_or_array)
    and made.holds(lambda part: part.kind == "float"))


def riscv(bits, abi):
    gcc, qemu = "riscv64-linux-gnu-gcc", f"qemu-riscv{bits}"
    floats = {"d": "fd", "f": "f"}.get(abi[-1], "")
    features = ",".join(f"+{letter}" for letter in f"ma{floats}c")
    flags = (f"-march=rv{bits}ima{floats}c", f"-mabi={abi}")
    return Target(f"riscv{bits}-unknown-linux-gnu", gcc,
                  Linux(gcc, qemu) if abi == "lp64d" else BareLinux(gcc, flags, qemu), bits // 8, long_double=QUAD,
                  more_scalars=("__int128",) * (bits == 64), features=features, c_flags=flags,
                  module_flags=(f'i32 1, !"target-abi", !"{abi}"',),
                  llc_flags=(f"-mattr={features}", f"-target-abi={abi}"), left_out=(GCC_RISCV_EMPTY_MEMBERS,))


# ---- WebAssembly

WASM32 = Target("wasm32-unknown-unknown", CLANG, Node("wasm32", 22), 4, long_double=QUAD, more_scalars=("__int128",),
                aligns_i128_from=20, allowed=(VARIADIC_VECTORS,)).without(
    LeftOut("irtx refuses it", variadic=is_lone(lambda made, leaf: leaf.size > 16)),
    NotRun("clang passes a vector's elements one by one, and its va_arg reads them as a whole",
           variadic=is_lone(lambda made, leaf: leaf.kind == "vector")),
    NotRun("clang aligns a record of one scalar as the scalar, and its va_arg as the record",
           variadic=is_lone(lambda made, leaf: leaf.align != made.align)))
EMSCRIPTEN = replace(WASM32, triple="wasm32-unknown-emscripten", long_double=("g", "fp128", 16, 8), llvm_versions=(22,))
# node 20 cannot load the 64-bit tables that LLVM 22 writes.
WASM64 = replace(WASM32, triple="wasm64-unknown-unknown", compiler="clang-14", pointer_size=8, llvm_versions=(14,),
                 system=Node("wasm64", 14, "--experimental-wasm-memory64")).without(
    NotRun("clang 14 aligns a variadic __int128 to 8, and its va_arg to 16",
           variadic=is_lone(lambda made, leaf: leaf.name == "__int128")))

TARGETS = {
    "x86-64": X86_64.without(GCC_VA_ARG_CRASH),
    "x86-64-avx": replace(X86_64, c_flags=("-mavx",), features="+avx").without(GCC_VA_ARG_CRASH, NAMED_AVX_VECTOR),
    "x86-64-x32": X32,
    "x86-64-macos": MACOS,
    "x86-64-win64cc": WIN64CC.without(WIN64_GCC_DEPARTURES, GCC_FOREIGN_VA_ARG),
    "x86-64-win64cc-clang": replace(WIN64CC, compiler=CLANG, left_out=WIN64_WITH_CLANG),
    "x86-64-mingw": MINGW.without(WIN64_GCC_DEPARTURES),
    "x86-64-mingw-sysvcc": SYSVCC.without(GCC_FOREIGN_VA_ARG, GCC_SYSV_CRASH),
    "x86-64-msvc": MSVC,
    "x86-64-cygwin": CYGWIN,
    "x86-64-uefi": UEFI,
    "i686": I686,
    "i686-sse": replace(I686, more_scalars=("_Float16", "__float128"), **SSE2),
    "i686-stdcall": callee_pops(I686, "stdcall"),
    "i686-fastcall": callee_pops(I686_REGISTERS, "fastcall").allowing(GCC_FASTCALL),
    "i686-thiscall": callee_pops(I686, "thiscall").without(GCC_THISCALL),
    "i686-regparm-flag": REGPARM_FLAG,
    "i686-regparm-inreg": marked_inreg(REGPARM),
    "i686-freebsd": FREEBSD,
    "i686-freebsd-fastcall": callee_pops(FREEBSD, "fastcall"),
    "i686-freebsd-regparm": marked_inreg(FREEBSD).without(LeftOut("irtx refuses it", argument=is_named("long double"))),
    "i686-msvc": I686_MSVC,
    "i686-msvc-stdcall": callee_pops(I686_MSVC, "stdcall"),
    "i686-msvc-fastcall": callee_pops(I686_MSVC, "fastcall"),
    "i686-msvc-thiscall": callee_pops(I686_MSVC, "thiscall"),
    "i686-mingw": I686_MINGW,
    "i686-mingw-stdcall": callee_pops(I686_MINGW, "stdcall"),
    "i686-mingw-fastcall": callee_pops(I686_MINGW, "fastcall"),
    "i686-mingw-thiscall": callee_pops(I686_MINGW, "thiscall"),
    "armhf": arm("armv7a-unknown-linux-gnueabihf", "arm-linux-gnueabihf-gcc"),
    "armel": arm("armv5te-unknown-linux-gnueabi", "arm-linux-gnueabi-gcc"),
    "armhf-neon": arm("armv7a-unknown-linux-gnueabihf", "arm-linux-gnueabihf-gcc", "-mfpu=neon"),
    "armel-neon": arm("armv7a-unknown-linux-gnueabi", "arm-linux-gnueabi-gcc", "-march=armv7-a", "-mfpu=neon",
                      "-mfloat-abi=softfp"),
    "aarch64": AARCH64,
    "aarch64-apple": APPLE_ARM64,
    "aarch64-msvc": WINDOWS_ARM64,
    "aarch64-mingw": replace(WINDOWS_ARM64, triple="aarch64-w64-windows-gnu", empty_struct_size=0,
                             microsoft_records=False).without(UNION_BIT_FIELDS),
    "riscv64-lp64d": riscv(64, "lp64d"),
    "riscv64-lp64f": riscv(64, "lp64f"),
    "riscv64-lp64": riscv(64, "lp64"),
    "riscv32-ilp32d": riscv(32, "ilp32d"),
    "riscv32-ilp32f": riscv(32, "ilp32f"),
    "riscv32-ilp32": riscv(32, "ilp32"),
    "wasm32": WASM32,
    "wasm32-emscripten": EMSCRIPTEN,
    "wasm64": WASM64,
}
