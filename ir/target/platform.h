// What a target offers a program when it is linked and run: its object format, its run-time libraries, and how those
// take C's long double and _Complex. platforms.def has the rows. They are apart from those of targets.def since they
// divide the triples otherwise: glibc, musl and Android share a Target, and differ here.
#ifndef IRTX_IR_TARGET_PLATFORM_H
#define IRTX_IR_TARGET_PLATFORM_H

#include "ir/target/target.h"

typedef enum {
    COMDATS_NONE,
    COMDATS_GROUPS, // groups with any name, of the kinds any and nodeduplicate
    COMDATS_KEYED,  // of every kind, each named after a member. Only they merge duplicate definitions.
} ComdatSupport;

typedef struct {
    const char *name;
    ObjectFormat format;
    ComdatSupport comdats;
    bool has_dll_storage; // dllimport and dllexport
    bool has_segments;    // a section is named "segment,section"
    uint32_t largest_common_alignment;

    // Patterns, between spaces, for the sections that only sort code and data, and mean nothing to the program.
    const char *plain_sections;
    const char *constructor_section, *destructor_section; // tables of functions; "" if there is none
} FormatInfo;

// The traits of a run-time environment.
enum {
    HAS_ITANIUM_CXX = 1 << 0,   // __cxa_* and landingpad
    HAS_MICROSOFT_CXX = 1 << 1, // its counterpart in MSVC's libraries
    HAS_DWARF_UNWINDER = 1 << 2,
    HAS_SEH_TABLES = 1 << 3, // Windows unwinds by tables
    HAS_SEH_FRAMES = 1 << 4, // or, on i686, by a chain of frames
    HAS_EABI_HELPERS = 1 << 5,
    HAS_APPLE_LIBRARIES = 1 << 6,
    HAS_THREAD_ATEXIT = 1 << 7,
    HAS_IFUNCS = 1 << 8,
    PREFIXES_UNDERSCORE = 1 << 9, // the symbol for C's `f` is `_f`
    RETURNS_THIS = 1 << 10,       // C++ constructors and destructors do
    PASSES_INT128_INDIRECTLY = 1 << 11,
    HAS_THUMB_CODE = 1 << 12,       // so the address of a function may be odd
    HAS_FUNCTION_INDICES = 1 << 13, // the address of a function is its index in a table
};

typedef enum {
    LONG_DOUBLE_UNKNOWN,
    LONG_DOUBLE_IS_DOUBLE,
    LONG_DOUBLE_X87,
    LONG_DOUBLE_X87_INDIRECT, // passed and returned through a pointer
    LONG_DOUBLE_QUAD,
} LongDouble;

// How clang lowers a _Complex of T.
typedef enum {
    COMPLEX_UNKNOWN,
    COMPLEX_STRUCT,   // { T, T }
    COMPLEX_ARRAY,    // [2 x T]
    COMPLEX_VECTOR,   // <2 x T>
    COMPLEX_INTEGER,  // one integer as wide as both parts
    COMPLEX_INTEGERS, // an array of two integers
    COMPLEX_EXPANDED, // two parameters
    COMPLEX_BYVAL,
    COMPLEX_INDIRECT, // a pointer to a copy; for a result, sret
} ComplexForm;

typedef struct {
    ComplexForm parameter, result;
} ComplexPassing;

// What irtx does not know of a triple is NULL or 0.
typedef struct {
    const FormatInfo *format;
    uint32_t runtime; // its traits
    bool is_thumb;    // the triple asks for Thumb code
    LongDouble long_double;
    ComplexPassing complex_float, complex_double;
} Platform;

Platform platform_of(Text triple);

#endif
