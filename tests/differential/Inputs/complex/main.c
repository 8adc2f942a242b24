// _Complex values as arguments, results and fields. Dividing them calls the compiler's run-time library.
#include "numbers.h"

static void show(double _Complex number) {
    printf("%.4f %.4f\n", __real__ number, __imag__ number);
}

double _Complex unused_square(double _Complex number) {
    return number * number;
}

int main(void) {
    struct sample samples[3];
    for (int i = 0; i < 3; i++)
        samples[i] = sample_at(i * 30001);
    for (int i = 0; i < 3; i++) {
        show(amplify(samples[i]));
        show(rotate(samples[i].gain[0], i * 2 - 3));
        show(ratio(samples[i].value, 3 + 4.0i) / samples[i].gain[0]);
    }
}
