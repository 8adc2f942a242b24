// Turns the caller's handles and strings into the IR's, and back.
//
// A find_ function reports a bad argument and gives 0 or NULL, so a query that allocates nothing needs no
// guarded_call(). A require_ function fails instead, and is for use inside one.
#ifndef IRTX_API_LOOKUP_H
#define IRTX_API_LOOKUP_H

#include "api/index.h"

typedef enum {
#define WANT(id, kinds, forms, description) WANT_##id,
#include "api/wanted.def"
} Wanted;

irtx_value_kind kind_of_value(const Module *module, Value value);

Value find_value(irtx_module *handle, irtx_value value, Wanted wanted);
Value require_value_handle(irtx_module *handle, irtx_value value, Wanted wanted);

// The same, for the record of a local value or of a global.
Inst *find_inst(irtx_module *handle, irtx_value value, Wanted wanted);
Global *find_global(irtx_module *handle, irtx_value value, Wanted wanted);

// `kinds` has a bit for each TypeKind that will do.
const Type *find_type_record(irtx_module *handle, irtx_type type, uint32_t kinds, const char *description);
TypeId require_type_handle(irtx_module *handle, irtx_type type);

// Whether `index` is below `count`. If not, it reports that there is no such `thing`.
bool is_in_range(irtx_module *handle, size_t index, size_t count, const char *thing);
uint32_t require_index(irtx_module *handle, size_t index, size_t count, const char *thing);

// Both fail for NULL. `count` is that of an array which the caller gave.
const char *require_text(irtx_module *handle, const char *text);
uint32_t require_array(irtx_module *handle, const void *items, size_t count);

// The word with this spelling and one of these classes.
Word find_word(irtx_module *handle, const char *text, unsigned classes, const char *description);
Word require_word_named(irtx_module *handle, const char *text, unsigned classes, const char *description);

irtx_opcode opcode_for_caller(Opcode opcode);
Opcode opcode_behind(irtx_opcode opcode); // OP_NONE for a number that is no opcode

// All of these give none for 0, and then take any `handle`.
irtx_value value_for_caller(const irtx_module *handle, Value value);
irtx_type type_for_caller(const irtx_module *handle, TypeId type);
const char *symbol_for_caller(irtx_module *handle, Symbol symbol);
const char *bytes_for_caller(irtx_module *handle, Symbol symbol, size_t *size); // `size` may be NULL
const char *word_for_caller(Word word);

// Between the index of a type or a function and the `id` of its handle. A foreign id gives an index far out of range.
uint32_t id_for_caller(const irtx_module *handle, uint32_t index);
uint32_t index_behind(const irtx_module *handle, uint32_t id);

// Ends an output. Its text lasts as long as the module, and keeping the same text again takes no more memory.
const char *keep_output(irtx_module *handle, Output *output);

#endif
