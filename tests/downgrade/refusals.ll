; Every place is reported in one run, with the oldest version that would do, and nothing is written.
; RUN: rm -f %t.ll && not irtx '-passes=downgrade<9>' %s -o %t.ll 2> %t.err && test ! -e %t.ll
; RUN: FileCheck %s --implicit-check-not=error: --implicit-check-not=warning: < %t.err

; CHECK: refusals.ll:[[@LINE+1]]:{{.*}} error: 'bfloat' needs LLVM 11 or later, but LLVM 9 was requested
declare bfloat @narrow()

; CHECK: refusals.ll:[[@LINE+1]]:{{.*}} error: 'preserve_nonecc' needs LLVM 19 or later
declare cc 21 void @numbered()

define <vscale x 4 x i32> @f(ptr %p, <vscale x 4 x i32> %v, i32 %a) {
  ; CHECK: refusals.ll:[[@LINE+1]]:{{.*}} error: an atomic operation that is aligned to less than its size needs LLVM 13
  %old = atomicrmw add ptr %p, i32 1 monotonic, align 2
  ; CHECK: refusals.ll:[[@LINE+1]]:{{.*}} error: a "kcfi" bundle needs LLVM 16 or later
  call void %p() [ "kcfi"(i32 1) ]
  ; CHECK: refusals.ll:[[@LINE+1]]:{{.*}} warning: LLVM 9 has no 'freeze', so its operand is used
  %frozen = freeze i32 %a
  %again = freeze i32 %a
  ; CHECK: refusals.ll:[[@LINE+1]]:{{.*}} error: this call of '@llvm.vector.reverse.nxv4i32' needs LLVM 13 or later
  %reversed = call <vscale x 4 x i32> @llvm.vector.reverse.nxv4i32(<vscale x 4 x i32> %v)
  ; CHECK: refusals.ll:[[@LINE+1]]:{{.*}} error: this call of '@llvm.readsteadycounter' needs LLVM 19 or later
  %time = call i64 @llvm.readsteadycounter()
  ret <vscale x 4 x i32> %reversed
}

; CHECK: refusals.ll:[[@LINE+1]]:{{.*}} warning: irtx does not know whether LLVM 9 has the intrinsic '@llvm.x86.serialize'
declare void @llvm.x86.serialize()
