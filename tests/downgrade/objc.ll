; LLVM 7 has no llvm.objc.*, and would leave an undefined symbol.
; RUN: not irtx '-passes=downgrade<7>' %s 2>&1 | FileCheck %s
; RUN: irtx '-passes=downgrade<8>' -Werror %s -o /dev/null
define ptr @keep(ptr %object) {
  ; CHECK: :[[@LINE+1]]:{{.*}}error: this call of '@llvm.objc.retain' needs LLVM 8 or later
  %kept = call ptr @llvm.objc.retain(ptr %object)
  ret ptr %kept
}
