// Kernels over arrays of one type, which need no cast.
void saxpy(int count, float scale, const float *x, float *y) {
    for (int i = 0; i < count; i++)
        y[i] += scale * x[i];
}

void stencil(int count, const double *in, double *out) {
    for (int i = 1; i < count - 1; i++)
        out[i] = in[i - 1] + in[i] + in[i + 1];
}

void multiply(int left[8][8], int right[8][8], int product[8][8]) {
    for (int i = 0; i < 8; i++)
        for (int j = 0; j < 8; j++)
            for (int k = 0; k < 8; k++)
                product[i][j] += left[i][k] * right[k][j];
}

int lefts[8][8], rights[8][8], products[8][8];
short taps[16];

int corner(void) {
    multiply(lefts, rights, products);
    return products[0][0] + products[7][7];
}

int filter(const short *samples, const short *end) {
    int sum = taps[0] + taps[3];
    for (; samples != end; samples++)
        sum += *samples * taps[(end - samples) & 15];
    return sum + end[2];
}

void shift_rows(float **rows, int count) {
    for (int i = 0; i < count; i++)
        rows[i][1] = rows[i + 1][0];
}
