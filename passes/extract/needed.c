// Works out what the chosen functions need. That is what they depend on, and the constructors and destructors that
// depend on one of their variables, since those could set it up or read its last value.
#include "passes/extract/extract.h"

// The ways in which a global leads to code or data in other modules.
enum {
    RUNTIME_FUNCTION = 1, // one of plain_runtime_symbols
    FOREIGN_SYMBOL = 2,   // any other that is declared here, or whose definition another module may replace
    MERGED_VARIABLE = 4,  // a variable that the linker merges with those of other modules
};

// These parts of the C and C++ libraries name nothing of the program's, and keep no state that it reads back.
static const char plain_runtime_symbols[] =
    "puts putchar printf fputs fputc putc fprintf fwrite fflush perror write stdout stderr sprintf snprintf "
    "malloc calloc realloc free _Znwm _Znam _Znwj _Znaj _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm _ZdlPvj _ZdaPvj "
    "memcpy memmove memset memcmp strlen strcmp strcpy strdup getenv abort atexit __cxa_atexit __dso_handle "
    "__cxa_guard_acquire __cxa_guard_release __cxa_guard_abort __gxx_personality_v0 __assert_fail";

typedef struct {
    Dependencies *dependencies;
    Module *module;
    Reach *kept;
    Map is_startup_member;
    Reach startup;    // all that constructors and destructors depend on
    Links users;      // the dependencies within `startup`, backwards
    Value user;       // while those are gathered
    IdVector outward; // the globals in `startup` that lead to other modules
    Reach touching;   // all in `startup` that depends on a kept variable
    unsigned touched_ways;
    bool keeps_state; // a variable that is not constant
    unsigned kept_ways;
} NeedFinder;

static bool is_mutable_variable(const Global *global) {
    return global->kind == GLOBAL_VARIABLE && !global->is_constant;
}

static unsigned way_to_other_modules(const Module *module, const Global *global) {
    bool is_replaceable = word_is(global->linkage, IS_INTERPOSABLE);
    if (global->intrinsic)
        return 0;
    if (global_is_declaration(global) && text_is_one_of(symbol_text(module, global->name), plain_runtime_symbols))
        return global->kind == GLOBAL_FUNCTION ? RUNTIME_FUNCTION : 0;
    if (global_is_declaration(global) || (is_replaceable && global->kind != GLOBAL_VARIABLE))
        return FOREIGN_SYMBOL;
    return is_mutable_variable(global) && global->linkage && !global_is_local(global) ? MERGED_VARIABLE : 0;
}

static void note_startup_dependency(void *data, Value needed) {
    NeedFinder *finder = data;
    const Constant *constant = value_tag(needed) == VALUE_CONSTANT ? constant_of(finder->module, needed) : NULL;
    if (constant && !constant->operands && constant->kind != CONSTANT_ASM)
        return;
    links_add(finder->module->context, &finder->users, needed, finder->user);
    reach_add(&finder->startup, needed);
}

// The function that keeps a member of the startup group when it is chosen, or 0. The member is a list's entry, a
// variable that points to the function, an allocator's function itself, or the group of the functions whose inline
// assembly adds such a pointer.
static Value startup_function(NeedFinder *finder, Value member) {
    Module *module = finder->module;
    if (value_tag(member) == VALUE_GROUP) {
        FOR_EACH_LINK(link, &finder->dependencies->links, member) {
            if (as_global(module, link->target, GLOBAL_FUNCTION))
                return link->target;
        }
        return 0;
    }
    const Global *pointer = as_global(module, member, GLOBAL_VARIABLE);
    Value function = object_behind(finder->dependencies, pointer ? pointer->initializer : member);
    return as_global(module, function, GLOBAL_FUNCTION) ? function : 0;
}

// A constructor that is only declared could do anything, so it always stays.
static void survey_startup_code(NeedFinder *finder) {
    Module *module = finder->module;
    FOR_EACH_LINK(link, &finder->dependencies->links, finder->dependencies->startup) {
        reach_add(&finder->startup, link->target);
        map_set(module->context, &finder->is_startup_member, link->target, true);
        Value function = startup_function(finder, link->target);
        if (function && global_is_declaration(global_of(module, function)))
            reach_add(finder->kept, link->target);
    }
    while ((finder->user = reach_next(&finder->startup))) {
        visit_dependencies(finder->dependencies, finder->user, note_startup_dependency, finder);
        if (value_tag(finder->user) == VALUE_GLOBAL && way_to_other_modules(module, global_of(module, finder->user)))
            vector_push(module->context, &finder->outward, finder->user);
    }
}

// Gives the next constructor or destructor that depends on something in `touching`, or 0.
static Value next_touching_member(NeedFinder *finder) {
    for (Value value; (value = reach_next(&finder->touching));) {
        FOR_EACH_LINK(link, &finder->users, value) {
            reach_add(&finder->touching, link->target);
        }
        if (map_get(&finder->is_startup_member, value))
            return value;
    }
    return 0;
}

// Any code of another module could touch a variable that it can name, as std::ios_base::Init does std::cout.
static void keep_startup_code_for(NeedFinder *finder, Value variable) {
    Module *module = finder->module;
    const Global *record = global_of(module, variable);
    unsigned ways = global_is_local(record)         ? 0
                    : global_is_declaration(record) ? FOREIGN_SYMBOL | RUNTIME_FUNCTION
                                                    : FOREIGN_SYMBOL;
    for (uint32_t i = 0; (ways & ~finder->touched_ways) && i < finder->outward.count; i++)
        if (way_to_other_modules(module, global_of(module, finder->outward.items[i])) & ways)
            reach_add(&finder->touching, finder->outward.items[i]);
    finder->touched_ways |= ways;
    finder->keeps_state = true;
    reach_add(&finder->touching, variable);
    for (Value member; (member = next_touching_member(finder));)
        reach_add(finder->kept, member);
}

// Another module could call back into kept code, or hold state that kept code asks it for. That cannot be seen from
// here, and to keep all such constructors would bring back the symbols that the user wants to be rid of.
static void warn_about_outside_effects(NeedFinder *finder) {
    Module *module = finder->module;
    unsigned ways = (finder->keeps_state || finder->kept_ways ? FOREIGN_SYMBOL : 0) |
                    (finder->kept_ways & FOREIGN_SYMBOL ? MERGED_VARIABLE : 0);
    for (uint32_t i = 0; i < finder->outward.count; i++) {
        Value shared = finder->outward.items[i];
        if (way_to_other_modules(module, global_of(module, shared)) & ways)
            reach_add(&finder->touching, shared);
        for (Value member; (member = next_touching_member(finder));) {
            Value function = reach_has(finder->kept, member) ? 0 : startup_function(finder, member);
            // Without the allocator, kept code and the libraries agree on the default one.
            if (function && value_tag(member) == VALUE_GLOBAL && replaces_allocator(module, global_of(module, member)))
                continue;
            if (function)
                module_warn(
                    module, global_of(module, function)->place,
                    "the constructor or destructor '%s' is dropped, but could matter to kept code through '%s', "
                    "which other modules share; choose it with 'func=' to keep it",
                    value_string(module, function), value_string(module, shared));
        }
    }
}

void extract_find_needed(Dependencies *dependencies, Reach *kept) {
    Module *module = dependencies->module;
    NeedFinder finder = {.dependencies = dependencies, .module = module, .kept = kept};
    dependencies_start_reach(dependencies, &finder.startup);
    dependencies_start_reach(dependencies, &finder.touching);
    survey_startup_code(&finder);
    reach_add(kept, dependencies->module_wide);
    for (Value value; (value = reach_next(kept));) {
        reach_add_dependencies(kept, dependencies, value);
        if (value_tag(value) != VALUE_GLOBAL || !finder.is_startup_member.count)
            continue;
        finder.kept_ways |= way_to_other_modules(module, global_of(module, value));
        if (is_mutable_variable(global_of(module, value)))
            keep_startup_code_for(&finder, value);
    }
    warn_about_outside_effects(&finder);
    reach_finish(&finder.touching);
    reach_finish(&finder.startup);
    links_free(module->context, &finder.users);
    vector_free(module->context, &finder.outward);
    map_free(module->context, &finder.is_startup_member);
}
