// Windows, with MinGW. Names are UTF-8 inside irtx, and UTF-16 towards the system.
#include "driver/command.h"
#include "driver/system/system.h"
#include "support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <stdlib.h>
#include <sys/stat.h>

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
// In the single file, irtx has taken these names.
#define RUNTIME_FUNCTION WINDOWS_RUNTIME_FUNCTION
#define TOKEN_TYPE WINDOWS_TOKEN_TYPE
#include <windows.h>

// The C library has it, but no header does. `start_up` points to an int that is 0.
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __wgetmainargs(int *count, wchar_t ***arguments, wchar_t ***environment, int expands_wildcards, void *start_up);

enum { LONGEST_PATH = 32768, MOST_TEMPORARY_NAMES = 1000 };

// ---- Names

static char *narrow_string(Context *context, const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, -1, NULL, 0, NULL, NULL);
    if (!size)
        fail(context, "an argument or a file's name is not valid Unicode");
    char *string = arena_allocate(context, (size_t)size);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, string, size, NULL, NULL);
    return string;
}

// `wide` has room for LONGEST_PATH units. False on an error, with the reason in errno.
static bool widen_path(const char *path, wchar_t *wide) {
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide, LONGEST_PATH))
        return true;
    errno = GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ENAMETOOLONG : EILSEQ;
    return false;
}

// ---- The process

void prepare_process(Context *context, int *argument_count, char ***arguments) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    // main()'s own are in the system's code page, which lacks most characters. No shell has expanded *.ll in them.
    wchar_t **wide = NULL;
    wchar_t **environment = NULL;
    if (__wgetmainargs(argument_count, &wide, &environment, true, &(int){0}) < 0)
        fail_for_memory(context);
    *arguments = arena_allocate(context, ((size_t)*argument_count + 1) * sizeof **arguments);
    for (int i = 0; i < *argument_count; i++)
        (*arguments)[i] = narrow_string(context, wide[i]);
}

static HANDLE handle_of_stream(FILE *stream) {
    return (HANDLE)_get_osfhandle(_fileno(stream)); // NOLINT(performance-no-int-to-ptr): it is a handle
}

bool is_terminal(FILE *stream) {
    DWORD mode = 0;
    return GetConsoleMode(handle_of_stream(stream), &mode) && (mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

double seconds_now(void) {
    LARGE_INTEGER count;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&frequency);
    return (double)count.QuadPart / (double)frequency.QuadPart;
}

void give_back_pages(const char *start, size_t size) {
    (void)start;
    (void)size;
}

void prepare_pages(const char *start, size_t size) {
    (void)start;
    (void)size;
}

void keep_freed_memory(void) {
}

void command_reduce(Invocation *invocation) {
    fail(invocation->context,
         "'irtx reduce' is not available on Windows; a build for Linux has it, and runs under WSL");
}

// ---- Reading

bool open_for_reading(const char *path, InputFile *file) {
    wchar_t wide[LONGEST_PATH];
    file->stream = widen_path(path, wide) ? _wfopen(wide, L"rb") : NULL;
    return file->stream;
}

uint64_t size_of_file(InputFile file) {
    HANDLE handle = handle_of_stream(file.stream);
    LARGE_INTEGER size;
    return GetFileType(handle) == FILE_TYPE_DISK && GetFileSizeEx(handle, &size) ? (uint64_t)size.QuadPart : 0;
}

// A file that is mapped could not be replaced, as `irtx a.ll -o a.ll` needs.
const char *map_file(InputFile file, size_t size) {
    (void)file;
    (void)size;
    return NULL;
}

bool file_exists(const char *path) {
    wchar_t wide[LONGEST_PATH];
    return widen_path(path, wide) && GetFileAttributesW(wide) != INVALID_FILE_ATTRIBUTES;
}

bool is_regular_file(const char *path) {
    wchar_t wide[LONGEST_PATH];
    struct _stat64 status;
    return widen_path(path, wide) && !_wstat64(wide, &status) && S_ISREG(status.st_mode);
}

// ---- Writing

typedef struct {
    Context *context;
    const char *name;
    void (*produce)(void *data, Output *output);
    void *data;
    HANDLE handle;
    wchar_t *final_path, *temporary_path; // the second is NULL for a stream
} WindowsOutput;

static _Noreturn void fail_to_write(const WindowsOutput *file) {
    wchar_t reason[512];
    DWORD code = GetLastError();
    DWORD size = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL, code, 0, reason,
                                COUNT_OF(reason), NULL);
    while (size && (reason[size - 1] <= L' ' || reason[size - 1] == L'.'))
        reason[--size] = 0;
    fail(file->context, "cannot write '%s': %s", file->name,
         size ? narrow_string(file->context, reason) : arena_format(file->context, "error %lu", code));
}

static void write_to_handle(void *data, Text text) {
    const WindowsOutput *file = data;
    while (text.size) {
        DWORD count = 0;
        if (!WriteFile(file->handle, text.data, text.size < INT32_MAX ? (DWORD)text.size : INT32_MAX, &count, NULL))
            fail_to_write(file);
        text = (Text){text.data + count, text.size - count};
    }
}

static void produce_to_handle(WindowsOutput *file) {
    Output output = {.context = file->context, .sink = write_to_handle, .sink_data = file};
    file->produce(file->data, &output);
    write_to_handle(file, (Text){output.start, output.size});
    context_free(file->context, output.start);
}

static bool close_output(WindowsOutput *file) {
    HANDLE handle = file->handle;
    file->handle = INVALID_HANDLE_VALUE;
    return handle == INVALID_HANDLE_VALUE || CloseHandle(handle);
}

static void create_file_beside(WindowsOutput *file) {
    size_t folder_size = wcslen(file->final_path);
    while (folder_size && !wcschr(L"\\/:", file->final_path[folder_size - 1]))
        folder_size--;
    wchar_t *path = arena_allocate(file->context, 2 * LONGEST_PATH * sizeof *path);
    memcpy(path, file->final_path, folder_size * sizeof *path);
    for (int count = 0; file->handle == INVALID_HANDLE_VALUE; count++) {
        widen_path(arena_format(file->context, ".irtx-%lu-%d", GetCurrentProcessId(), count), path + folder_size);
        file->handle = CreateFileW(path, GENERIC_WRITE, 0, NULL, CREATE_NEW, FILE_ATTRIBUTE_NORMAL, NULL);
        if (file->handle == INVALID_HANDLE_VALUE &&
            (GetLastError() != ERROR_FILE_EXISTS || count == MOST_TEMPORARY_NAMES))
            fail_to_write(file);
    }
    file->temporary_path = path;
}

// A device, such as NUL, or a pipe stays open. A file's path gives way to that of the file that its links lead to.
static void open_existing_output(WindowsOutput *file) {
    file->handle =
        CreateFileW(file->final_path, GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    if (file->handle == INVALID_HANDLE_VALUE) {
        if (GetLastError() != ERROR_FILE_NOT_FOUND)
            fail_to_write(file);
        return;
    }
    if (GetFileType(file->handle) != FILE_TYPE_DISK)
        return;
    wchar_t *target = arena_allocate(file->context, LONGEST_PATH * sizeof *target);
    DWORD size = GetFinalPathNameByHandleW(file->handle, target, LONGEST_PATH, 0);
    if (size && size < LONGEST_PATH)
        file->final_path = target;
    close_output(file);
}

static void write_named_output(void *data) {
    WindowsOutput *file = data;
    file->final_path = arena_allocate(file->context, LONGEST_PATH * sizeof *file->final_path);
    if (!widen_path(file->name, file->final_path))
        fail_on_file(file->context, "write", file->name);
    open_existing_output(file);
    if (file->handle == INVALID_HANDLE_VALUE)
        create_file_beside(file);
    produce_to_handle(file);
    if (!close_output(file) ||
        (file->temporary_path && !MoveFileExW(file->temporary_path, file->final_path, MOVEFILE_REPLACE_EXISTING)))
        fail_to_write(file);
}

void write_output(Context *context, const char *path, void (*produce)(void *data, Output *output), void *data) {
    if (strcmp(path, "-") == 0) {
        produce_to_handle(&(WindowsOutput){context, "<stdout>", produce, data, .handle = handle_of_stream(stdout)});
        return;
    }
    WindowsOutput file = {context, path, produce, data, .handle = INVALID_HANDLE_VALUE};
    if (context_run(context, write_named_output, &file))
        return;
    close_output(&file);
    if (file.temporary_path)
        DeleteFileW(file.temporary_path);
    context_abandon(context);
}
