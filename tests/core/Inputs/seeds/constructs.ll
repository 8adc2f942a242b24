; One of most kinds of global and instruction.
%pair = type { i32, { float, i8 } }
$group = comdat any

@counter = global i32 0, comdat($group), align 4
@table = internal constant [2 x i8*] [i8* bitcast (i32* @counter to i8*), i8* blockaddress(@jumps, %far)]
@zero = common global i64 0
@outside = external thread_local global %pair
@0 = private unnamed_addr constant [2 x i8] c"a\00", section "text"
@distant = addrspace(1) global i8 1
@other = alias i32, i32* @counter
@chosen = ifunc void (), void ()* ()* @resolver
@llvm.compiler.used = appending global [1 x i8*] [i8* bitcast (i64* @zero to i8*)], section "llvm.metadata"

declare void @sink(i32)
declare extern_weak signext i8 @optional(i8* nocapture, float, ...) #0
declare dllimport void @imported(%pair* sret(%pair), %pair* byval(%pair) align 8)
declare i32 @personality(...)
declare i32 @llvm.ctlz.i32(i32, i1)

define internal void ()* @resolver() {
  ret void ()* null
}

define float @arithmetic(i32 %x, float %y, <2 x i32> %lanes, %pair %pair) comdat($group) {
  %sum = add nsw i32 %x, 1
  %quotient = sdiv exact i32 %sum, %x
  %bits = or i32 %quotient, 2
  %zeros = call i32 @llvm.ctlz.i32(i32 %bits, i1 false)
  %wide = zext i32 %zeros to i64
  %narrow = trunc i64 %wide to i8
  %less = icmp slt i32 %sum, %x
  %real = uitofp i8 %narrow to float
  %product = fmul fast float %real, %y
  %ordered = fcmp olt float %product, 1.0
  %negated = fneg float %y
  %choice = select i1 %less, float %negated, float %product
  %lane = extractelement <2 x i32> %lanes, i32 0
  %changed = insertelement <2 x i32> %lanes, i32 %lane, i32 1
  %shuffled = shufflevector <2 x i32> %changed, <2 x i32> %lanes, <2 x i32> <i32 0, i32 3>
  %field = extractvalue %pair %pair, 1, 0
  %filled = insertvalue %pair %pair, float %choice, 1, 0
  %frozen = freeze float %field
  ret float %frozen
}

define hidden i32 @memory(i32* noalias %p, i32 %x, i8* %list) #0 {
entry:
  %slot = alloca %pair, align 8
  %many = alloca i8, i32 %x
  %field = getelementptr inbounds %pair, %pair* %slot, i32 0, i32 1, i32 1
  store volatile i8 1, i8* %field, align 1
  %plain = load i32, i32* %p, align 4, !range !0
  %atomic = load atomic i32, i32* @counter acquire, align 4
  store atomic i32 %atomic, i32* %p release, align 4
  %old = atomicrmw add i32* %p, i32 1 seq_cst
  %swapped = cmpxchg weak i32* %p, i32 %old, i32 %plain acq_rel monotonic
  fence syncscope("agent") acquire
  %next = va_arg i8* %list, i32
  call void @imported(%pair* sret(%pair) %slot, %pair* byval(%pair) align 8 @outside)
  %byte = call signext i8 (i8*, float, ...) @optional(i8* %many, float 1.0, i32 %next) [ "deopt"(i32 %x) ]
  %number = call i32 asm "", "=r,r"(i32 %x)
  %result = musttail call i32 @memory(i32* %p, i32 %number, i8* %list)
  ret i32 %result
}

define void @jumps(i8* %target, i32 %x) {
entry:
  indirectbr i8* %target, [label %near, label %far]
near:
  callbr void asm "", "r"(i32 %x) to label %far []
far:
  %from = phi i32 [ 0, %entry ], [ %x, %near ], [ 1, %dead ]
  tail call void @sink(i32 %from)
  unreachable
dead:
  br label %far
}

define void @unwinds(i32 %x) personality i32 (...)* @personality {
entry:
  invoke void @sink(i32 %x) to label %done unwind label %pad
pad:
  %caught = landingpad { i8*, i32 } catch i8* null filter [0 x i8*] zeroinitializer
  resume { i8*, i32 } %caught
done:
  ret void
}

attributes #0 = { nounwind "frame-pointer"="all" }
!0 = !{i32 0, i32 10}
!1 = !DIFile(filename: "f.c", directory: "", checksumkind: CSK_MD5, checksum: "00000000000000000000000000000000")
!2 = !DIMacro(type: DW_MACINFO_define, line: 1, name: "M")
!3 = !DITemplateValueParameter(name: "N", value: i32 1)
