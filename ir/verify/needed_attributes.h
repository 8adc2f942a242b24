// The rules by which something else in the module needs an attribute to be there. Private to ir/verify/.
#ifndef IRTX_IR_VERIFY_NEEDED_ATTRIBUTES_H
#define IRTX_IR_VERIFY_NEEDED_ATTRIBUTES_H

#include "ir/verify/verifier.h"

// Whether an argument has an attribute, by the call's attributes or by the callee's.
bool argument_has(const Verifier *verifier, const Inst *call, uint32_t index, AttributeKind kind);

void verify_bundle_needs(Verifier *verifier, const Inst *call, const Bundle *bundle);

// What the function attributes of a function, or of a call, need of other attributes.
void verify_attribute_needs(Verifier *verifier, AttributeSet set);

#endif
