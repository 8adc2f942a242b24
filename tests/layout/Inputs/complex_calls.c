// Reaches each shape of library function on _Complex values. The operators become calls of run-time helpers.
int printf(const char *, ...);
float cabsf(_Complex float);
double cabs(_Complex double);
_Complex float csqrtf(_Complex float), cpowf(_Complex float, _Complex float);
_Complex double csqrt(_Complex double), cpow(_Complex double, _Complex double);

volatile _Complex float a = 3 + 4i, b = 1 + 2i;
volatile _Complex double c = 3 + 4i, d = 1 + 2i;
volatile _Complex double infinite = __builtin_complex(__builtin_inf(), __builtin_nan(""));
_Complex double (*volatile root)(_Complex double) = csqrt;

static void show(_Complex double value) {
    printf("%.3f %.3f\n", __real__ value, __imag__ value);
}

int main(void) {
    show(a / b);
    show(c / d);
    show(a * b);
    show(infinite * d);
    show(cabsf(a));
    show(cabs(c));
    show(csqrtf(a));
    show(root(c));
    show(cpowf(a, b));
    show(cpow(c, d));
}
