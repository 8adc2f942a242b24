// Templates with explicit instantiation, virtual calls, exceptions, and objects with static lifetime.
#include "shapes.h"

template struct Shape<int>;
extern template struct Shape<double>;

struct Cube : Shape<int> {
    using Shape::Shape;
    int area() const override {
        return 6 * Shape::area();
    }
};

static Cube unit(1);

static struct Farewell {
    int total;
    ~Farewell() {
        printf("total %d, live %d\n", total, live_shapes());
    }
} farewell;

__attribute__((annotate("helper-to-tcg"))) int unused_area(int side) {
    return Cube(side).area();
}

int main() {
    for (int side = 3; side > -2; side--) {
        try {
            __attribute__((annotate("local"))) Cube cube(side + 1);
            Shape<int> *shapes[] = {make_shape(side), &cube, &unit};
            for (Shape<int> *shape : shapes) {
                Extent extent = shape->extent();
                farewell.total += extent.height;
                printf("%d:%d ", extent.width, extent.height);
            }
            delete shapes[0];
        } catch (const Failure &failure) {
            printf("failed with %d ", failure.code);
        }
        printf("live %d\n", live_shapes());
    }
    double area = measure(2.5);
    printf("%g %g %d\n", area, Shape<double>::largest, Shape<int>::largest);
}
