// stir FILE: edits a module as passes do, in ways that leave the program's behaviour as it was, and prints it.
#include "walk.h"

static irtx_module *m;

static irtx_value new_slot(irtx_value function, irtx_type type) {
    irtx_position_at_start(m, irtx_get_entry_basic_block(m, function));
    return irtx_build_alloca(m, type, "slot");
}

// The result of an invoke is not there before the terminator that it is.
static int can_demote(irtx_value phi) {
    for (size_t i = 0; i < irtx_count_incoming(m, phi); i++)
        if (irtx_get_instruction_opcode(m, irtx_get_incoming_value(m, phi, i)) == IRTX_INVOKE)
            return 0;
    return 1;
}

static void demote_phi(irtx_value function, irtx_value phi) {
    irtx_type type = irtx_type_of(m, phi);
    irtx_value slot = new_slot(function, type);
    irtx_position_at_start(m, irtx_get_instruction_parent(m, phi));
    irtx_replace_all_uses_with(m, phi, irtx_build_load(m, type, slot, irtx_get_value_name(m, phi)));
    for (size_t i = 0; i < irtx_count_incoming(m, phi); i++) {
        irtx_position_before(m, irtx_get_basic_block_terminator(m, irtx_get_incoming_block(m, phi, i)));
        irtx_build_store(m, irtx_get_incoming_value(m, phi, i), slot);
    }
    irtx_instruction_erase_from_parent(m, phi);
}

// Every other phi stays, for the splitting to keep right.
static void demote_phis(irtx_value function) {
    int count = 0;
    FOR_EACH_BLOCK(block, m, function) {
        irtx_value next = irtx_get_first_instruction(m, block);
        while (irtx_get_instruction_opcode(m, next) == IRTX_PHI) {
            irtx_value phi = next;
            next = irtx_get_next_instruction(m, phi);
            if (count++ % 2 && can_demote(phi))
                demote_phi(function, phi);
        }
    }
}

// Each block loses its terminator to a new one, and between the two goes a branch that is never taken.
static void split_blocks(irtx_value function) {
    for (irtx_value head = irtx_get_last_basic_block(m, function); head;
         head = irtx_get_previous_basic_block(m, head)) {
        irtx_value terminator = irtx_get_basic_block_terminator(m, head);
        irtx_value tail = irtx_split_basic_block(m, terminator, "tail"),
                   never = irtx_append_basic_block(m, function, "never");
        irtx_instruction_erase_from_parent(m, irtx_get_basic_block_terminator(m, head));
        irtx_position_at_end(m, head);
        irtx_build_cond_br(m, irtx_const_int(m, irtx_int1_type(m), 0, 0), never, tail);
        irtx_position_at_end(m, never);
        irtx_build_unreachable(m);
        CHECK(irtx_get_immediate_dominator(m, tail) == (irtx_is_reachable(m, head) ? head : 0));
    }
}

static void require_dominated_uses(irtx_value function) {
    FOR_EACH_BLOCK(block, m, function) {
        FOR_EACH_INSTRUCTION(inst, m, block) {
            for (size_t use = irtx_get_num_uses(m, inst); use--;) {
                irtx_value user = irtx_get_user(m, inst, use);
                CHECK(irtx_get_instruction_opcode(m, user) == IRTX_PHI || irtx_dominates(m, inst, user));
            }
        }
    }
}

// Gives each private or internal variable a new home, so that all the constants that name it are made anew.
static void move_variables(void) {
    for (irtx_value old = irtx_get_first_global(m), first_new = 0, next; old && old != first_new; old = next) {
        const char *linkage = irtx_get_linkage(m, old);
        irtx_value moved = 0;
        if ((!strcmp(linkage, "private") || !strcmp(linkage, "internal")) && !irtx_get_comdat(m, old)) {
            moved = irtx_add_global_in_address_space(m, irtx_global_get_value_type(m, old), NULL,
                                                     irtx_get_pointer_address_space(m, irtx_type_of(m, old)));
            irtx_set_initializer(m, moved, irtx_get_initializer(m, old));
            irtx_set_linkage(m, moved, linkage);
            irtx_set_alignment(m, moved, irtx_get_alignment(m, old));
            irtx_set_thread_local(m, moved, irtx_is_thread_local(m, old));
            irtx_set_global_constant(m, moved, irtx_is_global_constant(m, old));
            irtx_replace_all_uses_with(m, old, moved);
            first_new = first_new ? first_new : moved;
        }
        next = irtx_get_next_global(m, old);
        if (moved)
            irtx_delete_global(m, old);
    }
}

int main(int count, char **arguments) {
    CHECK(count == 2);
    m = module_from_file(arguments[1]);
    move_variables();
    FOR_EACH_FUNCTION(function, m) {
        demote_phis(function);
        split_blocks(function);
        require_dominated_uses(function);
    }
    write_and_destroy(m);
    return 0;
}
