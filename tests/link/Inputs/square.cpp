#include "shapes.h"

static Announcement announcement("square");

namespace {
struct Figure : Shape {
    int side;
    explicit Figure(int length) : side(length) {
        if (side < 0)
            throw BadSize();
    }
    double area() const override {
        return Tally<double>::add(Tally<int>::add(side * side));
    }
};
} // namespace

Shape *make_square(int side) {
    return new Figure(side);
}
