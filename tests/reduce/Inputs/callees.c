// Functions whose ABI rests on attributes, and with -DCALLER a program that checks them.
struct Wide {
    _Alignas(32) long first;
    long second, third;
};

struct Wide swap(long a, long b, long c, long d, long e, long f, struct Wide wide);
int widen(signed char small, unsigned short other);

#ifdef CALLER
int main(void) {
    struct Wide wide = swap(1, 2, 3, 4, 5, 6, (struct Wide){7, 8, 9});
    return wide.first != 8 || wide.second != 7 || wide.third != 30 || widen(-3, 65535) != 65532;
}
#else
struct Wide swap(long a, long b, long c, long d, long e, long f, struct Wide wide) {
    return (struct Wide){wide.second, wide.first, wide.third + a + b + c + d + e + f};
}

int widen(signed char small, unsigned short other) {
    return small + other;
}
#endif
