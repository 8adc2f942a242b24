// Reads a command's options with getopt_long_only(), which takes one dash or two, as opt does.
#include "api/irtx.h"
#include "driver/command.h"
#include "ir/target/triple.h"

#include <getopt.h>
#include <stdlib.h>

enum {
    COMMON_TRIPLE,
    COMMON_LAYOUT,
    COMMON_LLVM,
    COMMON_DISABLE_VERIFY,
    COMMON_WERROR,
    COMMON_HELP,
    COMMON_H,
    COMMON_VERSION,
    COMMON_COUNT
};
enum { FIRST_LONG_CODE = 256, HELP_COLUMN = 30 };

static const Option common_options[COMMON_COUNT] = {
    {"mtriple", "TRIPLE", "replace the triple (or 'native'); a data layout in the module stays"},
    {"data-layout", "LAYOUT", "replace the data layout"},
    {"llvm", "N", "the module is for LLVM N: refuse what N cannot read, and add code in its forms"},
    {"disable-verify", NULL, "do not run the verifier"},
    {"Werror", NULL, "make every warning an error"},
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

static _Noreturn void reject_option(Context *context, const Syntax *syntax, const char *argument, bool lacks_value) {
    if (lacks_value)
        fail(context, "the option '%s' needs a value", argument);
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

// False if the command has nothing left to do.
static bool take_common_option(Invocation *invocation, const Syntax *syntax, size_t option) {
    switch (option) {
    case COMMON_TRIPLE:
        invocation->overrides.triple = triple_from_user(invocation->context, optarg);
        return true;
    case COMMON_LAYOUT:
        invocation->overrides.data_layout = optarg;
        return true;
    case COMMON_LLVM:
        invocation->overrides.version = version_from_user(invocation->context, optarg);
        return true;
    case COMMON_DISABLE_VERIFY:
        invocation->disables_verifier = true;
        return true;
    case COMMON_WERROR:
        invocation->context->warnings_are_errors = true;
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

// getopt takes any unique prefix of a name. A script that leant on that would break when an option is added.
static bool is_written_in_full(const char *argument, const Option *option) {
    Text name = written_option_name(argument);
    if (option->name[1])
        return text_is(name, option->name);
    return name.data[0] == option->name[0] && (name.size == 1 || (name.data[1] >= '0' && name.data[1] <= '9'));
}

bool read_options(Invocation *invocation, const Syntax *syntax) {
    Context *context = invocation->context;
    size_t count = syntax->option_count + COMMON_COUNT;
    struct option *long_options = arena_allocate(context, (count + 1) * sizeof *long_options);
    size_t index_of_letter[128] = {0};
    Output letters = {.context = context};
    put_string(&letters, "-:"); // operands come back in order, as code 1
    for (size_t i = 0; i < count; i++) {
        const Option *option = option_at(syntax, i);
        int has_value = !option->value_name ? no_argument : *option->value_name ? required_argument : optional_argument;
        long_options[i] = (struct option){option->name, has_value, NULL, FIRST_LONG_CODE + (int)i};
        if (option->name[1] || !option->value_name)
            continue;
        put_char(&letters, option->name[0]);
        put_char(&letters, ':');
        index_of_letter[(int)option->name[0]] = i;
    }
    const char *short_options = output_finish(&letters).data;
    invocation->operands = arena_allocate(context, (size_t)invocation->argument_count * sizeof(char *));
    for (;;) {
        const char *argument = invocation->arguments[optind];
        int code =
            getopt_long_only(invocation->argument_count, invocation->arguments, short_options, long_options, NULL);
        if (code == -1)
            break;
        if (code == 1) {
            invocation->operands[invocation->operand_count++] = optarg;
            continue;
        }
        size_t index = code >= FIRST_LONG_CODE ? (size_t)(code - FIRST_LONG_CODE) : index_of_letter[code];
        if (code == '?' || code == ':' || !is_written_in_full(argument, option_at(syntax, index)))
            reject_option(context, syntax, argument, code == ':');
        if (index < syntax->option_count)
            syntax->take(syntax->data, index, optarg);
        else if (!take_common_option(invocation, syntax, index - syntax->option_count))
            return false;
    }
    while (optind < invocation->argument_count)
        invocation->operands[invocation->operand_count++] = invocation->arguments[optind++];
    if (invocation->operand_count > syntax->most_operands)
        fail(context, "unexpected argument '%s'; -help shows the usage", invocation->operands[syntax->most_operands]);
    return true;
}
