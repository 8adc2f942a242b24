// run_image FILE: loads an x86-64 PE or Mach-O executable that imports nothing at the address that it was linked for,
// runs its constructors and then its entry point, and exits with the result.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

static unsigned char file[1 << 20];
static uint64_t constructors, constructors_size;

static uint64_t number_at(uint64_t offset, size_t size) {
    uint64_t number = 0;
    memcpy(&number, file + offset, size);
    return number;
}

static void *pointer_to(uint64_t address) {
    if (!address)
        abort();
    return (void *)address; // NOLINT(performance-no-int-to-ptr)
}

static void load(uint64_t address, uint64_t size, uint64_t offset, uint64_t stored_size) {
    void *memory = mmap(pointer_to(address), size, PROT_READ | PROT_WRITE | PROT_EXEC,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if (memory != pointer_to(address))
        abort();
    memcpy(memory, file + offset, stored_size < size ? stored_size : size);
}

// Both loaders give the entry point.
static uint64_t load_pe(void) {
    uint64_t header = number_at(0x3c, 4), optional = header + 24, base = number_at(optional + 24, 8);
    uint64_t section = optional + number_at(header + 20, 2);
    for (uint64_t left = number_at(header + 6, 2); left--; section += 40) {
        uint64_t address = base + number_at(section + 12, 4), size = number_at(section + 8, 4);
        load(address, size, number_at(section + 20, 4), number_at(section + 16, 4));
        if (strcmp((char *)file + section, ".CRT") == 0)
            constructors = address, constructors_size = size;
    }
    return base + number_at(optional + 16, 4);
}

static uint64_t load_mach_o(void) {
    enum { SEGMENT = 0x19, MAIN = 0x28 };
    uint64_t command = 32, text = 0, entry = 0;
    for (uint64_t left = number_at(16, 4); left--; command += number_at(command + 4, 4)) {
        if (number_at(command, 2) == MAIN)
            entry = number_at(command + 8, 8);
        uint64_t address = number_at(command + 24, 8), size = number_at(command + 32, 8);
        if (number_at(command, 4) != SEGMENT || !address || !size)
            continue;
        load(address, size, number_at(command + 40, 8), number_at(command + 48, 8));
        text = text ? text : address;
        for (uint64_t i = 0, section = command + 72; i < number_at(command + 64, 4); i++, section += 80)
            if (strcmp((char *)file + section, "__mod_init_func") == 0)
                constructors = number_at(section + 32, 8), constructors_size = number_at(section + 40, 8);
    }
    return text + entry;
}

static int call_windows(uint64_t address) {
    return ((int(__attribute__((ms_abi)) *)(void))pointer_to(address))();
}

static int call_darwin(uint64_t address) {
    return ((int (*)(void))pointer_to(address))();
}

int main(int count, char **arguments) {
    FILE *input = count == 2 ? fopen(arguments[1], "rb") : NULL;
    if (!input || !fread(file, 1, sizeof file, input))
        return 1;
    int is_pe = file[0] == 'M';
    uint64_t entry = is_pe ? load_pe() : load_mach_o();
    int (*call)(uint64_t) = is_pe ? call_windows : call_darwin;
    for (uint64_t at = 0; at < constructors_size; at += 8) {
        const uint64_t *constructor = pointer_to(constructors + at);
        if (*constructor)
            call(*constructor);
    }
    return call(entry);
}
