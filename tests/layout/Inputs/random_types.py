"""Random nested types, the built-in targets, and a way to have opt work out numbers."""
import dataclasses
import re
import subprocess

# Those that LLVM 22 knows. Native Client is compared with LLVM 19.
TRIPLES = [
    "x86_64-unknown-linux-gnu", "x86_64-unknown-linux-gnux32", "x86_64-apple-macosx", "x86_64-pc-windows-msvc",
    "i686-unknown-linux-gnu", "i386-apple-darwin", "i686-pc-windows-msvc", "i686-pc-windows-gnu",
    "armv7-unknown-linux-gnueabihf", "armebv7-unknown-linux-gnueabi", "thumbv7-pc-windows-msvc",
    "aarch64-unknown-linux-gnu", "aarch64_be-unknown-linux-gnu", "arm64-apple-macosx", "aarch64-pc-windows-msvc",
]
NACL_TRIPLES = ["x86_64-unknown-nacl", "i686-unknown-nacl", "armv7-unknown-nacl"]

SCALARS = ["i1", "i8", "i16", "i24", "i32", "i48", "i64", "i96", "i128", "i200", "half", "float", "double", "fp128",
           "x86_fp80", "i8*", "i8 addrspace(270)*"]
LANES = ["i8", "i16", "i32", "i64", "float", "double", "i8*"]


@dataclasses.dataclass
class Type:
    text: str
    kind: str = "scalar"
    parts: list = dataclasses.field(default_factory=list)
    is_packed: bool = False


def run(*command, text=""):
    result = subprocess.run(command, input=text, capture_output=True, text=True)
    assert result.returncode == 0, f"{command}: {result.stderr}"
    return result.stdout


def llvm_layout(triple, version):
    """The layout string that LLVM's code generator has for the triple."""
    listing = run(f"llc-{version}", f"-mtriple={triple}", "-stop-after=pre-isel-intrinsic-lowering", "-o", "-")
    return re.search(r'target datalayout = "(.*)"', listing)[1]


def in_dialect(text, version):
    """Typed pointers for LLVM 14, and opaque ones for the rest."""
    if version == "14":
        return text
    return re.sub(r"i8( addrspace\(\d+\))?\*", lambda found: "ptr" + (found[1] or ""), text)


def fold(text, version):
    """Maps the name of each function to the integer that opt finds it returns."""
    folded = run(f"opt-{version}", "-S", "-passes=always-inline,function(instsimplify,instcombine)", text=text)
    return {name: int(number) for name, number in re.findall(r"@(\w+)\(\)[^\n]*\n +ret i64 (-?\d+)\n", folded)}


class Types:
    def __init__(self, random, scalars=SCALARS, lanes=LANES):
        self.random, self.scalars, self.lanes = random, scalars, lanes
        self.named, self.definitions = [], []

    def any(self, depth):
        kind = self.random.choice(["scalar"] * 4 + ["vector", "array", "struct", "named"] if depth else ["scalar"])
        if kind == "vector":
            lane, count = Type(self.random.choice(self.lanes)), self.random.choice([1, 2, 3, 4, 8])
            return Type(f"<{count} x {lane.text}>", kind, [lane] * count)
        if kind == "array":
            element, count = self.any(depth - 1), self.random.choice([0, 1, 2, 3])
            return Type(f"[{count} x {element.text}]", kind, [element] * count)
        if kind == "struct":
            return self.struct(depth - 1)
        if kind == "named" and self.named:
            return self.random.choice(self.named[:12])
        return Type(self.random.choice(self.scalars))

    def struct(self, depth):
        fields = [self.any(depth) for _ in range(self.random.choice([0, 1, 2, 2, 3, 3, 4, 5]))]
        body = "{ " + ", ".join(field.text for field in fields) + " }"
        is_packed = self.random.random() < 0.2
        return Type(f"<{body}>" if is_packed else body, "struct", fields, is_packed)

    def define(self):
        body = self.struct(2)
        named = Type(f"%t{len(self.named)}", "struct", body.parts, body.is_packed)
        self.definitions.append(f"{named.text} = type {body.text}")
        self.named.append(named)
        return named
