; A call of an intrinsic that has no declaration is expanded like any other. llc 21 does not finish on this one.
; REQUIRES: llc-21
; RUN: irtx -passes='downgrade<21>' %s -o %t.ll && not grep 'call.*last.active' %t.ll && llc-21 %t.ll -o /dev/null

target triple = "x86_64-unknown-linux-gnu"

define i32 @f(<8 x i32> %values, <8 x i1> %mask, i32 %otherwise) {
  %last = call i32 @llvm.experimental.vector.extract.last.active(<8 x i32> %values, <8 x i1> %mask, i32 %otherwise)
  ret i32 %last
}
