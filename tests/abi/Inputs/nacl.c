// Compiled twice: by clang as portable IR, with -DPORTABLE, and by gcc. Each half calls the other.
#ifdef PORTABLE
#define OWN(name) portable_##name
#define OTHER(name) native_##name
#else
#define OWN(name) native_##name
#define OTHER(name) portable_##name
#endif
#define BOTH(result, name, ...)                                                                                        \
    result OTHER(name)(__VA_ARGS__);                                                                                   \
    result OWN(name)(__VA_ARGS__)

struct var {
    int type, padding;
    union {
        double real;
        int integer;
    } value;
};
struct point {
    float x, y;
};
struct size {
    int width, height;
};
struct array_output {
    const char *get, *data;
};
struct callback {
    const char *function, *data;
    int flags;
};

BOTH(struct var, add, struct var a, struct var b) {
    a.type += b.type;
    a.value.real += b.value.real;
    return a;
}

// On x86-64, `a` finds only one register left, and `last` takes it.
BOTH(int, crowded, int p, int q, int r, int s, int t, struct var a, int last) {
    return p + q + r + s + t + a.type * (int)a.value.real + 1000 * last;
}

BOTH(struct point, point, float x) {
    return (struct point){x, x * 2};
}

BOTH(struct size, size, int width) {
    return (struct size){width, -width};
}

#ifdef POINTERS
BOTH(int, pointers, struct array_output a, struct callback b) {
    return *a.get + 2 * *a.data + 3 * *b.function + 4 * *b.data + b.flags;
}
#endif

BOTH(int, failures, void) {
    struct var (*volatile indirect)(struct var, struct var) = OTHER(add);
    struct var a = {1, 0, {0.5}}, b = {20, 0, {4}};
    struct var sum = OTHER(add)(a, b);
    int failures = sum.type != 21 || sum.value.real != 4.5;
    // The callee changed only its own copy.
    failures += a.type != 1 || a.value.real != 0.5;
    sum = indirect(sum, b);
    failures += sum.type != 41 || sum.value.real != 8.5;
    failures += OTHER(crowded)(1, 2, 3, 4, 5, b, 7) != 7095;
    struct point point = OTHER(point)(1.5f);
    failures += point.x != 1.5f || point.y != 3;
    struct size size = OTHER(size)(9);
    failures += size.width != 9 || size.height != -9;
#ifdef POINTERS
    failures += OTHER(pointers)((struct array_output){"\1", "\2"}, (struct callback){"\3", "\4", 100}) != 130;
#endif
    return failures;
}

#ifndef PORTABLE
int main(void) {
    return native_failures() + portable_failures();
}
#endif
