// Compiles a pattern to the steps of a nondeterministic automaton, and follows all its paths at once (Thompson, 1968).
// Jumps are relative, so a run of steps can be moved or repeated as it is.
#include "support/regex.h"

#include "support/diagnostic.h"

enum { MOST_REGEX_STEPS = 1 << 16, DEEPEST_REGEX_GROUP = 200, MOST_REGEX_REPEATS = 255, REGEX_UNBOUNDED };

typedef enum { REGEX_BYTE, REGEX_START, REGEX_END, REGEX_JUMP, REGEX_FORK } RegexStepKind;

struct RegexStep {
    RegexStepKind kind;
    int32_t distance;  // of a jump, or of the second way of a fork
    uint8_t bytes[32]; // a bit for each byte that it takes
    uint64_t round;    // in which it was last reached
};

typedef struct {
    Regex *regex;
    const char *pattern, *at;
} RegexReader;

static _Noreturn void reject_regex(const RegexReader *reader, const char *problem) {
    fail(reader->regex->context, "the regular expression '%s' %s", reader->pattern, problem);
}

static void insert_regex_step(RegexReader *reader, uint32_t position, RegexStep step) {
    Regex *regex = reader->regex;
    if (regex->steps.count == MOST_REGEX_STEPS)
        reject_regex(reader, "is too large");
    vector_reserve(regex->context, &regex->steps, 1);
    RegexStep *place = &regex->steps.items[position];
    memmove(place + 1, place, (regex->steps.count++ - position) * sizeof step);
    *place = step;
}

static void insert_regex_jump(RegexReader *reader, uint32_t position, RegexStepKind kind, int64_t distance) {
    insert_regex_step(reader, position, (RegexStep){.kind = kind, .distance = (int32_t)distance});
}

static void take_byte_range(RegexStep *step, unsigned char first, unsigned char last) {
    for (unsigned byte = first; byte <= last; byte++)
        step->bytes[byte / 8] |= (uint8_t)(1u << byte % 8);
}

static void read_character_class(RegexReader *reader, RegexStep *step) {
    static const struct {
        char name[11], ranges[9];
    } classes[] = {
        {"[:alnum:]", "09AZaz"},   {"[:alpha:]", "AZaz"},   {"[:blank:]", "  \t\t"}, {"[:cntrl:]", "\1\37\177\177"},
        {"[:digit:]", "09"},       {"[:graph:]", "!~"},     {"[:lower:]", "az"},     {"[:print:]", " ~"},
        {"[:punct:]", "!/:@[`{~"}, {"[:space:]", "\t\r  "}, {"[:upper:]", "AZ"},     {"[:xdigit:]", "09AFaf"}};
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (strncmp(reader->at, classes[i].name, strlen(classes[i].name)) != 0)
            continue;
        for (const char *range = classes[i].ranges; *range; range += 2)
            take_byte_range(step, (unsigned char)range[0], (unsigned char)range[1]);
        reader->at += strlen(classes[i].name);
        return;
    }
    reject_regex(reader, "has an unknown class of characters");
}

// After the '['. A ']' that comes first stands for itself.
static void read_bracket_expression(RegexReader *reader, RegexStep *step) {
    bool is_negated = *reader->at == '^';
    reader->at += is_negated;
    do {
        const char *at = reader->at;
        if (!*at)
            reject_regex(reader, "has a '[' with no ']'");
        if (at[0] == '[' && at[1] && strchr(":.=", at[1])) {
            read_character_class(reader, step);
            continue;
        }
        size_t last = at[1] == '-' && at[2] && at[2] != ']' ? 2 : 0;
        if ((unsigned char)at[last] < (unsigned char)at[0])
            reject_regex(reader, "has a range that runs backwards");
        take_byte_range(step, (unsigned char)at[0], (unsigned char)at[last]);
        reader->at += last + 1;
    } while (*reader->at != ']');
    reader->at++;
    for (size_t i = 0; is_negated && i < sizeof step->bytes; i++)
        step->bytes[i] ^= UINT8_MAX;
}

static void read_regex_alternatives(RegexReader *reader, unsigned depth);

static void read_regex_atom(RegexReader *reader, unsigned depth) {
    RegexStep step = {.kind = REGEX_BYTE};
    unsigned char byte = (unsigned char)*reader->at++;
    if (byte == '(') {
        read_regex_alternatives(reader, depth + 1);
        if (*reader->at++ != ')')
            reject_regex(reader, "has a '(' with no ')'");
        return;
    }
    if (strchr("*+?{", byte))
        reject_regex(reader, "repeats nothing; '.*' stands for any text");
    if (byte == '^' || byte == '$') {
        step.kind = byte == '^' ? REGEX_START : REGEX_END;
    } else if (byte == '[') {
        read_bracket_expression(reader, &step);
    } else if (byte == '.') {
        take_byte_range(&step, 0, UINT8_MAX);
    } else {
        if (byte == '\\' &&
            (!(byte = (unsigned char)*reader->at++) || (byte | 32u) - 'a' < 26 || byte - (unsigned)'0' < 10))
            reject_regex(reader, "has a '\\' with no punctuation after it; write a class such as [0-9]");
        take_byte_range(&step, byte, byte);
    }
    insert_regex_step(reader, reader->regex->steps.count, step);
}

static unsigned read_repeat_count(RegexReader *reader) {
    unsigned count = 0;
    const char *start = reader->at;
    while (*reader->at >= '0' && *reader->at <= '9' && count <= MOST_REGEX_REPEATS)
        count = count * 10 + (unsigned)(*reader->at++ - '0');
    if (reader->at == start || count > MOST_REGEX_REPEATS)
        reject_regex(reader, "needs counts from 0 to 255 in its braces");
    return count;
}

// The steps from `start` on are there `least` times, and then in optional copies or in a loop.
static void repeat_regex_steps(RegexReader *reader, uint32_t start, unsigned least, unsigned most) {
    Regex *regex = reader->regex;
    uint32_t size = regex->steps.count - start;
    unsigned copies = most == REGEX_UNBOUNDED ? (least ? least : 1) : most;
    for (unsigned copy = 1; copy < copies; copy++)
        for (uint32_t i = 0; i < size; i++)
            insert_regex_step(reader, regex->steps.count, regex->steps.items[start + i]);
    regex->steps.count = start + copies * size;
    if (most == REGEX_UNBOUNDED)
        insert_regex_jump(reader, regex->steps.count, REGEX_FORK, -(int64_t)size);
    for (unsigned copy = copies; copy-- > least;)
        insert_regex_jump(reader, start + copy * size, REGEX_FORK, regex->steps.count + 1 - (start + copy * size));
}

static void read_regex_piece(RegexReader *reader, unsigned depth) {
    uint32_t start = reader->regex->steps.count;
    read_regex_atom(reader, depth);
    while (*reader->at && strchr("*+?{", *reader->at)) {
        char sign = *reader->at++;
        unsigned least = sign == '+', most = sign == '?' ? 1 : REGEX_UNBOUNDED;
        if (sign == '{') {
            least = most = read_repeat_count(reader);
            if (*reader->at == ',')
                most = *++reader->at == '}' ? REGEX_UNBOUNDED : read_repeat_count(reader);
            if (*reader->at++ != '}' || most < least)
                reject_regex(reader, "has braces that are not {N}, {N,} or {LEAST,MOST}");
        }
        repeat_regex_steps(reader, start, least, most);
    }
}

static void read_regex_sequence(RegexReader *reader, unsigned depth) {
    while (*reader->at && *reader->at != '|' && *reader->at != ')')
        read_regex_piece(reader, depth);
}

// Each alternative but the last gets a fork to the next one, and a jump to the end of that, where the next jump stands.
static void read_regex_alternatives(RegexReader *reader, unsigned depth) {
    Regex *regex = reader->regex;
    if (depth > DEEPEST_REGEX_GROUP)
        reject_regex(reader, "nests too deeply");
    for (uint32_t jump = 0;; reader->at++) {
        uint32_t start = regex->steps.count;
        read_regex_sequence(reader, depth);
        if (*reader->at == '|')
            insert_regex_jump(reader, start, REGEX_FORK, regex->steps.count + 2 - start);
        if (jump)
            regex->steps.items[jump].distance = (int32_t)(regex->steps.count - jump);
        if (*reader->at != '|')
            return;
        jump = regex->steps.count;
        insert_regex_jump(reader, jump, REGEX_JUMP, 0);
    }
}

Regex regex_compile(Context *context, const char *pattern) {
    Regex regex = {.context = context};
    RegexReader reader = {&regex, pattern, pattern};
    read_regex_alternatives(&reader, 0);
    if (*reader.at)
        reject_regex(&reader, "has a ')' with no '('");
    return regex;
}

// Follows the waiting steps to those that take a byte. True if a path reaches the end of the pattern.
static bool follow_regex_jumps(Regex *regex, bool is_at_start, bool is_at_end) {
    regex->round++;
    regex->ready.count = 0;
    while (regex->waiting.count) {
        uint32_t index = regex->waiting.items[--regex->waiting.count];
        if (index == regex->steps.count)
            return true;
        RegexStep *step = &regex->steps.items[index];
        if (step->round == regex->round)
            continue;
        step->round = regex->round;
        if (step->kind == REGEX_BYTE)
            vector_push(regex->context, &regex->ready, index);
        if (step->kind >= REGEX_JUMP)
            vector_push(regex->context, &regex->waiting, index + (uint32_t)step->distance);
        if (step->kind == REGEX_FORK || (step->kind == REGEX_START && is_at_start) ||
            (step->kind == REGEX_END && is_at_end))
            vector_push(regex->context, &regex->waiting, index + 1);
    }
    return false;
}

bool regex_search(Regex *regex, Text text) {
    regex->waiting.count = 0;
    for (size_t at = 0; at <= text.size; at++) {
        vector_push(regex->context, &regex->waiting, 0);
        if (follow_regex_jumps(regex, at == 0, at == text.size))
            return true;
        for (uint32_t i = 0; at < text.size && i < regex->ready.count; i++) {
            unsigned char byte = (unsigned char)text.data[at];
            if (regex->steps.items[regex->ready.items[i]].bytes[byte / 8] >> byte % 8 & 1)
                vector_push(regex->context, &regex->waiting, regex->ready.items[i] + 1);
        }
    }
    return false;
}

void regex_free(Regex *regex) {
    vector_free(regex->context, &regex->steps);
    vector_free(regex->context, &regex->waiting);
    vector_free(regex->context, &regex->ready);
}
