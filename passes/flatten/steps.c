// Reads a getelementptr as a sum of steps (LangRef, "getelementptr"), and folds those that are numbers.
#include "passes/flatten/flatten.h"

#include "ir/dialect/dialect.h"

// From this version of LLVM on, a step within a vector leaves out the element's padding.
enum { FIRST_WITH_UNPADDED_LANES = 18 };

Flattener flattener_create(DataLayout *layout) {
    return (Flattener){.module = layout->module, .layout = layout, .i128 = i128_watch(layout)};
}

// Asking for the dialect walks the module, so it waits for a step that depends on it.
static Dialect flattener_dialect(Flattener *flattener) {
    if (!flattener->dialect.versions.from)
        flattener->dialect = module_dialect(flattener->module);
    return flattener->dialect;
}

static uint64_t step_bytes(Flattener *flattener, DataLayout *layout, const GepStep *step) {
    if (!step->index)
        return layout_field_offset(layout, step->container, step->field);
    uint64_t padded = layout_size(layout, step->element);
    if (!type_is_vector(flattener->module, step->container))
        return padded;
    uint64_t unpadded = layout_store_size(layout, step->element);
    return padded == unpadded || dialect_assumed_version(flattener_dialect(flattener)) < FIRST_WITH_UNPADDED_LANES
               ? padded
               : unpadded;
}

// Warns if a step left out padding, and an older LLVM may read the module too.
static void check_vector_step(Flattener *flattener, const GepStep *step, Place place) {
    Module *module = flattener->module;
    if (flattener->has_warned_of_vector || !type_is_vector(module, step->container) ||
        step->bytes == layout_size(flattener->layout, step->element) ||
        flattener_dialect(flattener).versions.from >= FIRST_WITH_UNPADDED_LANES)
        return;
    flattener->has_warned_of_vector = true;
    module_warn(module, place,
                "LLVM's versions differ on where the elements of '%s' lie: irtx leaves out their padding, as LLVM 18 "
                "and later do",
                type_string(module, step->container));
}

static void set_index_type(Flattener *flattener, uint32_t address_space) {
    if (flattener->index_type && flattener->address_space == address_space)
        return;
    flattener->address_space = address_space;
    flattener->index_bits = layout_index_bits(flattener->layout, address_space);
    flattener->index_type = type_integer(flattener->module, flattener->index_bits);
}

void gep_read(Flattener *flattener, const Inst *gep) {
    Module *module = flattener->module;
    set_index_type(flattener, type_address_space(module, gep->type));
    flattener->steps.count = 0;
    TypeId container = 0;
    List indices = gep_indices(gep);
    for (uint32_t i = 0; i < indices.count; i++) {
        int64_t number = 0;
        bool is_zero = constant_as_integer(module, indices.items[i], &number) && !number;
        GepStep step = {.container = container};
        if (type_kind(module, container) == TYPE_STRUCT) {
            step.field = (uint32_t)number;
            step.element = type_members(module, container).items[step.field];
        } else {
            step.index = indices.items[i];
            step.element = container ? type_of(module, container)->element : gep->source_type;
        }
        if (!is_zero) {
            step.bytes = step_bytes(flattener, flattener->layout, &step);
            step.is_scalable = type_of(module, step.index ? step.element : container)->has_scalable;
            check_vector_step(flattener, &step, gep->place);
            vector_push(module->context, &flattener->steps, step);
        }
        container = step.element;
    }
    if (flattener->i128.comparison.other && gep_moves(flattener, flattener->i128.comparison.other))
        i128_warn(&flattener->i128, gep->source_type, gep->place);
}

bool gep_moves(Flattener *flattener, DataLayout *other) {
    for (uint32_t i = 0; i < flattener->steps.count; i++)
        if (step_bytes(flattener, other, &flattener->steps.items[i]) != flattener->steps.items[i].bytes)
            return true;
    return other != flattener->i128.comparison.other &&
           layout_index_bits(other, flattener->address_space) != flattener->index_bits;
}

// An index that is the same number in every lane, cut to the index width.
static bool index_as_number(const Flattener *flattener, Value index, int64_t *number) {
    const Module *module = flattener->module;
    const Constant *wide = as_constant(module, index, CONSTANT_WIDE_INTEGER);
    if (wide && flattener->index_bits <= 64)
        read_integer(symbol_text(module, wide->text), number);
    else if (!constant_as_integer(module, index, number))
        return false;
    *number = sign_extend((uint64_t)*number, flattener->index_bits);
    return true;
}

static bool sum_overflows_64_bits(int64_t sum, int64_t index, uint64_t bytes) {
    uint64_t magnitude = index < 0 ? 0 - (uint64_t)index : (uint64_t)index;
    if ((magnitude | bytes) >> 31 && magnitude > INT64_MAX / bytes)
        return true;
    int64_t product = index * (int64_t)bytes;
    return product < 0 ? sum < INT64_MIN - product : sum > INT64_MAX - product;
}

static bool fold_number(const Flattener *flattener, FoldedOffset *sum, int64_t index, uint64_t bytes) {
    bool overflows = sum_overflows_64_bits(sum->bytes, index, bytes);
    if (overflows && flattener->index_bits > 64)
        return false;
    uint64_t total = (uint64_t)sum->bytes + (uint64_t)index * bytes;
    sum->bytes = sign_extend(total, flattener->index_bits);
    sum->has_wrapped |= overflows || sum->bytes != (int64_t)total;
    return true;
}

static int64_t lane_number(const Flattener *flattener, Value vector, uint32_t lane) {
    int64_t number = 0;
    if (vector)
        index_as_number(flattener, constant_operands(flattener->module, vector).items[lane], &number);
    return number;
}

// vector * scale + addend + number, lane by lane. `addend` may be 0.
static Value combine_lanes(const Flattener *flattener, Value vector, uint64_t scale, Value addend, int64_t number) {
    Module *module = flattener->module;
    uint32_t count = constant_operands(module, vector).count;
    Value *lanes = context_allocate(module->context, count, sizeof *lanes);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t lane = (uint64_t)lane_number(flattener, vector, i) * scale;
        lane += (uint64_t)lane_number(flattener, addend, i) + (uint64_t)number;
        lanes[i] = constant_integer(module, flattener->index_type, (int64_t)lane);
    }
    Value result = constant_aggregate(module, type_vector(module, flattener->index_type, count, false), lanes, count);
    context_free(module->context, lanes);
    return result;
}

static bool fold_lanes(const Flattener *flattener, FoldedOffset *sum, const GepStep *step) {
    if (!as_constant(flattener->module, step->index, CONSTANT_AGGREGATE) || flattener->index_bits > 64)
        return false;
    List lanes = constant_operands(flattener->module, step->index);
    int64_t number = 0;
    for (uint32_t i = 0; i < lanes.count; i++)
        if (!index_as_number(flattener, lanes.items[i], &number))
            return false;
    sum->lanes = combine_lanes(flattener, step->index, step->bytes, sum->lanes, 0);
    sum->has_wrapped = true;
    return true;
}

bool fold_step(const Flattener *flattener, FoldedOffset *sum, const GepStep *step) {
    if (!step->bytes)
        return true;
    if (step->is_scalable)
        return false;
    int64_t index = 1;
    if (!step->index || index_as_number(flattener, step->index, &index))
        return fold_number(flattener, sum, index, step->bytes);
    return fold_lanes(flattener, sum, step);
}

Value folded_value(const Flattener *flattener, const FoldedOffset *sum) {
    if (sum->lanes)
        return combine_lanes(flattener, sum->lanes, 1, 0, sum->bytes);
    return constant_integer(flattener->module, flattener->index_type, sum->bytes);
}
