"""Checks `irtx annotations` and `irtx global` on what clang makes of the C files here.

usage: compiled.py ports|globals|inlined CLANG
"""
import itertools
import json
import pathlib
import re
import subprocess
import sys

HERE = pathlib.Path(__file__).parent
TRIPLES = {"x86_64": "x86_64-linux-gnu", "i686": "i686-linux-gnu", "arm": "armv7a-linux-gnueabihf",
           "aarch64": "aarch64-linux-gnu"}
NAMES = "-fno-discard-value-names"
FIELDS = ["on", "symbol", "text", "file", "line", "values", "params", "name", "directive"]

# For each annotation in order: its variable, and the IR arguments behind it, or None for a local.
PORTS = {
    "scalar": [("a", [0])] * 3 + [("o", [1])], "bool": [("b", [0]), ("c", [1])], "sret": [("k", [1]), ("r", None)],
    "none": [("s", []), ("k", [0])], "v2": [("s", [0]), ("t", [1]), ("u", [2])], "cplx": [("s", [0]), ("t", [1])],
    "local": [("c", None)], "reassign": [("a", [0])], "late": [("c", None)], "knr": [("f", [1])],
    "unnamed": [(None, [0]), ("e", [1])], "inl": [("z", [0])],
}
STRUCT_PORTS = ["f2", "f3", "d2", "i2", "i3", "c3", "big", "i128"]
# How many arguments a first parameter takes, where that is not one.
SPLITS = {"x86_64": {"f3": 2, "d2": 2, "i3": 2, "cplx": 2}, "i686": {"f2": 2, "f3": 3, "d2": 2, "i2": 2, "i3": 3}}
STORES_GO_AT_O2 = ["scalar", "sret", "reassign", "unnamed"]
PORT_GLOBALS = {"details": '{"title":"t"}', "blank": "", "list": ["a", "", None], "arr": "inline", "mid": "cdef",
                "count": 2**64 - 1, "neg": 2**32 - 1, "zero": 0, "nolist": [None, None]}


def expect(actual, wanted):
    assert actual == wanted, f"got {actual!r}, wanted {wanted!r}"


def irtx(module, *arguments):
    return subprocess.run(["irtx", *arguments], input=module, capture_output=True, encoding="utf-8")


def listed(module):
    result = irtx(module, "annotations", "--json")
    assert result.returncode == 0, result.stderr
    records = json.loads(result.stdout)
    assert all(list(record) == FIELDS for record in records)
    return records, result.stderr


def expected_ports(version, target, is_optimised):
    ports = {**PORTS, **{name: [("s", [0]), ("k", [1])] for name in STRUCT_PORTS}}
    splits = dict(SPLITS.get(target, {}))
    if target == "x86_64" and version < 22:
        splits["i128"] = 2
    for name, count in splits.items():
        ports[name] = [("s", list(range(count))), (ports[name][1][0], [count])]
    if target in ("i686", "arm"):
        del ports["i128"]
    if is_optimised:
        del ports["inl"]
    return ports


def check_port(record, name, params, is_lost, flags):
    on = "local" if params is None else "unresolved" if is_lost else "parameter"
    expect((record["on"], record["params"]), (on, params if on == "parameter" else []))
    if not {NAMES, "-g"} & set(flags):
        expect(record["name"], None)
    elif record["name"] != name:
        # Value names do not name a result that is built in place, and old debug info forgets a slot that is not read.
        assert record["name"] is None and (name == "r" if NAMES in flags else is_lost), record


def check_ports(module, version, target, flags):
    records = [record for record in listed(module)[0] if record["on"] != "function"]
    is_optimised = "-O2" in flags
    ports = expected_ports(version, target, is_optimised)
    expect({record["symbol"] for record in records} - {"p_outer"}, {"p_" + name for name in ports})
    for function, slots in ports.items():
        found = [record for record in records if record["symbol"] == "p_" + function]
        expect(len(found), len(slots))
        for record, (name, params) in zip(found, slots):
            check_port(record, name, params, is_optimised and function in STORES_GO_AT_O2, flags)
    outer = [(record["on"], record["params"]) for record in records if record["symbol"] == "p_outer"]
    expect(outer, [("unresolved", [])] if is_optimised else [])
    for name, value in PORT_GLOBALS.items():
        expect(json.loads(irtx(module, "global", "-", name).stdout), value)
    expect(irtx(module, "global", "--signed", "-", "neg").stdout, "-1\n")
    hidden = irtx(module, "global", "-", "hidden")
    expect((hidden.returncode, hidden.stdout), (1, ""))


def expected_globals(version):
    def directive(kind, *indices):
        return {"directive": {"kind": kind, "indices": list(indices)}}
    functions = [
        ("h_imm", "helper-to-tcg", directive("helper-to-tcg")),
        ("h_imm", "immediate: 1, 2", directive("immediate", 1, 2)),
        ("h_vec", "ptr-to-offset: 0,1", directive("ptr-to-offset", 0, 1)),
        ("h_split", "immediate: 1", directive("immediate", 1)), ("h_sret", "immediate: 0", directive("immediate", 0)),
        ("h_oob", "immediate: 7", {}), ("h_nonnum", "immediate: x", {}), ("h_nolist", "immediate:", {}),
        ("h_prefix", "helper-to-tcg-not", {}), ("h_empty", "", {}), ("h_escape", 'q"\\\néz', {}),
        ("h_args", "args", {"values": [7, "str", 2.5, -1, {"symbol": "h_imm", "offset": 0}]}),
        ("h_used", "static-used", {}), ("h_both", "on-decl", {}), ("h_both", "on-def", {}), ("odd name", "renamed", {}),
    ] + ([("h_decl", "decl-only", {})] if version >= 19 else [])
    variables = [("g_var", "var", {}), ("g_tls", "tls", {}), ("g_as1", "as1", {}), ("odd name.n", "static-local", {})]
    fields = [("use_fld", "field", {}), ("use_fld", "f1", {}), ("use_fld", "f2", {"values": [9]})]
    sites = {"function": functions, "variable": variables, "field": fields, "expression": [("use_builtin", "expr", {})]}
    return {text: {"on": on, "symbol": symbol, "text": text, "file": "globals.c", "values": [], "params": [],
                   "directive": None, **rest} for on, entries in sites.items() for symbol, text, rest in entries}


def check_globals(module, version, target, flags):
    records, warnings = listed(module)
    wanted = expected_globals(version)
    expect(sorted(record["text"] for record in records), sorted(wanted))
    for record in records:
        expect({key: record[key] for key in wanted[record["text"]]}, wanted[record["text"]])
    expect(sorted(re.findall(r"warning: .* on '@(\w+)' is dropped", warnings)), ["h_nolist", "h_nonnum", "h_oob"])
    by_text = {record["text"]: record for record in records}
    lines = (HERE / "globals.c").read_text(encoding="utf-8").splitlines()
    for text in ("var", "helper-to-tcg", "field", "expr"):
        assert f'"{text}"' in lines[by_text[text]["line"] - 1], by_text[text]
    expect([by_text[text]["name"] for text in ("static-local", "renamed")],
           ["n", "h_asm"] if "-g" in flags else [None, None])


def check_inlined(module, version, target, flags):
    records = listed(module)[0]
    expect([record["on"] for record in records if record["text"] == "callee"], ["unresolved"] * 12)
    own = {record["symbol"]: (record["on"], record["params"]) for record in records if record["text"] == "own"}
    for function in ("own_and_outer", "own_managed", "own_aligned"):
        expect(own[function], ("parameter", [0]))
    whole = ("parameter", [0, 1] if target in SPLITS else [0])
    for function, answer in ("own_last_half", whole), ("own_first_half", whole), ("own_reference", ("parameter", [0])):
        assert own[function] == answer or ("-O2" in flags and own[function] == ("unresolved", [])), (function, own)


def main(case, clang):
    source, check = {"ports": ("ports.c", check_ports), "globals": ("globals.c", check_globals),
                     "inlined": ("inlined.cpp", check_inlined)}[case]
    standard = "-std=gnu17" if source.endswith(".c") else "-std=c++17"
    for target, level, extra in itertools.product(TRIPLES, ["-O0", "-O2"], [[], [NAMES], ["-g"]]):
        flags = [level, *extra]
        print(clang, target, *flags, flush=True)
        command = [clang, "-target", TRIPLES[target], standard, "-w", *flags, "-S", "-emit-llvm", source, "-o", "-"]
        module = subprocess.check_output(command, cwd=HERE, encoding="utf-8")
        check(module, int(clang.rpartition("-")[2]), target, flags)


main(*sys.argv[1:])
