; Valid as it is, but many of its attributes cannot go alone.
%S = type { i64, i64, i64 }
@g = global i32 0 #0
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
declare double @llvm.experimental.constrained.fadd.f64(double, double, metadata, metadata)
declare ptr @llvm.preserve.array.access.index.p0.p0(ptr, i32, i32)
declare void @bv(ptr byval(%S))
declare void @se(ptr swifterror)
declare void @ia(ptr inalloca(%S))
declare void @pa(ptr preallocated(%S))
declare token @llvm.call.preallocated.setup(i32)
declare ptr @llvm.call.preallocated.arg(token, i32)
declare ptr @al(i64 allocalign) allockind("alloc,uninitialized") allocsize(0) "alloc-family"="x"
define void @a() noinline optnone { ret void }
define double @b(double %x) strictfp {
  %r = call double @llvm.experimental.constrained.fadd.f64(double %x, double %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret double %r
}
define void @c(ptr %p) {
  call void asm "", "=*m"(ptr elementtype(i32) %p)
  %q = call ptr @llvm.preserve.array.access.index.p0.p0(ptr elementtype([2 x i32]) %p, i32 0, i32 1)
  call void @bv(ptr byval(%S) %p)
  ret void
}
declare void @mt(ptr sret(%S), i32 inreg, i8 zeroext)
define void @d(ptr sret(%S) %p, i32 inreg %i, i8 zeroext %z) {
  musttail call void @mt(ptr sret(%S) %p, i32 inreg %i, i8 zeroext %z)
  ret void
}
define void @e(ptr swifterror %p) {
  call void @se(ptr swifterror %p)
  ret void
}
define void @f() {
  %t = call token @llvm.call.preallocated.setup(i32 1)
  %p = call ptr @llvm.call.preallocated.arg(token %t, i32 0) preallocated(%S)
  call void @pa(ptr preallocated(%S) %p) ["preallocated"(token %t)]
  ret void
}
declare token @llvm.experimental.convergence.entry()
declare void @cv() convergent
define void @h() convergent {
  %t = call token @llvm.experimental.convergence.entry()
  call void @cv() [ "convergencectrl"(token %t) ]
  ret void
}
define x86_intrcc void @i(ptr byval(%S) %p) { ret void }
declare void @sp() speculatable
define void @j() {
  call void @sp() speculatable
  ret void
}
define void @k() "sign-return-address"="all" "sign-return-address-key"="a_key" { ret void }
attributes #0 = { "k"="v" }
