// What the commands share: their options, and loading the input. A command fails as any other code does, with
// fail(), and main() turns that into exit status 1.
#ifndef IRTX_DRIVER_COMMAND_H
#define IRTX_DRIVER_COMMAND_H

#include "driver/write_file.h"
#include "ir/verify/verify.h"
#include "parser/parse.h"

typedef struct {
    // Without dashes; a name of one letter also takes its value joined on, as in -j4. It is held in place, as every run
    // reads it, and the linker would scatter such short strings over many pages.
    char name[32];
    const char *value_name; // for -help; NULL if the option takes no value
    const char *help;
} Option;

// As a `value_name`: the option may stand alone, and then its value is NULL.
#define OPTIONAL_VALUE ""

typedef struct {
    Context *context;
    int argument_count; // the arguments from the command's name on
    char **arguments;
    int status; // the exit status if the command returns

    // Set by read_options().
    char **operands;
    int operand_count;
    TargetOverrides overrides;
    bool disables_verifier;
} Invocation;

typedef struct {
    const char *usage; // what -help prints above the options
    const Option *options;
    size_t option_count;
    void (*take)(void *data, size_t option, const char *value); // called for each, with its index in `options`
    void *data;
    int most_operands;
} Syntax;

// Reads the command line, with the options that every command has: -mtriple, -data-layout, -llvm, -disable-verify,
// -Werror, -threads, -help and -version. Returns false if the command has nothing left to do.
bool read_options(Invocation *invocation, const Syntax *syntax);

// Fails unless `value` is a decimal number from `least` to `most`.
uint32_t read_option_number(Context *context, const Option *option, const char *value, uint32_t least, uint32_t most);

// Replaces each argument @FILE by the words in that file. It comes before read_options().
void expand_response_files(Invocation *invocation);

// For the context of one input among several: it reports as `from` does, and obeys -Werror and -threads.
void inherit_settings(Context *context, const Context *from);

// Parses the file that the first operand names, or standard input. `read` is read_source() or map_source().
Module *parse_input(const Invocation *invocation, Source (*read)(Context *context, const char *path));

// With -disable-verify the types are still checked, as all code that looks into a module relies on them.
VerifyLevel input_verify_level(const Invocation *invocation);

// Verifies a module that has just been parsed, and warns about its text.
void verify_input(const Invocation *invocation, const Module *module);

// Parses and verifies the input.
Module *load_module(const Invocation *invocation);

// For an output whose name ends in ".bc".
void warn_if_named_as_bitcode(const Module *module, const char *path);

// These write to a path, as write_output() does.
void save_module(Module *module, const char *path);
void save_text(Context *context, const char *path, Text text);

// Writes a string to standard output.
void show_text(Context *context, const char *text);

void command_transform(Invocation *invocation);
void command_annotations(Invocation *invocation);
void command_check(Invocation *invocation);
void command_global(Invocation *invocation);
void command_graph(Invocation *invocation);
void command_layout(Invocation *invocation);
void command_link(Invocation *invocation);
void command_reduce(Invocation *invocation);
void command_symbols(Invocation *invocation);

#endif
