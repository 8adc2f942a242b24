// Warns of the operations on more than 128 bits that an older code generator cannot compile.
#include "passes/downgrade/downgrade.h"

static bool is_wider_than_i128(const Module *module, TypeId type) {
    return type_is_integer(module, type) && type_primitive_bits(module, type) > 128;
}

// Tools that only read the IR have no trouble with these, so they are not refused.
static void warn_if_too_wide(Downgrade *downgrade, const Inst *inst) {
    static const uint8_t by_library[] = {OP_udiv,   OP_sdiv,   OP_urem,   OP_srem,
                                         OP_fptoui, OP_fptosi, OP_uitofp, OP_sitofp};
    Module *module = downgrade->module;
    if (!memchr(by_library, inst->opcode, sizeof by_library))
        return;
    TypeId type =
        inst->opcode == OP_uitofp || inst->opcode == OP_sitofp ? value_type(module, cast_source(inst)) : inst->type;
    if (is_wider_than_i128(module, type_scalar(module, type)) && is_new_warning(downgrade, "wide integers"))
        module_warn(module, inst->place, "llc cannot compile '%s' on more than 128 bits before LLVM %d",
                    opcode_table[inst->opcode].name, FIRST_WIDE_DIVISION);
}

void warn_of_wide_integers(Downgrade *downgrade) {
    const IdVector *checked = &downgrade->survey.checked;
    for (uint32_t i = 0; lacks_meaning(downgrade, FIRST_WIDE_DIVISION) && i < checked->count; i++)
        warn_if_too_wide(downgrade, inst_of(downgrade->module, checked->items[i]));
}
