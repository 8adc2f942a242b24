// The target that irtx itself is compiled for, from the compiler's macros. HOST_ARCHITECTURE is the first part of its
// triple and HOST_SYSTEM the rest. Each is "" if it is not known.
#ifndef IRTX_IR_TARGET_HOST_H
#define IRTX_IR_TARGET_HOST_H

#include <stdlib.h> // for __GLIBC__

#if !defined(__BYTE_ORDER__) || __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#define HOST_ARCHITECTURE ""
#elif defined(__x86_64__)
#define HOST_ARCHITECTURE "x86_64"
#elif defined(__i386__)
#define HOST_ARCHITECTURE "i686"
#elif defined(__aarch64__) && defined(__LP64__)
#define HOST_ARCHITECTURE "aarch64"
#elif defined(__arm__) && __ARM_ARCH >= 7
#define HOST_ARCHITECTURE "armv7"
#elif defined(__arm__) && __ARM_ARCH == 6
#define HOST_ARCHITECTURE "armv6"
#elif defined(__arm__)
#define HOST_ARCHITECTURE "arm"
#elif defined(__riscv) && __riscv_xlen == 64
#define HOST_ARCHITECTURE "riscv64"
#else
#define HOST_ARCHITECTURE ""
#endif

#if defined(__ARM_PCS_VFP)
#define HOST_ABI "eabihf"
#elif defined(__ARM_EABI__)
#define HOST_ABI "eabi"
#elif defined(__x86_64__) && defined(__ILP32__)
#define HOST_ABI "x32"
#else
#define HOST_ABI ""
#endif

// musl has no macro of its own. It is the usual other C library on Linux, and calls work the same with any.
#if defined(__ANDROID__)
#define HOST_SYSTEM "unknown-linux-android"
#elif defined(__linux__) && defined(__GLIBC__)
#define HOST_SYSTEM "unknown-linux-gnu" HOST_ABI
#elif defined(__linux__)
#define HOST_SYSTEM "unknown-linux-musl" HOST_ABI
#elif defined(__APPLE__)
#define HOST_SYSTEM "apple-darwin"
#elif defined(__CYGWIN__)
#define HOST_SYSTEM "pc-windows-cygnus"
#elif defined(__MINGW32__)
#define HOST_SYSTEM "w64-windows-gnu"
#elif defined(__FreeBSD__) && !defined(__arm__)
#define HOST_SYSTEM "unknown-freebsd"
#elif defined(__NetBSD__) && !defined(__arm__)
#define HOST_SYSTEM "unknown-netbsd"
#elif defined(__OpenBSD__) && !defined(__arm__)
#define HOST_SYSTEM "unknown-openbsd"
#else
#define HOST_SYSTEM ""
#endif

#endif
