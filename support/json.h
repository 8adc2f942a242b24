// JSON strings.
#ifndef IRTX_SUPPORT_JSON_H
#define IRTX_SUPPORT_JSON_H

#include "support/output.h"

// Writes any bytes as a valid JSON string. Printable UTF-8 stays as it is, and the rest is escaped. A byte outside
// UTF-8 is read as Latin-1.
void put_json_string(Output *output, Text text);

#endif
