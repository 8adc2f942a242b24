"""Prints who calls whom, as call_graph.c does: python3 call_graph.py < program.ll"""
import sys
from ctypes import CDLL, c_char_p, c_int, c_size_t, c_uint64, c_void_p

library = CDLL("libirtx.so.0")
library.irtx_create.restype = c_void_p
library.irtx_opcode_name.restype = c_char_p
module = library.irtx_create()
Value = c_uint64


def bind(name, result, *parameters):
    """A call of irtx.h, with the module as its first argument."""
    function = getattr(library, "irtx_" + name)
    function.restype, function.argtypes = result, [c_void_p, *parameters]
    return lambda *arguments: function(module, *arguments)


def walk(what, *parent):
    """Goes from irtx_get_first_WHAT() through irtx_get_next_WHAT()."""
    step = bind("get_next_" + what, Value, Value)
    value = bind("get_first_" + what, Value, *[Value] * len(parent))(*parent)
    while value:
        yield value
        value = step(value)


get_name = bind("get_value_name", c_char_p, Value)
get_opcode = bind("get_instruction_opcode", c_int, Value)
get_callee = bind("get_called_function", Value, Value)


def name_of(function):
    return (get_name(function) or b"(unnamed)").decode(errors="backslashreplace") if function else "(indirect)"


text = sys.stdin.buffer.read()
if bind("parse", c_int, c_char_p, c_char_p, c_size_t)(b"<stdin>", text, len(text)) == 0:
    for function in walk("function"):
        for block in walk("basic_block", function):
            for instruction in walk("instruction", block):
                if library.irtx_opcode_name(get_opcode(instruction)) in (b"call", b"invoke"):
                    print(name_of(function), "->", name_of(get_callee(instruction)))
error = bind("error", c_char_p)().decode(errors="backslashreplace")
bind("destroy", None)()
sys.exit(error or None)
