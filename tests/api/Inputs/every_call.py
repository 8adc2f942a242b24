"""every_call.py LIBRARY HEADER: makes each call of the header, with arguments that are wrong in many ways."""
import ctypes
import faulthandler
import pathlib
import random
import re
import sys

SAMPLE = b"""
%S = type { i32, ptr }
@v = global %S { i32 1, ptr getelementptr (i8, ptr @v, i64 4) }
@doomed = global i8 0
@a = alias %S, ptr @v
define i32 @f(i32 %x, ptr %p) {
  %s = alloca %S
  %n = load i32, ptr %p, align 4, !note !0
  %c = call i32 @f(i32 %n, ptr %s) [ "tag"(double 1.5) ]
  switch i32 %x, label %end [ i32 1, label %end ]
end:
  %r = phi i32 [ %c, %0 ], [ %c, %0 ]
  ret i32 %r
}
!0 = !{!"text", [1 x i8] c"a", !DIExpression(DW_OP_deref)}
"""
STRINGS = [None, b"", b"f", b"v", b"nsw", b"seq_cst", b"dbg", b"noundef", b"1", b"i32"]

faulthandler.enable()
library = ctypes.CDLL(sys.argv[1])
header = re.sub(r"(?s)/\*.*?\*/", "", pathlib.Path(sys.argv[2]).read_text())
choose = random.Random(1).choice


def c_type(name):
    """A struct of one uint32_t is passed as that is."""
    if "*" in name:
        return ctypes.c_void_p
    wide = {"irtx_value": ctypes.c_uint64, "uint64_t": ctypes.c_uint64, "size_t": ctypes.c_size_t,
            "double": ctypes.c_double}
    return wide.get(name, ctypes.c_uint32)


calls = {}
for result, name, parameters in re.findall(r"(?m)^(\w[\w *]*?) ?\b(irtx_\w+)\(([^)]*)\);", header):
    calls[name] = [re.sub(r" ?\w+$", "", each.strip()) for each in parameters.split(",") if each != "void"]
    getattr(library, name).argtypes = [c_type(each) for each in calls[name]]
    getattr(library, name).restype = c_type(result)


def parsed(text):
    module = library.irtx_create()
    library.irtx_parse(module, b"sample", text, len(text))
    return module


def siblings(module, value, step):
    while value:
        yield value
        value = step(module, value)


def values_of(module):
    function = library.irtx_get_first_function(module)
    values = [function, library.irtx_get_first_global(module), library.irtx_get_first_global_alias(module),
              library.irtx_get_param(module, function, 0)]
    for block in siblings(module, library.irtx_get_entry_basic_block(module, function),
                          library.irtx_get_next_basic_block):
        values += [block, *siblings(module, library.irtx_get_first_instruction(module, block),
                                    library.irtx_get_next_instruction)]
    values.append(library.irtx_get_metadata(module, values[6], b"note"))
    for value in values:
        operands = (library.irtx_get_operand(module, value, i)
                    for i in range(library.irtx_get_num_operands(module, value)))
        values += [operand for operand in operands if operand not in values]
    return values


def argument(kind, values, types):
    if kind in ("irtx_value", "irtx_type", "irtx_function"):
        return choose(values if kind == "irtx_value" else types)
    if kind == "const char *":
        return choose(STRINGS)
    if kind == "const irtx_value *":
        return choose([None, (ctypes.c_uint64 * 2)(choose(values), choose(values))])
    if kind == "const irtx_type *":
        return choose([None, (ctypes.c_uint32 * 2)(choose(types), choose(types))])
    if "*" in kind:
        return (ctypes.c_uint64 * 2)()
    return choose([0, 1] if kind == "size_t" else [0, 1, 2, 14, 35, 2**32 - 1])


def call(name, module, values, types):
    getattr(library, name)(module, *(argument(kind, values, types) for kind in calls[name][1:]))


def try_call(name, foreign, foreign_types):
    for module in (None, library.irtx_create(), parsed(b"broken"), parsed(b"@g = global i8 0\n@h = global i16 @g")):
        call(name, module, foreign, foreign_types)
        library.irtx_destroy(module)

    module = parsed(SAMPLE)
    outdated = values_of(module)[3:]
    erased = library.irtx_get_named_global(module, b"doomed")
    assert not library.irtx_run(module, b"verify") and not library.irtx_delete_global(module, erased)
    values = values_of(module)
    types = [library.irtx_type_of(module, value) for value in values]
    types += [library.irtx_global_get_value_type(module, value) for value in values[:2]]
    library.irtx_position_before(module, values[6])
    assert not library.irtx_error_count(module)
    for kind, wrong_ones in (("irtx_value", [foreign, outdated, [erased], [1, 2**64 - 1]]),
                             ("irtx_type", [foreign_types, [1, 2**32 - 1]])):
        for wrong in wrong_ones if kind in calls[name] else []:
            errors = library.irtx_error_count(module)
            call(name, module, *((wrong, types) if kind == "irtx_value" else (values, wrong)))
            assert library.irtx_error_count(module) > errors, f"{name} takes a wrong {kind}"
    for _ in range(60):
        call(name, module, [*values, 0], [*types, 0])
    library.irtx_check_module(module)
    call("irtx_print", module, [], [])
    library.irtx_destroy(module)


def main():
    other = parsed(SAMPLE)
    foreign = values_of(other)
    names = [name for name in calls if calls[name] and "irtx_module" in calls[name][0] and name != "irtx_destroy"]
    assert len(names) > 250
    for name in names:
        print(name, flush=True)
        try_call(name, foreign, [library.irtx_type_of(other, value) for value in foreign])


if __name__ == "__main__":
    main()
