// The STL, virtual calls, exceptions and coroutines. It prints what it computes.
#include <algorithm>
#include <compare>
#include <coroutine>
#include <cstdio>
#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

extern "C" __attribute__((noinline)) int observed(int first, const char *second) {
    return std::printf("%d %s\n", first, second);
}

struct Shape {
    static constexpr int corners = 4;
    virtual ~Shape() = default;
    virtual double area() const = 0;
};

struct Named {
    std::string name = "a name that is too long to be kept in the string itself";
    virtual ~Named() = default;
};

struct Square : Named, Shape {
    enum class Unit { metre, foot } unit = Unit::metre;
    double side;
    explicit Square(double side) : side(side) {
    }
    double area() const override {
        if (side < 0)
            throw std::domain_error("negative side");
        return side * side;
    }
};

struct Version {
    int major, minor;
    auto operator<=>(const Version &) const = default;
};

struct Task {
    struct promise_type {
        int value = 0;
        std::coroutine_handle<> waiter = std::noop_coroutine();
        struct Finish : std::suspend_always {
            std::coroutine_handle<> await_suspend(std::coroutine_handle<promise_type> own) noexcept {
                return own.promise().waiter;
            }
        };
        Task get_return_object() {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_always initial_suspend() {
            return {};
        }
        Finish final_suspend() noexcept {
            return {};
        }
        std::suspend_always yield_value(int yielded) {
            value = yielded;
            return {};
        }
        void return_value(int result) {
            value = result;
        }
        void unhandled_exception() {
            value = -1;
        }
    };
    std::coroutine_handle<promise_type> handle;
    ~Task() {
        handle.destroy();
    }
    bool await_ready() {
        return false;
    }
    std::coroutine_handle<> await_suspend(std::coroutine_handle<> waiter) {
        handle.promise().waiter = waiter;
        return handle;
    }
    int await_resume() {
        return handle.promise().value;
    }
};

static Task square(int number) {
    co_return static_cast<int>(Square(number).area());
}

static Task squares(int from) {
    for (int number = from; number < 3; number++)
        co_yield co_await square(number);
    co_return 100;
}

int main(int count, char **) {
    using std::printf;
    observed(41 + count, "answer");
    std::vector<std::unique_ptr<Shape>> shapes;
    for (int side = 2; side >= -count; side--)
        shapes.push_back(std::make_unique<Square>(side));
    std::map<std::string, int> sizes;
    std::function<void(const Shape &)> measure = [&](const Shape &shape) {
        sizes[std::to_string(shape.area())] += static_cast<int>(dynamic_cast<const Named &>(shape).name.size());
    };
    try {
        for (const auto &shape : shapes)
            measure(*shape);
    } catch (const std::exception &error) {
        printf("%s\n", error.what());
    }
    for (const auto &[area, size] : sizes)
        printf("%s %d\n", area.c_str(), size + Shape::corners);

    std::vector<Version> versions = {{2, count}, {1, 9}, {2, 0}};
    std::sort(versions.begin(), versions.end());
    printf("%d.%d\n", versions.back().major, versions.back().minor);

    Task task = squares(-count);
    while (!task.handle.done()) {
        task.handle.resume();
        printf("%d\n", task.handle.promise().value);
    }
}
