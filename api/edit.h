// The way into the calls that allocate or edit, and what those share. Each checks all that it is given before it
// changes anything, so that a failure leaves the module as it was.
#ifndef IRTX_API_EDIT_H
#define IRTX_API_EDIT_H

#include "api/lookup.h"

// The arguments of a call, as the caller gave them, and its result. Each call uses those that it needs.
typedef struct {
    irtx_value target, value, block;
    irtx_type type;
    const char *name, *text;
    const irtx_value *values;
    const irtx_type *types;
    size_t count, index;
    uint64_t number;
    bool is_set;
    const void *details; // for a call with more than these

    Value result;
    TypeId type_result;
    const char *text_result;
} Request;

typedef void RequestWork(irtx_module *handle, Request *request);

// For work that changes the module, which must then be verified again.
irtx_status edit_module(irtx_module *handle, RequestWork *work, Request *request);
irtx_value value_from_edit(irtx_module *handle, RequestWork *work, Request *request);

// For work that changes nothing that is printed, though it may make constants and types.
irtx_status run_request(irtx_module *handle, RequestWork *work, Request *request);
irtx_value value_from_request(irtx_module *handle, RequestWork *work, Request *request);
irtx_type type_from_request(irtx_module *handle, RequestWork *work, Request *request);
const char *text_from_request(irtx_module *handle, RequestWork *work, Request *request);

// A builder for one step, which needs no builder_finish(): replacements go by the index's lists of uses.
Builder builder_for(irtx_module *handle, Value function);

// Gives a local value this name, or one like it that is free. NULL or "" takes its name away.
void name_local(irtx_module *handle, Value local, const char *name);

// Fails unless a local value is in `function`. Takes any value.
void require_visible_in(irtx_module *handle, Value value, Value function);

// The value behind a handle, if it can be an operand of this instruction of `function`.
Value require_operand_handle(irtx_module *handle, irtx_value operand, const Inst *inst, Value function);

// Fails unless the value has the type. A constant pointer is cast to it if only the pointee differs.
Value fit_to_type(irtx_module *handle, Value value, TypeId type);

// Stores into a slot of an instruction, a global or a node, and tells the index.
void store_in_slot(irtx_module *handle, Value user, uint32_t slot, Value value);

// replace.c

// Replaces the uses of a local value or a global, and but for a block its mentions too.
void replace_everywhere(irtx_module *handle, Value old, Value replacement);

// Fails if the value is used by other than `doomed` and what is inside that. `doomed` is the value or holds it.
void require_unused(irtx_module *handle, Value value, Value doomed);

// Takes a value out of the metadata that still mentions it.
void drop_mentions(irtx_module *handle, Value value);

// erase.c

void erase_body(irtx_module *handle, Value function);

// values.c

uint32_t caller_operand_count(const Module *module, Value user);
uint32_t slot_of_operand(const Module *module, Value user, uint32_t index);

// walk.c. Each gives 0 if there is none.

Value block_after(const irtx_module *handle, Value block);
Value block_before(const irtx_module *handle, Value block);
Value terminator_of(const irtx_module *handle, Value from); // of a block; or an instruction, if it is one

// type_making.c

// The caller's type, with its pointers in the module's style.
TypeId require_styled_type(irtx_module *handle, irtx_type type);
TypeId styled_type(irtx_module *handle, TypeId type);

// type_pointer(), for a pointee that may be none that a pointer can have.
TypeId checked_pointer_type(irtx_module *handle, TypeId pointee, uint32_t address_space);

#endif
