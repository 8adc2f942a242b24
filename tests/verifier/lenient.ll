; Odd modules that some llvm-as accepts, each beside a near one that none does.
; REQUIRES: llvm-as-22
; RUN: %python -m rejected %s
; END.

; valid: only one value of a string attribute counts
declare void @f() "frame-pointer"="x" "frame-pointer"="all"
declare void @g() "frame-pointer"="x" #0
attributes #0 = { "frame-pointer"="all" }

; error 1: the value of "frame-pointer"
declare void @f() "frame-pointer"="all" "frame-pointer"="x"

; valid: an empty vscale_range
declare void @f() vscale_range(0)

; error 1: the minimum of 'vscale_range'
declare void @f() vscale_range(0, 4)

; valid: LLVM drops the size of a lifetime
declare void @llvm.lifetime.start.p0(i64, ptr)
define void @f(i64 %n) {
  %p = alloca i8
  call void @llvm.lifetime.start.p0(i64 %n, ptr %p)
  ret void
}

; valid: a suffix on an intrinsic that takes none, a vector for any integer, and a string attribute as a tag
declare i32 @llvm.trap.i32(i32)
declare void @llvm.gcroot.i32()
declare <2 x i32> @llvm.vscale.v2i32()
declare void @llvm.assume(i1)
declare void @llvm.masked.store.v2i8.p0(<2 x i8>, ptr, i64, <2 x i1>)
define void @f(<2 x i1> %m) {
  call i32 @llvm.trap.i32(i32 1)
  call void @llvm.gcroot.i32()
  call <2 x i32> @llvm.vscale.v2i32()
  call void @llvm.assume(i1 true) ["no-jump-tables"()]
  call void @llvm.masked.store.v2i8.p0(<2 x i8> undef, ptr null, i64 1, <2 x i1> %m)
  ret void
}

; error 3: cannot have the type
declare i32 @llvm.trap(i32)
define void @f() {
  call i32 @llvm.trap(i32 1)
  ret void
}

; error 2: must hold a pointer
define void @f(ptr %p) {
  %slot = alloca swifterror i32
  ret void
}

; error 2: '!range' needs
define void @f(ptr %p) {
  load i32, ptr %p, !range !{i32 0, i32 0}
  ret void
}

; valid: debug info that LLVM does not look at
!named = !{!0, !1, !2, !3, !4}
!0 = !DIExpression(DW_OP_breg0, 0, DW_OP_stack_value, DW_OP_deref)
!1 = !DIExpression(DW_OP_stack_value, 4096, 0, 8)
!2 = !DIImportedEntity(tag: DW_TAG_imported_module, scope: !5, file: !{})
!3 = !DICommonBlock(scope: !5, file: !{})
!4 = !DIDerivedType(tag: DW_TAG_typedef, baseType: null, dwarfAddressSpace: 4294967295)
!5 = !DIFile(filename: "a", directory: "")

; error 2: needs "sign-return-address"
declare void @only_from_llvm_19(ptr initializes((0, 1)))
declare void @f() "sign-return-address-key"="a_key"

; valid: LLVM does not check what writeonly describes
declare void @f(i32 writeonly)
