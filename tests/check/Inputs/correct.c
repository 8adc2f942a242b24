// Correct C that comes near to what lint warns of.
struct Pair {
    int a, b;
};
struct Floats {
    float x, y, z;
};
struct Mixed {
    long n;
    double d;
};
struct Large {
    long n[9];
};

int unprototyped();
int defined_later();
int printf(const char *format, ...);
struct Pair pair(struct Pair p, signed char c, _Bool b);
struct Floats floats(struct Floats f, unsigned short s);
struct Mixed mixed(struct Mixed m);
struct Large large(struct Large l);
_Complex double rotate(_Complex float z);

enum { NONE = 0 };
static const int limit = 3;
_Atomic struct Large shared;

int use(int n, struct Large *l) {
    pair(pair((struct Pair){n, limit}, 1, 1), -1, n);
    floats(floats((struct Floats){1, 2, 3}, 1), 2);
    mixed(mixed((struct Mixed){1, 2}));
    shared = large(*l);
    _Complex double z = rotate(n) * rotate(1);
    printf("%c", n);
    printf("done\n");
    if (n > 0 && NONE != 0 && n / NONE)
        return 1;
    return unprototyped() + unprototyped(n, 1.0) + defined_later(n) + (NONE ? n % NONE : (int)z);
}

int defined_later(int n) {
    return n;
}
