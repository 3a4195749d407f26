/* git/pick_result.h: how a pick can end. */
#pragma once

typedef enum {
    PICK_CLEAN,
    PICK_EMPTY,
    PICK_CONFLICT,
    PICK_RESULT_COUNT
} PickResult;

typedef enum {
    CONFLICT_CONTENT,      /* both have changed the file */
    CONFLICT_NOT_THERE,    /* the branch lacks it */
    CONFLICT_MOVED_FOLDER, /* it is new, in a folder that the other side has elsewhere */
    CONFLICT_UNREADABLE,   /* a partial clone lacks a version of it, so nobody can tell */
    CONFLICT_KIND_COUNT
} ConflictKind;
