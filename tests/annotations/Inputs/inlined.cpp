// Annotations whose text starts with "callee" are inlined into the outer_ functions, and are not theirs.
#define P(text) __attribute__((annotate(text)))
#define INLINED __attribute__((always_inline)) static inline
void sink(const void *);
struct Big {
    long long v[12];
};
struct Pair {
    double x, y;
};
struct Floats {
    float x, y, z;
};
struct Managed {
    int v;
    Managed(const Managed &);
    ~Managed();
};
struct alignas(32) Aligned {
    int v[24];
};
inline void *operator new(decltype(sizeof 0), void *place) noexcept {
    return place;
}

INLINED void take_int(P("callee") int z) {
    sink(&z);
}
INLINED void take_unused(P("callee") int z) {
}
INLINED void take_big(P("callee") Big z) {
    sink(&z);
}
INLINED void take_pair(P("callee") Pair z) {
    sink(&z);
}
INLINED void take_floats(P("callee") Floats z) {
    sink(&z);
}
INLINED void take_managed(P("callee") Managed z) {
    sink(&z);
}
INLINED Big make_big(int k) {
    P("callee") Big z = {{k}};
    sink(&z);
    return z;
}

extern "C" {
void outer_int(int q) {
    take_int(q);
}
void outer_sum(int q, int r) {
    take_int(q + r);
}
void outer_load(int *q) {
    take_int(*q);
}
void outer_branch(int q) {
    if (q)
        take_int(q);
}
void outer_unused(int q) {
    take_unused(q);
}
void outer_big(Big q) {
    take_big(q);
}
void outer_big_pointer(Big *q) {
    take_big(*q);
}
void outer_pair(Pair q) {
    take_pair(q);
}
void outer_floats(Floats q) {
    take_floats(q);
}
void outer_managed(Managed q) {
    take_managed(q);
}
void outer_result(Big &q, int k) {
    new (&q) Big(make_big(k));
}
void own_and_outer(P("own") int p, int q) {
    sink(&p);
    take_int(q);
}
void own_managed(P("own") Managed p) {
    sink(&p);
}
void own_reference(P("own") int &p) {
    sink(&p);
}
void own_aligned(P("own") Aligned p) {
    sink(&p);
}
// The optimiser drops the store of one half.
void own_last_half(P("own") Pair p) {
    p.y = 1;
    sink(&p);
}
void own_first_half(P("own") Pair p) {
    p.x = 1;
    sink(&p);
}
}
