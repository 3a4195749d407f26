/* model/change_kind.h: the groups of release notes, in their order. Their names are public. */
#pragma once

typedef enum {
    KIND_SECURITY,
    KIND_BREAKING,
    KIND_DEPRECATION,
    KIND_FIX,
    KIND_FEATURE,
    KIND_PERFORMANCE,
    KIND_REVERT,
    KIND_OTHER,
    KIND_DOCS,
    KIND_DEPENDENCIES,
    KIND_MAINTENANCE,
    CHANGE_KIND_COUNT
} ChangeKind;

extern const char *const CHANGE_KIND_NAMES[CHANGE_KIND_COUNT];
