// Writing a candidate to a file.
#ifndef IRTX_DRIVER_REDUCE_SAVING_H
#define IRTX_DRIVER_REDUCE_SAVING_H

#include "support/context.h"

// As write_output() does.
void save_text(Context *context, const char *path, Text text);

#endif
