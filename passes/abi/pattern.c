// Reads type patterns, and matches them against LLVM types.
#include "passes/abi/pattern.h"

#define MAX_PATTERN_DEPTH 100
#define MAX_PATTERN_NUMBER (1u << 28)
#define PATTERN_ANYWHERE (PATTERN_IN_RULE | PATTERN_IN_HINT)

typedef struct {
    char letter;
    uint8_t uses;
    enum { ENCLOSES_NOTHING, ENCLOSES_ONE, ENCLOSES_ANY } holds;
    enum { NUMBER_NEVER, NUMBER_IN_HINTS, NUMBER_ALWAYS } number;
    TypeId scalar;
} PatternLetter;

static const PatternLetter pattern_letters[] = {
    {'B', PATTERN_IN_HINT, ENCLOSES_NOTHING, NUMBER_NEVER, TYPE_I1},
    {'c', PATTERN_ANYWHERE, ENCLOSES_NOTHING, NUMBER_NEVER, TYPE_I8},
    {'h', PATTERN_ANYWHERE, ENCLOSES_NOTHING, NUMBER_NEVER, TYPE_I16},
    {'i', PATTERN_ANYWHERE, ENCLOSES_NOTHING, NUMBER_NEVER, TYPE_I32},
    {'l', PATTERN_ANYWHERE, ENCLOSES_NOTHING, NUMBER_NEVER, TYPE_I64},
    {'q', PATTERN_ANYWHERE, ENCLOSES_NOTHING, NUMBER_NEVER, TYPE_I128},
    {'H', PATTERN_ANYWHERE, ENCLOSES_NOTHING, NUMBER_NEVER, TYPE_HALF},
    {'f', PATTERN_ANYWHERE, ENCLOSES_NOTHING, NUMBER_NEVER, TYPE_FLOAT},
    {'d', PATTERN_ANYWHERE, ENCLOSES_NOTHING, NUMBER_NEVER, TYPE_DOUBLE},
    {'e', PATTERN_ANYWHERE, ENCLOSES_NOTHING, NUMBER_NEVER, TYPE_X86_FP80},
    {'g', PATTERN_ANYWHERE, ENCLOSES_NOTHING, NUMBER_NEVER, TYPE_FP128},
    {'p', PATTERN_ANYWHERE, ENCLOSES_NOTHING, NUMBER_NEVER, 0},
    {'s', PATTERN_ANYWHERE, ENCLOSES_ANY, NUMBER_IN_HINTS, 0},
    {'k', PATTERN_ANYWHERE, ENCLOSES_ANY, NUMBER_IN_HINTS, 0},
    {'a', PATTERN_ANYWHERE, ENCLOSES_ONE, NUMBER_ALWAYS, 0},
    {'v', PATTERN_ANYWHERE, ENCLOSES_ONE, NUMBER_ALWAYS, 0},
    {'P', PATTERN_ANYWHERE, ENCLOSES_ONE, NUMBER_NEVER, 0},
    {'F', PATTERN_ANYWHERE, ENCLOSES_NOTHING, NUMBER_NEVER, 0},
    {'u', PATTERN_IN_HINT, ENCLOSES_ANY, NUMBER_IN_HINTS, 0},
    {'z', PATTERN_IN_HINT, ENCLOSES_ONE, NUMBER_NEVER, 0},
    {'b', PATTERN_IN_HINT, ENCLOSES_ONE, NUMBER_ALWAYS, 0},
    {'A', PATTERN_IN_HINT, ENCLOSES_ONE, NUMBER_ALWAYS, 0},
};

static const PatternLetter *find_pattern_letter(char letter) {
    for (size_t i = 0; i < COUNT_OF(pattern_letters); i++)
        if (pattern_letters[i].letter == letter)
            return &pattern_letters[i];
    return NULL;
}

// The type of a letter that stands for an integer or a float, else 0.
static TypeId pattern_scalar(char letter) {
    return find_pattern_letter(letter)->scalar;
}

typedef struct {
    Context *context;
    Text text;
    uint32_t at;
    PatternUse use;
    PatternError *error;
} PatternReader;

static char peek_pattern(const PatternReader *reader) {
    if (reader->at == reader->text.size || reader->error->message)
        return 0;
    return reader->text.data[reader->at];
}

static bool take_pattern_mark(PatternReader *reader, char mark) {
    bool is_there = peek_pattern(reader) == mark;
    reader->at += is_there;
    return is_there;
}

// Records the first error, and skips the rest of the text.
static void require_of_pattern(PatternReader *reader, bool holds, uint32_t column, const char *message) {
    if (!holds && !reader->error->message)
        *reader->error = (PatternError){message, column};
}

static void read_pattern_number(PatternReader *reader, const PatternLetter *letter, Pattern *pattern) {
    uint32_t start = reader->at;
    while (peek_pattern(reader) >= '0' && peek_pattern(reader) <= '9') {
        pattern->number = pattern->number * 10 + (uint32_t)(reader->text.data[reader->at++] - '0');
        pattern->has_number = true;
        require_of_pattern(reader, pattern->number <= MAX_PATTERN_NUMBER, start, "this number is too large");
    }
    bool is_allowed = letter->number == NUMBER_ALWAYS || (letter->number && reader->use == PATTERN_IN_HINT);
    require_of_pattern(reader, is_allowed || !pattern->has_number, start, "this letter takes no number");
    require_of_pattern(reader, letter->number != NUMBER_ALWAYS || pattern->has_number, start, "expected a number");
}

static Pattern *read_patterns(PatternReader *reader, char parent, uint32_t depth);

static void read_pattern_contents(PatternReader *reader, const PatternLetter *letter, Pattern *pattern,
                                  uint32_t depth) {
    require_of_pattern(reader, take_pattern_mark(reader, '('), reader->at, "expected '('");
    require_of_pattern(reader, depth < MAX_PATTERN_DEPTH, pattern->column, "patterns nest too deeply");
    const Pattern *first = pattern->first = read_patterns(reader, pattern->letter, depth + 1);
    require_of_pattern(reader, take_pattern_mark(reader, ')'), reader->at, "expected ')'");
    require_of_pattern(reader, letter->holds == ENCLOSES_ANY || (first && !first->next), pattern->column,
                       "this letter takes exactly one pattern");
    if (pattern->letter == 'v' && first && !reader->error->message)
        require_of_pattern(reader, pattern->number && pattern_scalar(first->letter), pattern->column,
                           "a vector holds one or more integers or floats");
}

static Pattern *read_patterns(PatternReader *reader, char parent, uint32_t depth) {
    Pattern *first = NULL, **link = &first;
    while (peek_pattern(reader) && peek_pattern(reader) != ')') {
        const PatternLetter *letter = find_pattern_letter(peek_pattern(reader));
        require_of_pattern(reader, letter, reader->at, "expected the letter of a type");
        if (!letter)
            break;
        require_of_pattern(reader, letter->uses & reader->use, reader->at, "this letter is only for C type hints");
        require_of_pattern(reader, letter->letter != 'F' || parent == 'P', reader->at, "'F' stands only in P(F)");
        Pattern *pattern = *link = arena_allocate(reader->context, sizeof *pattern);
        link = &pattern->next;
        pattern->letter = letter->letter;
        pattern->column = reader->at++;
        read_pattern_number(reader, letter, pattern);
        if (letter->holds != ENCLOSES_NOTHING)
            read_pattern_contents(reader, letter, pattern, depth);
    }
    return first;
}

Pattern *pattern_parse(Context *context, Text text, PatternUse use, PatternError *error) {
    *error = (PatternError){0};
    PatternReader reader = {context, text, 0, use, error};
    Pattern *first = read_patterns(&reader, 0, 0);
    require_of_pattern(&reader, first && reader.at == text.size, reader.at, "expected the letter of a type");
    return first;
}

static TypeId pattern_struct_type(Module *module, const Pattern *pattern) {
    IdVector fields = {0};
    for (const Pattern *field = pattern->first; field; field = field->next) {
        TypeId type = pattern_type(module, field);
        vector_push(module->context, &fields, type);
    }
    TypeId type = type_struct(module, fields.items, fields.count, pattern->letter == 'k');
    vector_free(module->context, &fields);
    return type;
}

TypeId pattern_type(Module *module, const Pattern *pattern) {
    switch (pattern->letter) {
    case 's':
    case 'k':
        return pattern_struct_type(module, pattern);
    case 'a':
        return type_array(module, pattern_type(module, pattern->first), pattern->number);
    case 'v':
        return type_vector(module, pattern_type(module, pattern->first), pattern->number, false);
    case 'p':
        return type_pointer(module, TYPE_I8, 0);
    case 'P':
        return type_pointer(module, pattern_type(module, pattern->first), 0);
    case 'F':
        return type_function(module, TYPE_VOID, NULL, 0, false);
    default:
        return pattern_scalar(pattern->letter);
    }
}

static PatternMatch match_fields(const Module *module, const Pattern *field, List types) {
    PatternMatch worst = MATCH_YES;
    uint32_t i = 0;
    for (; field && i < types.count && worst != MATCH_NO; field = field->next, i++) {
        PatternMatch match = pattern_match(module, field, types.items[i]);
        if (match < worst)
            worst = match;
    }
    return field || i < types.count ? MATCH_NO : worst;
}

PatternMatch pattern_match(const Module *module, const Pattern *pattern, TypeId type) {
    const Type *record = type_of(module, type);
    switch (pattern->letter) {
    case 's':
    case 'k':
        if (record->kind != TYPE_STRUCT || record->is_opaque || record->is_packed != (pattern->letter == 'k'))
            return MATCH_NO;
        return match_fields(module, pattern->first, type_members(module, type));
    case 'a':
    case 'v':
        if (record->kind != (pattern->letter == 'a' ? TYPE_ARRAY : TYPE_VECTOR) || record->is_scalable ||
            record->count != pattern->number)
            return MATCH_NO;
        return pattern_match(module, pattern->first, record->element);
    case 'P':
        if (record->kind != TYPE_POINTER)
            return MATCH_NO;
        return record->element ? pattern_match(module, pattern->first, record->element) : MATCH_UNKNOWN;
    case 'p':
        return record->kind == TYPE_POINTER ? MATCH_YES : MATCH_NO;
    case 'F':
        return record->kind == TYPE_FUNCTION ? MATCH_YES : MATCH_NO;
    default:
        return type == pattern_scalar(pattern->letter) ? MATCH_YES : MATCH_NO;
    }
}
