"""Generates the benchmark's inputs with real compilers. Each is kept, and made only if it is missing."""
import pathlib
import subprocess
import tempfile

CPP_HEAD = """
#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <regex>
#include <sstream>
#include <unordered_map>
#include <vector>

bool matches(const std::string &text, const char *pattern) { return std::regex_search(text, std::regex(pattern)); }

template <int N> struct Record {
    std::string name;
    int scores[N + 1];
    bool operator<(const Record &other) const { return name < other.name; }
};

template <int N> std::string report(std::vector<Record<N>> records) {
    std::stable_sort(records.begin(), records.end());
    std::map<Record<N>, std::shared_ptr<Record<N>>> sorted;
    std::unordered_map<std::string, std::deque<Record<N>>> groups;
    std::function<void(const Record<N> &)> add = [&](auto &record) { groups[record.name].push_back(record); };
    std::ostringstream out;
    for (auto &record : records) {
        add(record);
        sorted.emplace(record, std::make_shared<Record<N>>(record));
        out << record.name << record.scores[N] << groups.size();
    }
    return out.str();
}
"""

RUST_ITEM = """
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Record{n} {{ name: String, scores: [u32; {n} + 1], parent: Option<Box<Record{n}>> }}

pub fn report{n}(mut records: Vec<Record{n}>) -> String {{
    records.sort();
    let sorted: std::collections::BTreeMap<_, _> = records.iter().cloned().zip(0..).collect();
    let seen: std::collections::HashSet<_> = records.into_iter().collect();
    format!("{{:?}} {{}}", sorted, seen.len())
}}
"""


def run(command, **options):
    subprocess.run([str(part) for part in command], check=True, **options)


def cpp(version, records, *flags):
    def make(path, _):
        source = CPP_HEAD + "".join(f"template std::string report(std::vector<Record<{n}>>);\n" for n in range(records))
        run([f"clang++-{version}", "-w", "-std=c++17", "-xc++", "-", "-S", "-emit-llvm", *flags, "-o", path],
            input=source.encode())
    return make


def linked_c(path, scratch):
    """Csmith's programs as one, each with its own name for main."""
    for seed in range(1, 41):
        run(["csmith", "--seed", seed, "-o", f"{seed}.c"], cwd=scratch)
        run(["clang-22", "-w", "-I/usr/include/csmith", f"-Dmain=main{seed}", "-c", "-emit-llvm", f"{seed}.c"],
            cwd=scratch)
    run(["llvm-link-22", "-S", *sorted(scratch.glob("*.bc")), "-o", path])


def rust(path, scratch):
    (scratch / "records.rs").write_text("".join(RUST_ITEM.format(n=n) for n in range(8)))
    run(["rustc-22", "--crate-type=lib", "-g", f"--emit=llvm-ir={path}", "records.rs"], cwd=scratch)


# name: (the LLVM that reads it, how to make it)
INPUTS = {
    "C++ -O0": ("22", cpp("22", 10, "-O0")),
    "C++ -O2 -g": ("22", cpp("22", 4, "-O2", "-g")),
    "C, linked": ("22", linked_c),
    "Rust -g": ("22", rust),
    "C++ -O0, LLVM 14": ("14", cpp("14", 8, "-O0")),
}


def generate(folder):
    """Yields each input's name, LLVM version and path."""
    for name, (version, make) in INPUTS.items():
        path = folder / ("-".join(name.lower().replace("+", "p").replace(",", "").replace("-", "").split()) + ".ll")
        if not path.exists():
            print(f"generating {path.name}", flush=True)
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                make(pathlib.Path(scratch, "made.ll"), pathlib.Path(scratch))
                pathlib.Path(scratch, "made.ll").rename(path)
        yield name, version, path
