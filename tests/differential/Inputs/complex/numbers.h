int printf(const char *, ...);

struct sample {
    char channel;
    double _Complex value;
    float _Complex gain[2];
};

double _Complex amplify(struct sample sample);
float _Complex rotate(float _Complex number, int quarters);
struct sample sample_at(int time);
double _Complex ratio(double _Complex top, double _Complex bottom);
