// What the code below the driver asks of the system. For the library, system.c and stdio_input.c answer in plain C. The
// program has the files of driver/system/ in their place.
#ifndef IRTX_SUPPORT_SYSTEM_H
#define IRTX_SUPPORT_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// A file that is open for reading. Each system uses one of the two.
typedef union {
    FILE *stream;
    int descriptor;
} InputFile;

// Opens a file to read its bytes as they are. False on an error, with the reason in errno.
bool open_for_reading(const char *path, InputFile *file);
void close_file(InputFile file);
InputFile standard_input(void);

// Fills `room` bytes, or fewer at the end of the file, and gives their count. SIZE_MAX on an error, with errno set.
size_t read_bytes(InputFile file, char *to, size_t room);

// 0 if it is not known.
uint64_t size_of_file(InputFile file);

// Maps the `size` bytes of a file, and READ_SLACK zeros, until the process ends. NULL if that cannot be done.
const char *map_file(InputFile file, size_t size);

// A hint that this part of a mapped file will seldom be read again.
void give_back_pages(const char *start, size_t size);

// A hint that this memory will soon be written, perhaps by another thread. It takes the page faults, and changes
// nothing.
void prepare_pages(const char *start, size_t size);

#endif
