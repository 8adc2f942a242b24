; Spellings that compilers do not emit come back as the same module.
; REQUIRES: llvm-as-22, llvm-dis-22
; RUN: %python -m same_module 22 %s

target datalayout = "e-A5"
module asm "one" module asm "two\0A"
%alias = type i16
%"odd <name>, 2" = type { %alias, %0 }
%0 = type <{}>
%5 = type opaque
$"a b" = comdat largest

define void @3() { ret void }
@7 = global ptr @3
@"\61bc" = addrspace("A") global i8 255, comdat($"a b"), align 1 "key"="value"
@same = global ptr addrspace(5) @abc
@"\01raw\FF" = thread_local(localexec) global %"odd <name>, 2" { i16 u0xFFFF, %0 <{}> }
@slashes = constant [4 x i8] c"\\\5Cx\"
@numbers = constant { i8, i8, i64, i128, i128, i200 } { i8 s0x7, i8 300, i64 18446744073709551615,
    i128 18446744073709551615, i128 -170141183460469231731687303715884105728, i200 u0x1FFFFFFFFFFFFFFFFF }
@floats = constant { half, bfloat, float, float, double, double, x86_fp80, fp128, ppc_fp128 } {
    half 0xH7E01, bfloat 0xR3F80, float 0x36A0000000000000, float -0.0, double 0x7FF0000000000001, double +1.5e+10,
    x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000013FFF000000000000,
    ppc_fp128 0xM3FF00000000000000000000000000000 }
@lanes = constant <3 x i8> splat (i8 4)
@nothing = constant <2 x {}*> zeroinitializer
@signed = global ptr ptrauth (ptr @same, i32 2, i64 7, ptr @7)
@wrapped = global [2 x ptr] [ptr no_cfi @flow, ptr dso_local_equivalent @flow]
@targets = global [2 x ptr] [ptr blockaddress(@flow, %"the end"), ptr blockaddress(@flow, %9)]
@ranged = global ptr getelementptr inbounds inrange(-8, 8) ([2 x ptr], ptr @targets, i32 0, i32 1)
@other = alias i8, getelementptr (i8, ptr @numbers, i32 1)
@bare = global i16 4, no_sanitize_address, code_model "large", partition "p" align 8

declare align 32 ptr @source(ptr align(4) captures(address, ret : provenance)) cold align 16 memory(argmem : read)
declare cc10 void @numbered(float nofpclass(sub nan), i8 range(i8 -1, 5)) #1 #2
declare riscv_vls_cc(256) target("spirv.Image", void, 1, 0) @image()
declare i32 @personality(...)

define i32 @flow(i32, ptr %p) prefix i8 1 prologue i8 2 { /* a block
    comment */ %slot = alloca i32, i8 2, align 4, addrspace("A")
  %5 = call i32 @llvm.ctpop.i32(i32 %0) [ "tag"(i32 %0, metadata !"m"), "none"() ]
  %x = atomicrmw volatile uinc_wrap ptr %p, i32 %5 syncscope("agent") acq_rel
  cmpxchg weak ptr %p, i32 %x, i32 %x release acquire, !mine ! { ! "s" }
  callbr void asm sideeffect "", "!i"() to label %9 [label %"the end"]
9:
  %t = fcmp fast true float 1.0, 2.0
  indirectbr ptr %p, [label %"the end"]
"the end":
  ret i32 %x
  uselistorder i32 %x, { 2, 0, 1 }
}

define void @funclets() personality ptr @personality {
  invoke void @3() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %clean
handler:
  %pad = catchpad within %switch [ptr null, i32 64]
  call void @3() [ "funclet"(token %pad) ]
  catchret from %pad to label %done
clean:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller
done:
  ret void
}

define void @forward(i8 %a, ...) {
  musttail call void (i8, ...) @forward(i8 %a, ...)
  ret void
}

attributes #1 = { nounwind }
attributes #1 = { alignstack=8 "k" }

!\30name = !{!9}
!\30name = !{!4, !DIExpression()}
!9 = !GenericDINode(tag: 3, header: "h\00", operands: {!4, null})
!4 = distinct !{!4, ptr @same, !DIBasicType(name: "int", flags: DIFlagPublic | 64)}
