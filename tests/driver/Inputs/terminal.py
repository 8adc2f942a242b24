"""Puts each character that acts on a terminal into everything that irtx shows.

usage: terminal.py FOLDER
"""
import json
import os
import pathlib
import shutil
import subprocess
import sys
import unicodedata

shutil.rmtree(sys.argv[1], ignore_errors=True)
os.mkdir(sys.argv[1])
os.chdir(sys.argv[1])

BIDI = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
UNSAFE = BIDI + "".join(c for c in map(chr, range(1, 0x3000)) if unicodedata.category(c) in ("Cc", "Zl", "Zp"))
IN_LINE = UNSAFE.replace("\n", "").replace("\r", "").replace("\t", "")


def shown(*arguments, status=0):
    result = subprocess.run(["irtx", *arguments], stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    text = result.stdout.decode()  # which fails on a byte outside UTF-8
    assert result.returncode == status and not set(text) & set(UNSAFE) - {"\n"}, (arguments, result)
    return text


def escaped(text):
    return "".join(f"\\{byte:02X}" for byte in os.fsencode(text))


name = UNSAFE + os.fsdecode(b"\x9b")
file = pathlib.Path(name + "é.ll")
assert escaped(name) + "é.ll" in shown(file, status=1)

# The caret stays under its column.
file.write_text('@"é\x1b\x9b\u202e" = global i32 0 0\n', encoding="utf-8")
message, line, caret = shown(file, status=1).splitlines()
assert message.startswith(escaped(name) + "é.ll:1:")
assert line == r'@"é\1B\C2\9B\E2\80\AE" = global i32 0 0' and caret == " " * (len(line) - 1) + "^"

text = IN_LINE + "é"
file.write_text(f"""target triple = "x86_64-unknown-linux-gnu"
%"{text}" = type {{ i8, i64 }}
@g = constant [{len(text.encode())} x i8] c"{text}"
@"{text}" = global %"{text}" zeroinitializer
declare void @"f{text}"(%"{text}")
@llvm.global.annotations = appending global [1 x {{ ptr, ptr, ptr, i32, ptr }}]
  [{{ ptr, ptr, ptr, i32, ptr }} {{ ptr @"{text}", ptr @g, ptr @g, i32 1, ptr @g }}], section "llvm.metadata"
""", encoding="utf-8")
assert escaped(text) in shown(file)
assert escaped(text) in shown("layout", "--against=i686-\x1b\u202e-linux-gnu", file)
assert escaped(text) in shown("-passes=c-abi<explain>", "-disable-output", file)
assert shown("annotations", file).count("\n") == 2
assert json.loads(shown("annotations", "--json", file))[0]["symbol"] == text
assert json.loads(shown("global", file, "g")) == text
shown("layout", "--json", file)
assert escaped(name) in shown("global", file, name, status=1)
assert escaped(name) in shown("reduce", "--test=true", "--verbose", file, "-o", name)
