"""C types for the interoperation tests. Each knows its C spelling, its hint, its LLVM type and its layout."""
import dataclasses
import itertools


@dataclasses.dataclass(frozen=True)
class Target:
    triple: str
    gcc: str
    runner: tuple = ()
    flags: tuple = ()
    features: str = ""

    @property
    def arch(self):
        return self.triple.split("-")[0]


TARGETS = {
    "x86-64": Target("x86_64-unknown-linux-gnu", "gcc", features="-avx"),
    "x86-64-avx": Target("x86_64-unknown-linux-gnu", "gcc", flags=("-mavx",), features="+avx"),
    "i686": Target("i686-unknown-linux-gnu", "i686-linux-gnu-gcc", ("qemu-i386",), features="-sse"),
    "i686-sse": Target("i686-unknown-linux-gnu", "i686-linux-gnu-gcc", ("qemu-i386",), ("-msse2",), "+sse2"),
    "armhf": Target("armv7a-unknown-linux-gnueabihf", "arm-linux-gnueabihf-gcc", ("qemu-arm",)),
    "armel": Target("armv5te-unknown-linux-gnueabi", "arm-linux-gnueabi-gcc", ("qemu-arm",)),
    "aarch64": Target("aarch64-unknown-linux-gnu", "aarch64-linux-gnu-gcc", ("qemu-aarch64",)),
}


@dataclasses.dataclass
class CType:
    kind: str  # integer, float, vector, complex, array, struct or union
    name: str
    hint: str
    llvm: str  # empty if no LLVM type says it all
    size: int
    align: int
    mask: int  # a bit for each bit of data
    bools: tuple = ()  # the offsets of bytes that must be 0 or 1
    extension: str = ""
    is_packed: bool = False  # it or a member


@dataclasses.dataclass
class Member:
    type: CType
    align: int = 0  # _Alignas
    bits: int = 0


def round_up(number, unit):
    return -(-number // unit) * unit


def ones(bits):
    return (1 << bits) - 1


class Types:
    """Makes the types of one file, and keeps their definitions."""

    def __init__(self, target, llvm_version):
        self.target = target
        self.is_typed = llvm_version < 15
        self.numbers = itertools.count()
        self.c_lines = []
        self.llvm_lines = []
        self.scalars = {}
        self.add_scalars()

    def add_scalars(self):
        arch = self.target.arch
        is_64_bit = arch in ("x86_64", "aarch64")
        rows = [
            ("integer", "_Bool", "c", "i1", 1, "zeroext"),
            ("integer", "signed char", "c", "i8", 1, "signext"),
            ("integer", "unsigned char", "c", "i8", 1, "zeroext"),
            ("integer", "short", "h", "i16", 2, "signext"),
            ("integer", "int", "i", "i32", 4, ""),
            ("integer", "long long", "l", "i64", 8, ""),
            ("integer", "pointer", "p", self.pointer("i8"), 8 if is_64_bit else 4, ""),
            ("float", "float", "f", "float", 4, ""),
            ("float", "double", "d", "double", 8, ""),
        ]
        if is_64_bit:
            rows.append(("integer", "__int128", "q", "i128", 16, ""))
        if is_64_bit or self.target.features == "+sse2":
            rows.append(("float", "_Float16", "H", "half", 2, ""))
        if arch in ("x86_64", "i686"):
            rows.append(("float", "long double", "e", "x86_fp80", 16 if is_64_bit else 12, ""))
            rows.append(("float", "__float128", "g", "fp128", 16, ""))
        if arch == "aarch64":
            rows.append(("float", "long double", "g", "fp128", 16, ""))
        self.c_lines.append("typedef char *pointer;")
        for kind, name, hint, llvm, size, extension in rows:
            align = min(size, 4) if arch == "i686" and hint != "g" else size
            mask = ones(80 if hint == "e" else 8 * size)
            bools = (0,) if llvm == "i1" else ()
            self.scalars[name] = CType(kind, name, hint, llvm, size, align, mask, bools, extension)

    def pointer(self, pointee):
        return pointee + "*" if self.is_typed else "ptr"

    def define(self, declarator, made):
        """Names a type. `declarator` has @ where the name goes. gcc confirms the layout."""
        made.name = f"T{next(self.numbers)}"
        self.c_lines.append(f"typedef {declarator.replace('@', made.name)};")
        self.c_lines.append(f"_Static_assert(sizeof({made.name}) == {made.size} && "
                            f'__alignof__({made.name}) == {made.align}, "{made.hint}");')
        return made

    def vector(self, element, size):
        count = size // element.size
        align = min(size, {"armv7a": 8, "armv5te": 8, "aarch64": 16}.get(self.target.arch, size))
        made = CType("vector", "", f"v{count}({element.hint})", f"<{count} x {element.llvm}>", size, align,
                     ones(8 * size))
        return self.define(f"{element.name} @ __attribute__((vector_size({size})))", made)

    def complex(self, part):
        return CType("complex", f"_Complex {part.name}", f"z({part.hint})", "", 2 * part.size, part.align,
                     part.mask | part.mask << 8 * part.size)

    def member_llvm(self, member):
        """Empty where LLVM aligns the type otherwise than C does."""
        if member.llvm == "i128" and self.is_typed and self.target.arch == "x86_64":
            return ""
        return "" if member.kind == "vector" and member.size > max(member.align, 16) else member.llvm

    def array(self, element, count):
        starts = [i * element.size for i in range(count)]
        llvm = self.member_llvm(element) and f"[{count} x {element.llvm}]"
        made = CType("array", "", f"a{count}({element.hint})", llvm, count * element.size, element.align,
                     sum(element.mask << 8 * start for start in starts),
                     tuple(start + at for start in starts for at in element.bools), is_packed=element.is_packed)
        self.c_lines.append(f"typedef {element.name} T{(number := next(self.numbers))}[{count}];")
        made.name = f"T{number}"
        return made

    def record(self, members, kind="struct", packed=False, align=0):
        members = [member if isinstance(member, Member) else Member(member) for member in members]
        made = CType(kind, "", "", "", 0, max(align, 1), 0)
        made.is_packed = packed or any(member.type.is_packed for member in members)
        next_bit = 0
        for member in members:
            next_bit = place(made, member, 0 if kind == "union" else next_bit, packed)
            made.size = max(made.size, round_up(next_bit, 8) // 8)
        made.size = round_up(made.size, made.align)
        made.hint = f"{'k' if packed else kind[0]}{align or ''}({''.join(map(member_hint, members))})"
        fields = " ".join(member_declaration(member, index) for index, member in enumerate(members))
        attributes = ["packed"] * packed + [f"aligned({align})"] * bool(align)
        self.define(f"{kind} __attribute__(({', '.join(attributes)})) {{ {fields} }} @", made)
        fields = ["" if member.align or member.bits else self.member_llvm(member.type) for member in members]
        if kind == "struct" and not align and all(fields):
            made.llvm = f"%{made.name}"
            body = f"{{ {', '.join(fields)} }}"
            self.llvm_lines.append(f"{made.llvm} = type {f'<{body}>' if packed else body}")
        return made


def place(record, member, bit, packed):
    """Lays out a member from `bit` on, and gives the bit after it."""
    held = member.type
    align = max(1 if packed else held.align, member.align)
    record.align = max(record.align, align)
    if member.bits:
        if not packed and bit % (8 * align) + member.bits > 8 * held.size:
            bit = round_up(bit, 8 * align)
        record.mask |= ones(member.bits) << bit
        return bit + member.bits
    bit = round_up(bit, 8 * align)
    record.mask |= held.mask << bit
    record.bools += tuple(bit // 8 + at for at in held.bools)
    return bit + 8 * held.size


def member_hint(member):
    if member.bits:
        return f"b{member.bits}({member.type.hint})"
    return f"A{member.align}({member.type.hint})" if member.align else member.type.hint


def member_declaration(member, index):
    suffix = f" : {member.bits}" if member.bits else f" __attribute__((aligned({member.align})))" * bool(member.align)
    return f"{member.type.name} m{index}{suffix};"
