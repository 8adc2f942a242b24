// Reads a command's options. They take one dash or two, as opt's do.
#include "api/irtx.h"
#include "driver/command.h"
#include "ir/target/triple.h"

#include <stdlib.h>

enum {
    COMMON_TRIPLE,
    COMMON_LAYOUT,
    COMMON_LLVM,
    COMMON_DISABLE_VERIFY,
    COMMON_WERROR,
    COMMON_THREADS,
    COMMON_HELP,
    COMMON_H,
    COMMON_VERSION,
    COMMON_COUNT
};
enum { HELP_COLUMN = 30, MOST_THREADS = 1024 };

static const Option common_options[COMMON_COUNT] = {
    {"mtriple", "TRIPLE", "replace the triple (or 'native'); a data layout in the module stays"},
    {"data-layout", "LAYOUT", "replace the data layout"},
    {"llvm", "N", "refuse what LLVM N cannot read, and write new code in its syntax"},
    {"disable-verify", NULL, "do not run the verifier"},
    {"Werror", NULL, "make every warning an error"},
    {"threads", "N", "use at most N threads, not one for each processor; the result is the same"},
    {"help", NULL, "print this help"},
    {"h", NULL, "the same as -help"},
    {"version", NULL, "print the version"},
};

// The command's own options come first.
static const Option *option_at(const Syntax *syntax, size_t index) {
    return index < syntax->option_count ? &syntax->options[index] : &common_options[index - syntax->option_count];
}

static void show_help(Context *context, const Syntax *syntax) {
    Output help = {.context = context};
    put_format(&help, "%s\nOptions take one dash or two, and a value after '=' or as the next argument.\n",
               syntax->usage);
    for (size_t i = 0; i < syntax->option_count + COMMON_COUNT; i++) {
        const Option *option = option_at(syntax, i);
        const char *joint = !option->value_name || !*option->value_name ? "" : option->name[1] ? "=" : " ";
        const char *form =
            arena_format(context, "-%s%s%s", option->name, joint, option->value_name ? option->value_name : "");
        put_format(&help, "  %-*s %s\n", HELP_COLUMN - 3, form, option->help);
    }
    show_text(context, output_finish(&help).data);
}

// The `name` of -name, --name and --name=value.
static Text written_option_name(const char *argument) {
    while (*argument == '-')
        argument++;
    Text rest = text_of(argument);
    return text_split(&rest, '=');
}

static _Noreturn void reject_option(Context *context, const Syntax *syntax, const char *argument) {
    Suggestion suggestion = {.typed = written_option_name(argument)};
    if (text_is_one_of(suggestion.typed, "O1 O2 O3 Os Oz"))
        fail(context, "irtx does not optimise; give '%s' to opt", argument);
    for (size_t i = 0; i < syntax->option_count + COMMON_COUNT; i++)
        suggestion_offer(&suggestion, text_of(option_at(syntax, i)->name));
    if (suggestion.nearest.data && !suggestion.distance)
        fail(context, "the option '-%s' takes no value", arena_string(context, suggestion.typed));
    const char *hint = suggestion_hint(context, &suggestion, "-");
    fail(context, "unknown option '%s'%s", argument, *hint ? hint : "; -help lists them");
}

static Version version_from_user(Context *context, const char *text) {
    char *end = NULL;
    long version = strtol(text, &end, 10);
    if (*end || version < OLDEST_LLVM || version > NEWEST_LLVM)
        fail(context, "-llvm takes a major version from %d to %d, not '%s'", OLDEST_LLVM, NEWEST_LLVM, text);
    return (Version)version;
}

uint32_t read_option_number(Context *context, const Option *option, const char *value, uint32_t least, uint32_t most) {
    char *end;
    unsigned long long number = strtoull(value, &end, 10);
    if (*value < '0' || *value > '9' || *end || number < least || number > most)
        fail(context, "the option '-%s' takes a number from %u to %u, not '%s'", option->name, least, most, value);
    return (uint32_t)number;
}

// False if the command has nothing left to do.
static bool take_common_option(Invocation *invocation, const Syntax *syntax, size_t option, const char *value) {
    switch (option) {
    case COMMON_TRIPLE:
        invocation->overrides.triple = triple_from_user(invocation->context, value);
        return true;
    case COMMON_LAYOUT:
        invocation->overrides.data_layout = value;
        return true;
    case COMMON_LLVM:
        invocation->overrides.version = version_from_user(invocation->context, value);
        return true;
    case COMMON_DISABLE_VERIFY:
        invocation->disables_verifier = true;
        return true;
    case COMMON_WERROR:
        invocation->context->warnings_are_errors = true;
        return true;
    case COMMON_THREADS:
        invocation->context->thread_limit =
            read_option_number(invocation->context, &common_options[option], value, 1, MOST_THREADS);
        return true;
    case COMMON_HELP:
    case COMMON_H:
        show_help(invocation->context, syntax);
        return false;
    default:
        show_text(invocation->context, "irtx " IRTX_VERSION "\n");
        return false;
    }
}

// Gives the option's index, and the value that the same argument holds, or NULL. A name must be written in full, or a
// script would break when an option is added.
static size_t find_option(Context *context, const Syntax *syntax, const char *argument, const char **value) {
    const char *name = argument + (argument[1] == '-' ? 2 : 1);
    const char *equals = strchr(name, '='); // strcspn() would fault in two more parts of glibc
    size_t size = equals ? (size_t)(equals - name) : strlen(name);
    size_t count = syntax->option_count + COMMON_COUNT;
    *value = equals ? equals + 1 : NULL;
    for (size_t i = 0; i < count; i++)
        if (text_is((Text){name, size}, option_at(syntax, i)->name) && (option_at(syntax, i)->value_name || !*value))
            return i;
    // A number may be joined to a name of one letter, as in -j4.
    *value = argument + 2;
    for (size_t i = 0; i < count && **value >= '0' && **value <= '9'; i++)
        if (text_is((Text){argument + 1, 1}, option_at(syntax, i)->name) && option_at(syntax, i)->value_name)
            return i;
    reject_option(context, syntax, argument);
}

bool read_options(Invocation *invocation, const Syntax *syntax) {
    Context *context = invocation->context;
    invocation->operands = arena_allocate(context, (size_t)invocation->argument_count * sizeof(char *));
    bool are_options_over = false;
    for (int at = 1; at < invocation->argument_count;) {
        char *argument = invocation->arguments[at++];
        if (are_options_over || argument[0] != '-' || !argument[1]) {
            invocation->operands[invocation->operand_count++] = argument;
            continue;
        }
        are_options_over = strcmp(argument, "--") == 0;
        if (are_options_over)
            continue;
        const char *value = NULL;
        size_t index = find_option(context, syntax, argument, &value);
        const char *value_name = option_at(syntax, index)->value_name;
        if (!value && value_name && *value_name) {
            if (at == invocation->argument_count)
                fail(context, "the option '%s' needs a value", argument);
            value = invocation->arguments[at++];
        }
        if (index < syntax->option_count)
            syntax->take(syntax->data, index, value);
        else if (!take_common_option(invocation, syntax, index - syntax->option_count, value ? value : ""))
            return false;
    }
    if (invocation->operand_count > syntax->most_operands)
        fail(context, "unexpected argument '%s'; -help shows the usage", invocation->operands[syntax->most_operands]);
    return true;
}
