// Which versions' verifiers allow an operation or a tag in debug info. They read more than they allow.
#ifndef IRTX_IR_VERIFY_DEBUG_VERSIONS_H
#define IRTX_IR_VERIFY_DEBUG_VERSIONS_H

#include "ir/metadata.h"

// Both give the first version, or one past the newest if none does. `size` gets the number of elements that the
// operation takes in an expression, itself among them.
Version debug_operation_from(int64_t operation, uint32_t *size);
Version debug_tag_from(NodeKind kind, int64_t tag);

#endif
