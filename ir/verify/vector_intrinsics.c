// Checks the intrinsics for vectors and matrices.
#include "ir/verify/intrinsic_calls.h"

static void verify_subvector(const IntrinsicCall *call, const Type *whole, const Type *part) {
    uint64_t index = (uint64_t)argument_number(call, call->arguments.count - 1, 0);
    call_needs(call, 12, types_match(call->module, whole->element, part->element), "vectors with one type of element");
    call_needs(call, 13, index % part->count == 0, "an index that is a multiple of the subvector's length");
    call_needs(call, 13,
               whole->is_scalable != part->is_scalable || (index < whole->count && index + part->count <= whole->count),
               "a subvector that lies within the vector");
}

static void verify_splice(const IntrinsicCall *call, const Type *vector) {
    const Module *module = call->module;
    const Attribute *range =
        attributes_find(module, call->verifier->function->signature.function, ATTRIBUTE_vscale_range);
    uint64_t length = vector->count * (range ? (uint32_t)attribute_number_pair(module, range).items[0] : 1);
    int64_t index = argument_number(call, 2, 0);
    require_in(call->verifier, intrinsic_table[call->intrinsic].versions.from, 22,
               call->intrinsic == INTRINSIC_vector_splice_right ? (uint64_t)index <= length
                                                                : (uint64_t)(index < 0 ? -(index + 1) : index) < length,
               "the index of a splice must lie within the least length of the vector");
}

static uint64_t matrix_size(const IntrinsicCall *call, uint32_t rows, uint32_t columns) {
    return (uint64_t)(uint32_t)argument_number(call, rows, 0) * (uint32_t)argument_number(call, columns, 0);
}

// The last two arguments are the numbers of rows and columns, but for a product, which has the inner length between.
static void verify_matrix(const IntrinsicCall *call, const Type *result) {
    const Module *module = call->module;
    uint32_t columns = call->arguments.count - 1, rows = columns - 1, stride = rows - 2;
    bool is_product = call->intrinsic == INTRINSIC_matrix_multiply;
    if (is_product) {
        rows--;
        call_needs(call, 17,
                   argument_type(call, 0)->count == matrix_size(call, rows, rows + 1) &&
                       argument_type(call, 1)->count == matrix_size(call, rows + 1, columns),
                   "operands of the shapes that it gives");
    }
    call_needs(call, 11, type_is_integer(module, result->element) || type_is_float(result->element),
               "integers or floats");
    for (uint32_t i = 0; i < 2; i++)
        call_needs(call, 11,
                   argument_type(call, i)->kind != TYPE_VECTOR || argument_type(call, i)->element == result->element,
                   "vectors with one type of element");
    call_needs(call, 11, result->count == matrix_size(call, rows, columns), "a vector of rows times columns elements");
    if (is_product || call->intrinsic == INTRINSIC_matrix_transpose)
        return;
    call_needs(call, 11, (uint64_t)argument_number(call, stride, -1) >= (uint64_t)argument_number(call, rows, 0),
               "a stride of at least the number of rows");
    call_needs(call, 22, argument_type(call, stride)->count <= 64, "a stride of at most 64 bits");
}

// Until LLVM 21, the alignment is an argument.
static void verify_masked_access(const IntrinsicCall *call, uint32_t pointer, bool may_be_zero) {
    const Module *module = call->module;
    int64_t alignment = argument_number(call, pointer + 1, 1);
    if (argument_type(call, pointer + 1)->kind == TYPE_INTEGER) {
        call_needs(call, OLDEST_LLVM, !(alignment & (alignment - 1)), "an alignment that is a power of two");
        require_in(call->verifier, OLDEST_LLVM, NOW, alignment || may_be_zero,
                   "the alignment of this access cannot be 0");
    }
    TypeId pointee = may_be_zero ? 0 : argument_type(call, pointer)->element;
    require_in(call->verifier, OLDEST_LLVM, LAST_WITH_POINTEES,
               !pointee || pointee == (pointer ? value_type(module, argument_at(call, 0)) : call->inst->type),
               "this access needs a pointer to its vector");
}

void verify_vector_intrinsic(const IntrinsicCall *call) {
    const Module *module = call->module;
    const Type *result = type_of(module, call->inst->type);
    switch (call->intrinsic) {
    case INTRINSIC_vector_insert:
    case INTRINSIC_experimental_vector_insert:
        verify_subvector(call, result, argument_type(call, 1));
        break;
    case INTRINSIC_vector_extract:
    case INTRINSIC_experimental_vector_extract:
        verify_subvector(call, argument_type(call, 0), result);
        break;
    case INTRINSIC_vector_splice:
    case INTRINSIC_vector_splice_left:
    case INTRINSIC_vector_splice_right:
    case INTRINSIC_experimental_vector_splice:
        verify_splice(call, result);
        break;
    case INTRINSIC_stepvector:
    case INTRINSIC_experimental_stepvector:
        call_needs(call, 13,
                   type_is_integer(module, result->element) && type_primitive_bits(module, result->element) >= 8,
                   "integers of at least 8 bits");
        break;
    case INTRINSIC_get_active_lane_mask:
        call_needs(call, 11, result->element == TYPE_I1, "a vector of 'i1' as its result");
        break;
    case INTRINSIC_experimental_get_vector_length:
        call_needs(call, 17, argument_number(call, 1, 1) > 0, "a factor above 0");
        break;
    case INTRINSIC_vector_partial_reduce_add:
    case INTRINSIC_vector_partial_reduce_fadd:
    case INTRINSIC_experimental_vector_partial_reduce_add:
        call_needs(call, 19, result->kind != TYPE_VECTOR || argument_type(call, 1)->count % result->count == 0,
                   "an input whose length is a multiple of the result's");
        break;
    case INTRINSIC_experimental_vector_match:
        call_needs(call, 20,
                   !argument_type(call, 1)->is_scalable && type_is_integer(module, argument_type(call, 0)->element) &&
                       argument_type(call, 0)->element == argument_type(call, 1)->element,
                   "vectors of the same integers, the second of a fixed length");
        break;
    case INTRINSIC_matrix_column_major_load:
    case INTRINSIC_matrix_multiply:
    case INTRINSIC_matrix_transpose:
        verify_matrix(call, result);
        break;
    case INTRINSIC_matrix_column_major_store:
        verify_matrix(call, argument_type(call, 0));
        break;
    case INTRINSIC_masked_load:
    case INTRINSIC_masked_gather:
        verify_masked_access(call, 0, call->intrinsic == INTRINSIC_masked_gather);
        break;
    case INTRINSIC_masked_store:
    case INTRINSIC_masked_scatter:
        verify_masked_access(call, 1, call->intrinsic == INTRINSIC_masked_scatter);
        break;
    default:
        break;
    }
}
