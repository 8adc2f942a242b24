// Containers and exceptions, as input for the reducer's benchmark.
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

struct Tally {
    std::map<std::string, unsigned long> counts;
    unsigned long seed = 1;

    void add(const std::string &word) {
        if (word.empty())
            throw std::invalid_argument("an empty word");
        seed = __builtin_bswap64(seed * 31 + counts[word]++);
    }
};

unsigned long tally(const std::vector<std::string> &words) {
    Tally result;
    for (const auto &word : words)
        try {
            result.add(word + "!");
        } catch (const std::invalid_argument &) {
            result.seed = 0;
        }
    return result.seed / result.counts.size();
}
