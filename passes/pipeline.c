// The table of passes, the syntax of a pipeline, and what happens between one pass and the next.
#include "passes/pipeline.h"

#include "ir/verify/verify.h"

const PassInfo pass_table[PASS_COUNT] = {
#define PASS(function, name, options, changes, summary) {name, options, summary, function, changes},
#include "passes/passes.def"
};

const PassOption *pass_option(const PassRun *run, const char *key) {
    for (uint32_t i = run->option_count; i--;)
        if (strcmp(run->options[i].key, key) == 0)
            return &run->options[i];
    return NULL;
}

static const PassInfo *find_pass(Context *context, Text name) {
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < PASS_COUNT; i++) {
        if (text_is(name, pass_table[i].name))
            return &pass_table[i];
        suggestion_offer(&suggestion, text_of(pass_table[i].name));
    }
    const char *hint = suggestion_hint(context, &suggestion, "");
    fail(context, "unknown pass '%s'%s", arena_string(context, name), *hint ? hint : "; -print-passes lists them");
}

static void check_pass_option(Context *context, const PassInfo *pass, PassOption option) {
    Suggestion suggestion = {.typed = text_of(option.key)};
    for (Text rest = text_of(pass->options); rest.size;) {
        Text known = text_split(&rest, ' ');
        bool takes_value = known.data[known.size - 1] == '=';
        if (known.data[0] >= 'A' && known.data[0] <= 'Z')
            return;
        suggestion_offer(&suggestion, known);
        if (!text_is((Text){known.data, known.size - takes_value}, option.key))
            continue;
        if (takes_value != (option.value != NULL))
            fail(context, "the option '%s' of '%s' takes %s", option.key, pass->name,
                 takes_value ? "a value, after '='" : "no value");
        return;
    }
    fail(context, "the pass '%s' has no option '%s'%s", pass->name, option.key,
         suggestion_hint(context, &suggestion, ""));
}

static void read_pass_options(Context *context, PipelineStep *step, Text options) {
    while (options.size) {
        Text value = text_split(&options, ';');
        if (!value.size)
            continue;
        bool has_value = memchr(value.data, '=', value.size);
        PassOption option = {arena_string(context, text_split(&value, '=')), NULL};
        if (has_value)
            option.value = arena_string(context, value);
        check_pass_option(context, step->pass, option);
        vector_push(context, &step->options, option);
    }
}

// Options end at the first '>' that ends the pass too, so that a value can hold commas and angle brackets.
static const char *end_of_options(const char *text) {
    while ((text = strchr(text, '>')) && text[1] && text[1] != ',')
        text++;
    return text;
}

void pipeline_parse(Pipeline *pipeline, Context *context, const char *text) {
    for (text += strspn(text, ", "); *text; text += strspn(text, ", ")) {
        size_t name_size = strcspn(text, ",< ");
        PipelineStep step = {.pass = find_pass(context, (Text){text, name_size})};
        text += name_size;
        if (*text == '<') {
            const char *end = end_of_options(text);
            if (!end)
                fail(context, "the options of '%s' have no closing '>'", step.pass->name);
            read_pass_options(context, &step, (Text){text + 1, (size_t)(end - text - 1)});
            text = end + 1;
        }
        vector_push(context, &pipeline->steps, step);
    }
}

void pipeline_free(Pipeline *pipeline, Context *context) {
    for (uint32_t i = 0; i < pipeline->steps.count; i++)
        vector_free(context, &pipeline->steps.items[i].options);
    vector_free(context, &pipeline->steps);
}

static void verify_everything(void *module) {
    verify_module(module, VERIFY_ALL);
}

void run_verify(const PassRun *run) {
    verify_everything(run->module);
}

static void verify_after_pass(Module *module, const char *name) {
    if (context_run(module->context, verify_everything, module))
        return;
    if (module->context->is_out_of_memory)
        context_abandon(module->context);
    fail(module->context, "the module was not valid after '%s'; this is a fault in irtx, so nothing was written", name);
}

static void finish_step(const Pipeline *pipeline, const char *name) {
    if (pipeline->step_done)
        pipeline->step_done(pipeline->step_data, name);
}

// Before a `verify` pass too, so that an error there names the pass that caused it.
static bool is_verification_due(const Pipeline *pipeline, uint32_t next_step) {
    if (pipeline->verification != VERIFY_AT_END)
        return pipeline->verification == VERIFY_EACH;
    return next_step == pipeline->steps.count || pipeline->steps.items[next_step].pass->run == run_verify;
}

void pipeline_run(const Pipeline *pipeline, Module *module) {
    PassHistory fresh_history = {0};
    PassHistory *history = pipeline->history ? pipeline->history : &fresh_history;
    const char *unverified = NULL;
    for (uint32_t i = 0; i < pipeline->steps.count; i++) {
        const PipelineStep *step = &pipeline->steps.items[i];
        if (step->pass->changes_module) {
            module_drop_descriptions(module);
            unverified = step->pass->name;
        }
        bool has_verified = false;
        step->pass->run(
            &(PassRun){module, step->options.items, step->options.count, pipeline->read_file, history, &has_verified});
        if (has_verified)
            unverified = NULL;
        finish_step(pipeline, step->pass->name);
        if (unverified && is_verification_due(pipeline, i + 1)) {
            verify_after_pass(module, unverified);
            finish_step(pipeline, "verify");
            unverified = NULL;
        }
    }
}
