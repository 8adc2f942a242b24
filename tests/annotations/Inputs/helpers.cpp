// Two helpers to extract. Whatever is named unwanted_ must go, or the program does not link.
#define A(text) __attribute__((annotate(text)))
extern "C" int host_seed();
int unwanted_missing(int);

struct Shape {
    A("field") int size;
    virtual int area() const {
        return size;
    }
};
struct Square : Shape {
    int area() const override {
        return size * size;
    }
};
struct Failure {
    int code;
};
template <int (*step)(int)> struct Stepper {
    static int twice(int n) {
        return step(step(n));
    }
};

static int seed = host_seed();
int unwanted_total = 5;

__attribute__((noinline)) static int checked(A("parameter") int n) {
    if (n > 100)
        throw Failure{n};
    return __builtin_annotation(n + 1, "expression");
}

extern "C" A("helper-to-tcg") int helper_area(int n) {
    static int calls;
    A("local") Square square;
    square.size = n;
    Shape *volatile shape = &square;
    return shape->area() + seed + calls++;
}

extern "C" int helper_steps(int n) {
    try {
        return Stepper<checked>::twice(n);
    } catch (const Failure &failure) {
        return -failure.code;
    }
}

A("other") int unwanted_function(int n) {
    static int unwanted_static;
    return Stepper<unwanted_missing>::twice(helper_area(n)) + unwanted_total++ + unwanted_static++;
}
