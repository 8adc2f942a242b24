"""The targets of the interoperation tests, a row each: what C is like there, and how to build and run it."""
import dataclasses
from dataclasses import replace

from systems import CLANG, BareLinux, Linux, Node, Wine


@dataclasses.dataclass(frozen=True)
class Convention:
    ir_name: str = ""
    c_attribute: str = ""  # {inreg} stands for the number of `inreg` parameters
    va_prefix: str = "__builtin_va"  # of C's va_list, va_start and va_end
    max_inreg: int = 0  # the plain IR marks up to so many leading parameters `inreg`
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
    misaligned_in_llvm_14: tuple = ()  # LLVM types that its data layout aligns otherwise than C does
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
WIN64_VARIADIC_VECTORS = NotRun("clang's va_arg does not read these vectors as its calls pass them",
                                variadic=is_vector(4, 8, 32))
MINGW_DEPARTURES = (
    NotRun("gcc and clang pass these vectors differently", argument=is_vector(4, 8, 32), result=is_vector(4, 8, 32)),
    NotRun("gcc passes it in an integer register, and clang in a vector register",
           argument=is_named("_Float16"), result=is_named("_Float16")),
)
GCC_SYSV_CRASH = NotRun("gcc 12 crashes if a Windows function realigns its stack and calls a System V one",
                        part=lambda made: made.align > 16)

X86_64 = Target("x86_64-unknown-linux-gnu", "gcc", Linux("gcc"), 8, long_double=X87_IN_16, features="-avx",
                more_scalars=("__int128", "_Float16", "__float128"), misaligned_in_llvm_14=("i128",))
MINGW_GCC = "x86_64-w64-mingw32-gcc"
MINGW = replace(X86_64, triple="x86_64-w64-windows-gnu", compiler=MINGW_GCC, system=Wine(MINGW_GCC),
                microsoft_bit_fields=True).without(UNION_BIT_FIELDS)
MICROSOFT_C = dict(long_double=(), empty_struct_size=4, microsoft_bit_fields=True, microsoft_records=True)
MSVC = replace(MINGW, triple="x86_64-pc-windows-msvc", compiler=CLANG, more_scalars=("__int128", "_Float16"),
               left_out=(WIN64_VARIADIC_VECTORS,), **MICROSOFT_C)
CYGWIN = replace(MINGW, triple="x86_64-pc-windows-cygnus", compiler=CLANG, microsoft_bit_fields=False,
                 left_out=MSVC.left_out, more_scalars=MSVC.more_scalars)
UEFI = replace(MSVC, triple="x86_64-unknown-uefi", llvm_versions=(22,))
# gcc 12's va_arg misreads what this convention passes by address, if the system is not Windows.
WIN64CC = replace(X86_64, compiler=CLANG, convention=Convention("win64cc", "ms_abi", "__builtin_ms_va"))
SYSVCC = replace(MINGW, convention=Convention("x86_64_sysvcc", "sysv_abi", "__builtin_sysv_va"))

# ---- i686

I686_GCC = "i686-linux-gnu-gcc"
I686 = Target("i686-unknown-linux-gnu", I686_GCC, Linux(I686_GCC, "qemu-i386"), 4, double_align=4,
              long_double=X87_IN_12, more_scalars=("__float128",), features="-sse").without(
    LeftOut("i386 passes these in MMX registers, which irtx refuses, or aligns them by element", part=is_vector(8)),
    LeftOut("these need AVX", part=is_vector(32)))
SSE2 = dict(c_flags=("-msse2",), features="+sse2")
# An ELF object can hold neither Windows' unwind tables nor calls of its stack probe.
WINDOWS_AS_ELF = dict(compiler=CLANG, as_elf=True, can_invoke=False,
                      function_attributes='nounwind "no-stack-arg-probe"')
I686_WINDOWS = replace(I686, double_align=8, features="+sse2", c_flags=("-msse2", "-mno-stack-arg-probe"),
                       **WINDOWS_AS_ELF)
I686_MSVC = replace(I686_WINDOWS, triple="i686-pc-windows-msvc", more_scalars=("_Float16",), **MICROSOFT_C)
I686_MINGW = replace(I686_WINDOWS, triple="i686-w64-windows-gnu", more_scalars=("_Float16", "__float128"),
                     microsoft_bit_fields=True).without(UNION_BIT_FIELDS)
REGPARM_FLAG = replace(I686, system=BareLinux(I686_GCC, ["-mregparm=3"], "qemu-i386"), c_flags=("-mregparm=3",),
                       module_flags=('i32 1, !"NumRegisterParameters", i32 3',))
REGPARM_INREG = replace(I686, convention=Convention("", "regparm({inreg})", max_inreg=3))


def callee_pops(base, name):
    convention = Convention(f"x86_{name}cc", name, has_this=name == "thiscall")
    return replace(base, convention=convention).without(
        LeftOut("C compilers give a variadic function the plain convention, or refuse it", signature=is_variadic))


# ---- ARM

def arm(triple, gcc):
    return Target(triple, gcc, Linux(gcc, "qemu-arm"), 4, max_vector_align=8)


AARCH64 = Target("aarch64-unknown-linux-gnu", "aarch64-linux-gnu-gcc", Linux("aarch64-linux-gnu-gcc", "qemu-aarch64"),
                 8, long_double=QUAD, more_scalars=("__int128", "_Float16"), max_vector_align=16)
APPLE_ARM64 = replace(AARCH64, triple="arm64-apple-macosx", compiler=CLANG, long_double=(), as_elf=True,
                      c_flags=("-fno-stack-check",))
WINDOWS_ARM64 = replace(AARCH64, triple="aarch64-pc-windows-msvc", c_flags=("-mno-stack-arg-probe",),
                        **WINDOWS_AS_ELF, **MICROSOFT_C).without(
    NotRun("llc 22 crashes on a variadic function with a named _Float16 on the stack",
           signature=lambda made: is_variadic(made) and any(one.name == "_Float16" for one in made.fixed)),
    NotRun("clang 22 passes a variadic vector in a vector register, and its va_arg looks in the integer ones",
           variadic=is_vector(8, 16)))


# ---- RISC-V

def riscv(bits, abi):
    gcc, qemu = "riscv64-linux-gnu-gcc", f"qemu-riscv{bits}"
    floats = {"d": "fd", "f": "f"}.get(abi[-1], "")
    features = ",".join(f"+{letter}" for letter in f"ma{floats}c")
    flags = (f"-march=rv{bits}ima{floats}c", f"-mabi={abi}")
    return Target(f"riscv{bits}-unknown-linux-gnu", gcc,
                  Linux(gcc, qemu) if abi == "lp64d" else BareLinux(gcc, flags, qemu), bits // 8, long_double=QUAD,
                  more_scalars=("__int128",) * (bits == 64), features=features, c_flags=flags,
                  module_flags=(f'i32 1, !"target-abi", !"{abi}"',),
                  llc_flags=(f"-mattr={features}", f"-target-abi={abi}"))


# ---- WebAssembly

WASM32 = Target("wasm32-unknown-unknown", CLANG, Node("wasm32", 22), 4, long_double=QUAD, more_scalars=("__int128",),
                misaligned_in_llvm_14=("i128",)).without(
    NotRun("clang passes a vector's elements one by one, and its va_arg reads them as a whole",
           variadic=is_lone(lambda made, leaf: leaf.kind == "vector")),
    NotRun("clang aligns a record of one scalar as the scalar, and its va_arg as the record",
           variadic=is_lone(lambda made, leaf: leaf.align != made.align)))
# node 20 cannot load the 64-bit tables that LLVM 22 writes.
WASM64 = replace(WASM32, triple="wasm64-unknown-unknown", compiler="clang-14", pointer_size=8, llvm_versions=(14,),
                 system=Node("wasm64", 14, "--experimental-wasm-memory64"))

TARGETS = {
    "x86-64": X86_64.without(GCC_VA_ARG_CRASH),
    "x86-64-avx": replace(X86_64, c_flags=("-mavx",), features="+avx").without(GCC_VA_ARG_CRASH, NAMED_AVX_VECTOR),
    "x86-64-win64cc": WIN64CC.without(WIN64_VARIADIC_VECTORS),
    "x86-64-mingw": MINGW.without(*MINGW_DEPARTURES),
    "x86-64-mingw-sysvcc": SYSVCC.without(GCC_VA_ARG_CRASH, GCC_SYSV_CRASH),
    "x86-64-msvc": MSVC,
    "x86-64-cygwin": CYGWIN,
    "x86-64-uefi": UEFI,
    "i686": I686,
    "i686-sse": replace(I686, more_scalars=("_Float16", "__float128"), **SSE2),
    "i686-stdcall": callee_pops(I686, "stdcall"),
    "i686-fastcall": callee_pops(I686, "fastcall"),
    "i686-thiscall": callee_pops(I686, "thiscall"),
    "i686-regparm-flag": REGPARM_FLAG,
    "i686-regparm-inreg": REGPARM_INREG,
    "i686-freebsd": replace(I686, triple="i686-unknown-freebsd", compiler=CLANG, more_scalars=()),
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
    "aarch64": AARCH64,
    "aarch64-apple": APPLE_ARM64,
    "aarch64-msvc": WINDOWS_ARM64,
    "riscv64-lp64d": riscv(64, "lp64d"),
    "riscv64-lp64f": riscv(64, "lp64f"),
    "riscv64-lp64": riscv(64, "lp64"),
    "riscv32-ilp32d": riscv(32, "ilp32d"),
    "riscv32-ilp32f": riscv(32, "ilp32f"),
    "riscv32-ilp32": riscv(32, "ilp32"),
    "wasm32": WASM32,
    "wasm64": WASM64,
}
