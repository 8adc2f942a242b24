; Each attribute is dropped or respelled, and LLVM 22 reads the older spelling as no more than the newer one promised.
; REQUIRES: llvm-as-7, llvm-as-14, llvm-as-19, llvm-as-21, opt-22
; RUN: for version in 7 14 19 21; do \
; RUN:   irtx -Werror "-passes=downgrade<$version>" %s -o %t.$version.ll && llvm-as-$version %t.$version.ll -o /dev/null || exit 1; \
; RUN: done
; RUN: opt-22 -S %t.14.ll | FileCheck %s --check-prefixes=CHECK,BEFORE-16
; RUN: opt-22 -S %t.19.ll | FileCheck %s --check-prefixes=CHECK,FROM-16
; RUN: FileCheck %s --check-prefix=SEVEN < %t.7.ll

; CHECK: Function Attrs: memory(none)
; CHECK-NEXT: @none(
declare void @none() memory(none)

; BEFORE-16: Function Attrs: memory(argmem: readwrite, inaccessiblemem: readwrite)
; FROM-16: Function Attrs: memory(argmem: read, inaccessiblemem: write)
; CHECK-NEXT: @both(
declare void @both() memory(argmem: read, inaccessiblemem: write)

; errno was part of all other memory.
; BEFORE-16: Function Attrs: memory(write)
; FROM-16: Function Attrs: memory(write, argmem: none, inaccessiblemem: none
; CHECK-NEXT: @sets_errno(
declare void @sets_errno() memory(errnomem: write)

; CHECK: Function Attrs: memory(inaccessiblemem: read
; CHECK-NEXT: @reads_target_state(
declare void @reads_target_state() memory(target_mem0: read)

; CHECK: @captures(ptr captures(none), ptr, ptr)
declare void @captures(ptr captures(none), ptr captures(address), ptr captures(ret: address, provenance))

; BEFORE-16: declare i32 @hints(ptr, float, i32)
; FROM-16: declare range(i32 0, 9) i32 @hints(ptr writable initializes((0, 4)), float nofpclass(nan), i32)
declare range(i32 0, 9) i32 @hints(ptr dead_on_return writable initializes((0, 4)), float nofpclass(nan), i32 noext)

; SEVEN: define void @settings({ i8 }* sret %out, i64* byval %in) #[[SETTINGS:[0-9]+]]
; SEVEN: #[[SETTINGS]] = { uwtable "null-pointer-is-valid"="true" "no-frame-pointer-elim-non-leaf" }
define void @settings(ptr sret({ i8 }) %out, ptr byval(i64) %in) #0 {
  ret void
}

attributes #0 = { uwtable(sync) null_pointer_is_valid "frame-pointer"="non-leaf-no-reserve" nocreateundeforpoison }
