// What harness.c needs on WebAssembly, beyond what system_wasm.js gives it. No page can be guarded here.
#include "harness.h"

enum { PAGE = 4096 };

char *guarded_end(void) {
    static _Alignas(PAGE) char pages[2 * MAX_VALUES][2][PAGE];
    static unsigned used;
    return pages[used++][1];
}

void leave(void) {
}
