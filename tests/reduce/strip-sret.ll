; Without `align`, LLVM gives an sret pointer the alignment of its type, and would store to it as if it had that.
; REQUIRES: opt-14
; RUN: irtx -passes=strip-attributes %s | opt-14 -S -passes=instcombine | FileCheck %s

; CHECK: store <4 x float> zeroinitializer, <4 x float>* %result, align 4
define void @f(<4 x float>* noalias sret(<4 x float>) align 4 %result) {
  store <4 x float> zeroinitializer, <4 x float>* %result, align 4
  ret void
}
