/* analysis/thresholds.h: every number that a conclusion, or a request for a fact, depends on.
 * docs/verdicts.md gives the accuracy that they reach. */
#pragma once
#include "base/timestamp.h"

/* How long before its source a backport may land, and how long after it a weak match counts. */
#define MATCH_EARLIEST (-14 * DAY)
#define MATCH_LATEST (60 * DAY)
/* A part is weak evidence, so it must come no earlier than a hurried backport would. */
#define PART_EARLIEST (-2 * DAY)

/* Shares of a source's changed lines. */
enum {
    WHOLE_PERCENT = 60,
    PART_PERCENT = 33,
    LIKELY_PERCENT = 25,
    FIX_PERCENT = 10,        /* with less of its code, the fix did not come */
    SAME_ADDED_PERCENT = 80, /* of a file's added lines, for its removed ones to count */
    INVERSE_PERCENT = 90,    /* no less, since later work often deletes a backport's lines */
    BULK_PERCENT = 3,        /* of the backport: less may be there by chance, as in an import */
    EXPLAINED_PERCENT = 67,  /* of the backport: with less explained, it may carry more */
};

/* Counts of changed lines. */
enum {
    CHANCE_LINES = 2, /* any two patches may share so many */
    TINY_LINES = 3,
    PART_MIN_LINES = 5,
    VERSION_BUMP_LINES = 4, /* in one file */
    STAND_IN_LINES = 4,     /* for how many of a source's one line of a backport can stand */
};

/* A line that so many changes of one branch have is boilerplate. */
#define BOILERPLATE_CHANGES 4

/* GitHub dates a merge's commits within moments of the merge, and a rebase's of each other. */
#define MERGE_TIME_SLACK 3
#define REBASE_TIME_SLACK (2 * MINUTE)
/* Between a push and the closing of the PR that it stands for. */
#define PUSH_TIME_SLACK DAY
/* A merge can show in the list of PRs before it shows in the branch's head. */
#define MERGE_LAG (5 * MINUTE)
/* A bot may take the label off a little before it opens its PR. */
#define BOT_DELAY (10 * MINUTE)
/* The first step back, where nothing tells how far away a cut is. Each further one doubles. */
#define CUT_SEARCH_STEP (30 * DAY)

/* Between the merges of one embargoed fix into each line. */
#define EMBARGO_SLACK (3 * DAY)

/* A merge of more, with no PR, is that of a long-lived branch and no one change. */
#define MAX_TOPIC_COMMITS 20
/* Of PRs, each into the head of the next. */
#define MAX_STACK_DEPTH 20

/* A branch flows into another after so many merges, the last one so recent. */
#define FLOW_MERGES 2
#define FLOW_WINDOW (90 * DAY)

/* What is worth requests. */
enum {
    MAX_SAME_TITLE = 3, /* of the changes called "Update the changelog", the nearest */
    MAX_MENTIONS_FETCHED = 6,
    MAX_GUESSES = 3,
    MAX_WORK_BEFORE_MERGE = 30,
    MAX_REBASED_COMMITS = 1000, /* beneath a PR, that may be its own */
    /* How many changes around a backport, or after a revert, are scored as guesses. */
    GUESS_REACH_BEFORE = 300,
    GUESS_REACH_AFTER = 30,
    RELANDING_REACH = 500,
};

/* A guess needs one of these behind it: like words, the same author at about the same time, or
 * being among the nearest few merges. */
#define GUESS_TITLE_WEIGHT 2.0
#define GUESS_AUTHOR_WEIGHT 0.5
#define GUESS_NEARNESS_WEIGHT 0.5
#define GUESS_HALF_DISTANCE 4.0
#define GUESS_MIN_SCORE 0.3

enum {
    HABIT_MIN_PULLS = 5,
    HABIT_PERCENT = 80, /* of the PRs with a mark, that went where it asks */
    NEAR_HABIT_PERCENT = 66,
    BASIS_BACKPORTS = 50, /* by how many of a branch's last ones its gate is judged */
};

enum {
    /* Anybody can open a PR, or edit their merged one, and each change that it claims takes a
     * request or more. A release's bundle may claim dozens. */
    MOST_CLAIMS_OF_AN_OPEN_PULL = 16,
    MOST_CLAIMS_OF_A_DESCRIPTION = 64,
};
