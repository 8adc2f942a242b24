int printf(const char *, ...);

struct range {
    int low, high;
};

// The 64-bit field lies at another offset on i686 than on ARM.
struct option {
    char letter;
    long long value;
    const char *name;
    struct range (*limits)(void);
    int initial;
};

#define OPTION(letter, name, limits, initial)                                                                          \
    __attribute__((section("options"), used, aligned(8), annotate("option", initial))) static struct option name = {   \
        letter, 0, #name, limits, initial}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker defines them.
extern struct option __start_options[], __stop_options[];

struct plugin {
    struct plugin *next;
    long long (*apply)(struct option);
};

extern struct plugin *plugins;
void add_plugin(struct plugin *plugin);
struct range any_byte(void);
