/* store/format.h: recognises our files, and migrates older ones. For this folder only. */
#pragma once
#include "store/statement.h"

/* A format's version is its number of migrations. */
typedef struct {
    const char *const *scripts;
    int count;
} Migrations;

typedef enum {
    FORMAT_REQUIRE_CURRENT,
    FORMAT_MIGRATE,
    FORMAT_VERIFY_AND_MIGRATE, /* first reads every page, to find damage */
} FormatCheck;

/* Checks that the file is ours and of our format, or brings an older one up to that. */
MUST_USE bool store_check_format(Store *store, const Migrations *migrations, FormatCheck check,
                                 GError **error);
