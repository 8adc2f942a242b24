// What the parts of the retarget pass share.
//
// passes/relayout/ keeps the layout of its memory.
// A module is also tied to its target by what it asks of the linker and the run-time libraries. That is converted
// where the new target has a counterpart, and refused where it has none.
#ifndef IRTX_PASSES_RETARGET_RETARGET_H
#define IRTX_PASSES_RETARGET_RETARGET_H

#include "ir/target/platform.h"
#include "passes/relayout/relayout.h"

// What differs between the two targets. What is not known of the old one counts as different.
enum {
    CHANGES_ARCHITECTURE = 1 << 0,
    CHANGES_FORMAT = 1 << 1,
    CHANGES_CONVENTION = 1 << 2, // C's
    CHANGES_LONG_DOUBLE = 1 << 3,
    CHANGES_WIDE_INTEGERS = 1 << 4, // how an i128 is passed
    CHANGES_STRUCTS = 1 << 5,       // how C passes them
};

typedef struct {
    Module *module;
    const char *triple; // the new one as the user wrote it, for messages
    const char *normalised_triple;
    const Target *target;
    const Target *source;                      // NULL if the module's triple has no row
    const InstructionSet *old_instruction_set; // NULL if not even its architecture has one
    DataLayout *old_layout, *new_layout;
    Platform old_platform, new_platform;
    uint32_t changes;
    uint32_t lost_traits; // of the run-time environment: the new one lacks them, and the old one may have had them

    Map function_attributes; // from each old set to the new one, plus 1
    Map checked_formats;     // the pointers that printf and its kin were given
    Builder builder;
} Retarget;

// obstacles.c

_Noreturn void refuse_retarget(const Retarget *retarget, Place place, const char *cause);

// `predicate` goes on from the global's name: "is an ifunc".
_Noreturn void refuse_global(const Retarget *retarget, const Global *global, const char *predicate);

// Fails, naming the cause, if the module's memory or code cannot carry over.
void refuse_obstacles(Retarget *retarget);

// va_list.c: the same for variable arguments.
void refuse_foreign_va_lists(const Retarget *retarget);

// addresses.c: the same for pointers to C++ member functions, and for resolvers. It warns where it cannot be sure.
void check_function_addresses(const Retarget *retarget);

// long_double.c: the same for the C library's functions on long double, and for one instruction that may reach them.
void refuse_long_double_functions(const Retarget *retarget);
void refuse_long_double_use(Retarget *retarget, const Inst *inst);

// patterns.c. Patterns have spaces between them. In each, one `*` stands for any text, and `?` for a space.

bool name_matches(Text name, const char *patterns);

// A global of that name whose definition is outside the module, or 0.
Value find_declaration(const Module *module, Text name);
Value find_matching_declaration(const Module *module, const char *patterns);

// symbols.c: names, sections and linkage. A new name that is taken is refused.
void retarget_symbols(const Retarget *retarget);
void rename_for_target(const Retarget *retarget, Value global, Text name);

// comdats.c. Call it once globals have their new names and sections.
void retarget_comdats(const Retarget *retarget);

// settings.c
AttributeSet retarget_function_attributes(Retarget *retarget, AttributeSet set, Place place);
void retarget_module_settings(const Retarget *retarget);

// conventions.c

// `function` has the signature, or is called with it. It is NULL for an indirect call.
void retarget_convention(const Retarget *retarget, Signature *signature, const Global *function);

// Warns where native code may pass a function's arguments otherwise. Call it before signatures change.
void warn_of_native_signatures(const Retarget *retarget);

// helpers.c

// Renames or refuses the declarations of run-time helpers.
void retarget_helpers(const Retarget *retarget);

// Stops relying on C++ constructors to return `this`: in each call, and after that in the declarations.
void retarget_constructor_call(const Retarget *retarget, Builder *builder, Value call);
void retarget_constructor_declarations(const Retarget *retarget);

// complex.c: adds code for the new target, so call it last.
void adapt_complex_functions(Retarget *retarget);

// narrow.c: fits signext and zeroext to the target, and warns where it cannot.
void retarget_narrow_integers(const Retarget *retarget);

#endif
