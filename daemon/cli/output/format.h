/* cli/output/format.h: the forms in which a command can print. */
#pragma once

typedef enum {
    FORMAT_TABLE,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    FORMAT_SH, /* only of a command that prints a script */
    FORMAT_COUNT
} Format;
