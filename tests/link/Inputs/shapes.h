// What the three modules of the C++ program share: templates, inline statics, virtual functions and an exception.
#include <cstdio>
#include <exception>
#include <typeinfo>

inline int &shape_count() {
    static int count;
    return count;
}

template <typename Number> struct Tally {
    static Number total;
    static Number add(Number more) {
        return total += more;
    }
};
template <typename Number> Number Tally<Number>::total = static_cast<Number>(std::puts("a tally starts") >= 0);

struct Announcement {
    const char *text;
    explicit Announcement(const char *name) : text(name) {
        std::printf("hello from %s\n", text);
    }
    ~Announcement() {
        std::printf("goodbye from %s\n", text);
    }
};
inline Announcement shared_announcement("all");

struct BadSize : std::exception {
    const char *what() const noexcept override {
        return "a negative side";
    }
};

struct Shape {
    Shape() {
        shape_count()++;
    }
    virtual ~Shape() = default;
    virtual double area() const = 0;
};

Shape *make_circle(double radius);
Shape *make_square(int side);
