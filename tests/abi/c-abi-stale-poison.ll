; A poison argument must not stay in a temporary, and poison the next value that is smaller than its register.
; REQUIRES: opt-22
; RUN: irtx -passes=c-abi %s | opt-22 -passes='cgscc(inline),function(sroa,instcombine)' -S | FileCheck %s
target triple = "armv7a-unknown-linux-gnueabi"

define internal i16 @same(i16 "irtx-c-type"="s(h)" %a) {
  ret i16 %a
}

define internal i16 @second(i16 "irtx-c-type"="s(h)" %a, i16 %b) {
  %r = call i16 @same(i16 %b)
  ret i16 %r
}

; CHECK-LABEL: @user(
; CHECK: ret i16 %x
define i16 @user(i16 %x) {
  %r = call i16 @second(i16 poison, i16 %x)
  ret i16 %r
}
