// Reads and normalises target triples.
#include "ir/target/triple.h"

#include "ir/target/host.h"
#include "support/diagnostic.h"
#include "support/output.h"

enum { PART_ARCHITECTURE, PART_VENDOR, PART_SYSTEM, PART_ENVIRONMENT, PART_FORMAT };

// A text with more parts is no triple. Normalising adds an empty part for each slot that it skips.
enum { MOST_WRITTEN_PARTS = 12, MOST_TRIPLE_PARTS = MOST_WRITTEN_PARTS + 2 * PART_FORMAT };

typedef struct {
    Text items[MOST_TRIPLE_PARTS]; // empty from `count` on
    size_t count;
    ObjectFormat format;
    bool is_placed[MOST_TRIPLE_PARTS]; // it is known to be what its slot stands for, so it no longer moves
    bool had_unknown_environment;      // on Windows, where normalising puts msvc in its place
} TripleParts;

// These five have a line for each value of an enum. Pointers to the lines would take more room than the text does.
static const char little_endian_architectures[] = "\n"
#define ARCHITECTURE(id, little_endian_names, big_endian_names, intrinsic_prefix) little_endian_names "\n"
#include "ir/target/triples.def"
    ;

static const char big_endian_architectures[] = "\n"
#define ARCHITECTURE(id, little_endian_names, big_endian_names, intrinsic_prefix) big_endian_names "\n"
#include "ir/target/triples.def"
    ;

static const char vendor_names[] = "\n?unknown ?none\n"
#define VENDOR(id, names) names "\n"
#include "ir/target/triples.def"
    ;

static const char system_names[] = "\n?unknown ?none\n"
#define SYSTEM(id, names) names "\n"
#include "ir/target/triples.def"
    ;

static const char environment_names[] = "\n?unknown ?none\n"
#define ENVIRONMENT(id, names) names "\n"
#include "ir/target/triples.def"
    ;

static const char intrinsic_prefixes[] =
#define ARCHITECTURE(id, little_endian_names, big_endian_names, intrinsic_prefix) intrinsic_prefix " "
#include "ir/target/triples.def"
    ;

static const char *const format_names[] = {
    "",
#define FORMAT(id, name) name,
#include "ir/target/triples.def"
};

// Each of these takes `affix` off `text` if it is there.
static bool take_part_prefix(Text *text, const char *affix) {
    if (!text_starts_with(*text, affix))
        return false;
    *text = (Text){text->data + strlen(affix), text->size - strlen(affix)};
    return true;
}

static bool take_part_suffix(Text *text, const char *affix) {
    size_t size = strlen(affix);
    if (text->size < size || memcmp(text->data + text->size - size, affix, size) != 0)
        return false;
    text->size -= size;
    return true;
}

// Names such as armv7a, armebv7, thumbv7meb and aarch64v8.
static Triple read_arm_architecture(Text name) {
    bool is_thumb = take_part_prefix(&name, "thumb");
    bool is_aarch64 = !is_thumb && take_part_prefix(&name, "aarch64");
    bool is_arm64 = !is_thumb && !is_aarch64 && take_part_prefix(&name, "arm64");
    if (!is_thumb && !is_aarch64 && !is_arm64 && !take_part_prefix(&name, "arm"))
        return (Triple){0};
    bool is_big_endian =
        is_aarch64 ? take_part_prefix(&name, "_be") : take_part_prefix(&name, "eb") || take_part_suffix(&name, "eb");
    bool is_valid =
        name.size >= 2 && name.data[0] == 'v' && name.data[1] >= (is_thumb ? '4' : '0') && name.data[1] <= '9';
    for (size_t i = 0; i + 1 < name.size; i++)
        is_valid &= memcmp(name.data + i, "eb", 2) != 0;
    if (!is_valid)
        return (Triple){0};
    return (Triple){.architecture = is_aarch64 || is_arm64 ? ARCH_AARCH64 : ARCH_ARM, .is_big_endian = is_big_endian};
}

typedef struct {
    int row;   // an enum's value; 0, its UNKNOWN, if no name fits
    Text rest; // what follows the name in the part
    bool is_known_to_llvm;
} PartMatch;

// The longest name with which `part` starts. In `rows`, a space ends a name and a newline a row. A '?' marks a name
// that LLVM does not know.
static PartMatch match_part(const char *rows, Text part) {
    PartMatch best = {0, part, false};
    for (int row = 0; best.rest.size && *rows; row += *rows++ == '\n') {
        bool is_known_to_llvm = *rows != '?';
        rows += !is_known_to_llvm;
        size_t same = 0, size = 0;
        for (; rows[size] > ' '; size++)
            same += size < part.size && rows[size] == part.data[size];
        if (same == size && part.size - size < best.rest.size)
            best = (PartMatch){row, {part.data + size, part.size - size}, is_known_to_llvm};
        rows += size;
    }
    return best;
}

// Sets only the architecture and the byte order.
static Triple read_architecture(Text name) {
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        PartMatch match = match_part(is_big_endian ? big_endian_architectures : little_endian_architectures, name);
        if (match.row && !match.rest.size)
            return (Triple){.architecture = (Architecture)match.row, .is_big_endian = is_big_endian};
    }
    return read_arm_architecture(name);
}

// LLVM ignores whatever follows a name. irtx allows only a version there, since a longer name that it does not know
// may stand for another ABI, as gnueabihf does beside gnueabi.
static int read_part(const char *rows, Text part, int if_missing) {
    if (!part.size)
        return if_missing;
    PartMatch match = match_part(rows, part);
    for (size_t i = 0; i < match.rest.size; i++)
        if (match.rest.data[i] != '.' && (match.rest.data[i] < '0' || match.rest.data[i] > '9'))
            return 0;
    return match.row;
}

static ObjectFormat read_format(Text part) {
    for (size_t i = FORMAT_UNKNOWN + 1; part.size && i < COUNT_OF(format_names); i++)
        if (take_part_suffix(&part, format_names[i]))
            return (ObjectFormat)i;
    return FORMAT_UNKNOWN;
}

// The environment that a system such as mingw32 stands for, on Windows. NULL for any other system.
static const char *implied_windows_environment(Text system) {
    if (text_starts_with(system, "mingw"))
        return "gnu";
    return text_starts_with(system, "cygwin") || text_starts_with(system, "msys") ? "cygnus" : NULL;
}

static bool llvm_knows_part(Text part, size_t slot) {
    switch (slot) {
    case PART_ARCHITECTURE:
        return read_architecture(part).architecture != ARCH_UNKNOWN;
    case PART_VENDOR: {
        PartMatch match = match_part(vendor_names, part);
        return match.is_known_to_llvm && !match.rest.size;
    }
    case PART_SYSTEM:
        return match_part(system_names, part).is_known_to_llvm;
    default:
        return match_part(environment_names, part).is_known_to_llvm;
    }
}

// Whether the part can go in the slot. An object format can go in the environment's. As in LLVM, the last part that
// is tried as a format sets TripleParts.format, even if it names none.
static bool try_part_in_slot(TripleParts *parts, size_t index, size_t slot) {
    Text part = parts->items[index];
    if (llvm_knows_part(part, slot) || (slot == PART_SYSTEM && implied_windows_environment(part)))
        return true;
    if (slot != PART_ENVIRONMENT)
        return false;
    parts->format = read_format(part);
    return parts->format != FORMAT_UNKNOWN;
}

// False if there are too many.
static bool split_triple(Text text, TripleParts *parts) {
    *parts = (TripleParts){0};
    for (size_t i = 0; i < MOST_TRIPLE_PARTS; i++)
        parts->items[i] = text_of("");
    for (bool is_last = !text.size; !is_last;) {
        if (parts->count == MOST_WRITTEN_PARTS)
            return false;
        is_last = !memchr(text.data, '-', text.size);
        parts->items[parts->count++] = text_split(&text, '-');
    }
    return true;
}

static size_t next_movable_part(const TripleParts *parts, size_t index) {
    do
        index++;
    while (parts->is_placed[index]);
    return index;
}

// Puts `part` at `index`. What stood there moves right, past the parts that are placed, until an empty one gives way.
static void insert_part(TripleParts *parts, size_t index, Text part) {
    for (;; index = next_movable_part(parts, index)) {
        Text displaced = parts->items[index];
        parts->items[index] = part;
        if (index >= parts->count)
            parts->count = index + 1;
        if (!displaced.size)
            return;
        part = displaced;
    }
}

static void move_part(TripleParts *parts, size_t from, size_t to) {
    if (to < from) {
        Text part = parts->items[from];
        parts->items[from].size = 0;
        insert_part(parts, to, part);
    }
    for (; from < to; from = next_movable_part(parts, from))
        insert_part(parts, from, text_of(""));
    parts->is_placed[to] = true;
}

// Each slot that does not hold a word of its kind gets the first loose part that is one.
static void place_parts(TripleParts *parts) {
    for (size_t slot = 0; slot < PART_FORMAT; slot++)
        parts->is_placed[slot] = llvm_knows_part(parts->items[slot], slot);
    for (size_t slot = 0; slot < PART_FORMAT; slot++)
        for (size_t i = 0; i < parts->count && !parts->is_placed[slot]; i++)
            if (!parts->is_placed[i] && try_part_in_slot(parts, i, slot))
                move_part(parts, i, slot);
    // In arm-none-eabi, `none` is the system.
    if (parts->is_placed[PART_ARCHITECTURE] && parts->is_placed[PART_ENVIRONMENT] &&
        text_is(parts->items[PART_VENDOR], "none") && !parts->items[PART_SYSTEM].size) {
        parts->items[PART_SYSTEM] = parts->items[PART_VENDOR];
        parts->items[PART_VENDOR].size = 0;
    }
}

static void cut_parts(TripleParts *parts, size_t count) {
    for (size_t i = count; i < parts->count; i++)
        parts->items[i].size = 0;
    parts->count = count;
}

// Every Windows triple is spelled `windows`, with an environment, and with a format only if that is not COFF.
static void respell_windows(TripleParts *parts) {
    ObjectFormat format = parts->format;
    Text *items = parts->items;
    const char *implied = implied_windows_environment(items[PART_SYSTEM]);
    if (!implied && match_part(system_names, items[PART_SYSTEM]).row != SYSTEM_WINDOWS)
        return;
    bool has_environment = implied || llvm_knows_part(items[PART_ENVIRONMENT], PART_ENVIRONMENT);
    bool names_format = format != FORMAT_UNKNOWN && format != FORMAT_COFF;
    parts->had_unknown_environment =
        !has_environment && !format && !read_part(environment_names, items[PART_ENVIRONMENT], ENVIRONMENT_NONE);
    cut_parts(parts, PART_FORMAT);
    items[PART_SYSTEM] = text_of("windows");
    if (implied)
        items[PART_ENVIRONMENT] = text_of(implied);
    if (!has_environment)
        items[PART_ENVIRONMENT] = text_of(names_format ? format_names[format] : "msvc");
    else if (names_format)
        items[parts->count++] = text_of(format_names[format]);
}

static bool normalise_parts(Text text, TripleParts *parts) {
    if (!split_triple(text, parts))
        return false;
    parts->format = read_format(parts->items[PART_FORMAT]);
    place_parts(parts);
    Text *environment = &parts->items[PART_ENVIRONMENT];
    // On SUSE, gnueabi means hard float.
    if (text_is(parts->items[PART_VENDOR], "suse") &&
        match_part(environment_names, *environment).row == ENVIRONMENT_GNU_EABI)
        *environment = text_of("gnueabihf");
    respell_windows(parts);
    if (text_is(parts->items[PART_ARCHITECTURE], "dxil") && parts->count > PART_FORMAT)
        cut_parts(parts, PART_FORMAT);
    return true;
}

static ObjectFormat usual_format(Triple triple) {
    if (triple.architecture == ARCH_WASM32 || triple.architecture == ARCH_WASM64)
        return FORMAT_WASM;
    if (triple.architecture == ARCH_SPIRV)
        return FORMAT_SPIRV;
    switch (triple.architecture == ARCH_DXIL ? SYSTEM_UNKNOWN : triple.system) {
    case SYSTEM_UNKNOWN:
        return FORMAT_UNKNOWN;
    case SYSTEM_DARWIN:
        return FORMAT_MACHO;
    case SYSTEM_WINDOWS:
    case SYSTEM_UEFI:
        return FORMAT_COFF;
    case SYSTEM_AIX:
        return FORMAT_XCOFF;
    case SYSTEM_ZOS:
        return FORMAT_GOFF;
    default:
        return FORMAT_ELF;
    }
}

Triple triple_parse(Text text) {
    TripleParts parts;
    if (!normalise_parts(text, &parts))
        return (Triple){0};
    Triple triple = read_architecture(parts.items[PART_ARCHITECTURE]);
    Text last = parts.items[parts.count > PART_FORMAT ? parts.count - 1 : PART_ENVIRONMENT];
    triple.format = read_format(last);
    if (triple.format && text_is(last, format_names[triple.format]))
        cut_parts(&parts, parts.count - 1);
    triple.vendor = (Vendor)read_part(vendor_names, parts.items[PART_VENDOR], VENDOR_NONE);
    triple.system = (System)read_part(system_names, parts.items[PART_SYSTEM], SYSTEM_NONE);
    if (parts.count <= PART_FORMAT && !parts.had_unknown_environment)
        triple.environment = (Environment)read_part(environment_names, parts.items[PART_ENVIRONMENT], ENVIRONMENT_NONE);
    // In x86_64-plan9, the word that stands in the vendor's place may well be the system.
    if (triple.vendor == VENDOR_UNKNOWN && triple.system == SYSTEM_NONE && !text_is(parts.items[PART_SYSTEM], "none"))
        triple.system = SYSTEM_UNKNOWN;
    // To clang, it is a PlayStation only with Sony as the vendor.
    if (triple.system == SYSTEM_PLAYSTATION && triple.vendor != VENDOR_SONY)
        triple.system = SYSTEM_UNKNOWN;
    if (!triple.format)
        triple.format = usual_format(triple);
    return triple;
}

// To LLVM, a word that it does not know is as good as none.
static int read_part_as_llvm(const char *rows, Text part, int none) {
    PartMatch match = match_part(rows, part);
    return match.is_known_to_llvm ? match.row : none;
}

Triple triple_parse_by_position(Text text) {
    Triple triple = read_architecture(text_split(&text, '-'));
    triple.vendor = (Vendor)read_part_as_llvm(vendor_names, text_split(&text, '-'), VENDOR_NONE);
    triple.system = (System)read_part_as_llvm(system_names, text_split(&text, '-'), SYSTEM_NONE);
    triple.environment = (Environment)read_part_as_llvm(environment_names, text, ENVIRONMENT_NONE);
    triple.format = read_format(text) ? read_format(text) : usual_format(triple);
    return triple;
}

// Shader model 6.N goes with DXIL 1.N, and any other with DXIL 1.0.
static int dxil_minor_version(Text shader_model) {
    if (text_is(shader_model, "shadermodel6.x"))
        return '9';
    if (!take_part_prefix(&shader_model, "shadermodel6."))
        return '0';
    Text minor = text_split(&shader_model, '.');
    return minor.size == 1 && minor.data[0] >= '0' && minor.data[0] <= '9' ? minor.data[0] : '0';
}

const char *triple_normalise(Context *context, Text text) {
    TripleParts parts;
    if (!normalise_parts(text, &parts))
        return arena_string(context, text);
    Output output = {.context = context};
    for (size_t i = 0; i < parts.count; i++) {
        Text part = parts.items[i].size ? parts.items[i] : text_of("unknown");
        put_string(&output, i ? "-" : "");
        if (i == PART_ENVIRONMENT && take_part_prefix(&part, "androideabi"))
            put_string(&output, "android");
        put_text(&output, part);
        if (i == PART_ARCHITECTURE && text_is(part, "dxil") &&
            text_starts_with(parts.items[PART_SYSTEM], "shadermodel"))
            put_format(&output, "v1.%c", dxil_minor_version(parts.items[PART_SYSTEM]));
    }
    return output_finish(&output).data;
}

const char *triple_from_user(Context *context, const char *name) {
    if (strcmp(name, "native") != 0)
        return triple_normalise(context, text_of(name));
    if (!*HOST_ARCHITECTURE || !*HOST_SYSTEM)
        fail(context, "this build of irtx does not know its own target; give a triple in place of 'native'");
    return HOST_ARCHITECTURE "-" HOST_SYSTEM;
}

bool is_architecture_prefix(Text prefix) {
    return prefix.size && text_is_one_of(prefix, intrinsic_prefixes);
}

bool triples_mean_same(Context *context, Text one, Text other) {
    return strcmp(triple_normalise(context, one), triple_normalise(context, other)) == 0;
}
