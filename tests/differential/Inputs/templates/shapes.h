// Class templates that two files instantiate explicitly, so that the linker picks one copy of each comdat.
extern "C" int printf(const char *, ...);

struct Failure {
    int code;
};

inline int &live_shapes() {
    static int count;
    return count;
}

// Its destructor makes it go through memory.
struct Extent {
    int width, height;
    ~Extent() {
    }
};

template <class Number> struct Shape {
    __attribute__((annotate("field"))) Number side;
    static Number largest;
    __attribute__((noinline)) explicit Shape(Number side);
    __attribute__((noinline)) virtual ~Shape();
    virtual Number area() const;
    Extent extent() const;
};

template <class Number> Number Shape<Number>::largest = Number(live_shapes() + 1);

template <class Number> Shape<Number>::Shape(Number side) : side(side) {
    if (side < 0)
        throw Failure{int(side)};
    largest = side > largest ? side : largest;
    live_shapes()++;
}

template <class Number> Shape<Number>::~Shape() {
    live_shapes()--;
}

template <class Number> Number Shape<Number>::area() const {
    return side * side;
}

template <class Number> Extent Shape<Number>::extent() const {
    return {int(side), int(area())};
}

Shape<int> *make_shape(int side);
double measure(double side);
