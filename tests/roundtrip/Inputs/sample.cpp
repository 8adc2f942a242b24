// C++ with the standard library, virtual bases, templates and exceptions.
#include <algorithm>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

struct Shape {
    virtual ~Shape() = default;
    virtual double area() const = 0;
};
struct Named {
    std::string name;
    virtual const std::string &label() const noexcept {
        return name;
    }
    virtual ~Named() = default;
};
struct Square : Shape, virtual Named {
    double side;
    explicit Square(double side) : side(side) {
        if (side < 0)
            throw std::invalid_argument("negative side");
    }
    double area() const override {
        return side * side;
    }
};

template <typename Item, int Count, typename... Rest> struct Bag {
    Item items[Count];
    static inline int made = 0;
};

thread_local std::string last_error;

double total(const std::vector<double> &sides, double (Shape::*measure)() const) {
    static std::map<std::string, int> seen;
    std::vector<std::unique_ptr<Shape>> shapes;
    for (double side : sides) {
        try {
            shapes.push_back(std::make_unique<Square>(side));
        } catch (const std::invalid_argument &error) {
            seen[last_error = error.what()]++;
        } catch (...) {
            throw;
        }
    }
    std::sort(shapes.begin(), shapes.end(), [](auto &one, auto &other) { return one->area() < other->area(); });
    double sum = Bag<char, 3, int, long>::made++;
    std::function<void(const Shape &)> add = [&](const Shape &shape) {
        sum += dynamic_cast<const Named *>(&shape) ? (shape.*measure)() : 0;
    };
    for (auto &shape : shapes)
        add(*shape);
    return sum;
}
