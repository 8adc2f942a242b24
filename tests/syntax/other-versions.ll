; The spellings of LLVM 23, and of 11 and older come back as written.
; RUN: split-file %s %t
; RUN: irtx -Werror %t/23.ll | tail -n +2 | diff - %t/23.ll
; RUN: irtx -Werror %t/11.ll | tail -n +2 | diff - %t/11.ll

;--- 23.ll
target datalayout = "e-pz1:32:32"

module asm(target_cpu: "x")
    "one"
    "two"

@floats = global [7 x float] [float f0x3F800000, float 0x1.8p3, float +inf, float -qnan, float +nan(0x5), float -snan(0x1), float 0.1]
@bytes = global <2 x b8> <b8 1, b8 2>
@nulls = global <2 x ptr> splat (ptr null)

; Function Attrs: noipa nooutline denormal_fpenv(dynamic|ieee, float: preservesign) memory(target_mem: read)
define void @f(ptr dead_on_return(4) %p, i32 %a) #0 prefalign(16) {
  %x = sitofp nnan i32 %a to float
  %m = atomicrmw fmaximumnum ptr %p, float %x monotonic, align 4
  %e = atomicrmw elementwise add ptr %p, <2 x i32> zeroinitializer monotonic, align 8
  %v = load atomic elementwise <2 x i32>, ptr %p monotonic, align 8
  ret void
}

attributes #0 = { noipa nooutline denormal_fpenv(dynamic|ieee, float: preservesign) memory(target_mem: read) }

!0 = !DIBasicType(name: "i", scope: null, file: null, line: 1)
;--- 11.ll

%pair = type { i32, i32 }

$c = comdat noduplicates

declare void @f(%pair* sret, %pair* byval align 4)
