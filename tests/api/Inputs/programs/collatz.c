// 27 takes 111 steps to reach 1, of which 41 are odd.
int printf(const char *format, ...);

static int next(int number) {
    return number % 2 ? 3 * number + 1 : number / 2;
}

static int steps(int number, int (*step)(int)) {
    int count = 0;
    for (; number != 1; count++)
        number = step(number);
    return count;
}

int main(void) {
    printf("%d steps\n", steps(27, next));
    return 0;
}
