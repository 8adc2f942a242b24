// irtx check: reports all that is wrong with each file, and which versions of LLVM read it.
#include "passes/lint/check.h"
#include "driver/command.h"
#include "driver/report.h"
#include "support/json.h"
#include "support/log.h"
#include "support/read_file.h"

#include <limits.h>

static const Option check_options[] = {
    {"json", NULL, "print the diagnostics as one JSON array on standard output"},
};

static const char check_usage[] =
    "usage: irtx check [-llvm=N] [--json] [-Werror] FILE...\n"
    "Reports the errors and the likely mistakes in each file, and exits with 1 if any has an error.\n"
    "With -llvm=N the verdict is that of LLVM N. Without it, prints the versions that read each file.\n";

typedef struct {
    const Invocation *invocation;
    bool wants_json;
    Output json;
    const char *path;
    Context file_context; // released after each file
    Module *module;
    ReaderRange readers;
} Check;

static void take_check_option(void *data, size_t option, const char *value) {
    (void)option;
    (void)value;
    ((Check *)data)->wants_json = true;
}

static void put_diagnostic_fields(Check *check, const Diagnostic *diagnostic) {
    Output *json = &check->json;
    put_string(json, "{\"file\": ");
    put_json_string(json, text_of(diagnostic->file ? diagnostic->file : check->path));
    put_format(json, ", \"line\": %u, \"column\": %u, \"severity\": \"%s\", \"message\": ", diagnostic->line,
               diagnostic->column, severity_name(diagnostic->severity));
    put_json_string(json, text_of(diagnostic->message));
}

static void report_as_json(void *data, const Diagnostic *diagnostic) {
    Check *check = data;
    Output *json = &check->json;
    put_string(json, json->size > 1 ? ",\n  " : "\n  ");
    put_diagnostic_fields(check, diagnostic);
    put_string(json, ", \"notes\": [");
    for (const Diagnostic *note = diagnostic->notes; note; note = note->notes) {
        put_diagnostic_fields(check, note);
        put_string(json, note->notes ? "}, " : "}");
    }
    put_string(json, "]}");
}

// The versions are the command's result, so they go to standard output.
static void report_as_result(void *data, const Diagnostic *diagnostic) {
    if (diagnostic->severity != SEVERITY_NOTE)
        report_to_stderr(NULL, diagnostic);
    else if (!show_diagnostic(stdout, diagnostic))
        fail_on_file(((Check *)data)->invocation->context, "write", "<stdout>");
}

static void read_and_check(void *data) {
    Check *check = data;
    Context *context = &check->file_context;
    // A mapping would outlast the file's context.
    Source source = (check->invocation->operand_count > 1 ? read_source : map_source)(context, check->path);
    check->module = parse_module(context, source, check->invocation->overrides);
    check->readers = check_module(check->module, input_verify_level(check->invocation));
}

static void report_versions_of_file(void *check) {
    report_versions(((Check *)check)->module, ((Check *)check)->readers);
}

static bool check_file(Check *check) {
    const Invocation *invocation = check->invocation;
    Context *context = &check->file_context;
    context_release(context);
    inherit_settings(context, invocation->context);
    context->report = check->wants_json ? report_as_json : report_to_stderr;
    context->report_data = check;
    if (!context_run_logged(context, read_and_check, check))
        return false;
    context->report = check->wants_json ? report_as_json : report_as_result;
    return invocation->overrides.version || context_run(context, report_versions_of_file, check);
}

void command_check(Invocation *invocation) {
    // It is in the arena so that the last file's memory stays reachable until the process ends.
    Check *check = arena_allocate(invocation->context, sizeof *check);
    *check = (Check){.invocation = invocation, .json = {.context = invocation->context}};
    if (!read_options(invocation, &(Syntax){check_usage, check_options, COUNT_OF(check_options), take_check_option,
                                            check, INT_MAX}))
        return;
    put_char(&check->json, '[');
    for (int i = 0; i < invocation->operand_count || !i; i++) {
        check->path = invocation->operand_count ? invocation->operands[i] : "-";
        if (!check_file(check))
            invocation->status = 1;
    }
    put_string(&check->json, check->json.size > 1 ? "\n]\n" : "]\n");
    if (check->wants_json)
        show_text(invocation->context, output_finish(&check->json).data);
}
