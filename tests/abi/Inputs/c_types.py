"""C types for the interoperation tests. Each knows its C spelling, its hint, its LLVM type and its layout."""
import dataclasses
import itertools


@dataclasses.dataclass(eq=False)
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
    members: tuple = ()  # of a record. An array, a vector or a complex number has its element as its one member.
    is_packed: bool = False
    stated_align: int = 0  # the largest `aligned` attribute on it or in it
    c_definition: str = ""
    llvm_definition: str = ""

    @property
    def is_record(self):
        return self.kind in ("struct", "union")

    def parts(self):
        """Every type in this one, innermost first, and then itself."""
        for member in self.members:
            yield from member.type.parts()
        yield self

    def holds(self, test):
        return any(map(test, self.parts()))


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
    """Makes the types of one file."""

    def __init__(self, target, llvm_version):
        self.target = target
        self.llvm_version = llvm_version
        self.is_typed = llvm_version < 15
        self.numbers = itertools.count()
        self.scalars = {}
        self.add_scalars()

    def add_scalars(self):
        target = self.target
        rows = [
            ("integer", "_Bool", "B", "i1", 1, 1, "zeroext"),
            ("integer", "signed char", "c", "i8", 1, 1, "signext"),
            ("integer", "unsigned char", "c", "i8", 1, 1, "zeroext"),
            ("integer", "short", "h", "i16", 2, 2, "signext"),
            ("integer", "int", "i", "i32", 4, 4, ""),
            ("integer", "long long", "l", "i64", 8, target.double_align, ""),
            ("integer", "pointer", "p", self.pointer("i8"), target.pointer_size, target.pointer_size, ""),
            ("float", "float", "f", "float", 4, 4, ""),
            ("float", "double", "d", "double", 8, target.double_align, ""),
        ]
        optional = [
            ("integer", "__int128", "q", "i128", 16, 16, ""),
            ("float", "_Float16", "H", "half", 2, 2, ""),
            ("float", "__float128", "g", "fp128", 16, 16, ""),
        ]
        rows += [row for row in optional if row[1] in target.more_scalars]
        if target.long_double:
            rows.append(("float", "long double", *target.long_double, ""))
        for kind, name, hint, llvm, size, align, extension in rows:
            mask = ones(80 if hint == "e" else 8 * size)
            bools = (0,) if llvm == "i1" else ()
            self.scalars[name] = CType(kind, name, hint, llvm, size, align, mask, bools, extension)
        self.scalars["pointer"].c_definition = "typedef char *pointer;"

    def pointer(self, pointee):
        return pointee + "*" if self.is_typed else "ptr"

    def define(self, declarator, made):
        """Names a type. `declarator` has @ where the name goes. The C compiler confirms the layout."""
        made.name = f"T{next(self.numbers)}"
        made.c_definition = f"typedef {declarator.replace('@', made.name)};"
        # Outside a struct, i386 prefers more alignment for an array than it needs.
        if made.kind != "array":
            made.c_definition += (f"\n_Static_assert(sizeof({made.name}) == {made.size} && "
                                  f'__alignof__({made.name}) == {made.align}, "{made.hint}");')
        return made

    def vector(self, element, size):
        count = size // element.size
        made = CType("vector", "", f"v{count}({element.hint})", f"<{count} x {element.llvm}>", size,
                     min(size, self.target.max_vector_align), ones(8 * size), members=(Member(element),))
        return self.define(f"{element.name} @ __attribute__((vector_size({size})))", made)

    def complex(self, part):
        return CType("complex", f"_Complex {part.name}", f"z({part.hint})", "", 2 * part.size, part.align,
                     part.mask | part.mask << 8 * part.size, members=(Member(part),))

    def member_llvm(self, member):
        """Empty where LLVM aligns the type otherwise than C does."""
        if member.llvm == "i128" and self.llvm_version < self.target.aligns_i128_from:
            return ""
        return "" if member.kind == "vector" and member.size > max(member.align, 16) else member.llvm

    def array(self, element, count):
        starts = [i * element.size for i in range(count)]
        llvm = self.member_llvm(element) and f"[{count} x {element.llvm}]"
        made = CType("array", "", f"a{count}({element.hint})", llvm, count * element.size, element.align,
                     sum(element.mask << 8 * start for start in starts),
                     tuple(start + at for start in starts for at in element.bools),
                     members=(Member(element),), stated_align=element.stated_align)
        return self.define(f"{element.name} @[{count}]", made)

    def record(self, members, kind="struct", packed=False, align=0):
        members = tuple(member if isinstance(member, Member) else Member(member) for member in members)
        made = CType(kind, "", "", "", 0, max(align, 1), 0, members=members, is_packed=packed, stated_align=align)
        layout = RecordLayout(self.target, made)
        for member in members:
            layout.place(member)
        made.size = round_up(made.size or self.target.empty_struct_size, made.align)
        if align:
            made.stated_align = made.align
        made.hint = f"{'k' if packed else kind[0]}{align or ''}({''.join(map(member_hint, members))})"
        fields = " ".join(member_declaration(member, index) for index, member in enumerate(members))
        attributes = ["packed"] * packed + [f"aligned({align})"] * bool(align)
        self.define(f"{kind} __attribute__(({', '.join(attributes)})) {{ {fields} }} @", made)
        fields = ["" if member.align or member.bits else self.member_llvm(member.type) for member in members]
        if kind == "struct" and not align and all(fields) and (members or not made.size):
            made.llvm = f"%{made.name}"
            body = f"{{ {', '.join(fields)} }}"
            made.llvm_definition = f"{made.llvm} = type {f'<{body}>' if packed else body}"
        return made


class RecordLayout:
    """Lays out a record's members in turn. No bit-field is in a packed struct."""

    def __init__(self, target, record):
        self.target = target
        self.record = record
        self.next_bit = 0
        # Microsoft's bit-fields share a unit only with neighbours whose type has the same size.
        self.unit_size = self.free_bits = 0

    def place(self, member):
        record, held = self.record, member.type
        if record.kind == "union":
            self.next_bit = self.free_bits = 0
        align = max(1 if record.is_packed else held.align, member.align)
        if self.target.microsoft_records:
            align = max(align, held.stated_align)
        if not (self.target.microsoft_records and member.bits and record.kind == "union"):
            record.align = max(record.align, align)
        record.stated_align = max(record.stated_align, member.align, held.stated_align)
        if member.bits:
            place_bits = self.place_microsoft_bits if self.target.microsoft_bit_fields else self.place_bits
            record.mask |= ones(member.bits) << place_bits(member, align)
        else:
            bit = self.take_whole(held, align)
            record.mask |= held.mask << bit
            record.bools += tuple(bit // 8 + at for at in held.bools)
        record.size = max(record.size, round_up(self.next_bit, 8) // 8)

    def take_whole(self, held, align):
        bit = round_up(self.next_bit, 8 * align)
        self.next_bit, self.free_bits = bit + 8 * held.size, 0
        return bit

    def place_bits(self, member, align):
        bit = self.next_bit
        if bit % (8 * align) + member.bits > 8 * member.type.size:
            bit = round_up(bit, 8 * align)
        self.next_bit = bit + member.bits
        return bit

    def place_microsoft_bits(self, member, align):
        if member.type.size != self.unit_size or member.bits > self.free_bits:
            self.take_whole(member.type, align)
            self.unit_size, self.free_bits = member.type.size, 8 * member.type.size
        bit = self.next_bit - self.free_bits
        self.free_bits -= member.bits
        return bit


def member_hint(member):
    if member.bits:
        return f"b{member.bits}({member.type.hint})"
    return f"A{member.align}({member.type.hint})" if member.align else member.type.hint


def member_declaration(member, index):
    suffix = f" : {member.bits}" if member.bits else f" __attribute__((aligned({member.align})))" * bool(member.align)
    return f"{member.type.name} m{index}{suffix};"
