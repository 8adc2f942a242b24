; An attribute that is named goes from the declarations of intrinsics too, for a reader that does not know the word.
; REQUIRES: llvm-as-22
; RUN: irtx '-passes=strip-attributes<immarg;willreturn;nofree>' %s | tee %t.ll \
; RUN:   | FileCheck %s --implicit-check-not=immarg --implicit-check-not=willreturn --implicit-check-not=nofree
; RUN: llvm-as-22 %t.ll -o /dev/null

; CHECK: declare i32 @llvm.ctlz.i32(i32, i1) #[[GROUP:[0-9]+]]
declare i32 @llvm.ctlz.i32(i32, i1 immarg) #4294967295

define i32 @leading(i32 %v) nofree willreturn {
  %n = call i32 @llvm.ctlz.i32(i32 %v, i1 false) #4294967295
  ret i32 %n
}

; The highest number is taken, so the new group gets a lower one.
; CHECK: attributes #[[GROUP]] = { nounwind }
attributes #4294967295 = { nofree nounwind willreturn }
