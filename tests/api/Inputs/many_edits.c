// many_edits: makes each of these edits so often that it would take minutes if its cost grew with the module.
#include "walk.h"

enum { COUNT = 100000 };

#define REPEAT for (int i = 0; i < COUNT; i++)

int main(void) {
    irtx_module *m = module_from_text("in.ll", "define i32 @f(i32 %x) {\nentry:\n  ret i32 %x\n}\n");
    irtx_value entry = local_named(m, "f", "entry"), sum = local_named(m, "f", "x");
    irtx_position_at_start(m, entry);
    REPEAT sum = irtx_build_add(m, sum, sum, "sum");
    REPEAT irtx_split_basic_block(m, irtx_get_previous_instruction(m, irtx_get_last_instruction(m, entry)), "tail");
    CHECK(irtx_count_basic_blocks(m, irtx_get_first_function(m)) == COUNT + 1);
    REPEAT CHECK(irtx_dominates(m, entry, sum));
    REPEAT irtx_build_global_string(m, "text", NULL);
    REPEAT irtx_delete_global(m, irtx_get_first_global(m));
    REPEAT irtx_add_named_metadata_operand(m, "list", irtx_md_node(m, NULL, 0));
    CHECK(irtx_get_named_metadata_num_operands(m, "list") == COUNT && !irtx_verify(m));
    REPEAT CHECK(irtx_get_md_node_number(m, irtx_get_named_metadata_operand(m, "list", (size_t)i)) == i);
    require_no_error(m);
    irtx_destroy(m);
    return 0;
}
