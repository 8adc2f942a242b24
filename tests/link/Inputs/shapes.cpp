#include "shapes.h"

int main() {
    Shape *shapes[] = {make_circle(1), make_square(2)};
    for (Shape *shape : shapes) {
        std::printf("%g %d\n", shape->area(), typeid(*shape) == typeid(Shape));
        delete shape;
    }
    try {
        make_square(-1);
    } catch (const BadSize &error) {
        std::printf("caught %s after %d shapes\n", error.what(), shape_count());
    }
    return Tally<int>::add(0) == 6 ? 0 : 1;
}
