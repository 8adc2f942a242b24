// Checks a call of inline assembly against its constraints (LangRef, "Inline Asm Constraint String").
#include "ir/verify/verifier.h"

static void verify_asm_argument(Verifier *verifier, const Inst *call, uint32_t index, bool is_indirect) {
    const Module *module = verifier->module;
    const CallSite *site = call_site_of(module, call);
    // Before `elementtype`, the pointee told the type.
    if (index >= site->argument_count || module->dialect.versions.until < 14)
        return;
    bool has_type =
        has_attribute(verifier, signature_parameter(module, &site->signature, index), ATTRIBUTE_elementtype);
    require_from(verifier, has_type || has_opaque_pointers(module) ? OLDEST_LLVM : 14, has_type == is_indirect,
                 is_indirect ? "argument %u has an indirect constraint, so it must be a pointer with 'elementtype'"
                             : "argument %u has 'elementtype', which needs an indirect constraint ('*')",
                 index + 1);
}

// A prefix, modifiers, and then codes: letters, registers in braces, and the numbers of the outputs that it is tied to.
static bool is_constraint_well_formed(Text constraint, uint32_t output_count) {
    const char *at = constraint.data, *end = at + constraint.size;
    int prefix = strchr("=~!", *at) ? *at++ : '\0';
    if (prefix == '~' && *at != '{')
        return false;
    for (at += *at == '*'; at < end && *at && strchr("&%#*", *at); at++)
        if (*at == '&' ? prefix != '=' : *at != '%')
            return false;
    bool has_code = at < end;
    while (at < end) {
        bool is_tied = *at >= '0' && *at <= '9';
        uint64_t output = 0;
        for (; at < end && *at >= '0' && *at <= '9' && output <= UINT32_MAX; at++)
            output = output * 10 + (uint64_t)(*at - '0');
        if (is_tied ? prefix || output >= output_count : *at == '{' && !(at = memchr(at, '}', (size_t)(end - at))))
            return false;
        if (!is_tied) // `^` and `@N` start a code of two and of N letters
            at += *at == '^' && at + 2 < end ? 3 : *at == '@' && at + 1 < end ? 2 : 1;
    }
    return has_code;
}

void verify_inline_asm(Verifier *verifier, const Inst *call, const Constant *code) {
    const Module *module = verifier->module;
    const CallSite *site = call_site_of(module, call);
    uint32_t output_count = 0, results = 0, arguments = 0, labels = 0;
    bool has_input = false, has_clobber = false;
    for (Text rest = symbol_text(module, code->constraints); rest.size;) {
        Text constraint = text_split(&rest, ',');
        bool is_output = text_starts_with(constraint, "="), is_clobber = text_starts_with(constraint, "~"),
             is_label = text_starts_with(constraint, "!");
        bool is_indirect = text_starts_with(constraint, is_output ? "=*" : "*");
        require(verifier, constraint.size > (size_t)(is_output || is_clobber || is_label),
                "this list of constraints has an empty one");
        require(verifier, (is_clobber || !has_clobber) && !(is_output && has_input),
                "the constraints must list outputs, then inputs, then clobbers");
        require(verifier, is_constraint_well_formed(constraint, output_count),
                "the constraint '%s' is malformed, or is tied to no output", arena_string(module->context, constraint));
        output_count += is_output;
        has_clobber |= is_clobber;
        has_input |= !is_output && !is_clobber;
        labels += is_label;
        results += is_output && !is_indirect;
        if (!is_clobber && !is_label && (!is_output || is_indirect))
            verify_asm_argument(verifier, call, arguments++, is_indirect);
    }
    require(verifier, arguments == site->argument_count && !type_of(module, site->signature.type)->is_variadic,
            "the constraints take %u argument%s", arguments, arguments == 1 ? "" : "s");
    bool gives_struct = type_kind(module, call->type) == TYPE_STRUCT;
    require(verifier,
            results > 1 ? gives_struct && type_element_count(module, call->type) == results
                        : !gives_struct && (results || call->type == TYPE_VOID),
            "the constraints give %u result%s, which '%s' does not hold", results, results == 1 ? "" : "s",
            type_name(verifier, call->type));
    require_in(verifier, OLDEST_LLVM, 14, !labels,
               "there is no '!' constraint; pass the block's 'blockaddress' for an 'X'");
    require(verifier, call->opcode != OP_callbr || !(code->operation >> (WORD_unwind - WORD_sideeffect) & 1),
            "the assembly of a 'callbr' cannot unwind");
    // LLVM 14 passes the blocks of a callbr as blockaddress arguments.
    uint32_t blocks = call->opcode == OP_callbr ? inst_successors(module, call).count - 1 : 0;
    require_from(verifier, labels ? OLDEST_LLVM : 15, labels == blocks,
                 "there must be one '!' constraint for each indirect block of a 'callbr'");
}
