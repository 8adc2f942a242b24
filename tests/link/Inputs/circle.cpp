#include "shapes.h"

static Announcement announcement("circle");

namespace {
struct Figure : Shape {
    double radius = 0;
    double area() const override {
        return Tally<double>::add(3 * radius * radius);
    }
};
} // namespace

Shape *make_circle(double radius) {
    auto *circle = new Figure;
    circle->radius = radius + Tally<int>::add(1);
    return circle;
}

int never_called() {
    return static_cast<int>(Tally<char>::add(1));
}
