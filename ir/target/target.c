// Reads triples and composes the built-in layout strings.
#include "ir/target/target.h"

static bool starts_with_one_of(Text text, const char *prefixes) {
    for (Text rest = text_of(prefixes); rest.size;) {
        Text prefix = text_split(&rest, ' ');
        if (text.size >= prefix.size && memcmp(text.data, prefix.data, prefix.size) == 0)
            return true;
    }
    return false;
}

static bool ends_with_pair(Text text, const char *pair) {
    return text.size >= 2 && memcmp(text.data + text.size - 2, pair, 2) == 0;
}

static Architecture architecture_named(Text name) {
    if (text_is_one_of(name, "x86_64 x86_64h amd64"))
        return ARCH_X86_64;
    if (text_is_one_of(name, "i386 i486 i586 i686"))
        return ARCH_I686;
    if (text_is_one_of(name, "aarch64 aarch64_be arm64 arm64e"))
        return ARCH_AARCH64;
    if (text_is_one_of(name, "arm armeb thumb thumbeb") || starts_with_one_of(name, "armv armebv thumbv thumbebv"))
        return ARCH_ARM;
    return ARCH_OTHER;
}

Target target_parse(Text triple) {
    Text name = text_split(&triple, '-');
    Target target = {.architecture = architecture_named(name)};
    bool is_arm = target.architecture == ARCH_ARM;
    target.is_big_endian = text_is(name, "aarch64_be") || starts_with_one_of(name, "armeb thumbeb") ||
                           (is_arm && ends_with_pair(name, "eb"));
    target.has_32_bit_pointers = is_arm || target.architecture == ARCH_I686;
    bool is_netbsd = false, is_eabi = false;
    // People leave out the vendor, so the parts are known by their text and not by their place.
    while (triple.size) {
        Text part = text_split(&triple, '-');
        if (text_is(part, "nacl"))
            target.system = SYSTEM_NACL;
        else if (starts_with_one_of(part, "darwin macos ios tvos watchos xros visionos bridgeos driverkit macho"))
            target.system = SYSTEM_DARWIN;
        else if (starts_with_one_of(part, "windows win32 mingw cygwin uefi"))
            target.system = SYSTEM_WINDOWS;
        else if (text_is_one_of(part, "elfiamcu gnu_ilp32 coff") ||
                 (target.system == SYSTEM_WINDOWS && text_is(part, "elf")))
            target.system = SYSTEM_OTHER;
        target.has_32_bit_pointers |= text_is_one_of(part, "nacl gnux32 muslx32");
        target.is_hard_float |= ends_with_pair(part, "hf");
        target.is_android |= text_starts_with(part, "android");
        target.is_gnu |= starts_with_one_of(part, "gnu mingw cygwin cygnus");
        is_netbsd |= text_starts_with(part, "netbsd");
        is_eabi |= starts_with_one_of(part, "eabi gnueabi musleabi");
    }
    if (is_arm && is_netbsd && !is_eabi)
        target.system = SYSTEM_OTHER; // the old APCS, which aligns to 4 bytes at most
    return target;
}

#define X86_POINTER_KINDS "-p270:32:32-p271:32:32-p272:64:64"

static const char *x86_layout(Context *context, Target target, char mangling, bool as_llvm_14) {
    bool is_64_bit = target.architecture == ARCH_X86_64;
    bool is_windows_32 = !is_64_bit && target.system == SYSTEM_WINDOWS;
    bool is_nacl = target.system == SYSTEM_NACL; // as LLVM had it until 22 dropped it
    bool aligns_64 = is_64_bit || is_windows_32 || is_nacl;
    bool aligns_f80 = is_64_bit || target.system == SYSTEM_DARWIN || (is_windows_32 && !target.is_gnu);
    return arena_format(context, "e-m:%c%s" X86_POINTER_KINDS "%s%s%s%s-n8:16:32%s%s", is_windows_32 ? 'x' : mangling,
                        target.has_32_bit_pointers ? "-p:32:32" : "", aligns_64 ? "-i64:64" : "",
                        as_llvm_14 ? "" : "-i128:128", aligns_64 ? "" : "-f64:32:64",
                        is_nacl      ? ""
                        : aligns_f80 ? "-f80:128"
                                     : "-f80:32",
                        is_64_bit ? ":64" : "", is_windows_32 ? "-a:0:32-S32" : "-S128");
}

const char *target_layout_string(Context *context, Target target, bool as_llvm_14) {
    static const char manglings[] = {
        [SYSTEM_ELF] = 'e', [SYSTEM_NACL] = 'e', [SYSTEM_DARWIN] = 'o', [SYSTEM_WINDOWS] = 'w'};
    if (target.system == SYSTEM_OTHER)
        return NULL;
    char mangling = manglings[target.system];
    char order = target.is_big_endian ? 'E' : 'e';
    switch (target.architecture) {
    case ARCH_X86_64:
    case ARCH_I686:
        return x86_layout(context, target, mangling, as_llvm_14);
    case ARCH_ARM:
        // On Apple's systems the layout depends on the processor.
        if (target.system == SYSTEM_DARWIN)
            return NULL;
        return arena_format(context, "%c-m:%c-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S%d", order, mangling,
                            target.system == SYSTEM_NACL ? 128 : 64);
    case ARCH_AARCH64:
        return arena_format(context, "%c-m:%c%s%s-i64:64-i128:128-n32:64-S128%s", order, mangling,
                            as_llvm_14 ? "" : X86_POINTER_KINDS,
                            mangling == 'e'   ? "-i8:8:32-i16:16:32"
                            : mangling == 'w' ? "-p:64:64-i32:32"
                                              : "",
                            as_llvm_14 ? "" : "-Fn32");
    default:
        return NULL;
    }
}
