"""Writes the two halves of an interoperation test. For each signature, each half has a callee and a caller."""
from random import Random

from signatures import types_in


def c_bytes(data):
    return '"' + "".join(f"\\x{byte:02x}" for byte in data) + '"'


def c_test_value(made, random):
    if made is None:
        return '{0, "", ""}'
    # No such bytes make a NaN, which a copy through the x87 could change.
    data = [random.randint(0x10, 0x6F) for _ in range(made.size)]
    for offset in made.bools:
        data[offset] &= 1
    return f"{{{made.size}, {c_bytes(data)}, {c_bytes(made.mask.to_bytes(made.size, 'little'))}}}"


def c_source(index, made):
    # Left to itself, gcc for i386 pushes four bytes for a _Float16, even in a struct, and so reads past it.
    return f"*({'volatile ' * (made.size == 2)}{made.name} *)sources[{index}]"


def c_prototype(target, name, signature):
    parameters = [f"{made.name} a{i}" for i, made in enumerate(signature.fixed, 1)]
    parameters += ["..."] * (signature.variadic is not None)
    return (f"__attribute__(({target.convention.c_attribute})) {signature.result.name if signature.result else 'void'} "
            f"{name}({', '.join(parameters) or 'void'})")


def c_callee(target, name, signature):
    fixed = list(enumerate(signature.fixed, 1))
    body = [f"*({made.name} *)sinks[{i}] = a{i};" for i, made in fixed]
    if signature.variadic:
        prefix = target.convention.va_prefix
        body.append(f"{prefix}_list rest; {prefix}_start(rest, a{len(fixed)});")
        body += [f"*({made.name} *)sinks[{i}] = __builtin_va_arg(rest, {made.name});"
                 for i, made in enumerate(signature.variadic, len(fixed) + 1)]
        body.append(f"{prefix}_end(rest);")
    # If it came by address, this shows whether the caller made a copy.
    body += [f"scribble(&a{i}, sizeof a{i});" for i, made in fixed if made.members or made.size > 8]
    if signature.result:
        body.append(f"return *({signature.result.name} *)sources[0];")
    return f"{c_prototype(target, name, signature)} {{ {' '.join(body)} }}"


def c_caller(name, callee, signature):
    call = f"{callee}({', '.join(c_source(i, made) for i, made in enumerate(signature.arguments, 1))});"
    return f"void {name}(void) {{ {f'*({signature.result.name} *)sinks[0] = ' if signature.result else ''}{call} }}"


def c_prelude(signatures):
    return ['#include "harness.h"', *filter(None, (made.c_definition for made in types_in(signatures)))]


def c_functions(target, signatures, own, other):
    """`own` and `other` start the names of this half's functions and of the other half's."""
    lines = c_prelude(signatures)
    for signature in signatures:
        number = signature.number
        lines += [
            c_callee(target, f"{own}_callee{number}", signature),
            c_prototype(target, f"{other}_callee{number}", signature) + ";",
            c_caller(f"{own}_caller{number}", f"{other}_callee{number}", signature),
            f"void {other}_caller{number}(void);",
        ]
    return lines


def c_half(target, signatures, seed, other_reads_variadic):
    lines = c_functions(target, signatures, "c", "ir")
    rows = []
    for signature in signatures:
        number = signature.number
        random = Random(f"{seed} {number}")
        values = [signature.result, *signature.arguments]
        lines.append(f"static const TestValue values{number}[] = "
                     f"{{{', '.join(c_test_value(made, random) for made in values)}}};")
        delivered = len(values) if other_reads_variadic else len(signature.fixed) + 1
        rows.append(f"{{{{ir_caller{number}, c_caller{number}}}, {{{len(values)}, {delivered}}}, values{number}}},")
    return "\n".join([*lines, "const Test tests[] = {", *rows, "};", f"const unsigned test_count = {len(rows)};", ""])


def ir_half_in_c(target, signatures):
    """Stands in for the IR half, to check the harness and the compilers without irtx."""
    return "\n".join([*c_functions(target, signatures, "ir", "c"), ""])


class Spelling:
    """One of the ways in which IR may spell an argument or a result."""

    def __init__(self, types, made, index, random, inreg=False):
        self.index = index
        self.made = made
        word = random.choice([size for size in (1, 2, 4) if made.size % size == 0 and size <= made.align])
        self.object = made.llvm or f"{{ [{made.size // word} x i{8 * word}] }}"
        self.pointer = types.pointer(self.object)
        self.hint = f'"irtx-c-type"="{made.hint}"' if not made.llvm or random.random() < 0.1 else ""
        self.in_memory = (made.is_record or made.kind == "complex") and random.random() < 0.4 and not inreg
        self.type = self.pointer if self.in_memory else self.object
        self.attributes = made.extension
        if self.in_memory:
            align = random.choice(["", " align 1", f" align {made.align}"])
            self.attributes = f"{'byval' if index else 'sret'}({self.object}){align}"
        self.attributes += " inreg" * inreg

    def parameter(self, has_hint=True):
        return f"{self.type} {self.attributes} {self.hint * has_hint}"

    def result(self, has_hint=True):
        return "void" if self.in_memory else f"{self.attributes} {self.hint * has_hint} {self.type}"


class Prototype:
    """How IR spells a signature."""

    def __init__(self, types, signature, random):
        marked = len(signature.fixed) * types.target.convention.marks_inreg
        values = [Spelling(types, made, index, random, index <= marked)
                  for index, made in enumerate(signature.arguments, 1)]
        self.fixed, self.extra = values[:len(signature.fixed)], values[len(signature.fixed):]
        self.result = signature.result and Spelling(types, signature.result, 0, random)
        self.hidden = [self.result] * bool(self.result and self.result.in_memory)
        self.dots = ["..."] * (signature.variadic is not None)
        self.convention = types.target.convention.ir_name

    def returns(self, has_hint=True):
        return f"{self.convention} {self.result.result(has_hint) if self.result else 'void'}"

    def header(self, name):
        parameters = [f"{value.parameter()} %a{value.index}" for value in self.hidden + self.fixed]
        return f"{self.returns()} @{name}({', '.join(parameters + self.dots)})"


class IrWriter:
    def __init__(self, types):
        self.types = types
        self.lines = []
        self.metadata = []
        self.va_suffix = ".p0" if types.llvm_version >= 19 else ""
        self.byte_pointer = types.pointer("i8")
        self.table = f"[24 x {self.byte_pointer}]"

    def address(self, table, value):
        name = f"%{table}{value.index}"
        pointer = self.types.pointer
        self.lines += [
            f"{name}.slot = getelementptr {self.table}, {pointer(self.table)} @{table}, i32 0, i32 {value.index}",
            f"{name}.raw = load {self.byte_pointer}, {pointer(self.byte_pointer)} {name}.slot",
            f"{name} = bitcast {self.byte_pointer} {name}.raw to {value.pointer}",
        ]
        return name

    def load(self, value, address):
        self.lines.append(f"{address}.value = load {value.object}, {value.pointer} {address}, align 1")
        return f"{address}.value"

    def store(self, value, operand, address):
        self.lines.append(f"store {value.object} {operand}, {value.pointer} {address}, align 1")

    def node(self, operands):
        self.metadata.append(f"!{len(self.metadata)} = !{{{operands}}}")
        return f"!{len(self.metadata) - 1}"

    def va_call(self, verb, *lists):
        arguments = ", ".join(f"{self.byte_pointer} {name}" for name in lists)
        self.lines.append(f"call void @llvm.va_{verb}{self.va_suffix}({arguments})")

    def new_va_list(self, name):
        self.lines += [f"{name}.room = alloca [32 x i8], align 8",
                       f"{name} = bitcast {self.types.pointer('[32 x i8]')} {name}.room to {self.byte_pointer}"]
        return name

    def va_arg(self, value, va_list):
        name = f"{va_list}.{value.index}"
        hint = ", !irtx.c-type " + self.node(f'!"{value.made.hint}"') if value.hint else ""
        self.lines.append(f"{name} = va_arg {self.byte_pointer} {va_list}, {value.object}{hint}")
        return name

    def read_variadic(self, extra, random):
        lists = [self.new_va_list("%list")]
        self.va_call("start", "%list")
        copied_at = random.choice(extra) if random.random() < 0.4 else None
        for value in extra:
            if value is copied_at:
                lists.append(self.new_va_list("%copy"))
                self.va_call("copy", "%copy", "%list")
                # Moving the first list on must not move the copy.
                self.va_arg(value, "%list")
            self.store(value, self.va_arg(value, lists[-1]), self.address("sinks", value))
        for name in lists:
            self.va_call("end", name)

    def declare(self, name, prototype):
        self.lines.append(f"declare {prototype.header(name)}")

    def callee(self, name, prototype, random, reads_variadic):
        result, fixed = prototype.result, prototype.fixed
        self.lines.append(f"define {prototype.header(name)} #0 {{")
        if reads_variadic and prototype.extra:
            self.read_variadic(prototype.extra, random)
        for value in fixed:
            name = f"%a{value.index}"
            self.store(value, self.load(value, name) if value.in_memory else name, self.address("sinks", value))
            if value.in_memory:
                self.lines += [f"{name}.bytes = bitcast {value.pointer} {name} to {self.byte_pointer}",
                               f"call void @scribble({self.byte_pointer} {name}.bytes, i32 {value.made.size})"]
        returned = result and self.load(result, self.address("sources", result))
        if result and result.in_memory:
            self.store(result, returned, "%a0")
        self.lines.append(f"ret {result.type} {returned}" if result and not result.in_memory else "ret void")
        self.lines.append("}")

    def caller(self, name, callee, prototype, is_direct=True, has_hints=True, instruction="call"):
        result, extra = prototype.result, prototype.extra
        personality = f"personality {self.types.pointer('i32 (...)')} @personality" * (instruction == "invoke")
        self.lines.append(f"define void @{name}() #0 {personality} {{")
        arguments = [f"{value.parameter(has_hints)} {self.address('sinks', value)}" for value in prototype.hidden]
        for value in prototype.fixed + extra:
            address = self.address("sources", value)
            operand = address if value.in_memory else self.load(value, address)
            arguments.append(f"{value.parameter(has_hints or value in extra)} {operand}")
        gives_value = result and not prototype.hidden
        parameters = f"({', '.join([value.type for value in prototype.hidden + prototype.fixed] + prototype.dots)})"
        callee = f"@{callee}"
        if not is_direct:
            pointer = self.types.pointer(f"{result.type if gives_value else 'void'} {parameters}")
            self.lines += [f"%cell = alloca {pointer}",
                           f"store volatile {pointer} {callee}, {self.types.pointer(pointer)} %cell",
                           f"%callee = load volatile {pointer}, {self.types.pointer(pointer)} %cell"]
            callee = "%callee"
        self.lines.append(f"{'%result = ' if gives_value else ''}{instruction} {prototype.returns(has_hints)} "
                          f"{parameters} {callee}({', '.join(arguments)})")
        if instruction == "invoke":
            self.lines += ["to label %done unwind label %pad", "pad:",
                           f"landingpad {{ {self.byte_pointer}, i32 }} cleanup", "unreachable", "done:"]
        if gives_value:
            self.store(result, "%result", self.address("sinks", result))
        self.lines += ["ret void", "}"]

    def module(self, signatures):
        target, pointer = self.types.target, self.byte_pointer
        flags = ", ".join(map(self.node, target.module_flags))
        return "\n".join([
            f'target triple = "{target.triple}"',
            *filter(None, (made.llvm_definition for made in types_in(signatures))),
            f"@sources = external dso_local global {self.table}",
            f"@sinks = external dso_local global {self.table}",
            f"declare void @scribble({pointer}, i32)",
            "declare i32 @personality(...)",
            f"declare void @llvm.va_start{self.va_suffix}({pointer})",
            f"declare void @llvm.va_copy{self.va_suffix}({pointer}, {pointer})",
            f"declare void @llvm.va_end{self.va_suffix}({pointer})",
            *self.lines,
            f'attributes #0 = {{ {target.function_attributes} "target-features"="{target.features}" }}',
            f"!llvm.module.flags = !{{{flags}}}" * bool(flags),
            *self.metadata,
            "",
        ])


def ir_half(types, signatures, seed, reads_variadic):
    writer = IrWriter(types)
    for signature in signatures:
        number = signature.number
        random = Random(f"{seed} {number}")
        prototype = Prototype(types, signature, random)
        is_direct = random.random() < 0.6
        # A direct call may leave its hints to the callee.
        has_hints = not is_direct or random.random() < 0.5
        instruction = random.choice(["call", "tail call"] * 2 + ["invoke"] * types.target.can_invoke)
        writer.declare(f"c_callee{number}", prototype)
        writer.callee(f"ir_callee{number}", prototype, random, reads_variadic)
        writer.caller(f"ir_caller{number}", f"c_callee{number}", prototype, is_direct, has_hints, instruction)
    return writer.module(signatures)
