// Finds what a set of constants, globals and metadata nodes leads to. It is a work list that its user drives:
//
//     for (Value value; (value = reach_next(&reach));)
//         reach_add_parts(&reach, value);
#ifndef IRTX_IR_REACH_H
#define IRTX_IR_REACH_H

#include "ir/visit.h"

// The tag of a value that is not in the module, but stands for a set of those that are. Its index means what the user
// of a Reach likes.
#define VALUE_GROUP ((ValueTag)15)

typedef struct {
    const Module *module;
    bool *marks[VALUE_GROUP + 1]; // by tag and index
    uint32_t counts[VALUE_GROUP + 1];
    IdVector work;
    bool *types, *attributes; // by id; NULL until reach_follow_types()
    IdVector type_work;
} Reach;

// Values that are made after the start cannot be reached.
void reach_start(Reach *reach, const Module *module);
void reach_finish(Reach *reach);

// From now on, groups with an index below `count` can be reached too.
void reach_allow_groups(Reach *reach, uint32_t count);

// From now on, reach_add_parts() marks the types and the attributes that it meets, and all that they are made of.
void reach_follow_types(Reach *reach);

// Reaches all that the module's text would hold: values, types and attributes.
void reach_whole_module(Reach *reach);

// Takes any value, and ignores all but constants, globals, nodes and groups.
void reach_add(Reach *reach, Value value);

// Adds all that a constant, a global or a node names directly. To follow less, call visit_parts() yourself.
void reach_add_parts(Reach *reach, Value value);

// Gives each value that was added once, and 0 when none is left.
Value reach_next(Reach *reach);
bool reach_has(const Reach *reach, Value value);

// unused_globals.c. Removes `globals`, and the private constants that `values` lead to, but for those that the rest of
// the module uses.
void remove_unused_globals(Module *module, List globals, List values);

typedef struct {
    Value target;
    uint32_t next; // the source's next link, plus 1
} Link;

// Edges between values, for those that the module's operands do not show. Empty when zeroed.
typedef struct {
    Map first; // from a source to its first link, plus 1
    VECTOR(Link) all;
} Links;

void links_add(Context *context, Links *links, Value source, Value target);
void links_free(Context *context, Links *links);

static inline const Link *link_numbered(const Links *links, uint32_t number) {
    return number ? &links->all.items[number - 1] : NULL;
}

// Walks the links from `source`. The loop must not add to `links`.
// NOLINTBEGIN(bugprone-macro-parentheses): `link` is declared here.
#define FOR_EACH_LINK(link, links, source)                                                                             \
    for (const Link *link = link_numbered(links, map_get(&(links)->first, source)); link;                              \
         (link) = link_numbered(links, (link)->next))
// NOLINTEND(bugprone-macro-parentheses)

#endif
