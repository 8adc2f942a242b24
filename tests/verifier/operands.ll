; The types of operands and constants.
; REQUIRES: llvm-as-22
; RUN: %python -m rejected %s
; END.

; error 2: needs integer operands
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = add float %x, %x
  ret void
}

; error 2: needs floating-point operands
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = fneg i32 %a
  ret void
}

; error 2: fast-math flags need
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = select nnan i1 %c, i32 1, i32 2
  ret void
}

; error 2: the condition of 'select'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = select i32 %a, i32 1, i32 2
  ret void
}

; error 2: must have the type 'i8'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = select i1 %c, i8 1, i32 2
  ret void
}

; error 2: cannot trunc 'i32' to 'i64'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = trunc i32 %a to i64
  ret void
}

; error 2: cannot zext
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = zext <2 x i8> undef to <3 x i16>
  ret void
}

; error 2: cannot bitcast 'ptr' to 'i64'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = bitcast ptr %p to i64
  ret void
}

; error 2: cannot addrspacecast
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = addrspacecast ptr %p to ptr
  ret void
}

; error 2: picks an element
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = shufflevector <2 x i8> undef, <2 x i8> undef, <1 x i32> <i32 4>
  ret void
}

; error 2: must have the type 'i8'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = insertvalue { i8 } undef, i32 %a, 0
  ret void
}

; error 2: do not lead into
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = getelementptr { i8 }, ptr %p, i32 0, i32 1
  ret void
}

; error 2: do not lead into
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = getelementptr { i8 }, ptr %p, i32 0, i32 %a
  ret void
}

; error 2: a pointer and then integers
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = getelementptr i8, ptr %p, float %x
  ret void
}

; error 2: must have one length
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = getelementptr i8, <2 x ptr> undef, <4 x i32> undef
  ret void
}

; error 2: needs a type with a size
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = alloca void ()
  ret void
}

; error 2: must be a pointer
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  store i32 0, i32 %a
  ret void
}

; error 2: needs an alignment
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = load atomic i32, ptr %p acquire
  ret void
}

; error 2: 'load' cannot be 'release'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = load atomic i32, ptr %p release, align 4
  ret void
}

; error 2: power of two bytes
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  store atomic i24 0, ptr %p release, align 4
  ret void
}

; error 2: failure ordering
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = cmpxchg ptr %p, i32 0, i32 1 seq_cst release
  ret void
}

; error 2: cannot work atomically on 'float'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  %v = atomicrmw add ptr %p, float %x monotonic
  ret void
}

; error 2: 'fence' cannot be 'monotonic'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  fence monotonic
  ret void
}

; error 2: argument 1 must have the type 'i8'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  call void (i8) %p(i32 %a)
  ret void
}

; error 2: cannot have 0 arguments
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  call void (i8) %p()
  ret void
}

; error 2: this 'ret' gives 'i32'
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  ret i32 %a
  ret void
}

; error 2: the constraints take 1 argument
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  call void asm "", "r"()
  ret void
}

; error 2: has no address
define void @f(i32 %a, ptr %p, float %x, i1 %c) {
  store ptr asm "", "", ptr %p
  ret void
}

; error 2: the same value as case 1
define void @f(i8 %a) {
  switch i8 %a, label %b [i8 255, label %b i8 -1, label %b]
b:
  ret void
}

; error 1: needs 2 elements, not 1
@g = global [2 x i8] [i8 1]

; error 1: element 1 must have the type 'i16'
@g = global { i8, i16 } { i8 1, i8 2 }

; error 1: cannot bitcast
@g = global i64 bitcast (i32 1 to i64)

; error 3: needs a type with a size
%T = type { %T }
define void @f() {
  %v = alloca %T
  ret void
}

; error 3: cannot have the type 'i64 (i32)'
declare i64 @llvm.ctpop.i32(i32)
define void @f() {
  call i64 @llvm.ctpop.i32(i32 1)
  ret void
}

; error 3: must be a constant number
declare i8 @llvm.ctlz.i8(i8, i1)
define void @f(i1 %c) {
  call i8 @llvm.ctlz.i8(i8 1, i1 %c)
  ret void
}
