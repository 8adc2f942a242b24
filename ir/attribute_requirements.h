// The function attributes that are valid only beside another. The verifier checks that, and whatever removes the
// required attribute removes the dependent one too.
#ifndef IRTX_IR_ATTRIBUTE_REQUIREMENTS_H
#define IRTX_IR_ATTRIBUTE_REQUIREMENTS_H

#include "ir/attributes.h"

// A keyword, or with ATTRIBUTE_STRING the string attribute with this name.
typedef struct {
    AttributeKind kind;
    Symbol string;
} AttributeName;

typedef struct {
    AttributeName dependent, required;
    Version from; // the first version of LLVM that checks it
} AttributeRequirement;

enum { ATTRIBUTE_REQUIREMENT_COUNT = 2 };

extern const AttributeRequirement attribute_requirements[ATTRIBUTE_REQUIREMENT_COUNT];

// As attributes_find().
const Attribute *attributes_find_name(const Module *module, AttributeSet set, AttributeName name);

// The attribute of `set` that `attribute` is not valid without, or NULL.
const Attribute *attributes_find_required(const Module *module, AttributeSet set, const Attribute *attribute);

#endif
