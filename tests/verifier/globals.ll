; Linkage, attributes and metadata.
; REQUIRES: llvm-as-22
; RUN: %python -m rejected %s
; END.

; error 1: declaration cannot have 'internal' linkage
declare internal void @f()

; error 1: cannot be 'hidden'
@g = private hidden global i8 0

; error 1: must be zero
@g = common global i8 1

; error 1: must be zero
@g = common global { i8, i8 } { i8 0, i8 poison }

; error 1: must be zero
@g = common global ptr getelementptr (i8, ptr @g, i64 1)

; error 1: as wide as the address
@g = global i32 ptrtoaddr (ptr @g to i32)

; error 2: cannot be negative
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"least", i32 -1}

; error 2: needs either a "preallocated" bundle or 'musttail'
define void @f(ptr preallocated(i8) %p) {
  call void @f(ptr %p)
  ret void
}

; error 2: is an entry point, and cannot be called
define void @f(ptr dead_on_return %p) {
  call amdgpu_gs void %p()
  ret void
}

; error 1: cannot have 'appending' linkage
@g = appending global i8 0

; error 1: 'dllimport' global must be a declaration
@g = dllimport global i8 0

; error 2: only a definition can be in a comdat
$f = comdat any
declare void @f() comdat

; error 1: stands for itself
@a = alias i8, ptr @b
@b = alias i8, ptr @a

; error 1: is only declared
@a = alias i8, ptr @g
@g = external global i8

; error 1: cannot hold a scalable vector
@g = external global <vscale x 2 x i8>

; error 1: cannot be defined
define void @llvm.mine() {
  ret void
}

; error 1: only an intrinsic can take or give 'token'
declare void @f(token)

; error 1: must be a global with a name
@llvm.used = appending global [1 x ptr] [ptr null]

; error 1: 'signext' cannot describe a value of the type 'float'
declare void @f(float signext)

; error 1: 'zeroext' and 'signext' cannot stand together
declare void @f(i8 zeroext signext)

; error 1: 'byval' and 'sret' cannot stand together
declare void @f(ptr byval(i8) sret(i8))

; error 1: first or second
declare void @f(i8, i8, ptr sret(i8))

; error 1: only one parameter can be 'returned'
declare i8 @f(i8 returned, i8 returned)

; error 1: needs a type in parentheses
declare void @f(ptr byval)

; error 1: 'optnone' needs 'noinline'
declare void @f() #0
attributes #0 = { optnone }

; error 1: indices of integer parameters
declare ptr @f(i8) allocsize(1)

; error 1: the value of "frame-pointer"
declare void @f() "frame-pointer"="some"

; error 2: a module flag must hold
!llvm.module.flags = !{!0}
!0 = !{i32 1}

; error 3: is set twice
!llvm.module.flags = !{!0, !1}
!0 = !{i32 1, !"a", i32 1}
!1 = !{i32 1, !"a", i32 2}

; error 2: must hold one string
!llvm.ident = !{!0}
!0 = !{i32 1}

; error 2: 'baseType' must be a type
!kept = !{!0}
!0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !{})

; valid: llvm-as drops broken debug info that nothing else holds
!0 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !{})

; error 2: '!range' needs
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = load i8, ptr %p, !range !{i32 0, i32 1}
  ret void
}

; error 2: '!nonnull' needs
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = load i8, ptr %p, !nonnull !{}
  ret void
}

; error 2: only one "deopt" bundle
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  call void %p() [ "deopt"(), "deopt"() ]
  ret void
}
