// Checks where an attribute may stand, and what its arguments may be. A word that irtx does not know passes, as a
// later LLVM may have added it.
#include "ir/verify/rules.h"

typedef struct {
    const Module *module;
    const Attribute *attribute;
    List arguments;
    Place place;
} ArgumentCheck;

const char *position_name(unsigned position) {
    return position == ON_FUNCTION ? "a function" : position == ON_PARAMETER ? "a parameter" : "a result";
}

void check_attribute_position(const Module *module, AttributeKind kind, unsigned position, Place place) {
    if (kind == ATTRIBUTE_GROUP && position != ON_FUNCTION)
        module_fail(module, place, "an attribute group cannot stand on %s", position_name(position));
    if (kind < ATTRIBUTE_STRING && !(attribute_table[kind].places & position))
        module_fail(module, place, "'%s' cannot stand among the attributes of %s", attribute_table[kind].name,
                    position_name(position));
}

void check_group_contents(const Module *module, AttributeSet contents, Place place) {
    if (!contents)
        module_fail(module, place, "an attribute group cannot be empty");
    if (attributes_use_group(module, contents))
        module_fail(module, place, "an attribute group cannot refer to another");
}

static void require_arguments(const ArgumentCheck *check, bool has_them, const char *wanted) {
    if (!has_them)
        module_fail(check->module, check->place, "'%s' takes %s", attribute_table[check->attribute->kind].name, wanted);
}

static void require_within(const ArgumentCheck *check, bool holds, const char *problem) {
    if (!holds)
        module_fail(check->module, check->place, "in '%s': %s", attribute_table[check->attribute->kind].name, problem);
}

static void require_term(const ArgumentCheck *check, Value argument, uint32_t families) {
    Context *context = check->module->context;
    if (value_tag(argument) != VALUE_WORD && !term_is(value_as_term(argument), families))
        require_within(check, false, arena_format(context, "expected one of: %s", term_list(context, families)));
}

static int64_t required_number(const ArgumentCheck *check, uint32_t index) {
    int64_t number = 0;
    require_within(
        check, index < check->arguments.count && value_as_number(check->module, check->arguments.items[index], &number),
        "expected a number");
    return number;
}

static void check_memory_entries(const ArgumentCheck *check) {
    require_within(check, check->arguments.count % 2 == 0, "a location needs an access");
    bool has_seen_location = false;
    for (uint32_t i = 0; i < memory_entry_count(check->module, check->attribute); i++) {
        MemoryEntry entry = memory_entry(check->module, check->attribute, i);
        require_within(check, entry.location || !has_seen_location, "the default access must come first");
        has_seen_location = entry.location;
        if (entry.location)
            require_term(check, entry.location, FAMILY(MEMORY_LOCATION));
        require_term(check, entry.access, FAMILY(MEMORY_ACCESS));
    }
}

static void check_capture_components(const ArgumentCheck *check) {
    bool has_seen_ret = false, has_seen_none = false;
    unsigned count = 0;
    for (uint32_t i = 0; i < check->arguments.count; i++) {
        Term term = value_as_term(check->arguments.items[i]);
        if (term == TERM_ret) {
            require_within(check, !has_seen_ret, "'ret' can stand only once");
            has_seen_ret = true;
            has_seen_none = false;
            count = 0;
            continue;
        }
        if (term != TERM_none)
            require_term(check, check->arguments.items[i], FAMILY(CAPTURE));
        has_seen_none |= term == TERM_none;
        require_within(check, !count++ || !has_seen_none, "'none' cannot stand with another component");
    }
    require_within(check, count, "'ret' needs a component");
}

static void check_float_classes(const ArgumentCheck *check) {
    int64_t mask = 0;
    if (check->arguments.count == 1 && value_as_number(check->module, check->arguments.items[0], &mask)) {
        require_within(check, mask >= 1 && mask <= term_table[TERM_all].number, "the mask must be from 1 to 1023");
        return;
    }
    for (uint32_t i = 0; i < check->arguments.count; i++)
        require_term(check, check->arguments.items[i], FAMILY(FLOAT_CLASS));
}

static void check_byte_ranges(const ArgumentCheck *check) {
    int64_t previous_end = 0;
    for (uint32_t i = 0; i < check->arguments.count; i += 2) {
        int64_t start = required_number(check, i), end = required_number(check, i + 1);
        require_within(check, start < end && (!i || start > previous_end),
                       "the ranges must be in order, apart, and not empty");
        previous_end = end;
    }
}

static void check_range_bounds(const ArgumentCheck *check) {
    uint64_t width = type_of(check->module, check->attribute->type)->count;
    int64_t bounds[2] = {0, 0};
    for (uint32_t i = 0; i < 2 && width <= 64; i++) {
        bounds[i] = required_number(check, i);
        require_within(check,
                       width == 64 || bounds[i] == sign_extend((uint64_t)bounds[i], width) ||
                           !((uint64_t)bounds[i] >> width),
                       "a bound is too large for the type");
    }
    require_within(check,
                   !bounds[0] || sign_extend((uint64_t)bounds[0], width) != sign_extend((uint64_t)bounds[1], width),
                   "an empty range is written 0, 0");
}

static void check_number_pair(const ArgumentCheck *check) {
    int64_t first = required_number(check, 0);
    require_within(check, check->arguments.count <= 2, "expected one or two numbers");
    if (check->arguments.count == 2)
        require_within(check, required_number(check, 1) != first || check->attribute->kind != ATTRIBUTE_allocsize,
                       "the two indices must differ");
}

static void check_argument_list(const ArgumentCheck *check, AttributeArguments form) {
    List arguments = check->arguments;
    switch (form) {
    case ARGUMENTS_MEMORY:
        check_memory_entries(check);
        break;
    case ARGUMENTS_CAPTURES:
        check_capture_components(check);
        break;
    case ARGUMENTS_FLOAT_CLASSES:
        check_float_classes(check);
        break;
    case ARGUMENTS_BYTE_RANGES:
        check_byte_ranges(check);
        break;
    case ARGUMENTS_NUMBER_PAIR:
        check_number_pair(check);
        break;
    case ARGUMENTS_ALLOCATION:
        require_within(check, arguments.count == 1 && value_tag(arguments.items[0]) == VALUE_STRING,
                       "expected a string");
        break;
    case ARGUMENTS_UNWIND_TABLE:
        require_within(check, arguments.count == 1, "expected one word");
        require_term(check, arguments.items[0], FAMILY(UNWIND_TABLE));
        break;
    case ARGUMENTS_SIZE:
        require_within(check, arguments.count == 1, "expected one number");
        required_number(check, 0);
        break;
    default:
        break;
    }
}

void check_attribute_arguments(const Module *module, const Attribute *attribute, Place place) {
    if (attribute->kind >= ATTRIBUTE_STRING)
        return;
    ArgumentCheck check = {module, attribute, list_of(module, attribute->arguments), place};
    AttributeArguments form = attribute_form(attribute);
    bool has_type = attribute->type, has_list = attribute->arguments, has_number = attribute->number;
    switch (form) {
    case ARGUMENTS_NONE:
        require_arguments(&check, !has_type && !has_list && !has_number, "no argument");
        break;
    case ARGUMENTS_NUMBER:
    case ARGUMENTS_ALIGNMENT:
        if (form == ARGUMENTS_ALIGNMENT && !has_type && !has_list)
            check_alignment(module, attribute->number, place);
        require_arguments(&check, !has_type && !has_list && has_number, "one number above 0");
        break;
    case ARGUMENTS_TYPE:
        require_arguments(&check,
                          !has_list && !has_number &&
                              (has_type || attribute->kind == ATTRIBUTE_byval || attribute->kind == ATTRIBUTE_sret),
                          "a type in parentheses");
        break;
    case ARGUMENTS_RANGE:
        require_arguments(&check, check.arguments.count == 2 && type_is_integer(module, attribute->type),
                          "an integer type and two bounds");
        check_range_bounds(&check);
        break;
    case ARGUMENTS_UNWIND_TABLE:
    case ARGUMENTS_SIZE:
        require_arguments(&check, !has_type && !has_number, "no type");
        if (has_list)
            check_argument_list(&check, form);
        break;
    default:
        require_arguments(&check, !has_type && has_list && !has_number, "arguments in parentheses");
        check_argument_list(&check, form);
    }
}
