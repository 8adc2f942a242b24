; Rare forms can be rebuilt from their parts too.
; REQUIRES: llvm-as-22, llvm-dis-22
; RUN: %python %S/Inputs/same_meaning.py 22 %build/api-tests/rebuild %s

declare token @llvm.experimental.gc.statepoint.p0(i64, i32, ptr, i32, i32, ...)

define i32 @f(ptr %p, <4 x half> %lanes, { i8, { i8 } } %nested) gc "statepoint-example" personality ptr null {
  call cc42 void %p() "key"="a \22value\22" "bare"
  call riscv_vls_cc(64) void %p() [ "empty"(), "two"(ptr %p, i8 1) ]
  %token = call token (i64, i32, ptr, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) %p, i32 0, i32 0, i32 0, i32 0)
  %argument = va_arg ptr %p, i32
  %frozen = freeze i32 %argument
  %pair = cmpxchg weak volatile ptr %p, i32 0, i32 %frozen syncscope("agent") acq_rel monotonic, align 8
  %inner = extractvalue { i8, { i8 } } %nested, 1, 0
  %rest = frem nnan arcp <4 x half> %lanes, splat (half 2.0)
  %far = addrspacecast ptr %p to ptr addrspace(3)
  %result = invoke range(i32 0, 9) i32 %p(ptr captures(none) %p) memory(argmem: read) [ "deopt"(i32 %frozen) ] to label %next unwind label %pad
next:
  ret i32 %result
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr null filter [1 x ptr] [ptr @f]
  resume { ptr, i32 } %caught
}
