// Refuses to hand a long double to the new target's C library, if that has another type for it.
#include "ir/addresses.h"
#include "passes/retarget/retarget.h"

static const char long_double_functions[] =
#define LONG_DOUBLE_FUNCTIONS(names) names
#include "passes/retarget/ties.def"
    ;

void refuse_long_double_functions(const Retarget *retarget) {
    Module *module = retarget->module;
    if (!(retarget->changes & CHANGES_LONG_DOUBLE))
        return;
    for (Text rest = text_of(long_double_functions); rest.size;) {
        Text stem = text_split(&rest, ' ');
        const char *name = arena_format(module->context, "%.*sl", (int)stem.size, stem.data);
        const Global *function = as_global(module, find_declaration(module, text_of(name)), GLOBAL_FUNCTION);
        if (function)
            refuse_global(retarget, function, "takes or gives a long double, which is another type there");
    }
}

// Whether the value is a long double that the library of the old target could take, and that of the new one cannot.
static bool is_stranded_long_double(const Retarget *retarget, Value value) {
    TypeId type = type_scalar(retarget->module, value_type(retarget->module, value));
    LongDouble from = retarget->old_platform.long_double, to = retarget->new_platform.long_double;
    if (type == TYPE_FP128)
        return to != LONG_DOUBLE_QUAD && (!from || from == LONG_DOUBLE_QUAD);
    return type == TYPE_X86_FP80 && (from || to != LONG_DOUBLE_X87);
}

// Whether a format of printf or scanf has a conversion such as %Lf.
static bool converts_long_double(Text format) {
    for (text_split(&format, '%'); format.size; text_split(&format, '%')) {
        size_t at = 0;
        while (at + 1 < format.size && strchr("0123456789$#-+ '.*", format.data[at]))
            at++;
        if (format.data[at] == 'L' && at + 1 < format.size && strchr("aAeEfFgG", format.data[at + 1]))
            return true;
        format = (Text){format.data + at + 1, format.size - at - 1};
    }
    return false;
}

// The format is the last fixed parameter, or in vprintf and its kin the one before.
static void refuse_long_double_format(Retarget *retarget, const Inst *call, const Global *callee) {
    Module *module = retarget->module;
    const Type *type = type_of(module, call_site_of(module, call)->signature.type);
    uint32_t count = list_of(module, type->members).count, from_end = type->is_variadic ? 1 : 2;
    if (count < from_end)
        return;
    Value pointer = call_argument(call, count - from_end);
    if (!value_is_constant(pointer) || !type_is_pointer(module, value_type(module, pointer)) ||
        map_get(&retarget->checked_formats, pointer) ||
        !name_matches(symbol_text(module, callee->name), "*printf *scanf *printf_chk syslog"))
        return;
    map_set(module->context, &retarget->checked_formats, pointer, 1);
    Text format;
    if (constant_string_at(retarget->old_layout, pointer, &format) && converts_long_double(format))
        refuse_retarget(retarget, call->place, "this call's format has a long double, which is another type there");
}

void refuse_long_double_use(Retarget *retarget, const Inst *inst) {
    Module *module = retarget->module;
    if (!(retarget->changes & CHANGES_LONG_DOUBLE))
        return;
    const char *becomes_call = "a code generator may turn this into a call of the C library, whose long double is "
                               "another type there";
    if (inst->opcode == OP_frem && is_stranded_long_double(retarget, left_operand(inst)))
        refuse_retarget(retarget, inst->place, becomes_call);
    const Global *callee = inst_is(inst, IS_CALL) ? called_function(module, inst) : NULL;
    if (!callee || callee->body || intrinsic_is((Intrinsic)callee->intrinsic, NEEDS_NO_MATH_LIBRARY))
        return;
    List arguments = call_arguments(module, inst);
    uint32_t first = callee->intrinsic ? 0 : type_members(module, call_site_of(module, inst)->signature.type).count;
    for (uint32_t i = first; i < arguments.count; i++)
        if (is_stranded_long_double(retarget, arguments.items[i]))
            refuse_retarget(retarget, inst->place,
                            callee->intrinsic ? becomes_call
                                              : "this variable argument is a long double, which is another type there");
    if (!callee->intrinsic)
        refuse_long_double_format(retarget, inst, callee);
}
