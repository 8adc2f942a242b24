// Exceptions, destructors, virtual calls and templates, with no header, so that it compiles quickly.
extern "C" int printf(const char *format, ...);

struct Fault {
    virtual ~Fault() = default;
    virtual int code() const {
        return 1;
    }
};

template <int Code> struct Numbered : Fault {
    int code() const override {
        return Code;
    }
};

struct Guard {
    int depth;
    ~Guard() {
        printf("leaving %d\n", depth);
    }
};

volatile int limit = 5;

__attribute__((noinline)) static int risky(int number) {
    Guard guard{number};
    if (number == 1)
        throw Numbered<40>();
    if (number == 3)
        throw 2.5;
    return number ? risky(number - 2) + 1 : 0;
}

int main() {
    static Guard last{limit * 10};
    int sum = 0;
    for (int i = 0; i < limit; i++) {
        try {
            try {
                sum += risky(i);
            } catch (const Fault &fault) {
                sum += fault.code();
                throw;
            }
        } catch (double) {
            sum *= 2;
        } catch (...) {
            sum++;
        }
    }
    printf("%d\n", sum);
}
