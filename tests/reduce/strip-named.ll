; With options, strip-attributes drops what they name and nothing else.
; REQUIRES: llvm-as-22
; RUN: irtx -Werror -passes='strip-attributes<nounwind;target-cpu;noinline;zeroext;"cold";key=1;sign-return-address;absent>' \
; RUN:   %s | tee %t.ll | FileCheck %s --match-full-lines
; RUN: llvm-as-22 %t.ll -o /dev/null
; CHECK: @g = global i32 0
; CHECK: declare i8 @other(i8 noundef) "key"="2"
; CHECK: define void @f(ptr %p) #[[GROUP:[0-9]+]] {
; CHECK:   %r = call i8 @other(i8 0)
; CHECK: attributes #[[GROUP]] = { cold "tune-cpu"="generic" }

; RUN: not irtx -passes='strip-attributes<nounwnd>' %s 2>&1 | FileCheck %s --check-prefix=SLIP
; SLIP: error: strip-attributes knows no attribute 'nounwnd' {{.*}}; did you mean 'nounwind'?
; RUN: irtx -passes='strip-attributes<"nounwnd";target_cpu>' -disable-output %s 2>&1 | FileCheck %s --check-prefix=NEAR
; NEAR: warning: the module has no attribute 'target_cpu'; did you mean 'target-cpu'?
; RUN: not irtx -passes='strip-attributes<cold,nounwind>' %s 2>&1 | FileCheck %s --check-prefix=COMMA
; COMMA: error: strip-attributes takes the bare names of attributes, with ';' between them, not 'cold,nounwind'
; RUN: not irtx -passes='strip-attributes<align=4>' %s 2>&1 | FileCheck %s --check-prefix=VALUE
; VALUE: error: strip-attributes takes a value only for a string attribute, not for 'align'

@g = global i32 0 "key"="1"

declare zeroext i8 @other(i8 noundef zeroext) "key"="2"

define void @f(ptr %p) #0 {
  %r = call zeroext i8 @other(i8 zeroext 0) nounwind
; RUN: not irtx -passes='strip-attributes<elementtype>' %s 2>&1 | FileCheck %s --check-prefix=NEEDED
; NEEDED: strip-named.ll:[[@LINE+1]]:3: error: strip-attributes cannot drop 'elementtype' here, where LLVM needs it
  call void asm "", "=*m"(ptr elementtype(i32) %p)
  ret void
}

attributes #0 = { cold noinline nounwind optnone "cold" "sign-return-address"="all" "sign-return-address-key"="a_key" "target-cpu"="x86-64" "tune-cpu"="generic" }
