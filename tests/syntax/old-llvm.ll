; Text that LLVM 8 reads comes back as its opt prints it, with no number on a parameter or a label.
; REQUIRES: opt-8, llvm-as-22
; RUN: opt-8 -S < %s | grep -v ModuleID > %t.theirs
; RUN: irtx < %s | grep -v ModuleID | diff %t.theirs -
; RUN: irtx < %t.theirs | grep -v ModuleID | diff %t.theirs -
; RUN: llvm-as-22 -disable-output < %t.theirs

; The numbers stay once the text has shown one, or anything else that LLVM 8 does not read.
; RUN: sed 's/^define i32 @choose(i32\*, /define i32 @choose(i32* %%0, /' %s | irtx | FileCheck %s
; RUN: sed 's/{ nounwind }/{ mustprogress nounwind }/' %s | irtx | FileCheck %s
; RUN: irtx -llvm=14 %s | FileCheck %s
; CHECK: define i32 @choose(i32* %0, i1 %condition, i32 %1)
; CHECK: {{^}}3: {{ *}}; preds = %2

; With -llvm, they go even so.
; RUN: irtx -llvm=14 %s | irtx -llvm=8 | grep -v ModuleID | diff %t.theirs -
source_filename = "old.c"

@resume = global i8* blockaddress(@choose, %5)

; Function Attrs: nounwind
define i32 @choose(i32*, i1 %condition, i32) #0 {
  br i1 %condition, label %3, label %5
  %4 = load i32, i32* %0, align 4
  br label %5
  %6 = phi i32 [ %1, %2 ], [ %4, %3 ]
  ret i32 %6
}

attributes #0 = { nounwind }
