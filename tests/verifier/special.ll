; Aliases, ifuncs, intrinsics, and the variables and metadata that LLVM gives a meaning.
; REQUIRES: llvm-as-22
; RUN: %python -m rejected %s
; END.

; error 1: resolver of an ifunc must be a definition
@i = ifunc void (), ptr @r
declare ptr @r()

; error 1: resolver of an ifunc must be a function
@i = ifunc void (), ptr @j
@j = ifunc ptr (), ptr @r
define ptr @r() { unreachable }

; error 1: resolver of an ifunc must return a pointer
@i = ifunc void (), ptr @r
define i32 @r() memory(none) { unreachable }

; error 1: cannot have 'available_externally' linkage
@i = available_externally ifunc void (), ptr @r
define ptr @r() { unreachable }

; error 1: must be 'available_externally' if '@x' is
@a = alias i8, ptr @x
@x = available_externally global i8 0

; error 1: must be 'available_externally' if '@x' is
@a = available_externally alias i8, ptr @x
@x = global i8 0

; valid
@a = available_externally alias i8, ptr @x
@x = available_externally global i8 0

; error 1: nothing can refer to '@llvm.used'
@g = global ptr @llvm.used
@llvm.used = appending global [1 x ptr] [ptr @g]
declare void @f(ptr captures(none))

; error 1: the intrinsic '@llvm.trap' has no address
@g = global { ptr } { ptr @llvm.trap }
declare void @llvm.trap()

; error 1: the intrinsic '@llvm.trap' has no address
define void @f() personality ptr @llvm.trap { ret void }
declare void @llvm.trap()

; error 2: the intrinsic '@llvm.trap' has no address
define void @f() {
  call void @f() [ "tag"(ptr @llvm.trap) ]
  ret void
}
declare void @llvm.trap()

; error 2: the intrinsic '@llvm.trap' cannot be invoked
define void @f() personality ptr @f {
  invoke void @llvm.trap() to label %done unwind label %pad
pad:
  landingpad i32 cleanup
  unreachable
done:
  ret void
}
declare void @llvm.trap()

; error 2: only an intrinsic can take or give 'metadata'
define void @f() {
  call void @f(metadata !{})
  ret void
}

; error 1: '!annotation' needs strings
define void @f() { ret void, !annotation !{i32 1} }

; valid
define void @f() { ret void, !annotation !{!"a", !{!"b", !"c"}} }

; error 2: must hold an integer
!llvm.module.flags = !{!0}
!0 = !{i32 1, !"wchar_size", i32 undef}

; valid
define void @f() {
  callbr void asm "", "r"(i32 readnone 1) to label %next []
next:
  ret void
}
