/* cli/output/format.h: the forms in which a command can print. */
#pragma once

typedef enum {
    FORMAT_TABLE,
    FORMAT_JSON,
    FORMAT_CSV,
    FORMAT_MARKDOWN,
    /* Each of these is one command's own. */
    FORMAT_SH,
    FORMAT_OSV,
    FORMAT_COUNT
} Format;
