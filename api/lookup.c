// A value's handle is the IR's Value under a checksum, which takes in the module's identity and, but for a global, the
// number of pipelines that have run. So a foreign, an outdated or a made-up handle does not pass.
#include "api/lookup.h"

#define KIND_BIT(name) (1u << IRTX_##name)
#define FORM_BIT(name) (1u << FORM_##name)
#define LOCAL_KINDS (KIND_BIT(ARGUMENT) | KIND_BIT(BASIC_BLOCK) | KIND_BIT(INSTRUCTION))
#define GLOBAL_KINDS (2 * KIND_BIT(FUNCTION) - KIND_BIT(GLOBAL_VARIABLE))
#define CONSTANT_KINDS (KIND_BIT(INLINE_ASM) - KIND_BIT(GLOBAL_VARIABLE))
#define OPERATION_KINDS (KIND_BIT(INSTRUCTION) | KIND_BIT(CONSTANT_EXPR))
#define CALL_FORMS (FORM_BIT(CALL) | FORM_BIT(INVOKE) | FORM_BIT(CALLBR))

static const struct {
    uint32_t kinds, forms;
    char description[48];
} wanted_table[] = {
#define WANT(id, kinds, forms, description) {kinds, forms, description},
#include "api/wanted.def"
};

static const uint8_t caller_opcodes[OPCODE_COUNT] = {
#define PAIR(caller_name, name) [OP_##name] = IRTX_##caller_name,
#include "api/opcodes.def"
};

static const Opcode own_opcodes[] = {
#define PAIR(caller_name, name) [IRTX_##caller_name] = OP_##name,
#include "api/opcodes.def"
};

_Static_assert(COUNT_OF(own_opcodes) + 2 == OPCODE_COUNT, "irtx.h has each opcode but `argument` and `block`");

irtx_opcode opcode_for_caller(Opcode opcode) {
    return (irtx_opcode)caller_opcodes[opcode];
}

Opcode opcode_behind(irtx_opcode opcode) {
    return (size_t)opcode < COUNT_OF(own_opcodes) ? own_opcodes[opcode] : OP_NONE;
}

irtx_value_kind kind_of_value(const Module *module, Value value) {
    static const uint8_t global_kinds[] = {[GLOBAL_VARIABLE] = IRTX_GLOBAL_VARIABLE,
                                           [GLOBAL_ALIAS] = IRTX_GLOBAL_ALIAS,
                                           [GLOBAL_IFUNC] = IRTX_GLOBAL_IFUNC,
                                           [GLOBAL_FUNCTION] = IRTX_FUNCTION};
    static const uint8_t constant_kinds[] = {[CONSTANT_INTEGER] = IRTX_CONSTANT_INT,
                                             [CONSTANT_WIDE_INTEGER] = IRTX_CONSTANT_INT,
                                             [CONSTANT_FLOAT] = IRTX_CONSTANT_FP,
                                             [CONSTANT_NULL] = IRTX_CONSTANT_POINTER_NULL,
                                             [CONSTANT_NONE] = IRTX_CONSTANT_TOKEN_NONE,
                                             [CONSTANT_UNDEF] = IRTX_UNDEF,
                                             [CONSTANT_POISON] = IRTX_POISON,
                                             [CONSTANT_ZERO] = IRTX_CONSTANT_ZERO,
                                             [CONSTANT_STRING] = IRTX_CONSTANT_STRING,
                                             [CONSTANT_AGGREGATE] = IRTX_CONSTANT_AGGREGATE,
                                             [CONSTANT_SPLAT] = IRTX_CONSTANT_SPLAT,
                                             [CONSTANT_EXPRESSION] = IRTX_CONSTANT_EXPR,
                                             [CONSTANT_BLOCK_ADDRESS] = IRTX_BLOCK_ADDRESS,
                                             [CONSTANT_DSO_LOCAL_EQUIVALENT] = IRTX_DSO_LOCAL_EQUIVALENT,
                                             [CONSTANT_NO_CFI] = IRTX_NO_CFI,
                                             [CONSTANT_PTRAUTH] = IRTX_CONSTANT_PTR_AUTH,
                                             [CONSTANT_ASM] = IRTX_INLINE_ASM};
    switch (value_tag(value)) {
    case VALUE_CONSTANT:
        return (irtx_value_kind)constant_kinds[constant_of(module, value)->kind];
    case VALUE_GLOBAL:
        return (irtx_value_kind)global_kinds[global_of(module, value)->kind];
    case VALUE_LOCAL: {
        const Inst *inst = inst_of(module, value);
        return inst->opcode == OP_argument      ? IRTX_ARGUMENT
               : inst->opcode == OP_block       ? IRTX_BASIC_BLOCK
               : inst_form(inst) == FORM_RECORD ? IRTX_DBG_RECORD
                                                : IRTX_INSTRUCTION;
    }
    case VALUE_NODE:
        return as_node(module, value, NODE_WRAPPER) ? IRTX_MD_VALUE : IRTX_MD_NODE;
    case VALUE_NODE_STRING:
    case VALUE_STRING:
        return IRTX_MD_STRING;
    default:
        return IRTX_MD_LITERAL;
    }
}

irtx_value value_for_caller(const irtx_module *handle, Value value) {
    if (!value)
        return 0;
    uint32_t age = value_tag(value) == VALUE_GLOBAL ? 0 : handle->pass_runs;
    return hash_step(hash_step(handle->identity, key_pair(age, value)), 0) << 32 | value;
}

// One foreign handle in 2^32 has the right checksum, and must do no harm either.
static bool is_in_pools(const Module *module, Value value) {
    const uint32_t counts[] = {[VALUE_CONSTANT] = module->constants.count,
                               [VALUE_GLOBAL] = module->globals.count,
                               [VALUE_LOCAL] = module->insts.count,
                               [VALUE_NODE] = module->nodes.count,
                               [VALUE_NODE_STRING] = module->interner.entries.count,
                               [VALUE_NUMBER] = MAX_POOL_SIZE,
                               [VALUE_WIDE_NUMBER] = module->interner.entries.count,
                               [VALUE_TERM] = TERM_COUNT,
                               [VALUE_WORD] = module->interner.entries.count,
                               [VALUE_STRING] = module->interner.entries.count,
                               [VALUE_FLAGS] = module->lists.count};
    return value_tag(value) < COUNT_OF(counts) && value_index(value) < counts[value_tag(value)];
}

// A constant is gone with any global or block that it names. One that is in use cannot have lost any.
static bool is_still_there(irtx_module *handle, Value value) {
    const Module *module = handle->module;
    const Facts *facts = facts_of(handle, value);
    if (value_tag(value) == VALUE_LOCAL)
        return facts->parent;
    if (value_tag(value) == VALUE_GLOBAL)
        return global_of(module, value)->kind;
    if (value_tag(value) != VALUE_CONSTANT || facts->uses.count || facts->mentions.count || !handle->index->erasures ||
        facts->checked_at == handle->index->erasures + 1)
        return true;
    for (uint32_t slot = 0; slot < slot_count(module, value); slot++)
        if (!is_still_there(handle, *slot_address(module, value, slot)))
            return false;
    if (facts != facts_of(handle, 0))
        facts_to_change(handle, value)->checked_at = handle->index->erasures + 1;
    return true;
}

static bool is_wanted(const Module *module, Value value, Wanted wanted) {
    irtx_value_kind kind = kind_of_value(module, value);
    Opcode opcode = kind == IRTX_INSTRUCTION     ? inst_of(module, value)->opcode
                    : kind == IRTX_CONSTANT_EXPR ? constant_of(module, value)->opcode
                                                 : OP_NONE;
    uint32_t forms = wanted_table[wanted].forms;
    return (wanted_table[wanted].kinds >> kind & 1) && (!forms || !opcode || (forms >> opcode_table[opcode].form & 1));
}

Value find_value(irtx_module *handle, irtx_value value, Wanted wanted) {
    if (!has_index(handle))
        return 0;
    Value found = (Value)value;
    const char *description = wanted_table[wanted].description;
    if (!value)
        refuse_request(handle, "expected %s, but the handle is 0", description);
    else if (value_for_caller(handle, found) != value || !is_in_pools(handle->module, found))
        refuse_request(handle, "this handle is no value of the module, or is from before irtx_run() or linking");
    else if (!is_still_there(handle, found))
        refuse_request(handle, "this handle is stale: its value, or one that it names, is no longer in the module");
    else if (!is_wanted(handle->module, found, wanted))
        refuse_request(handle, "expected %s, but this value is something else", description);
    else
        return found;
    return 0;
}

static uint32_t found_or_abandon(irtx_module *handle, uint32_t found) {
    if (!found)
        context_abandon(&handle->context);
    return found;
}

Value require_value_handle(irtx_module *handle, irtx_value value, Wanted wanted) {
    return found_or_abandon(handle, find_value(handle, value, wanted));
}

Inst *find_inst(irtx_module *handle, irtx_value value, Wanted wanted) {
    Value found = find_value(handle, value, wanted);
    return found ? inst_of(handle->module, found) : NULL;
}

Global *find_global(irtx_module *handle, irtx_value value, Wanted wanted) {
    Value found = find_value(handle, value, wanted);
    return found ? global_of(handle->module, found) : NULL;
}

// The top bit keeps an id from being 0.
uint32_t id_for_caller(const irtx_module *handle, uint32_t index) {
    return index ? index ^ ((uint32_t)handle->identity | 1u << 31) : 0;
}

uint32_t index_behind(const irtx_module *handle, uint32_t id) {
    return id_for_caller(handle, id);
}

irtx_type type_for_caller(const irtx_module *handle, TypeId type) {
    return (irtx_type){id_for_caller(handle, type)};
}

const Type *find_type_record(irtx_module *handle, irtx_type type, uint32_t kinds, const char *description) {
    if (!has_usable_module(handle))
        return NULL;
    TypeId found = index_behind(handle, type.id);
    if (!found || found >= handle->module->types.count)
        refuse_request(handle, "this handle is no type of the module");
    else if (!(kinds >> type_kind(handle->module, found) & 1))
        refuse_request(handle, "expected %s, but this type is something else", description);
    else
        return type_of(handle->module, found);
    return NULL;
}

TypeId require_type_handle(irtx_module *handle, irtx_type type) {
    found_or_abandon(handle, find_type_record(handle, type, UINT32_MAX, "") != NULL);
    return index_behind(handle, type.id);
}

bool is_in_range(irtx_module *handle, size_t index, size_t count, const char *thing) {
    if (index >= count)
        refuse_request(handle, "there is no %s %llu; the count is %llu", thing, (unsigned long long)index,
                       (unsigned long long)count);
    return index < count;
}

uint32_t require_index(irtx_module *handle, size_t index, size_t count, const char *thing) {
    found_or_abandon(handle, is_in_range(handle, index, count, thing));
    return (uint32_t)index;
}

const char *require_text(irtx_module *handle, const char *text) {
    if (!text)
        fail(&handle->context, "expected a string, not NULL");
    return text;
}

uint32_t require_array(irtx_module *handle, const void *items, size_t count) {
    if (count && !items)
        fail(&handle->context, "expected an array, not NULL");
    if (count >= MAX_POOL_SIZE)
        fail(&handle->context, "an array can have at most %u items", MAX_POOL_SIZE - 1);
    return (uint32_t)count;
}

Word find_word(irtx_module *handle, const char *text, unsigned classes, const char *description) {
    const Module *module = handle->module;
    text = text ? text : "";
    Word word = symbol_entry(module, interner_find(&module->interner, text_of(text)))->classes[CLASS_WORD];
    if (word_is(word, classes))
        return word;
    refuse_request(handle, "'%s' is not %s", text, description);
    return WORD_NONE;
}

Word require_word_named(irtx_module *handle, const char *text, unsigned classes, const char *description) {
    return (Word)found_or_abandon(handle, find_word(handle, text, classes, description));
}

const char *word_for_caller(Word word) {
    return word ? word_table[word].name : NULL;
}

static Symbol intern_with_nul(irtx_module *handle, Output *output) {
    put_char(output, '\0');
    Symbol symbol = intern_copy(&handle->module->interner, (Text){output->start, output->size});
    context_free(output->context, output->start);
    return symbol;
}

const char *keep_output(irtx_module *handle, Output *output) {
    return symbol_text(handle->module, intern_with_nul(handle, output)).data;
}

static void add_caller_text(irtx_module *handle, void *data) {
    Symbol symbol = *(const Symbol *)data;
    Output text = {.context = &handle->context};
    put_text(&text, symbol_text(handle->module, symbol));
    side_set(&handle->context, &handle->caller_texts, symbol, intern_with_nul(handle, &text));
}

const char *symbol_for_caller(irtx_module *handle, Symbol symbol) {
    if (!symbol || (!side_get(&handle->caller_texts, symbol) &&
                    guarded_call(handle, STAGE_PARSED, add_caller_text, &symbol) != IRTX_OK))
        return NULL;
    return symbol_text(handle->module, side_get(&handle->caller_texts, symbol)).data;
}

const char *bytes_for_caller(irtx_module *handle, Symbol symbol, size_t *size) {
    const char *bytes = symbol_for_caller(handle, symbol);
    if (size)
        *size = bytes ? symbol_text(handle->module, symbol).size : 0;
    return bytes;
}
