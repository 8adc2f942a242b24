// read_only FILE...: verifying, surveying, printing and cloning a valid module must leave each byte of it as it was.
// Prints how many were valid.
#include "ir/clone.h"
#include "ir/dialect/dialect.h"
#include "ir/target/layout.h"
#include "ir/verify/verify.h"
#include "parser/parse.h"
#include "support/output.h"
#include "tests/core/Inputs/harness.h"

#include <stdio.h>

static void save_bytes(Output *bytes, const void *start, size_t size) {
    if (size)
        put_text(bytes, (Text){start, size});
}

#define SAVE_VECTOR(bytes, vector) save_bytes(bytes, (vector).items, (vector).count * sizeof *(vector).items)
#define SAVE_POOL(bytes, pool)                                                                                         \
    for (uint32_t index = 0; index < (pool).count; index++)                                                            \
    save_bytes(bytes, pool_at(&(pool), index), sizeof **(pool).chunks)

static void save_lists(Output *bytes, const Module *module) {
    SAVE_VECTOR(bytes, module->sources);
    SAVE_VECTOR(bytes, module->asms);
    SAVE_VECTOR(bytes, module->named_types);
    SAVE_VECTOR(bytes, module->comdats);
    SAVE_VECTOR(bytes, module->global_order);
    SAVE_VECTOR(bytes, module->use_list_orders);
    SAVE_VECTOR(bytes, module->groups);
    SAVE_VECTOR(bytes, module->named_metadata);
    SAVE_VECTOR(bytes, module->node_order);
    SAVE_VECTOR(bytes, module->summary);
    SAVE_VECTOR(bytes, module->unknown_flags);
}

static void save_records(Output *bytes, const Module *module) {
    SAVE_POOL(bytes, module->interner.entries);
    SAVE_POOL(bytes, module->types);
    SAVE_POOL(bytes, module->constants);
    SAVE_POOL(bytes, module->attributes);
    SAVE_POOL(bytes, module->globals);
    SAVE_POOL(bytes, module->insts);
    SAVE_POOL(bytes, module->call_sites);
    SAVE_POOL(bytes, module->nodes);
}

static void save_operands(Output *bytes, const Module *module) {
    for (uint32_t index = 0; index < module->lists.count; index++) {
        const ListRecord *list = *pool_at(&module->lists, index);
        save_bytes(bytes, list, sizeof *list + list->count * sizeof *list->items);
    }
    for (uint32_t index = 0; index < module->insts.count; index++)
        SAVE_VECTOR(bytes, inst_operands(pool_at(&module->insts, index)));
    for (uint32_t index = 0; index < module->nodes.count; index++) {
        const Node *node = pool_at(&module->nodes, index);
        save_bytes(bytes, node->operands, node->operand_count * sizeof *node->operands);
    }
}

static void save_hash_tables(Output *bytes, const Module *module) {
    const HashIndex *indices[] = {&module->interner.index, &module->list_index, &module->type_index,
                                  &module->constant_index, &module->attribute_index};
    for (size_t i = 0; i < COUNT_OF(indices); i++)
        save_bytes(bytes, indices[i]->slots, (indices[i]->mask + (size_t)1) * sizeof(HashSlot));
    const Map *maps[] = {&module->group_by_number, &module->group_by_contents, &module->group_members,
                         &module->last_name_suffixes, &module->list_capacities};
    for (size_t i = 0; i < COUNT_OF(maps); i++)
        save_bytes(bytes, maps[i]->entries, maps[i]->entries ? (maps[i]->mask + (size_t)1) * sizeof(MapEntry) : 0);
}

static Text snapshot(const Module *module) {
    Output bytes = {.context = module->context};
    save_bytes(&bytes, module, sizeof *module);
    save_bytes(&bytes, module->layout, sizeof *module->layout);
    save_lists(&bytes, module);
    save_records(&bytes, module);
    save_operands(&bytes, module);
    save_hash_tables(&bytes, module);
    return output_finish(&bytes);
}

static void require_unchanged(const Module *module, Text before, const char *reader) {
    if (!texts_equal(before, snapshot(module)))
        fail_test("%s: %s wrote to the module", module->name, reader);
}

typedef struct {
    Job job;
    Source source;
} Trial;

// The module is parsed afresh, since a second verification could write what the first one did.
static void check_readers(void *data) {
    Trial *trial = data;
    const Module *module = parse_module(&trial->job.context, trial->source, (TargetOverrides){0});
    Text before = snapshot(module);
    verify_module(module, VERIFY_ALL);
    require_unchanged(module, before, "the verifier");
    survey_dialect(module);
    require_unchanged(module, before, "the survey");
    printed(module);
    require_unchanged(module, before, "the printer");
    module_clone(module->context, module);
    require_unchanged(module, before, "cloning");
}

int main(int argc, char **argv) {
    unsigned count = 0;
    for (int i = 1; i < argc; i++) {
        Trial trial;
        job_start(&trial.job);
        trial.source = job_read(&trial.job, argv[i]);
        if (job_parse_valid(&trial.job, trial.source)) {
            job_run(&trial.job, check_readers, &trial);
            count++;
        }
        context_release(&trial.job.context);
    }
    printf("%u\n", count);
    return 0;
}
