// C++ with constructors and exceptions, as input for the reducer.
void report(int code);

template <int size> struct Guard {
    int codes[size];
    explicit Guard(const int &code) {
        codes[size - 1] = code;
    }
    ~Guard() {
        report(codes[size - 1]);
    }
};

template <int size> int attempt(const int &code) {
    Guard<size> guard(code);
    try {
        report(*new int(code));
    } catch (int caught) {
        return caught;
    }
    return size;
}

int attempt_all(int code) {
    return attempt<1>(code) + attempt<2>(code) + attempt<3>(code) + attempt<4>(code) + attempt<5>(code) +
           attempt<6>(code) + attempt<7>(code) + attempt<8>(code);
}
