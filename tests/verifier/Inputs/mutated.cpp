// Compiles to a little of much: exceptions, atomics, vectors, intrinsics, assembly and thread-local data.
typedef float Lanes __attribute__((vector_size(16)));
enum class Colour : char { red, green };
struct Base {
    virtual ~Base();
    virtual int weight(int) const = 0;
    unsigned flags : 3;
    Colour colour;
};
struct Big {
    long items[5];
};
template <typename T, int N> struct Row { T cells[N]; };
thread_local int calls;
Big fetch(Big, ...);

int guarded(Base *base, int key) {
    try {
        Big big = fetch(Big{{key}}, 1.5);
        return base->weight(big.items[2]) + ++calls;
    } catch (int code) {
        delete base;
        return code;
    } catch (...) {
        throw;
    }
}

float sum(const Row<float, 8> &row, Lanes lanes, int count) {
    for (int i = 0; __builtin_expect(i < count, 1); i++)
        lanes = lanes * 0.1f + __builtin_fabsf(row.cells[i & 7]);
    return __builtin_shufflevector(lanes, lanes, 3, 2, 1, 0)[count & 3];
}

int pick(int *shared, unsigned key, char *to, const char *from, bool *is_set) {
    int old = __atomic_fetch_add(shared, 1, __ATOMIC_ACQ_REL);
    switch (key) {
    case 1:
        __builtin_memcpy(to, from, old);
        return *is_set;
    case 5:
        asm volatile("" : "+r"(old) : "m"(*shared) : "memory");
        return __builtin_clz(old);
    case 9:
        return __atomic_compare_exchange_n(shared, &old, 0, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
    }
    return __builtin_add_overflow(old, 7, &old) ? -1 : old;
}
