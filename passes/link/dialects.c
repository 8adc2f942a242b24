// Makes one dialect of the inputs'. Typed pointers and calls of llvm.dbg.* give way to the newer forms where another
// input has those. Every other construct stays as it is, so there may be no LLVM that reads them all.
#include "ir/dialect/dialect.h"
#include "ir/remap.h"
#include "passes/link/state.h"
#include "passes/trim/strip_debug.h"

// A text that spells no pointer type has pointers only as the types of its globals and allocas.
static void erase_unspelled_pointees(Module *module) {
    for (uint32_t index = 1; index < module->globals.count; index++)
        pool_at(&module->globals, index)->type = type_of(module, pool_at(&module->globals, index)->type)->erased;
    for (uint32_t index = 1; index < module->insts.count; index++)
        pool_at(&module->insts, index)->type = type_of(module, pool_at(&module->insts, index)->type)->erased;
}

void reconcile_pointers(LinkInput *input) {
    Module *to = input->to;
    if (input->from->dialect.spelled_from > to->dialect.spelled_from)
        to->dialect.spelled_from = input->from->dialect.spelled_from;
    if (!has_opaque_pointers(input->from) || has_opaque_pointers(to))
        return;
    if (to->dialect.pointers == POINTERS_TYPED || input->linker->replacements.count)
        input->linker->has_stale_pointees = true;
    else
        erase_unspelled_pointees(to);
    to->dialect.pointers = POINTERS_OPAQUE;
    enrol_structs_again(input);
}

// LLVM drops it as it reads the module. Another input's flag would bring it to life.
void drop_unversioned_debug_info(Module *module) {
    if (has_debug_info_version(module))
        return;
    const NamedMetadata *units = named_metadata_find(module, SYMBOL_llvm_dbg_cu);
    if (units && units->nodes)
        module_warn(module, units->place,
                    "the debug info is dropped, as the module flag \"Debug Info Version\" is not %d",
                    DEBUG_INFO_VERSION);
    for (uint32_t index = 1; index < module->nodes.count; index++) {
        if (pool_at(&module->nodes, index)->kind >= NODE_FIRST_NAMED) {
            strip_debug_info(module);
            return;
        }
    }
}

static Opcode record_for_intrinsic(Intrinsic intrinsic) {
    return intrinsic == INTRINSIC_dbg_value     ? OP_dbg_value
           : intrinsic == INTRINSIC_dbg_declare ? OP_dbg_declare
           : intrinsic == INTRINSIC_dbg_assign  ? OP_dbg_assign
           : intrinsic == INTRINSIC_dbg_label   ? OP_dbg_label
                                                : OP_NONE;
}

// A record has the call's arguments, and then its location.
static void turn_into_record(Module *module, Inst *call) {
    Opcode opcode = record_for_intrinsic(called_intrinsic(module, call));
    uint32_t count = call_arguments(module, call).count;
    if (!opcode || call->opcode != OP_call || !call->debug_location || count + 1 != opcode_table[opcode].least_operands)
        module_fail(module, call->place,
                    "another module has debug records, and this call cannot become one; bring that module down with "
                    "the pass 'downgrade', or use 'strip-debug'");
    for (uint32_t i = 0; i < count; i++)
        call->operands[i] = unwrap_metadata(module, call_argument(call, i));
    call->operands[count] = call->debug_location;
    *call = (Inst){.opcode = opcode,
                   .type = TYPE_VOID,
                   .operands = call->operands,
                   .operand_count = count + 1,
                   .previous = call->previous,
                   .next = call->next,
                   .place = call->place};
}

// No LLVM reads a module that has both.
static void unify_debug_records(Module *module) {
    bool has_intrinsics = false, has_records = false;
    for (uint32_t index = 1; index < module->globals.count; index++)
        has_intrinsics |= intrinsic_is((Intrinsic)pool_at(&module->globals, index)->intrinsic, IS_DEBUG_INFO);
    for (uint32_t index = 1; has_intrinsics && !has_records && index < module->insts.count; index++)
        has_records = inst_form(pool_at(&module->insts, index)) == FORM_RECORD;
    if (!has_records)
        return;
    FOR_EACH_GLOBAL(global, module) {
        FOR_EACH_INST(value, module, global_of(module, global)->body) {
            if (intrinsic_is(called_intrinsic(module, inst_of(module, value)), IS_DEBUG_INFO))
                turn_into_record(module, inst_of(module, value));
        }
    }
    remove_debug_intrinsics(module);
}

static Value without_inrange_index(void *module, Value original, Value mapped) {
    (void)original;
    const Constant *expression = as_constant(module, mapped, CONSTANT_EXPRESSION);
    if (!expression || !expression->inrange_operand)
        return mapped;
    Constant shape = *expression;
    shape.inrange_operand = 0;
    return constant_intern(module, &shape);
}

// The quick survey also sees what replaced definitions have left behind, so only the exact one may refuse.
static void require_one_reader(Module *module) {
    DialectSurvey survey = survey_parsed_dialect(module);
    if (survey.from.versions.from > survey.until.versions.until)
        survey = survey_dialect(module);
    // Each use of a C++ virtual table has this hint, in a form that newer versions do not read.
    if (survey.from.versions.from > survey.until.versions.until &&
        survey.from.versions.from > form_versions(SYNTAX_inrange_index).until) {
        module_map_constants(module, without_inrange_index, module);
        survey = survey_dialect(module);
    }
    Versions readers = survey_versions(&survey);
    if (readers.from <= readers.until)
        return;
    Context *context = module->context;
    module_note(module, survey.until.place, "%s is in %s", survey.until.name,
                versions_string(context, survey.until.versions));
    module_fail(module, survey.from.place,
                "no LLVM would read the linked module: %s needs %s; first bring this module down with "
                "-passes='downgrade<%u>'",
                survey.from.name, versions_string(context, survey.from.versions), readers.until);
}

void finish_dialect(Linker *linker) {
    unify_debug_records(linker->result);
    if (linker->has_stale_pointees)
        linker->result = module_clone_without_pointees(linker->result->context, linker->result);
    require_one_reader(linker->result);
}
