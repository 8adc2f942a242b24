// irtx symbols: lists what each module defines and needs, as llvm-nm does for bitcode.
#include "driver/command.h"
#include "driver/report.h"
#include "ir/target/mangling.h"
#include "support/json.h"
#include "support/printable.h"

#include <limits.h>
#include <stdlib.h>

enum { SYMBOLS_JSON, SYMBOLS_DEFINED, SYMBOLS_U, SYMBOLS_UNDEFINED, SYMBOLS_SMALL_U, SYMBOLS_EXTERN, SYMBOLS_G };

static const Option symbols_options[] = {
    [SYMBOLS_JSON] = {"json", NULL, "print one JSON array, with types, linkages, sections and sizes"},
    [SYMBOLS_DEFINED] = {"defined-only", NULL, "list only what the module defines"},
    [SYMBOLS_U] = {"U", NULL, "the same as -defined-only"},
    [SYMBOLS_UNDEFINED] = {"undefined-only", NULL, "list only what the module needs"},
    [SYMBOLS_SMALL_U] = {"u", NULL, "the same as -undefined-only"},
    [SYMBOLS_EXTERN] = {"extern-only", NULL, "leave out the internal symbols"},
    [SYMBOLS_G] = {"g", NULL, "the same as -extern-only"},
};

static const char symbols_usage[] =
    "usage: irtx symbols [options] FILE...\n"
    "Lists the symbols of each module, in the format of llvm-nm. @LIST reads more arguments from the file LIST.\n";

typedef struct {
    Text symbol;
    Value global;
} ListedSymbol;

typedef struct {
    Invocation *invocation;
    bool is_given[COUNT_OF(symbols_options)];
    bool has_entries;
    Context file_context; // released after each file
    const char *path;
    Output text; // of this file
    Module *module;
    DataLayout *layout; // NULL if it is not known
    VECTOR(ListedSymbol) symbols;
} SymbolListing;

// An option of one letter follows the one that it stands for.
static void take_symbols_option(void *data, size_t option, const char *value) {
    (void)value;
    bool is_short = !symbols_options[option].name[1];
    ((SymbolListing *)data)->is_given[option - is_short] = true;
}

static char symbol_letter(const Module *module, Value value) {
    const Global *global = global_of(module, value);
    if (global_is_declaration_for_linker(global))
        return global->linkage == WORD_extern_weak ? 'w' : 'U';
    if (global->linkage && !global_is_local(global) && global->linkage != WORD_appending)
        return global->linkage == WORD_common ? 'C' : 'W';
    bool is_code = global_of(module, aliased_object(module, value))->kind != GLOBAL_VARIABLE;
    bool is_in_section =
        global->is_constant && triple_parse(symbol_text(module, module->triple)).format == FORMAT_MACHO;
    return (global_is_local(global) ? "tsd" : "TSD")[is_code ? 0 : is_in_section ? 1 : 2];
}

static bool is_listed_symbol(const SymbolListing *listing, const Global *global) {
    if (global->linkage == WORD_private || global->intrinsic || global->section == SYMBOL_llvm_metadata)
        return false;
    return !listing->is_given[global_is_declaration_for_linker(global) ? SYMBOLS_DEFINED : SYMBOLS_UNDEFINED] &&
           !(listing->is_given[SYMBOLS_EXTERN] && global_is_local(global));
}

static int compare_listed_symbols(const void *first, const void *second) {
    const ListedSymbol *one = first, *other = second;
    size_t size = one->symbol.size, other_size = other->symbol.size;
    int order = memcmp(one->symbol.data, other->symbol.data, size < other_size ? size : other_size);
    return order ? order : size != other_size ? (size < other_size ? -1 : 1) : one->global < other->global ? -1 : 1;
}

// llvm-nm counts the globals that have no name in this order.
static void gather_symbols(SymbolListing *listing) {
    static const GlobalKind kinds[] = {GLOBAL_FUNCTION, GLOBAL_VARIABLE, GLOBAL_ALIAS, GLOBAL_IFUNC};
    Module *module = listing->module;
    Context *context = module->context;
    unsigned unnamed_count = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        FOR_EACH_GLOBAL(value, module) {
            const Global *global = as_global(module, value, kinds[i]);
            unnamed_count += global && !global->name;
            if (!global || !is_listed_symbol(listing, global))
                continue;
            Output symbol = {.context = context};
            put_string(&symbol, global->storage == WORD_dllimport ? "__imp_" : "");
            put_mangled_name(&symbol, listing->layout ? listing->layout : module->layout, global,
                             global->name ? symbol_text(module, global->name)
                                          : text_of(arena_format(context, "__unnamed_%u", unnamed_count)));
            vector_push(context, &listing->symbols, (ListedSymbol){output_finish(&symbol), value});
        }
    }
    if (listing->symbols.count)
        qsort(listing->symbols.items, listing->symbols.count, sizeof(ListedSymbol), compare_listed_symbols);
}

static void put_printable(Output *output, Text text) {
    (text_is_printable(text) ? put_text : put_escaped)(output, text);
}

// There are no addresses yet, so dashes stand for them.
static void put_symbol_line(SymbolListing *listing, ListedSymbol listed) {
    const Module *module = listing->module;
    int width = listing->layout && layout_pointer_bits(listing->layout, 0) == 64 ? 16 : 8;
    bool is_undefined = global_is_declaration_for_linker(global_of(module, listed.global));
    put_format(&listing->text, "%*.*s %c ", width, width, is_undefined ? "" : "----------------",
               symbol_letter(module, listed.global));
    put_printable(&listing->text, listed.symbol);
    put_char(&listing->text, '\n');
}

static uint64_t count_instructions(const Module *module, const Global *function) {
    uint64_t count = 0;
    FOR_EACH_INST(value, module, function->body) {
        const Inst *inst = inst_of(module, value);
        count += inst->opcode != OP_block && !inst_is_debug_info(module, inst);
    }
    return count;
}

typedef struct {
    DataLayout *layout;
    TypeId type;
    uint64_t size;
} VariableSize;

static void find_variable_size(void *data) {
    VariableSize *job = data;
    job->size = layout_size(job->layout, job->type);
}

static void report_nothing(void *data, const Diagnostic *diagnostic) {
    (void)data;
    (void)diagnostic;
}

// False if the size is not known, as that of a target's own type is not.
static bool measure_variable(DataLayout *layout, const Global *variable, uint64_t *size) {
    if (!layout || variable->kind != GLOBAL_VARIABLE || !variable->initializer)
        return false;
    Context *context = layout->module->context;
    VariableSize job = {layout, variable->value_type, 0};
    context->report = report_nothing;
    bool is_known = context_run(context, find_variable_size, &job);
    context->report = report_to_stderr;
    *size = job.size;
    return is_known;
}

static void put_text_field(Output *json, const char *key, Text text, bool is_known) {
    put_format(json, ", \"%s\": %s", key, is_known ? "" : "null");
    if (is_known)
        put_json_string(json, text);
}

static void put_symbol_object(SymbolListing *listing, ListedSymbol listed) {
    static const char *const kinds[] = {[GLOBAL_VARIABLE] = "variable",
                                        [GLOBAL_ALIAS] = "alias",
                                        [GLOBAL_IFUNC] = "ifunc",
                                        [GLOBAL_FUNCTION] = "function"};
    const Module *module = listing->module;
    const Global *global = global_of(module, listed.global);
    Output *json = &listing->text;
    put_string(json, listing->has_entries || json->size ? ",\n  {\"file\": " : "\n  {\"file\": ");
    put_json_string(json, text_of(module->name));
    put_text_field(json, "name", symbol_text(module, global->name), global->name);
    put_text_field(json, "symbol", listed.symbol, true);
    put_format(json, ", \"letter\": \"%c\", \"kind\": \"%s\", \"defined\": %s, \"linkage\": \"%s\"",
               symbol_letter(module, listed.global), kinds[global->kind],
               global_is_declaration_for_linker(global) ? "false" : "true",
               word_table[global->linkage ? global->linkage : WORD_external].name);
    put_text_field(json, "type", type_text(module, global->value_type), true);
    put_text_field(json, "section", symbol_text(module, global->section), global->section);
    uint64_t size = count_instructions(module, global);
    if (global->body || measure_variable(listing->layout, global, &size))
        put_format(json, ", \"size\": %llu, \"unit\": \"%s\"}", (unsigned long long)size,
                   global->body ? "instructions" : "bytes");
    else
        put_string(json, ", \"size\": null, \"unit\": null}");
}

static void read_symbols(void *data) {
    SymbolListing *listing = data;
    Context *context = &listing->file_context;
    listing->module = parse_module(context, read_source(context, listing->path), listing->invocation->overrides);
    verify_module(listing->module, input_verify_level(listing->invocation));
    listing->layout = module_known_layout(listing->module);
    memset(&listing->symbols, 0, sizeof listing->symbols);
    gather_symbols(listing);
    bool wants_json = listing->is_given[SYMBOLS_JSON];
    if (!wants_json && listing->invocation->operand_count > 1) {
        put_char(&listing->text, '\n');
        put_printable(&listing->text, text_of(listing->module->name));
        put_string(&listing->text, ":\n");
    }
    for (uint32_t i = 0; i < listing->symbols.count; i++)
        (wants_json ? put_symbol_object : put_symbol_line)(listing, listing->symbols.items[i]);
}

// A file with an error is reported, and the others are still listed.
static void list_symbols_of_file(SymbolListing *listing, Output *output) {
    context_release(&listing->file_context);
    listing->text = (Output){.context = &listing->file_context};
    if (!context_run(&listing->file_context, read_symbols, listing)) {
        listing->invocation->status = 1;
    } else if (listing->text.size) {
        put_text(output, (Text){listing->text.start, listing->text.size});
        listing->has_entries = true;
    }
}

static void produce_symbols(void *data, Output *output) {
    SymbolListing *listing = data;
    const Invocation *invocation = listing->invocation;
    bool wants_json = listing->is_given[SYMBOLS_JSON];
    put_string(output, wants_json ? "[" : "");
    for (int i = 0; i < invocation->operand_count || !i; i++) {
        listing->path = invocation->operand_count ? invocation->operands[i] : "-";
        list_symbols_of_file(listing, output);
    }
    context_release(&listing->file_context);
    put_string(output, !wants_json ? "" : listing->has_entries ? "\n]\n" : "]\n");
}

void command_symbols(Invocation *invocation) {
    Context *context = invocation->context;
    // It is in the arena so that a file's memory stays reachable if a write fails.
    SymbolListing *listing = arena_allocate(context, sizeof *listing);
    listing->invocation = invocation;
    expand_response_files(invocation);
    if (!read_options(invocation, &(Syntax){symbols_usage, symbols_options, COUNT_OF(symbols_options),
                                            take_symbols_option, listing, INT_MAX}))
        return;
    inherit_settings(&listing->file_context, context);
    write_output(context, "-", produce_symbols, listing);
}
