// Tells the lexer which words are reserved, and the code that each carries.
#include "parser/actions.h"

typedef struct {
    char text[30];
    uint8_t token, code;
} Keyword;

static const Keyword keywords[] = {
    {"addrspace", TOKEN_ADDRSPACE, 0},
    {"alias", TOKEN_ALIAS, GLOBAL_ALIAS},
    {"ifunc", TOKEN_ALIAS, GLOBAL_IFUNC},
    {"align", TOKEN_ALIGN, 0},
    {"asm", TOKEN_ASM, 0},
    {"attributes", TOKEN_ATTRIBUTES, 0},
    {"blockaddress", TOKEN_BLOCKADDRESS, 0},
    {"cc", TOKEN_CC, 0},
    {"catch", TOKEN_CLAUSE, false},
    {"filter", TOKEN_CLAUSE, true},
    {"cleanup", TOKEN_CLEANUP, 0},
    {"comdat", TOKEN_COMDAT, 0},
    {"true", TOKEN_CONSTANT, CONSTANT_INTEGER},
    {"false", TOKEN_CONSTANT, CONSTANT_INTEGER},
    {"null", TOKEN_CONSTANT, CONSTANT_NULL},
    {"none", TOKEN_CONSTANT, CONSTANT_NONE},
    {"undef", TOKEN_CONSTANT, CONSTANT_UNDEF},
    {"poison", TOKEN_CONSTANT, CONSTANT_POISON},
    {"zeroinitializer", TOKEN_CONSTANT, CONSTANT_ZERO},
    {"declare", TOKEN_DECLARE, 0},
    {"define", TOKEN_DEFINE, 0},
    {"distinct", TOKEN_DISTINCT, 0},
    {"from", TOKEN_FROM, 0},
    {"prefix", TOKEN_FUNCTION_DATA, 0},
    {"prologue", TOKEN_FUNCTION_DATA, 0},
    {"personality", TOKEN_FUNCTION_DATA, 0},
    {"dso_local_equivalent", TOKEN_FUNCTION_WRAPPER, CONSTANT_DSO_LOCAL_EQUIVALENT},
    {"no_cfi", TOKEN_FUNCTION_WRAPPER, CONSTANT_NO_CFI},
    {"inrange", TOKEN_INRANGE, 0},
    {"splat", TOKEN_LIST_CONSTANT, CONSTANT_SPLAT},
    {"ptrauth", TOKEN_LIST_CONSTANT, CONSTANT_PTRAUTH},
    {"metadata", TOKEN_METADATA, 0},
    {"module", TOKEN_MODULE, 0},
    {"opaque", TOKEN_OPAQUE, 0},
    {"label", TOKEN_PRIMITIVE, TYPE_LABEL},
    {"token", TOKEN_PRIMITIVE, TYPE_TOKEN},
    {"half", TOKEN_PRIMITIVE, TYPE_HALF},
    {"bfloat", TOKEN_PRIMITIVE, TYPE_BFLOAT},
    {"float", TOKEN_PRIMITIVE, TYPE_FLOAT},
    {"double", TOKEN_PRIMITIVE, TYPE_DOUBLE},
    {"x86_fp80", TOKEN_PRIMITIVE, TYPE_X86_FP80},
    {"fp128", TOKEN_PRIMITIVE, TYPE_FP128},
    {"ppc_fp128", TOKEN_PRIMITIVE, TYPE_PPC_FP128},
    {"x86_mmx", TOKEN_PRIMITIVE, TYPE_X86_MMX},
    {"x86_amx", TOKEN_PRIMITIVE, TYPE_X86_AMX},
    {"section", TOKEN_PROPERTY, 0},
    {"partition", TOKEN_PROPERTY, 0},
    {"code_model", TOKEN_PROPERTY, 0},
    {"gc", TOKEN_PROPERTY, 0},
    {"ptr", TOKEN_PTR, 0},
    {"source_filename", TOKEN_SOURCE_FILENAME, 0},
    {"syncscope", TOKEN_SYNCSCOPE, 0},
    {"tail", TOKEN_TAIL, WORD_tail},
    {"musttail", TOKEN_TAIL, WORD_musttail},
    {"notail", TOKEN_TAIL, WORD_notail},
    {"target", TOKEN_TARGET, 0},
    {"to", TOKEN_TO, 0},
    {"type", TOKEN_TYPE, 0},
    {"unwind", TOKEN_UNWIND, 0},
    {"uselistorder", TOKEN_USELISTORDER, 0},
    {"uselistorder_bb", TOKEN_USELISTORDER_BB, 0},
    {"global", TOKEN_VARIABLE, false},
    {"constant", TOKEN_VARIABLE, true},
    {"void", TOKEN_VOID, 0},
    {"vscale", TOKEN_VSCALE, 0},
    {"within", TOKEN_WITHIN, 0},
    {"x", TOKEN_X, 0},
    {"", 0, 0},
};

// The name of a debug record is reserved only after its `#`, so it has a code and no token.
static const uint8_t token_of_form[FORM_RECORD + 1] = {
    [FORM_BARE] = TOKEN_BARE,
    [FORM_LIST] = TOKEN_LIST,
    [FORM_RMW] = TOKEN_LIST,
    [FORM_BINARY] = TOKEN_BINARY,
    [FORM_COMPARE] = TOKEN_BINARY,
    [FORM_CAST] = TOKEN_CAST,
    [FORM_AGGREGATE] = TOKEN_AGGREGATE,
    [FORM_ALLOCA] = TOKEN_ALLOCA,
    [FORM_LOAD] = TOKEN_LOAD,
    [FORM_GEP] = TOKEN_GEP,
    [FORM_PHI] = TOKEN_PHI,
    [FORM_VA_ARG] = TOKEN_VA_ARG,
    [FORM_CALL] = TOKEN_CALL,
    [FORM_INVOKE] = TOKEN_INVOKE,
    [FORM_CALLBR] = TOKEN_CALLBR,
    [FORM_RET] = TOKEN_RET,
    [FORM_SWITCH] = TOKEN_SWITCH,
    [FORM_INDIRECTBR] = TOKEN_INDIRECTBR,
    [FORM_LANDINGPAD] = TOKEN_LANDINGPAD,
    [FORM_PAD] = TOKEN_PAD,
    [FORM_CATCHSWITCH] = TOKEN_CATCHSWITCH,
    [FORM_CATCHRET] = TOKEN_CATCHRET,
    [FORM_CLEANUPRET] = TOKEN_CLEANUPRET,
};

static void reserve_keyword(Module *module, const char *text, unsigned token, unsigned code) {
    SymbolEntry *entry = symbol_entry(module, symbol_in_place(module, text));
    entry->classes[CLASS_TOKEN] = (uint8_t)token;
    entry->classes[CLASS_CODE] = (uint8_t)code;
}

void reserve_keywords(Parser *parser) {
    Module *module = parser->module;
    for (size_t i = 0; i < COUNT_OF(keywords) - SPARE_ROW; i++)
        reserve_keyword(module, keywords[i].text, keywords[i].token, keywords[i].code);
    for (unsigned opcode = 1; opcode < OPCODE_COUNT; opcode++)
        reserve_keyword(module, opcode_table[opcode].name, token_of_form[opcode_table[opcode].form], opcode);
    for (unsigned word = WORD_unordered; word <= WORD_seq_cst; word++)
        reserve_keyword(module, word_table[word].name, TOKEN_ORDERING, word);
}
