// Checks calls of the common intrinsics that do not depend on a target. The attributes on a declaration are no
// guide: LLVM replaces them, and turns some old intrinsics into instructions.
#include "ir/verify/needed_attributes.h"

typedef struct {
    const char *names, *signature;
} IntrinsicRow;

static const IntrinsicRow intrinsic_rows[] = {
#define INTRINSIC(names, signature) {names, signature},
#include "ir/verify/intrinsics.def"
};

// What Verifier.intrinsic_rows holds: one of these, or a row's index added to the last.
enum {
    ROW_NOT_LOOKED_UP,
    ROW_NONE,
    ROW_GC,
    ROW_GUARD,
    ROW_DEOPTIMIZE,
    ROW_SCOPE_DECLARATION,
    ROW_CONSTRAINED,
    ROW_NEEDS, // and the number of a rule in needed_attributes.c
    ROW_FIRST = ROW_NEEDS + ATTRIBUTE_NEED_LIMIT
};

// The intrinsics with a rule of their own.
static const char *const special_intrinsics[ROW_CONSTRAINED] = {
    [ROW_GC] = "gcroot gcread gcwrite",
    [ROW_GUARD] = "experimental.guard",
    [ROW_DEOPTIMIZE] = "experimental.deoptimize",
    [ROW_SCOPE_DECLARATION] = "experimental.noalias.scope.decl",
};

// With a type suffix, these names are those of ordinary functions.
static const char unsuffixed_intrinsics[] =
    "assume call.preallocated.arg debugtrap donothing experimental.convergence.entry experimental.guard "
    "experimental.noalias.scope.decl gcread gcroot gcwrite returnaddress sideeffect trap";

// "i32", "v4f32", "nxv2i64", "p0", "bf16", "ppcf128".
static bool is_type_suffix(Text part) {
    size_t letters = 0;
    while (letters < part.size && part.data[letters] >= 'a' && part.data[letters] <= 'z')
        letters++;
    return letters < part.size && text_is_one_of((Text){part.data, letters}, "i f v p nxv bf ppcf");
}

// The name without "llvm." and its type suffixes.
static Text intrinsic_stem(Text name) {
    text_split(&name, '.');
    size_t size = 0;
    for (Text rest = name; rest.size;) {
        Text part = text_split(&rest, '.');
        if (is_type_suffix(part))
            break;
        size = (size_t)(part.data + part.size - name.data);
    }
    return (Text){name.data, size};
}

static unsigned find_intrinsic_row(Text name) {
    Text stem = intrinsic_stem(name);
    if (stem.data + stem.size != name.data + name.size && text_is_one_of(stem, unsuffixed_intrinsics))
        return ROW_NONE;
    for (unsigned row = 0; row < COUNT_OF(intrinsic_rows); row++)
        if (text_is_one_of(stem, intrinsic_rows[row].names))
            return ROW_FIRST + row;
    for (unsigned row = ROW_GC; row < ROW_CONSTRAINED; row++)
        if (text_is_one_of(stem, special_intrinsics[row]))
            return row;
    unsigned need = find_attribute_need(stem);
    if (need)
        return ROW_NEEDS + need;
    return text_starts_with(stem, "experimental.constrained.") ? ROW_CONSTRAINED : ROW_NONE;
}

static bool fits_letter(const Module *module, char letter, TypeId type, TypeId before, TypeId last) {
    TypeId scalar = type_scalar(module, type);
    switch (letter) {
    case 'v':
        return type == TYPE_VOID;
    case 'b':
        return type == TYPE_I1;
    case 'c':
        return type == TYPE_I8;
    case 'w':
        return type == TYPE_I32;
    case 'p':
        return type_is_pointer(module, type);
    case 'I':
        return type_is_integer(module, scalar);
    case 'F':
        return type_is_float(scalar);
    case 'V':
        return scalar != type && type_is_integer(module, scalar);
    case 'G':
        return scalar != type && type_is_float(scalar);
    case 'M':
        return scalar != type && scalar == TYPE_I1;
    case 'S':
        return type_kind(module, type) == TYPE_STRUCT;
    case '=':
        return type == before;
    case 'e':
        return type == type_scalar(module, last);
    default:
        return true;
    }
}

static void require_immediate(Verifier *verifier, const Inst *call, uint32_t index, bool is_alignment) {
    Module *module = verifier->module;
    Value value = call->operands[index];
    int64_t number = 1;
    require(verifier, value_tag(value) == VALUE_CONSTANT && !constant_is_undefined(module, value),
            "argument %u of '%s' must be a constant number", index, value_name(verifier, call->operands[0]));
    require(verifier,
            !is_alignment || !constant_as_integer(module, value, &number) || (number > 0 && !(number & (number - 1))),
            "argument %u of '%s' must be a power of two", index, value_name(verifier, call->operands[0]));
}

static void verify_intrinsic_signature(Verifier *verifier, const Inst *call, const char *signature) {
    Module *module = verifier->module;
    TypeId function = call_site_of(module, call)->signature.type;
    List parameters = type_members(module, function);
    bool has_other_forms = *signature == '?';
    signature += has_other_forms;
    uint32_t count = 0;
    for (const char *letter = signature; *letter; letter++)
        count += *letter != '!' && *letter != '^';
    if (has_other_forms && count != parameters.count + 1)
        return;
    bool fits = count == parameters.count + 1 && !type_of(module, function)->is_variadic;
    TypeId before = 0;
    for (uint32_t i = 0; fits && i < count; i++) {
        TypeId type = i ? parameters.items[i - 1] : call->type;
        if (*signature == '!' || *signature == '^')
            require_immediate(verifier, call, i, *signature++ == '^');
        fits = fits_letter(module, *signature++, type, before,
                           parameters.count ? parameters.items[parameters.count - 1] : 0);
        before = type;
    }
    require(verifier, fits, "the intrinsic '%s' cannot have the type '%s'; see its entry in the LangRef",
            value_name(verifier, call->operands[0]), type_name(verifier, function));
}

static bool has_bundle(const Module *module, const CallSite *site, const char *tag) {
    List bundles = list_of(module, site->bundles);
    for (uint32_t i = 0; i < bundles.count; i += 2)
        if (symbol_is(module, bundles.items[i], tag))
            return true;
    return false;
}

static void verify_constrained_arguments(Verifier *verifier, const Inst *call, uint32_t count) {
    for (uint32_t i = 1; i <= count; i++) {
        Text text = symbol_text(verifier->module,
                                value_tag(call->operands[i]) == VALUE_NODE_STRING ? value_index(call->operands[i]) : 0);
        require(verifier,
                !memchr(text.data, '.', text.size) ||
                    text_is_one_of(text, "round.dynamic round.tonearest round.downward round.upward round.towardzero "
                                         "round.tonearestaway fpexcept.ignore fpexcept.maytrap fpexcept.strict"),
                "argument %u is neither a rounding mode nor an exception behaviour", i);
    }
}

static void verify_special_intrinsic(Verifier *verifier, const Inst *call, unsigned row) {
    Module *module = verifier->module;
    const CallSite *site = call_site_of(module, call);
    Value callee = call->operands[0], first = site->argument_count ? call->operands[1] : 0;
    const Inst *next = inst_of(module, call->next);
    switch (row) {
    case ROW_GC:
        require(verifier, verifier->function->gc, "a function that calls '%s' needs a 'gc'",
                value_name(verifier, callee));
        break;
    case ROW_GUARD:
    case ROW_DEOPTIMIZE:
        require(verifier, has_bundle(module, site, "deopt"), "a call of '%s' needs a \"deopt\" bundle",
                value_name(verifier, callee));
        require(verifier, row == ROW_GUARD || next->opcode == OP_ret || inst_form(next) == FORM_RECORD,
                "a call of '%s' must be followed by 'ret'", value_name(verifier, callee));
        break;
    case ROW_SCOPE_DECLARATION:
        require(verifier, as_node(module, first, NODE_TUPLE) && node_of(module, first)->operand_count == 1,
                "'%s' takes a list of one scope", value_name(verifier, callee));
        break;
    case ROW_CONSTRAINED:
        verify_constrained_arguments(verifier, call, site->argument_count);
        break;
    default:
        break;
    }
}

// The string attributes that LLVM knows by name differ between versions, but each has a hyphen.
static void verify_assumptions(Verifier *verifier, List bundles) {
    for (uint32_t i = 0; i < bundles.count; i += 2) {
        const SymbolEntry *tag = symbol_entry(verifier->module, bundles.items[i]);
        require(verifier,
                tag->classes[CLASS_ATTRIBUTE] || memchr(tag->data, '-', tag->size) ||
                    text_is_one_of((Text){tag->data, tag->size}, "ignore separate_storage"),
                "the tag of an assumption must name an attribute, and \"%s\" does not",
                symbol_string(verifier->module, bundles.items[i]));
    }
}

void verify_intrinsic_call(Verifier *verifier, const Inst *call) {
    Module *module = verifier->module;
    Value value = call->operands[0];
    const Global *callee = global_of(module, value);
    const CallSite *site = call_site_of(module, call);
    uint8_t *row = &verifier->intrinsic_rows[value_index(value)];
    if (*row == ROW_NOT_LOOKED_UP)
        *row = (uint8_t)find_intrinsic_row(symbol_text(module, callee->name));
    if (*row >= ROW_FIRST) {
        require(verifier, callee->is_undeclared || types_match(module, callee->value_type, site->signature.type),
                "the intrinsic '%s' must be called with its own type, '%s'", value_name(verifier, value),
                type_name(verifier, callee->value_type));
        verify_intrinsic_signature(verifier, call, intrinsic_rows[*row - ROW_FIRST].signature);
    } else if (*row > ROW_NEEDS) {
        verify_intrinsic_needs(verifier, call, *row - ROW_NEEDS);
    } else {
        verify_special_intrinsic(verifier, call, *row);
    }
    if (site->bundles && symbol_is(module, callee->name, "llvm.assume"))
        verify_assumptions(verifier, list_of(module, site->bundles));
    for (uint32_t i = 1; i <= site->argument_count; i++)
        require(verifier,
                value_tag(call->operands[i]) != VALUE_CONSTANT || operand_type(module, call, i) != TYPE_X86_AMX,
                "a constant cannot be passed as 'x86_amx'");
}
