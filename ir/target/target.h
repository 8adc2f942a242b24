// All that irtx knows of a target. targets.def has the rows. A pass reads these columns, and never the triple.
#ifndef IRTX_IR_TARGET_TARGET_H
#define IRTX_IR_TARGET_TARGET_H

#include "ir/module.h"
#include "ir/target/triple.h"

enum { MOST_OWN_CONVENTIONS = 12, MOST_LAYOUT_VERSIONS = 4 };

// What holds for an architecture on every system.
typedef struct {
    Architecture architecture;
    char name[12];                                     // in rule files
    uint8_t conventions[MOST_OWN_CONVENTIONS];         // those that its code generator has besides the portable ones
    uint8_t missing_conventions[MOST_OWN_CONVENTIONS]; // the portable ones that it lacks
    bool has_x86_types;                                // x86_fp80, x86_mmx and x86_amx
    bool has_scalable_vectors;
    bool has_segment_spaces;      // address spaces 256 to 258 are relative to its segment registers
    bool truncates_byval;         // LLVM loses the last bytes of a byval that ends in the middle of a register
    bool has_nacl_rules;          // abi-rules<nacl> covers it
    bool unwinding_needs_runtime; // a function that is not nounwind refers to a routine of the unwinder

    // The argument registers that abi-rules counts, so that a struct is never split between them and the stack.
    // Both are 0 where the ABI allows that split, or has no such registers.
    uint8_t integer_registers, float_registers;
} InstructionSet;

// Which integers of under 32 bits the sender must extend, as signext and zeroext make it do.
typedef enum {
    EXTENDS_NOTHING,   // the receiver does it
    EXTENDS_BOOL,      // only a _Bool
    EXTENDS_ARGUMENTS, // all; but a caller does not rely on it in a result
    EXTENDS_ALL,       // all, and callers rely on it too
    EXTENDS_TO_64,     // the same, but to 64 bits; and a 32-bit integer is sign-extended, whatever its sign
} Extension;

// Code that reads a va_list of one shape cannot read another.
typedef enum {
    VA_LIST_UNKNOWN,
    VA_LIST_I386,  // a pointer into 4-byte slots
    VA_LIST_AAPCS, // the same, but an 8-byte value is aligned to 8
    VA_LIST_SYSV_64,
    VA_LIST_SYSV_X32,
    VA_LIST_WIN64,
    VA_LIST_AAPCS64,
    VA_LIST_DARWIN_ARM64,
    VA_LIST_WINDOWS_ARM64,
    VA_LIST_RISCV32,
    VA_LIST_RISCV64,
    VA_LIST_WASM32,
    VA_LIST_WASM64,
} VaListShape;

// The classifiers of the c-abi pass. With C_ABI_UNKNOWN, it refuses the target.
typedef enum {
    C_ABI_UNKNOWN,
    C_ABI_SYSV_64,
    C_ABI_WIN64,
    C_ABI_I386,
    C_ABI_AAPCS,
    C_ABI_AAPCS64,
    C_ABI_RISCV,
    C_ABI_WASM,
    C_ABI_COUNT
} CAbi;

// Where a target departs from its classifier's psABI.
typedef enum {
    AS_PSABI = 0,
    SYSV_INTEGER_M64 = 1 << 0,           // <1 x i64> has the class INTEGER
    SYSV_LONE_X87UP_IS_SSE = 1 << 1,     // as before revision 0.98 of the psABI
    SYSV_CAPS_VECTOR_ALIGNMENT = 1 << 2, // a vector is aligned only as far as the function's widest register
    WITHOUT_GCC = 1 << 3,                // where gcc and clang disagree, clang counts
    I386_RETURNS_SMALL_STRUCTS = 1 << 4, // in registers
    I386_MICROSOFT = 1 << 5,             // the rules of MSVC for structs and vectors
    AAPCS64_APPLE = 1 << 6,
    AAPCS64_WINDOWS = 1 << 7,
    RISCV_DOUBLE_FLOAT = 1 << 8, // the float ABI, if the module names none
} CAbiVariant;

// How the members of a C struct are laid out.
typedef enum {
    RECORDS_SYSV,
    RECORDS_MINGW, // a bit-field shares its unit only with neighbours whose type has the same size
    RECORDS_MSVC,  // that too; an empty struct takes 4 bytes; and packing does not undo an `aligned` attribute
} RecordRules;

// C's types. A scalar or a vector is aligned to its size, up to a limit in bytes.
typedef struct {
    uint16_t scalar_alignment, vector_alignment;
    uint16_t float128_alignment; // 0 if C has no 128-bit IEEE float
    bool has_int128, has_x87_float;
    uint8_t records; // RecordRules
} CScalars;

typedef struct {
    Version from; // it holds until the next one's
    const char *text;
} VersionedLayout;

typedef struct {
    // The triples that it is for. The two sets have a bit for each System and each Environment.
    uint64_t systems, environments;
    Architecture architecture;
    ObjectFormat format;
    bool is_big_endian;

    uint8_t pointer_bits;
    uint8_t c_convention; // the calling convention that ccc is the same as, or ccc if there is no other name for it
    Extension extension;
    VaListShape va_list_shape;
    CAbi c_abi;
    uint16_t c_abi_variants; // CAbiVariant bits
    CScalars scalars;
    uint8_t layouts; // a row of layouts.def; see target_layouts()
} Target;

// NULL where there is no row.
const Target *target_find(Triple triple);

// The row for the module's triple, or NULL.
const Target *module_target(const Module *module);

// Call this before relying on the module's triple. If llc would compile the module for another data layout, object
// format or calling convention than the triple means, it warns, and replaces the triple by its normalised form.
void module_correct_triple(Module *module);

// On RISC-V, gives a module that names no float ABI the target's usual one, as the flag "target-abi". Without that flag
// llc picks one by the processor's features. Does nothing on other targets.
void module_state_float_abi(Module *module, const Target *target);

const InstructionSet *target_instruction_set(const Target *target);

// The architecture of the module's triple, whatever its system, or NULL if it has no row.
const InstructionSet *module_instruction_set(const Module *module);

// The one with this name, or NULL; and all the names, as "x86-64, i686, ...".
const InstructionSet *instruction_set_named(Text name);
const char *instruction_set_names(Context *context);

// Its MOST_LAYOUT_VERSIONS layouts, oldest first. Those that it does not need have no text.
const VersionedLayout *target_layouts(const Target *target);

// The data layout string that this version of LLVM gives the target, or NULL if it did not have the target.
const char *target_layout_string(const Target *target, Version version);

// Whether the target's code generator has the convention.
bool target_has_convention(const Target *target, uint32_t convention);

// Whether the intrinsic has a meaning on one architecture only, as llvm.x86.* and llvm.read_register have.
bool is_target_intrinsic(const Module *module, const Global *intrinsic);

// Whether C has the convention on this target, and irtx knows its rules. If so, `*under` is the target with the
// extension, the va_list and the classifier that the convention has.
bool target_under_convention(const Target *target, uint32_t convention, Target *under);

// The same question alone.
bool target_convention_is_c(const Target *target, uint32_t convention);

// Whether both are known to pass the common kinds of struct in the same way.
bool targets_pass_structs_alike(const Target *one, const Target *other);

// Why target_find() gives no row for the triple, as a clause for a message.
const char *why_no_target(Context *context, Text triple);

#endif
