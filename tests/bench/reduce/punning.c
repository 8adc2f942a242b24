// A program whose result changes with optimisation, as it reads a float through an int.
int printf(const char *format, ...);

static unsigned table[16];

static void fill(unsigned seed) {
    for (int i = 0; i < 16; i++)
        table[i] = seed = seed * 1103515245u + 12345u;
}

static unsigned digest(void) {
    unsigned sum = 0;
    for (int i = 0; i < 16; i++)
        sum = table[i] & 1 ? sum * 31 + table[i] : sum ^ table[i] >> 3;
    return sum;
}

__attribute__((noinline)) int overwrite(int *number, float *real) {
    *number = 1;
    *real = 0;
    return *number;
}

int main(void) {
    union {
        int number;
        float real;
    } cell;
    fill(7);
    printf("digest %u\n", digest());
    int seen = overwrite(&cell.number, &cell.real);
    fill(digest());
    printf("digest %u\n", digest());
    return seen ? 42 : 41;
}
