// A plug-in that describes its parameters to its host.
#define PORT(text) __attribute__((annotate(text)))

typedef struct {
    double x, y;
} Point;

const char *title = "Scale";

void scale(PORT("in") Point center, PORT("in") float factor, PORT("out") Point *result) {
    result->x = center.x * factor;
    result->y = center.y * factor;
}
