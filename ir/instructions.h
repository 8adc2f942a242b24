// Instructions. A function's body is one doubly linked list in which each block is an OP_block record followed by
// its instructions and debug records; its arguments are a second list.
#ifndef IRTX_IR_INSTRUCTIONS_H
#define IRTX_IR_INSTRUCTIONS_H

#include "ir/attributes.h"
#include "ir/types.h"
#include "support/prefetch.h"

typedef uint8_t Opcode;
enum {
    OP_NONE, // mentioned but not yet defined, or removed
#define OPCODE(name, form, least, most, properties, flags, operations, from, until, constant_until) OP_##name,
#include "ir/opcodes.def"
    OPCODE_COUNT
};

// The operands of each form; ir/operands.h gives them names. The successors of a terminator are always its last
// operands.
typedef enum {
    FORM_NONE,
    FORM_BARE,        // none
    FORM_LIST,        // as written: store is value, pointer; br is a block, or a condition and two blocks
    FORM_RMW,         // pointer, value
    FORM_BINARY,      // left, right
    FORM_COMPARE,     // left, right
    FORM_CAST,        // value
    FORM_AGGREGATE,   // aggregate, and for insertvalue the element
    FORM_ALLOCA,      // the count, if one is given
    FORM_LOAD,        // pointer
    FORM_GEP,         // pointer, indices
    FORM_PHI,         // value, block, value, block, ...
    FORM_VA_ARG,      // pointer
    FORM_CALL,        // callee, arguments, the operands of the bundles
    FORM_INVOKE,      // as a call, then the normal and the unwind block
    FORM_CALLBR,      // as a call, then the default and the indirect blocks
    FORM_RET,         // the value, if any
    FORM_SWITCH,      // value, the N case values, the default block, the N case blocks
    FORM_INDIRECTBR,  // address, blocks
    FORM_LANDINGPAD,  // clauses: one of array type is a filter
    FORM_PAD,         // parent, arguments
    FORM_CATCHSWITCH, // parent, handlers, and the unwind block if `operation` is WORD_unwind
    FORM_CATCHRET,    // pad, block
    FORM_CLEANUPRET,  // pad, and the unwind block if any
    FORM_RECORD,      // as written. A local value in a debug record is not a use.
} OpcodeForm;

// The properties of opcodes.
enum {
    HAS_PAIRS = 1, // past the least, its operands come in twos. As the lowest bit, it also masks a count.
    IS_TERMINATOR = 2,
    IS_CALL = 4,
    IS_PAD = 8,
    IS_ATOMIC = 16, // always; a load or a store is atomic by its flag
    TAKES_FLOATS = 32,
    TAKES_ALIGN = 64,
};

// As the most operands that an opcode takes.
#define MANY UINT32_MAX

typedef struct {
    char name[24]; // padded, so that it can be copied whole
    uint8_t name_size, form, properties;
    Versions versions;
    Version constant_until; // 0 if it cannot be a constant expression
    uint32_t least_operands, most_operands;
    uint32_t flags;
    uint32_t operations; // the classes of word that Inst.operation may be
} OpcodeInfo;

extern const OpcodeInfo opcode_table[OPCODE_COUNT + SPARE_ROW];

// 0 for none, else log2(bytes) + 1.
typedef uint8_t Alignment;
#define MAX_ALIGNMENT ((uint64_t)1 << 32)
#define LARGEST_ALIGNMENT ((Alignment)33)

static inline uint64_t alignment_bytes(Alignment alignment) {
    return alignment ? (uint64_t)1 << (alignment - 1) : 0;
}

// `bytes` is 0 or a power of two.
static inline Alignment alignment_of(uint64_t bytes) {
    Alignment alignment = 0;
    for (; bytes; bytes >>= 1)
        alignment++;
    return alignment;
}

struct Inst {
    Opcode opcode;
    Alignment alignment;
    union {
        Word operation;        // a predicate, an atomicrmw operation, tail and its kin, cleanup, or unwind
        Word failure_ordering; // cmpxchg
    };
    Word ordering;
    uint32_t flags;
    TypeId type; // of the result: TYPE_VOID if there is none, TYPE_LABEL for a block
    union {
        TypeId source_type;    // getelementptr
        TypeId allocated_type; // alloca
        ListId indices;        // extractvalue, insertvalue
        uint32_t call_site;    // see call_site_of()
        Symbol sync_scope;     // atomics
    };
    Value *operands;
    uint32_t operand_count;
    Symbol name; // 0 if it is numbered
    Value previous, next;
    Value debug_location;
    ListId attachments; // besides !dbg: kind (a Symbol), node, kind, node, ...
    Place place;
    uint32_t number; // of an unnamed value: the number that it had in the source, for messages
};

// Each call, invoke and callbr has its own.
struct CallSite {
    Signature signature;
    uint32_t argument_count;
    ListId bundles; // tag (a Symbol), operand count, tag, operand count, ...
};

static inline Inst *inst_of(const Module *module, Value value) {
    return pool_at(&module->insts, value_index(value));
}

// The record of an instruction with this opcode, or NULL for any other value.
static inline Inst *as_inst(const Module *module, Value value, Opcode opcode) {
    return value_tag(value) == VALUE_LOCAL && inst_of(module, value)->opcode == opcode ? inst_of(module, value) : NULL;
}

static inline CallSite *call_site_of(const Module *module, const Inst *call) {
    return pool_at(&module->call_sites, call->call_site);
}
static inline OpcodeForm inst_form(const Inst *inst) {
    return (OpcodeForm)opcode_table[inst->opcode].form;
}

// inst_is(inst, IS_CALL | IS_PAD) holds for either.
static inline bool inst_is(const Inst *inst, unsigned properties) {
    return opcode_table[inst->opcode].properties & properties;
}

static inline bool inst_is_atomic(const Inst *inst) {
    return (inst->flags & FLAG(atomic)) || inst_is(inst, IS_ATOMIC);
}

// The Symbols of the flags that irtx does not know, and a set of flags with others in their place.
static inline ListId flags_unknown_words(const Module *module, uint32_t flags) {
    return module->unknown_flags.items[flags >> UNKNOWN_FLAGS_SHIFT];
}
uint32_t flags_with_unknown_words(Module *module, uint32_t flags, ListId words, Place place);

// inst_of() for a walk. Records and their operands mostly lie in the order of the text, so it fetches those ahead.
static inline Inst *inst_in_walk(const Module *module, Value value) {
    Inst *inst = inst_of(module, value);
    prefetch_ahead(inst);
    prefetch_ahead(inst->operands);
    return inst;
}

// Walks a list: FOR_EACH_INST(value, module, function->body). The loop may remove the current instruction, and it
// reaches what is inserted after it.
#define FOR_EACH_INST(value, module, first)                                                                            \
    for (Value value = (first), *value##_link = NULL;                                                                  \
         (value) && (value##_link = &inst_in_walk(module, value)->next, true); (value) = *value##_link)

// The first instruction of a block that is neither a phi nor a debug record.
Value block_first_non_phi(const Module *module, Value block);

// If the text gave a block no label, so that it began by following a terminator, adds a note that says so.
void note_unlabelled_block(const Module *module, Value block);

// The type of a function that takes these arguments, and no variable ones.
TypeId type_of_call(Module *module, TypeId result, const Value *arguments, uint32_t count);

// The type that the indices of a getelementptr (all but the first) lead to, or 0 if they do not fit.
TypeId gep_indexed_type(const Module *module, const Inst *gep);

// The type that the indices of an extractvalue or insertvalue lead to, or 0 if they do not fit.
TypeId aggregate_indexed_type(const Module *module, TypeId aggregate, ListId indices);

// The result type of an instruction whose text does not spell one, or 0 if its operands give none.
// It must have the right number of operands.
TypeId inst_result_type(Module *module, const Inst *inst);

#endif
