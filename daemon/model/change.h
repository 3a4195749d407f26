/* model/change.h: a change is a PR, or a commit that belongs to no PR. */
#pragma once
#include <stdint.h>

/* Our own key for a change, which lasts. 0 means none. */
typedef int64_t ChangeId;

/* How GitHub and git name a change: by `pr`, or if that is 0 by `sha`, which is borrowed. */
typedef struct {
    int pr;
    const char *sha;
} ChangeKey;

enum {
    SHORT_SHA_LENGTH = 10,
    SHORTEST_HASH = 7 /* that people write, and longer than any PR's number */
};

/* Returned by value, so that it can stand in a printf's arguments. */
typedef struct {
    char text[16];
} ChangeText;

/* "#12", or else the start of the hash; "" if the key has neither. */
ChangeText change_key_format(ChangeKey key);

/* What a change is to the branch that it landed on. */
typedef enum {
    ROLE_OWN,
    ROLE_BACKPORT,
    ROLE_CHORE, /* a version bump, release notes */
    ROLE_REVERT,
    ROLE_MERGE, /* of one branch into another */
    ROLE_COUNT
} ChangeRole;

extern const char *const CHANGE_ROLE_NAMES[ROLE_COUNT];
