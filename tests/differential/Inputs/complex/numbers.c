#include "numbers.h"

double _Complex amplify(struct sample sample) {
    return sample.value * sample.gain[sample.channel & 1];
}

float _Complex rotate(float _Complex number, __attribute__((annotate("turns"))) int quarters) {
    for (; quarters < 0; quarters++)
        number /= 1.0fi;
    for (; quarters > 0; quarters--)
        number *= 1.0fi;
    return number;
}

struct sample sample_at(int time) {
    return (struct sample){(char)(time % 100), time + 0.5i, {2 - 1.0fi, 0.25fi}};
}

double _Complex ratio(double _Complex top, double _Complex bottom) {
    return top / bottom;
}
