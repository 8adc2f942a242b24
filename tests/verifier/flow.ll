; Blocks, phis, dominance and exception pads.
; REQUIRES: llvm-as-22
; RUN: %python -m rejected %s
; END.

; error 2: not defined on every path
define i8 @f() {
  %a = add i8 %b, 1
  %b = add i8 1, 1
  ret i8 %a
}

; error 7: not defined on every path
define i8 @f(i1 %c) {
  br i1 %c, label %l, label %j
l:
  %a = add i8 1, 1
  br label %j
j:
  ret i8 %a
}

; valid: an unreachable block may use anything
define i8 @f() {
  ret i8 0
dead:
  %a = add i8 %a, 1
  ret i8 %a
}

; error 3: nothing can branch to the entry block
define void @f() {
e:
  br label %e
}

; error 5: needs one entry for each edge from '%e', which makes 2, not 1
define void @f(i1 %c) {
e:
  br i1 %c, label %j, label %j
j:
  %v = phi i8 [ 0, %e ]
  ret void
}

; error 5: '%j' is not a predecessor of '%j'; its predecessor is '%e'
define void @f() {
e:
  br label %j
j:
  %v = phi i8 [ 0, %j ]
  ret void
}

; error 5: two different values
define void @f(i1 %c) {
e:
  br i1 %c, label %j, label %j
j:
  %v = phi i8 [ 0, %e ], [ 1, %e ]
  ret void
}

; valid: two spellings of one value
define void @f(i1 %c) {
e:
  br i1 %c, label %j, label %j
j:
  %v = phi double [ 1.0, %e ], [ 0x3FF0000000000000, %e ]
  ret void
}

; error 6: must come before the other instructions
define void @f() {
e:
  br label %j
j:
  %a = add i8 1, 1
  %v = phi i8 [ 0, %e ]
  ret void
}

; error 8: not defined on every path
declare i32 @p(...)
define void @f() personality ptr @p {
  %r = invoke i32 @p() to label %n unwind label %u
n:
  ret void
u:
  %l = landingpad i8 cleanup
  %s = add i32 %r, 1
  ret void
}

; error 3: is unwound to
declare i32 @p(...)
define void @f() personality ptr @p {
  invoke i32 @p() to label %n unwind label %n
n:
  ret void
}

; error 5: only by unwinding
declare i32 @p(...)
define void @f() personality ptr @p {
  br label %u
u:
  %l = landingpad i8 cleanup
  ret void
}

; error 5: needs 'cleanup' or a clause
declare i32 @p(...)
define void @f() personality ptr @p {
  ret void
u:
  %l = landingpad i8
  ret void
}

; error 3: needs the token of a 'cleanuppad'
declare i32 @p(...)
define void @f() personality ptr @p {
  cleanupret from none unwind to caller
}

; error 5: must start with 'catchpad'
declare i32 @p(...)
define void @f() personality ptr @p {
  ret void
d:
  %s = catchswitch within none [label %h] unwind to caller
h:
  ret void
}

; error 2: needs a 'personality'
define void @f() {
  resume i8 0
}

; error 2: must be followed by 'ret'
define void @f() {
  musttail call void @f()
  unreachable
}

; error 2: the caller's calling convention
define void @f() {
  musttail call fastcc void @f()
  ret void
}

; error 4: has 2 uses
define void @f(i8 %a) {
  %b = add i8 %a, %a
  ret void
  uselistorder i8 %a, { 2, 1, 0 }
}
