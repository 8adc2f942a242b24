"""Writes the two halves of an interoperation test. For each signature, each half has a callee and a caller."""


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


def c_functions(number, signature):
    result = signature.result.name if signature.result else "void"
    fixed = list(enumerate(signature.fixed, 1))
    extra = list(enumerate(signature.variadic or [], len(fixed) + 1))
    parameters = ", ".join([f"{made.name} a{i}" for i, made in fixed] + ["..."] * bool(extra)) or "void"
    body = [f"*({made.name} *)sinks[{i}] = a{i};" for i, made in fixed]
    if extra:
        body.append(f"va_list rest; va_start(rest, a{len(fixed)});")
        body += [f"*({made.name} *)sinks[{i}] = va_arg(rest, {made.name});" for i, made in extra]
        body.append("va_end(rest);")
    body += [f"scribble(&a{i}, sizeof a{i});" for i, made in fixed if made.size > 16]
    call = f"ir_callee{number}({', '.join(c_source(i, made) for i, made in fixed + extra)});"
    if signature.result:
        body.append(f"return *({result} *)sources[0];")
        call = f"*({result} *)sinks[0] = {call}"
    return [
        f"{result} c_callee{number}({parameters}) {{ {' '.join(body)} }}",
        f"{result} ir_callee{number}({parameters});",
        f"void ir_caller{number}(void);",
        f"static void c_caller{number}(void) {{ {call} }}",
    ]


def c_half(types, signatures, random):
    lines = ['#include "harness.h"', "#include <stdarg.h>", *types.c_lines]
    rows = []
    for number, signature in enumerate(signatures):
        lines += c_functions(number, signature)
        values = [signature.result, *signature.fixed, *(signature.variadic or [])]
        lines.append(f"static const TestValue values{number}[] = "
                     f"{{{', '.join(c_test_value(made, random) for made in values)}}};")
        hints = [made.hint if made else "void" for made in values]
        hints.insert(len(signature.fixed) + 1, "..." * bool(signature.variadic))
        rows.append(f'{{"#{number} {" ".join(hints)}", {{ir_caller{number}, c_caller{number}}}, '
                    f"{{{len(values)}, {len(signature.fixed) + 1}}}, values{number}}},")
    return "\n".join([*lines, "const Test tests[] = {", *rows, "};", f"const unsigned test_count = {len(rows)};", ""])


class Spelling:
    """One of the ways in which IR may spell an argument or a result."""

    def __init__(self, types, made, index, random):
        self.index = index
        self.made = made
        word = random.choice([size for size in (1, 2, 4) if made.size % size == 0 and size <= made.align])
        self.object = made.llvm or f"{{ [{made.size // word} x i{8 * word}] }}"
        self.pointer = types.pointer(self.object)
        is_record = made.kind in ("struct", "union", "complex")
        self.hint = f'"irtx-c-type"="{made.hint}"' if not made.llvm or random.random() < 0.1 else ""
        self.in_memory = is_record and random.random() < 0.4
        self.type = self.pointer if self.in_memory else self.object
        self.attributes = "" if types.target.arch == "aarch64" else made.extension
        if self.in_memory:
            align = random.choice(["", " align 1", f" align {made.align}"])
            self.attributes = f"{'byval' if index else 'sret'}({self.object}){align}"

    def parameter(self, has_hint=True):
        return f"{self.type} {self.attributes} {self.hint * has_hint}"

    def result(self, has_hint=True):
        return "void" if self.in_memory else f"{self.attributes} {self.hint * has_hint} {self.type}"


class IrWriter:
    def __init__(self, types, random):
        self.types = types
        self.random = random
        self.lines = []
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

    def callee(self, result, fixed):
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

    def caller(self, number, result, fixed, extra):
        is_direct = self.random.random() < 0.6
        # A direct call may leave its hints to the callee.
        has_hints = not is_direct or self.random.random() < 0.5
        hidden = [result] if result and result.in_memory else []
        arguments = [f"{value.parameter(has_hints)} {self.address('sinks', value)}" for value in hidden]
        for value in fixed + extra:
            address = self.address("sources", value)
            operand = address if value.in_memory else self.load(value, address)
            arguments.append(f"{value.parameter(has_hints or value in extra)} {operand}")
        gives_value = result and not hidden
        parameters = f"({', '.join([value.type for value in hidden + fixed] + ['...'] * bool(extra))})"
        callee = f"@c_callee{number}"
        if not is_direct:
            pointer = self.types.pointer(f"{result.type if gives_value else 'void'} {parameters}")
            self.lines += [f"%cell = alloca {pointer}",
                           f"store volatile {pointer} {callee}, {self.types.pointer(pointer)} %cell",
                           f"%callee = load volatile {pointer}, {self.types.pointer(pointer)} %cell"]
            callee = "%callee"
        call = f"{result.result(has_hints) if result else 'void'} {parameters} {callee}({', '.join(arguments)})"
        assignment = "%result = " if gives_value else ""
        if self.random.random() < 0.2:
            self.lines += [f"{assignment}invoke {call} to label %done unwind label %pad", "pad:",
                           f"landingpad {{ {self.byte_pointer}, i32 }} cleanup", "unreachable", "done:"]
        else:
            self.lines.append(f"{assignment}{self.random.choice(['', 'tail '])}call {call}")
        if gives_value:
            self.store(result, "%result", self.address("sinks", result))
        self.lines.append("ret void")

    def functions(self, number, signature):
        made = [*signature.fixed, *(signature.variadic or [])]
        values = [Spelling(self.types, one, index, self.random) for index, one in enumerate(made, 1)]
        fixed, extra = values[:len(signature.fixed)], values[len(signature.fixed):]
        result = signature.result and Spelling(self.types, signature.result, 0, self.random)
        listed = [result] * bool(result and result.in_memory) + fixed
        parameters = ", ".join([f"{value.parameter()} %a{value.index}" for value in listed] + ["..."] * bool(extra))
        returns = result.result() if result else "void"
        self.lines.append(f"declare {returns} @c_callee{number}({parameters})")
        self.lines.append(f"define {returns} @ir_callee{number}({parameters}) #0 {{")
        self.callee(result, fixed)
        personality = f"{self.types.pointer('i32 (...)')} @__gcc_personality_v0"
        self.lines += ["}", f"define void @ir_caller{number}() #0 personality {personality} {{"]
        self.caller(number, result, fixed, extra)
        self.lines.append("}")


def ir_half(types, signatures, random):
    writer = IrWriter(types, random)
    for number, signature in enumerate(signatures):
        writer.functions(number, signature)
    return "\n".join([
        f'target triple = "{types.target.triple}"',
        *types.llvm_lines,
        f"@sources = external global {writer.table}",
        f"@sinks = external global {writer.table}",
        f"declare void @scribble({writer.byte_pointer}, i32)",
        "declare i32 @__gcc_personality_v0(...)",
        *writer.lines,
        f'attributes #0 = {{ "target-features"="{types.target.features}" }}',
        "",
    ])
