"""A tiny module for each row of irtx's .def tables, to find which LLVM versions read that row.

A module uses nothing else that a version lacks, so pointers are avoided or typed. Only the rows' names are read from
the tables. A new row that needs a module of its own raises KeyError, or gets a module that no LLVM reads.
"""
import re
from pathlib import Path


def each(names, value):
    return dict.fromkeys(names.split(), value)


def rows(path, macros):
    """(macro, first argument, second argument or "") for each use of one of the macros."""
    return re.findall(rf'^({macros})\(\s*"?(\w+)"?(?:\s*,\s*"?(\w+))?', path.read_text(), re.MULTILINE)


def function(body, parameters="", header=""):
    return f"define void @f({parameters}){header} {{\n  {body}\n  ret void\n}}\n"


# Attributes. In these templates, and those of words, `$$` stands for the row's spelling.

ON_FUNCTION = "declare void @f() $$\n"
ON_POINTER = "declare void @f(i8* $$)\n"
ON_INTEGER = "declare void @f(i32 $$)\n"

ATTRIBUTE_PLACES = {
    **each("align allocptr byref byval captures dead_on_return dead_on_unwind dereferenceable dereferenceable_or_null "
           "inalloca initializes nest noalias nocapture nofreeobj nonnull preallocated sret swiftasync swiftself "
           "writable", ON_POINTER),
    **each("allocalign inreg noext noundef range signext zeroext", ON_INTEGER),
    "elementtype": "declare i8* @llvm.preserve.array.access.index.p0i8.p0i8(i8*, i32, i32)\n" + function(
        "call i8* @llvm.preserve.array.access.index.p0i8.p0i8(i8* $$ null, i32 0, i32 0)"),
    "allocsize": "declare i8* @f(i32) $$\n",
    "builtin": function("call void @f() $$"),
    "immarg": "declare void @llvm.probe(i32 $$)\n",
    "jumptable": "declare void @f() unnamed_addr $$\n",
    "nofpclass": "declare void @f(float $$)\n",
    "optnone": "declare void @f() noinline $$\n",
    "returned": "declare i32 @f(i32 $$)\n",
    "swifterror": "declare void @f(i8** $$)\n",
}

ATTRIBUTE_ARGUMENTS = {
    **each("byval inalloca sret", ["", "(i8)"]),
    **each("byref elementtype preallocated", ["(i8)"]),
    **each("alignstack dereferenceable dereferenceable_or_null", ["(8)"]),
    "align": [" 8", "(8)"],
    "allockind": ['("free")'],
    "allocsize": ["(0)"],
    "captures": ["(none)"],
    "dead_on_return": ["", "(4)"],
    "denormal_fpenv": ["(dynamic)"],
    "initializes": ["((0, 4))"],
    "memory": ["(none)"],
    "nofpclass": ["(nan)"],
    "range": ["(i32 0, 9)"],
    "uwtable": ["", "(sync)"],
    "vscale_range": ["(1, 2)"],
}


def attribute_probes(root):
    for _, name, _ in rows(root / "ir/attributes.def", "ATTRIBUTE"):
        module = ATTRIBUTE_PLACES.get(name, ON_FUNCTION)
        for arguments in ATTRIBUTE_ARGUMENTS.get(name, [""]):
            yield f"attribute {name}{arguments}", module.replace("$$", name + arguments)
    yield "attribute nofree on a parameter", ON_POINTER.replace("$$", "nofree")
    yield "attribute alignstack on a parameter", ON_INTEGER.replace("$$", "alignstack(8)")
    yield "attribute alignstack on a result", "declare alignstack(8) i32 @f()\n"


# Instructions. `$$` stands for the opcode and its flags.

PERSONALITY = "declare i32 @personality(...)\n"
WITH_PERSONALITY = " personality i32 (...)* @personality"


def unwinding(handler):
    body = f"invoke void @f() to label %done unwind label %pad\npad:\n  {handler}\ndone:"
    return PERSONALITY + function(body, header=WITH_PERSONALITY)


CATCH = unwinding("%switch = catchswitch within none [label %catch] unwind to caller\n"
                  "catch:\n  %token = catchpad within %switch []\n  catchret from %token to label %done")
CLEANUP = unwinding("%token = cleanuppad within none []\n  cleanupret from %token unwind to caller")
LANDING_PAD = unwinding("%caught = landingpad i32 cleanup\n  resume i32 %caught")

INTEGER_OPCODES = "add sub mul shl udiv sdiv lshr ashr urem srem and or xor"
FLOAT_OPCODES = "fadd fsub fmul fdiv frem"

# The operands of the opcodes that can be, or have been, constant expressions.
OPERANDS = {
    **each(INTEGER_OPCODES, "i32 1, 1"),
    **each(FLOAT_OPCODES, "float 1.0, 1.0"),
    **each("zext sext", "i8 1 to i32"),
    **each("fptoui fptosi", "float 1.0 to i32"),
    **each("uitofp sitofp", "i32 1 to float"),
    **each("ptrtoint ptrtoaddr", "i8* null to i64"),
    **each("fneg freeze", "float 1.0"),
    "icmp": "eq i32 1, 1",
    "fcmp": "oeq float 1.0, 1.0",
    "trunc": "i64 1 to i32",
    "fptrunc": "double 1.0 to float",
    "fpext": "float 1.0 to double",
    "inttoptr": "i64 1 to i8*",
    "bitcast": "float 1.0 to i32",
    "addrspacecast": "i8 addrspace(1)* null to i8*",
    "select": "i1 true, float 1.0, float 1.0",
    "extractelement": "<2 x i32> undef, i32 0",
    "insertelement": "<2 x i32> undef, i32 1, i32 0",
    "shufflevector": "<2 x i32> undef, <2 x i32> undef, <2 x i32> zeroinitializer",
    "extractvalue": "{ i32 } undef, 0",
    "insertvalue": "{ i32 } undef, i32 1, 0",
    "getelementptr": "i8, i8* null, i32 1",
}
RESULT_TYPES = {
    **each(INTEGER_OPCODES + " extractelement extractvalue", "i32"),
    **each(FLOAT_OPCODES + " fneg select", "float"),
    **each("icmp fcmp", "i1"),
    **each("insertelement shufflevector", "<2 x i32>"),
    "insertvalue": "{ i32 }",
    "getelementptr": "i8*",
}

DEBUG_INFO = """\
!llvm.module.flags = !{!0}
!llvm.dbg.cu = !{!1}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C99, file: !2)
!2 = !DIFile(filename: "f.c", directory: "")
!3 = distinct !DISubprogram(name: "f", unit: !1, type: !DISubroutineType(types: !{null}))
!4 = !DILocation(scope: !3)
!5 = !DILocalVariable(name: "v", scope: !3)
"""


def with_debug_info(body, more=""):
    return function(body, header=" !dbg !3") + DEBUG_INFO + more


INSTRUCTIONS = {
    **{name: function(f"$$ {operands}") for name, operands in OPERANDS.items()},
    **each("catchswitch catchpad catchret", CATCH),
    **each("cleanuppad cleanupret", CLEANUP),
    **each("invoke landingpad resume", LANDING_PAD),
    **each("dbg_declare dbg_value dbg_declare_value", with_debug_info("#$$(i8* null, !5, !DIExpression(), !4)")),
    "dbg_assign": with_debug_info("#$$(i32 0, !5, !DIExpression(), !6, i8* null, !DIExpression(), !4)",
                                  "!6 = distinct !DIAssignID()\n"),
    "dbg_label": with_debug_info("#$$(!6, !4)", '!6 = !DILabel(scope: !3, name: "l", file: !2, line: 1)\n'),
    "ret": "define void @f() {\n  ret void\n}\n",
    "br": function("br label %next\nnext:"),
    "switch": function("switch i32 0, label %next []\nnext:"),
    "indirectbr": function("indirectbr i8* null, [label %next]\nnext:"),
    "callbr": function('callbr void asm "", ""() to label %next []\nnext:'),
    "unreachable": "define void @f() {\n  unreachable\n}\n",
    "alloca": function("$$ i8*"),
    "load": function("$$ i32, i32* null"),
    "store": function("$$ i32 0, i32* null"),
    "cmpxchg": function("$$ i32* null, i32 0, i32 1 seq_cst seq_cst"),
    "atomicrmw": function("$$ add i32* null, i32 1 seq_cst"),
    "fence": function("fence seq_cst"),
    "phi": function("br label %next\nnext:\n  $$ float [ 1.0, %0 ]"),
    "call": "declare float @g()\n" + function("$$ float @g()"),
    "va_arg": function("va_arg i8* null, i32"),
}

FLAG_OPCODES = {
    "nsw": "add sub mul shl trunc",
    "nuw": "add sub mul shl trunc getelementptr",
    **each("inbounds nusw", "getelementptr"),
    **each("inalloca swifterror", "alloca"),
    "exact": "udiv sdiv lshr ashr",
    "disjoint": "or",
    "nneg": "zext uitofp",
    "samesign": "icmp",
    "weak": "cmpxchg",
    "volatile": "load store cmpxchg atomicrmw",
    "nnan": FLOAT_OPCODES + " fcmp fptrunc fpext uitofp sitofp fneg select phi call",
}


def constant_expression(name):
    operands = OPERANDS[name]
    result = RESULT_TYPES.get(name) or operands.split(" to ")[1]
    predicate = ""
    if name in ("icmp", "fcmp"):
        predicate, operands = operands.split(" ", 1)
    operands = re.sub(r"^(\w+ [\d.]+), [\d.]+$", r"\1, \1", operands)  # here the second operand has a type too
    return f"@g = global {result} {name} {predicate}({operands})\n"


def opcode_probes(root):
    for _, name, _ in rows(root / "ir/opcodes.def", "OPCODE"):
        if name in ("argument", "block"):
            continue
        yield f"opcode {name}", INSTRUCTIONS[name].replace("$$", name)
        if name in OPERANDS and name != "freeze":
            yield f"expression {name}", constant_expression(name)
    for flag, opcodes in FLAG_OPCODES.items():
        for name in opcodes.split():
            yield f"flag {name} {flag}", INSTRUCTIONS[name].replace("$$", f"{name} {flag}")
    yield "flag load elementwise", function("load atomic elementwise <2 x i32>, <2 x i32>* null monotonic, align 8")


# Words and calling conventions.

WORDS = {
    **{flag: INSTRUCTIONS[names.split()[0]].replace("$$", names.split()[0] + " $$")
       for flag, names in FLAG_OPCODES.items()},
    **each("fast reassoc ninf nsz arcp contract afn", function("fadd $$ float 1.0, 1.0")),
    **each("sideeffect alignstack inteldialect unwind", function('call void asm $$ "", ""()')),
    **each("external extern_weak", "@g = $$ global i8\n"),
    **each("private internal available_externally linkonce linkonce_odr weak_odr common dso_local dso_preemptable "
           "default hidden protected dllexport unnamed_addr local_unnamed_addr thread_local externally_initialized",
           "@g = $$ global i8 0\n"),
    **each("localdynamic initialexec localexec", "@g = thread_local($$) global i8 0\n"),
    **each("no_sanitize_address no_sanitize_hwaddress sanitize_memtag sanitize_address_dyninit",
           "@g = global i8 0, $$\n"),
    **each("any exactmatch largest nodeduplicate noduplicates samesize", "$g = comdat $$\n@g = global i8 0, comdat\n"),
    **each("eq ne sgt sge slt sle ugt uge ult ule", function("icmp $$ i32 1, 1")),
    **each("oeq ogt oge olt ole one ord ueq une uno true false", function("fcmp $$ float 1.0, 1.0")),
    **each("xchg add sub and nand or xor max min umax umin uinc_wrap udec_wrap usub_cond usub_sat",
           function("atomicrmw $$ i32* null, i32 1 seq_cst")),
    **each("fadd fsub fmax fmin fmaximum fminimum fmaximumnum fminimumnum",
           function("atomicrmw $$ float* null, float 1.0 seq_cst")),
    **each("unordered monotonic", function("load atomic i32, i32* null $$, align 4")),
    **each("acquire release acq_rel seq_cst", function("fence $$")),
    **each("tail musttail notail", function("$$ call void @f()")),
    **each("section partition", '@g = global i8 0, $$ "name"\n'),
    **each("prefix prologue", function("", header=" $$ i8 0")),
    **each("cleanup personality", LANDING_PAD),
    **each("triple datalayout", 'target $$ = ""\n'),
    "atomic": function("load $$ i32, i32* null seq_cst, align 4"),
    "elementwise": function("atomicrmw $$ add <2 x i32>* null, <2 x i32> zeroinitializer monotonic"),
    "appending": "@g = $$ global [1 x i8] zeroinitializer\n",
    "dllimport": "@g = external $$ global i8\n",
    "caller": CLEANUP,
    "code_model": '@g = global i8 0, $$ "large"\n',
    "gc": 'declare void @f() $$ "shadow-stack"\n',
    "prefalign": function("", header=" $$(16)"),
}


CONVENTIONS = {"riscv_vls_cc": "declare $$(128) void @f()\n", "amdgpu_gfx_whole_wave": "declare $$ void @f(i1)\n"}


def word_probes(root):
    for macro, name, _ in rows(root / "ir/words.def", "WORD|CONVENTION"):
        module = WORDS[name] if macro == "WORD" else CONVENTIONS.get(name, "declare $$ void @f()\n")
        yield f"word {name}", module.replace("$$", name)


# Types and constants have no table.

TYPES = ["half", "bfloat", "float", "double", "x86_fp80", "fp128", "ppc_fp128", "x86_mmx", "i32", "b8", "i8*", "ptr",
         "[2 x i8]", "<2 x i8>", "<vscale x 2 x i8>", "{ i8 }", "<{ i8 }>", 'target("probe")']
INTRINSIC_ONLY_TYPES = ["metadata", "token", "x86_amx"]

CONSTANTS = [
    "i32 1", "i32 u0x1", "i128 18446744073709551616", "i8* null", "i32 undef", "i32 poison", "i32 zeroinitializer",
    '[1 x i8] c"a"', "{ i8 } { i8 1 }", "[1 x i8] [i8 1]", "<1 x i8> <i8 1>", "<2 x i8> splat (i8 1)",
    "double 1.5", "double 1.5e+00", "double 0.1", "double 0x3FF0000000000000", "float 0x3FF0000000000000",
    "half 0xH3C00", "bfloat 0xR3F80", "x86_fp80 0xK3FFF8000000000000000", "fp128 0xL00000000000000003FFF000000000000",
    "ppc_fp128 0xM3FF00000000000000000000000000000", "float 0.1", "fp128 1.5", "float f0x3F800000", "double 0x1.8p3",
    "double +inf", "double -qnan", "double +nan(0x5)", "double +snan(0x5)",
]
CONSTANTS_OF_GLOBALS = {
    "none": "declare void @llvm.probe(token)\n" + function("call void @llvm.probe(token none)"),
    "blockaddress": "@g = global i8* blockaddress(@f, %next)\n" + function("br label %next\nnext:"),
    "dso_local_equivalent": "declare void @f()\n@g = global void ()* dso_local_equivalent @f\n",
    "no_cfi": "declare void @f()\n@g = global void ()* no_cfi @f\n",
    "ptrauth": "@g = global i8* ptrauth (i8* null, i32 0)\n",
    "ptrauth with five operands": "@g = global i8* ptrauth (i8* null, i32 0, i64 0, i8* null, i8* null)\n",
    "asm": function('call void asm "", ""()'),
    "inrange on an index": "@g = global i8* getelementptr ({ i8 }, { i8 }* null, i32 0, inrange i32 0)\n",
    "inrange with bounds": "@g = global i8* getelementptr inrange(0, 1) (i8, i8* null, i32 1)\n",
}


def value_probes():
    for name in TYPES:
        yield f"type {name}", f"declare void @f({name})\n"
    for name in INTRINSIC_ONLY_TYPES:
        yield f"type {name}", f"declare void @llvm.probe({name})\n"
    for constant in CONSTANTS:
        yield f"constant {constant}", f"@g = global {constant}\n"
    for name, module in CONSTANTS_OF_GLOBALS.items():
        yield f"constant {name}", module


# Metadata. Nothing refers to the node, so LLVM parses it and its verifier never sees it.

# The fields that some version requires, with any that the node needs to make sense.
BASE_FIELDS = {
    **each("DILocation DILexicalBlock DICommonBlock DINamespace DILocalVariable", "scope"),
    **each("DIExpression DIAssignID DIGenericSubrange DISubrangeType DIBasicType DIFixedPointType DIStringType "
           "DIObjCProperty", ""),
    "DIGlobalVariableExpression": "var expr",
    "GenericDINode": "tag",
    "DISubrange": "count",
    "DIEnumerator": "name value",
    "DIDerivedType": "tag baseType",
    "DICompositeType": "tag",
    "DISubroutineType": "types",
    "DIFile": "filename directory",
    "DICompileUnit": "language file",
    "DISubprogram": "isDefinition type",
    "DILexicalBlockFile": "scope discriminator",
    "DIMacro": "type name",
    "DIMacroFile": "file",
    "DIModule": "scope name",
    "DITemplateTypeParameter": "type",
    "DITemplateValueParameter": "value",
    "DIGlobalVariable": "name",
    "DILabel": "scope name file line",
    "DIImportedEntity": "tag scope",
}

# A value for each field, by "kind.key" or else by key. Any other field takes a node, and gets null.
FIELD_VALUES = {
    **each("line column atomGroup atomRank count lowerBound upperBound stride bias size align offset dataSize "
           "num_extra_inhabitants factor numerator denominator dwarfAddressSpace ptrAuthKey ptrAuthExtraDiscriminator "
           "rank sourceLanguageVersion runtimeVersion dwoId scopeLine virtualIndex thisAdjustment arg coroSuspendIdx "
           "attributes DIEnumerator.value DILexicalBlockFile.discriminator", "1"),
    **each("name header identifier filename directory source producer splitDebugFilename sysroot isysroot sdk "
           "linkageName targetFuncName configMacros includePath apinotes setter getter DICompileUnit.flags "
           "DIMacro.value", '"text"'),
    **each("isImplicitCode isUnsigned ptrAuthIsAddressDiscriminated ptrAuthIsaPointer ptrAuthAuthenticatesNullValues "
           "isOptimized splitDebugInlining debugInfoForProfiling rangesBaseAddress gnuPubnames isLocal isDefinition "
           "debugBaseAddress keyInstructions exportSymbols isDecl defaulted isArtificial", "false"),
    **each("language runtimeLang", "DW_LANG_C99"),
    **each("DICompileUnit.file DILabel.file DIMacroFile.file", "!1"),
    **each("DILocation.scope DILexicalBlock.scope DILexicalBlockFile.scope DILocalVariable.scope DILabel.scope", "!2"),
    "tag": "DW_TAG_base_type",
    "DIStringType.tag": "DW_TAG_string_type",
    "DIDerivedType.tag": "DW_TAG_pointer_type",
    "DICompositeType.tag": "DW_TAG_structure_type",
    "DITemplateValueParameter.tag": "DW_TAG_template_value_parameter",
    "DIImportedEntity.tag": "DW_TAG_imported_module",
    "DIMacro.type": "DW_MACINFO_define",
    "DIMacroFile.type": "DW_MACINFO_start_file",
    "DISubprogram.type": "!DISubroutineType(types: null)",
    "var": '!DIGlobalVariable(name: "g")',
    "expr": "!DIExpression()",
    "operands": "{}",
    "flags": "DIFlagPublic",
    "spFlags": "DISPFlagOptimized",
    "encoding": "DW_ATE_signed",
    "kind": "Binary",
    "enumKind": "DW_APPLE_ENUM_KIND_Open",
    "cc": "DW_CC_normal",
    "checksumkind": "CSK_MD5",
    "checksum": '"' + "0" * 32 + '"',
    "sourceLanguageName": "DW_LNAME_C",
    "emissionKind": "FullDebug",
    "nameTableKind": "None",
    "virtuality": "DW_VIRTUALITY_none",
    "dialect": "DW_LLVM_LANG_DIALECT_simt",
}
COMPANION_FIELDS = {
    "checksum": "checksumkind",
    "checksumkind": "checksum",
    "sourceLanguageVersion": "sourceLanguageName",
}


def field_value(kind, key):
    return FIELD_VALUES.get(f"{kind}.{key}", FIELD_VALUES.get(key, "null"))


def node(kind, /, **given):
    """A module with a node of this kind that has the given fields, and those it needs. None leaves a field out."""
    keys = BASE_FIELDS[kind].split() + [COMPANION_FIELDS[key] for key in given if key in COMPANION_FIELDS]
    if "sourceLanguageName" in [*keys, *given]:
        keys.remove("language")
    fields = {**{key: field_value(kind, key) for key in keys}, **given}
    text = ", ".join(f"{key}: {value}" for key, value in fields.items() if value is not None)
    module = f"!0 = {'distinct ' if kind in ('DICompileUnit', 'DIAssignID') else ''}!{kind}({text})\n"
    if "!1" in text:
        module += '!1 = !DIFile(filename: "f.c", directory: "")\n'
    if "!2" in text:
        module += "!2 = distinct !DISubprogram(type: !DISubroutineType(types: null))\n"
    return module


ARGUMENT_LIST = "declare void @llvm.probe(metadata)\n" + function("call void @llvm.probe(metadata !DIArgList(i32 0))")
SOMETIMES_REQUIRED_FIELDS = [("DISubprogram", "type"), ("DISubrange", "count"), ("DIGlobalVariable", "name")]


def metadata_probes(root):
    for macro, kind, key in rows(root / "ir/metadata.def", "KIND|FIELD|REQUIRED"):
        if macro == "KIND":
            yield f"node {kind}", ARGUMENT_LIST if kind == "DIArgList" else node(kind)
        else:
            yield f"field {kind} {key}", node(kind, **{key: field_value(kind, key)})
    for kind, key in SOMETIMES_REQUIRED_FIELDS:
        yield f"node {kind} without {key}", node(kind, **{key: None})


# Terms: the words that metadata fields and attributes take.

TERMS = {
    "BOOL": node("DIGlobalVariable", isLocal="$$"),
    "TAG": node("GenericDINode", tag="$$"),
    "ENCODING": node("DIBasicType", encoding="$$"),
    "LANGUAGE": node("DICompositeType", runtimeLang="$$"),
    "LANGUAGE_NAME": node("DICompileUnit", sourceLanguageName="$$"),
    "LANGUAGE_DIALECT": node("DICompileUnit", dialect="$$"),
    "CONVENTION": node("DISubroutineType", cc="$$"),
    "VIRTUALITY": node("DISubprogram", virtuality="$$"),
    "ENUM_KIND": node("DICompositeType", enumKind="$$"),
    "MACRO": node("DIMacro", type="$$"),
    "FLAGS": node("DISubroutineType", flags="$$"),
    "SUBPROGRAM_FLAGS": "!0 = distinct !DISubprogram(spFlags: $$, type: !DISubroutineType(types: null))\n",
    "EMISSION": node("DICompileUnit", emissionKind="$$"),
    "NAME_TABLE": node("DICompileUnit", nameTableKind="$$"),
    "CHECKSUM": node("DIFile", checksumkind="$$"),
    "FIXED_POINT": node("DIFixedPointType", kind="$$"),
    "OPERATION": "!0 = !DIExpression($$)\n",
    "MEMORY_LOCATION": "declare void @f() memory($$: read)\n",
    "MEMORY_ACCESS": "declare void @f() memory($$)\n",
    "CAPTURE": "declare void @f(i8* captures($$))\n",
    "FLOAT_CLASS": "declare void @f(float nofpclass($$))\n",
    "UNWIND_TABLE": "declare void @f() uwtable($$)\n",
}
CHECKSUM_DIGITS = {"CSK_SHA1": 40, "CSK_SHA256": 64}


def term_probe(family, name):
    if name == "ret":
        return TERMS[family].replace("$$", "ret: address")
    return TERMS[family].replace("$$", name).replace("0" * 32, "0" * CHECKSUM_DIGITS.get(name, 32))


# The forms of ir/dialect/forms.def that no probe above has.

FORMS = {
    "undeclared intrinsic": function("call void @llvm.trap()"),
    "aligned cmpxchg": function("cmpxchg i32* null, i32 0, i32 1 seq_cst seq_cst, align 4"),
    "aligned atomicrmw": function("atomicrmw add i32* null, i32 1 seq_cst, align 4"),
    "atomicrmw on a vector": function("atomicrmw fadd <2 x float>* null, <2 x float> undef seq_cst"),
    "atomic load of a vector": function("load atomic <2 x float>, <2 x float>* null seq_cst, align 8"),
    "ifunc with metadata": "@g = ifunc void (), void ()* ()* @r, !own !{}\n"
                           "define void ()* @r() {\n  ret void ()* null\n}\n",
    "module asm with properties": 'module asm(target_cpu: "x") "nop"\n',
    "phi with no entries": function("ret void\ndead:\n  phi i32"),
}


def probes(root):
    """Yields (label, module text) for the tables of the source tree at `root`."""
    root = Path(root)
    yield from attribute_probes(root)
    yield from opcode_probes(root)
    yield from word_probes(root)
    yield from value_probes()
    yield from ((f"form {name}", module) for name, module in FORMS.items())
    yield from metadata_probes(root)
    for _, family, name in rows(root / "ir/terms.def", "TERM"):
        yield f"term {family} {name}", term_probe(family, name)
