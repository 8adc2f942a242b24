; Text that does not parse gets a located error.
; REQUIRES: llvm-as-22
; RUN: %python -m rejected %s
; END.

; error 1: expected a definition or a declaration, but found 'hello'
hello

; error 1: no closing quote
@s = global [1 x i8] c"a

; error 1: this comment has no end
/* open

; error 1: this comment has no end
/* open **/

; error 1: cannot start a token
@g = global i32 ?

; error 1: outside ASCII
@é = global i32 0

; error 1: cannot hold a NUL
@"a\00b" = global i32 0

; error 1: does not fit in 32 bits
!99999999999 = !{}

; error 1: '@h' is never defined
@g = global ptr @h

; error 2: '@g' is defined twice
@g = global i8 0
@g = global i8 0

; error 1: is used as 'ptr'
@h = global ptr @g
@g = addrspace(1) global i8 0

; error 1: needs an initialiser
@g = global i8

; error 1: cannot have an initialiser
@g = external global i8 0

; error 1: the type '%T' is never defined
@g = external global %T

; error 2: is defined twice
%T = type {}
%T = type {}

; error 1: 'ptr*' is not a type
@g = external global ptr*

; error 1: must have from 1 to
@g = external global i0

; error 1: at least one element
@g = external global <0 x i8>

; error 1: cannot be an array's element
@g = external global [2 x label]

; error 1: an integer cannot have the type 'float'
@g = global float 1

; error 1: these bits are not a value of the type 'float'
@g = global float 0x3FB999999999999A

; error 1: a string of 2 bytes cannot have the type '[3 x i8]'
@g = global [3 x i8] c"ab"

; error 1: a packed struct cannot
@g = global { i8 } <{ i8 0 }>

; error 1: power of two
@g = global i8 0, align 3

; error 1: the comdat '$c' is never defined
@g = global i8 0, comdat($c)

; error 1: bad data layout
target datalayout = "i32:7"

; error 2: must come before
@g = global i8 0
target datalayout = "e"

; error 1: '!1' is never defined
!0 = !{!1}

; error 1: needs the field 'scope'
!0 = !DILocation(line: 1)

; error 1: the field 'line' is given twice
!0 = !DILocation(line: 1, line: 2, scope: !0)

; error 1: 'column' takes a number from 0 to 65535
!0 = !DILocation(column: 65536, scope: !0)

; error 1: unknown metadata word 'DW_TAG_nothing'
!0 = !DIBasicType(tag: DW_TAG_nothing)

; error 1: must be 'distinct'
!0 = !DISubprogram(spFlags: DISPFlagDefinition)

; error 1: 'nounwind' cannot stand among the attributes of a parameter
declare void @f(i32 nounwind)

; error 1: the default access must come first
declare void @f() memory(argmem: read, write)

; error 1: 'none' cannot stand with
declare void @f(ptr captures(none, address))

; error 1: in order, apart
declare void @f(ptr initializes((4, 8), (0, 2)))

; error 1: '@f' has no block '%b'
@g = global ptr blockaddress(@f, %b)
declare void @f()

; error 3: does not end in a terminator
define void @f() {
  %a = add i8 1, 2
}

; error 2: '%b' is never defined
define i8 @f() {
  ret i8 %b
}

; error 2: did you mean 'load'?
define void @f(ptr %p) {
  %v = lod i8, ptr %p
}

; error 2: '%a' has the type 'i32', not 'i64'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = add i64 %a, 1
  ret void
}

; error 2: '%a' is defined twice
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %a = add i32 1, 1
  ret void
}

; error 2: must be numbered '%1' or higher
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %0 = add i32 1, 1
  ret void
}

; error 2: did not expect a value straight after this type
define void @f(ptr %p) {
  %v = load i32 %p
  ret void
}

; error 1: expected ')' or another field, but found an integer
!0 = !DILocation(line: 1 2)

; error 2: cannot have a name
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = store i32 0, ptr %p
  ret void
}

; error 2: does not take the flag 'exact'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = add exact i32 1, 1
  ret void
}

; error 2: 'icmp' does not take 'oeq'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = icmp oeq i32 1, 1
  ret void
}

; error 2: cannot have an alignment
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = add i32 1, 1, align 4
  ret void
}

; error 2: a constant cannot hold '%a'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  store [1 x i32] [i32 %a], ptr %p
  ret void
}

; error 2: cannot hold a function's local value
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  store i32 0, ptr %p, !k !{i32 %a}
  ret void
}

; error 2: only a 'musttail' call
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  call void @f(...)
  ret void
}

; error 2: older than LLVM 3.7
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = load i32* %p
  ret void
}

; error 2: older than LLVM 3.7
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = getelementptr i32* %p, i32 1
  ret void
}

; error 2: older than LLVM 3.7
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = cmpxchg i32* %p, i32 0, i32 1 seq_cst
  ret void
}

; error 2: older than LLVM 3.7
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = landingpad { i8*, i32 } personality i8* null cleanup
  ret void
}

; error 2: older than LLVM 5
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  fence singlethread seq_cst
  ret void
}

; error 3: older than LLVM 3.7
declare i32 @v(...)
define i32 @f() {
  %r = call i32 (...)* @v()
  ret i32 %r
}

; error 1: older than LLVM 3.7
!0 = metadata !{metadata !"s"}

; error 1: older than LLVM 3.7
@g = linker_private global i8 0

; error 1: older than LLVM 3.7
@a = alias weak i8* @g

; error 1: older than LLVM 3.7
@g = global i8 0, comdat $c

; error 1: older than LLVM 3.8
@a = alias i8* @g

; error 4: 'catch' cannot take an array
define void @f() personality ptr null {
  invoke void @f() to label %a unwind label %b
a: ret void
b: landingpad i8 catch [0 x ptr] zeroinitializer
  unreachable
}

; error 4: 'filter' takes an array
define void @f() personality ptr null {
  invoke void @f() to label %a unwind label %b
a: ret void
b: landingpad i8 filter ptr null
  unreachable
}

; error 4: the arguments of a pad cannot have attributes
define void @f() personality ptr null {
  invoke void @f() to label %a unwind label %b
a: ret void
b: cleanuppad within none [i32 zeroext 0]
  unreachable
}

; error 4: found '...'
define void @f() personality ptr null {
  invoke void @f() to label %a unwind label %b
a: ret void
b: cleanuppad within none [...]
  unreachable
}

; error 2: found '...'
define void @f() {
  call void @f() [ "tag"(...) ]
  ret void
}

; error 2: cannot have an alignment here
define void @f() {
  alloca i32, align 4, align 8
  ret void
}

; error 1: must follow a lone '!'
!0 = ! /* open

; error 1: must follow '#'
declare void @f() # 0
