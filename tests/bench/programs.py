"""Programs of many modules, for the linker. A few units are compiled, and the rest are those with other names."""
import subprocess

MARK = "unit0000"
UNITS = 5

CPP_UNIT = """
#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

inline int &shared_count() { static int count; return count; }

namespace unit0000 {
struct Item { std::string name; int weights[N + 1]; };
static std::map<std::string, int> totals = {{"start", N}};

int weigh(const std::vector<Item> &items) {
    for (const Item &item : items) {
        if (item.name.empty())
            throw std::invalid_argument("no name");
        totals[item.name] += *std::max_element(item.weights, item.weights + N + 1);
    }
    return shared_count() += totals.size();
}
}
"""


def compiled(compiler, source, *flags):
    return subprocess.run([compiler, "-w", *flags, "-", "-S", "-emit-llvm", "-o", "-"], input=source, text=True,
                          stdout=subprocess.PIPE, check=True).stdout


def c_unit(version, *flags):
    def make(number, folder):
        source = subprocess.check_output(["csmith", "--seed", str(number + 1), "--max-funcs", "3"], text=True,
                                         cwd=folder)
        return compiled(f"clang-{version}", source, "-xc", "-I/usr/include/csmith", f"-Dmain={MARK}", *flags)
    return make


def cpp_unit(version, *flags):
    return lambda number, _: compiled(f"clang++-{version}", CPP_UNIT, "-xc++", "-std=c++17", f"-DN={number}", *flags)


# name: (the LLVM that reads it, how to make a unit)
PROGRAMS = {
    "C": ("22", c_unit("22")),
    "C -g": ("22", c_unit("22", "-g")),
    "C++ -g": ("22", cpp_unit("22", "-g")),
    "C++, LLVM 14": ("14", cpp_unit("14")),
}


def generate(folder, count):
    """Yields each program's name, its LLVM version and the paths of its modules, which are kept."""
    for index, (name, (version, make)) in enumerate(PROGRAMS.items()):
        home = folder / f"program-{index}"
        paths = [home / f"{number}.ll" for number in range(count)]
        if not paths[-1].exists():
            home.mkdir(exist_ok=True)
            units = [make(number, home) for number in range(UNITS)]
            for number, path in enumerate(paths):
                path.write_text(units[number % UNITS].replace(MARK, f"unit{number:04}"))
        yield name, version, paths
