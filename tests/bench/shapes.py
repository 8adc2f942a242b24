"""Modules of one shape at any size, to show that time and memory grow in step with the input."""

HEAD = """target triple = "x86_64-unknown-linux-gnu"
%pair = type { i32, i32 }
declare i32 @take(ptr byval(%pair), i32) nounwind
"""


def step(n):
    return (f"  %p{n} = getelementptr inbounds %pair, ptr %base, i64 %index, i32 1\n"
            f"  %v{n} = load i32, ptr %p{n}, align 4\n"
            f"  %c{n} = call i32 @take(ptr byval(%pair) %base, i32 %v{n}) nounwind\n"
            f"  %t{n} = icmp eq i32 %c{n}, {n}\n"
            f"  br i1 %t{n}, label %done, label %b{n}\n"
            f"b{n}:\n")


def function(name, steps):
    return f"define void @{name}(ptr %base, i64 %index) {{\n{steps}  br label %done\ndone:\n  ret void\n}}\n"


def many_functions(count):
    return HEAD + "".join(function(f"f{n}", step(0) + step(1)) for n in range(count // 2))


def huge_function(count):
    return HEAD + function("f", "".join(map(step, range(count))))


def huge_initialiser(count):
    item = "{{ i32, ptr }} {{ i32 {0}, ptr getelementptr (%pair, ptr @base, i64 {0}, i32 1) }}"
    items = ", ".join(map(item.format, range(count * 3)))
    return HEAD + f"@base = external global %pair\n@table = global [{count * 3} x {{ i32, ptr }}] [{items}]\n"


SHAPES = {"many functions": many_functions, "one function": huge_function, "one initialiser": huge_initialiser}
