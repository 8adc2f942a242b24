// merge FIRST SECOND [NAME...]: clones the globals and the named metadata of SECOND into FIRST, and prints the result
// or the verifier's error. For each NAME, @global or %struct, the one of FIRST stands for the one of SECOND.
// SECOND is not verified, so a fault in it is found in the copy.
#include "ir/clone.h"
#include "parser/parse.h"
#include "tests/core/Inputs/harness.h"

#include <stdio.h>

typedef struct {
    Job first, second;
    char **arguments;
    Module *to, *from;
} Merging;

static void parse_second(void *data) {
    Merging *merging = data;
    Source source = job_read(&merging->first, merging->arguments[2]);
    merging->from = parse_module(&merging->second.context, source, (TargetOverrides){0});
}

static void map_name(Cloner *cloner, const char *spelling) {
    Text name = text_of(spelling + 1);
    if (*spelling == '@')
        cloner_map_global(cloner, global_find(cloner->from, name), global_find(cloner->to, name));
    else
        cloner_map_struct(cloner, type_find(cloner->from, name), type_find(cloner->to, name));
}

static void clone_named_metadata(Cloner *cloner, const NamedMetadata *named) {
    Symbol name = intern_copy(&cloner->to->interner, symbol_text(cloner->from, named->name));
    List nodes = list_of(cloner->from, named->nodes);
    for (uint32_t i = 0; i < nodes.count; i++)
        named_metadata_append(cloner->to, name, clone_value(cloner, nodes.items[i]));
}

static void merge(void *data) {
    Merging *merging = data;
    Cloner cloner;
    cloner_start(&cloner, merging->to, merging->from);
    for (char **name = merging->arguments + 3; *name; name++)
        map_name(&cloner, *name);
    FOR_EACH_GLOBAL(global, merging->from) {
        clone_value(&cloner, global);
    }
    for (uint32_t i = 0; i < merging->from->named_metadata.count; i++)
        clone_named_metadata(&cloner, &merging->from->named_metadata.items[i]);
    cloner_finish(&cloner);
    context_release(&merging->second.context);
    if (!is_valid(merging->to))
        fail_test("%s", merging->first.error);
    Text text = printed(merging->to);
    fwrite(text.data, 1, text.size, stdout);
}

int main(int argc, char **argv) {
    if (argc < 3)
        fail_test("usage: merge FIRST SECOND [NAME...]");
    Merging merging = {.arguments = argv};
    job_start(&merging.first);
    job_start(&merging.second);
    merging.to = job_parse_valid(&merging.first, job_read(&merging.first, argv[1]));
    if (!merging.to)
        fail_test("%s", merging.first.error);
    job_run(&merging.second, parse_second, &merging);
    job_run(&merging.first, merge, &merging);
    context_release(&merging.first.context);
    return 0;
}
