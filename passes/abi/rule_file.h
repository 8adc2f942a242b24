// The rules of `abi-rules`, and the text that they are read from. docs/abi-rules.md defines the format.
#ifndef IRTX_PASSES_ABI_RULE_FILE_H
#define IRTX_PASSES_ABI_RULE_FILE_H

#include "passes/abi/pattern.h"
#include "passes/abi/plan.h"

typedef struct {
    bool is_for_sret;
    const Pattern *pattern;
    Part *parts; // what the object becomes
    uint32_t part_count;
    const char *spelling; // the pattern and its replacement, for messages
    uint32_t offset;      // of the replacement, in the file
    bool has_warned;
} AbiRule;

typedef VECTOR(AbiRule) AbiRules;

// Adds the rules that are for the module's architecture. Every line is checked, and a bad one is an error in `source`.
void rules_read(Module *module, Source *source, AbiRules *rules);

// NULL if the rule's parts hold each byte of `type`, padding aside. Otherwise a message that says what is lost.
const char *rule_loss(Module *module, const AbiRule *rule, TypeId type);

#endif
