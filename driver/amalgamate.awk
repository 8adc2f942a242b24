# Joins the sources into one C file: awk -f amalgamate.awk SOURCE...
# An argument that starts with "#" is copied as a line, for conditions around some of the sources.
#
# The headers of standard C go first, so that no macro of ours can disturb them. A system's own stay where they are,
# under their conditions. What our headers declare becomes static, which leaves only main() or the names of irtx.h for
# the linker to see.

function emit(line) {
    body[++line_count] = line
}

function copy(path,    line, is_header, is_private, at_start, name, macros, parts) {
    is_header = path ~ /\.h$/
    is_private = is_header && path != "api/irtx.h"
    at_start = 1
    if (is_header && path in included_at)
        return
    included_at[path] = depth
    if ((getline line < path) < 0) {
        print "cannot read " path > "/dev/stderr"
        exit 1
    }
    close(path)
    while ((getline line < path) > 0) {
        if (line ~ /^#line /)
            continue
        if (line ~ /^# *include <(assert|ctype|errno|float|inttypes|limits|math|setjmp|std[a-z]+|string|time)\.h>/) {
            system_headers[line]++ || (head = head line "\n")
            continue
        }
        if (line ~ /^#include "/) {
            split(line, parts, "\"")
            copy(parts[2])
            continue
        }
        if (is_private && at_start && line ~ /^[A-Za-z_].*\(/ && line !~ /^(static|typedef|struct|enum|extern|_Static_assert)/)
            line = "static " line
        else if (is_private && line ~ /^[A-Z][A-Za-z]+ [a-z_0-9]+[,;]/) # functions that are declared by a typedef
            line = "static " line
        else if (is_private && line ~ /^#define [A-Za-z_]+\(.*\) void /)
            sub(/\) void /, ") static void ", line)
        else if (is_private ? sub(/^extern const /, "static const ", line) : !is_header && line ~ /^const [^(]*= \{/)
            sub(/^const /, "static const ", line)
        if (line !~ /^(\/\/|#|$)/)
            at_start = line ~ /[;}]( *\/\/.*)?$/ || line ~ /^ /
        if (path ~ /\.c$/ && match(line, /^# *define +[A-Za-z_0-9]+/)) {
            name = substr(line, 1, RLENGTH)
            sub(/.* /, "", name)
            macros = macros "#undef " name "\n"
        }
        emit(line)
    }
    close(path)
    if (macros)
        emit(macros)
}

# A header that one branch has included is not there for the code after that branch.
function copy_condition(line,    path) {
    if (line !~ /^#if/)
        for (path in included_at)
            if (included_at[path] == depth)
                delete included_at[path]
    depth += (line ~ /^#if/) - (line ~ /^#endif/)
    emit(line)
}

BEGIN {
    depth = 0
    for (i = 1; i < ARGC; i++) {
        if (ARGV[i] ~ /^#/)
            copy_condition(ARGV[i])
        else
            copy(ARGV[i])
    }
    print "// irtx in one file, made by `make dist`. `cc irtx.c -o irtx` builds the program, and"
    print "// `cc -DIRTX_LIBRARY -c irtx.c` the library that irtx.h describes."
    print "#ifndef _GNU_SOURCE\n#define _GNU_SOURCE 1\n#endif\n#define _FILE_OFFSET_BITS 64"
    printf "%s", head
    for (i = 1; i <= line_count; i++)
        print body[i]
}
