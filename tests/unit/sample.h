/* sample.h: an invented repository, built as a Snapshot, for the tests of the analysis. Each test
 * starts with one commit on `main`, from which OLD and LINE are cut. Each action takes an hour.
 * A change, be it a PR or a commit, goes by a number from 10 to 99. */
#pragma once
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "analysis/analysis.h"

#define OLD "1.4.x"
#define LINE "1.5.x"
#define WANTED .label = "backport " LINE

/* The commit that a change left on its branch, and a PR's own commits from 0. */
#define HASH(number) "c0de" #number "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
#define OWN_HASH(number, index) "feed" #number #index "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
#define PICKED_FROM(hash) "(cherry picked from commit " hash ")"
#define REVERTS(hash) "This reverts commit " hash "."

/* A patch is a list of files with "; " between them. A file is its path, and then any of:
 *     +word -word    an added or a removed line; `+word*6` is six different ones
 *     +<<<           a conflict marker
 *     =word          an unchanged line
 *     +//word        a comment
 *     new, gone, from=PATH, blob=ID
 * A last file "..." means that GitHub cuts the list off, and "fails" that it gives none. */
#define FIX "src/pool.c +leak*6 -old"
#define UNFIX "src/pool.c -leak*6 +old"
#define TWO_HUNKS "src/pool.c =open +lock*2 =work =free +unlock*2 =close"
#define UNDO_BOTH "src/pool.c =open -lock*2 =work =free -unlock*2 =close"

typedef enum {
    BY_SQUASH,
    BY_MERGE,
    BY_REBASE,
} MergeMethod;

typedef struct {
    const char *message, *patch;
} SampleCommit;

typedef struct {
    int number;
    const char *title;
    const char *on;    /* `main` unless given */
    const char *head;  /* if that is a branch of the sample, the PR merges it */
    const char *patch; /* unless given: that of its commits, or lines that no other change has */
    const char *body, *author, *label, *milestone;
    SampleCommit commits[3];
    MergeMethod by;
} SampleChange;

/* LAND(10, "Stop the leak", .patch = FIX, WANTED). A PUSH with a `head` merges that branch. */
#define LAND(n, ...) sample_pull((SampleChange){.number = n, .title = __VA_ARGS__}, PULL_MERGED)
#define OPEN(n, ...) sample_pull((SampleChange){.number = n, .title = __VA_ARGS__}, PULL_OPEN)
#define CLOSE(n, ...) sample_pull((SampleChange){.number = n, .title = __VA_ARGS__}, PULL_CLOSED)
#define PUSH(n, ...) sample_push((SampleChange){.number = n, .title = __VA_ARGS__})

typedef struct {
    Arena *arena;
    Snapshot snapshot;
    Policy *policy;
    GHashTable *patches;     /* what GitHub would answer, by a PR's number or a hash */
    GHashTable *own_commits; /* the same: from a PR's number to its list of CommitFact */
    const char *trial;       /* what the mirror would say of each pick */
    const Analysis *analysis;
    const Results *results;
} Sample;

extern Sample sample;

int sample_start(void **state);
int sample_end(void **state);
#define SAMPLE_TEST(name) cmocka_unit_test_setup_teardown(name, sample_start, sample_end)
#define TEST(name) static void name(void **state G_GNUC_UNUSED)

/* sample.c: what happens on GitHub. `at` is a branch or a hash. */
void sample_pull(SampleChange change, PullState state);
void sample_push(SampleChange change);
void sample_branch(const char *name, const char *at);
void sample_tag(const char *name, const char *at);
void sample_wait(Duration duration);
MarkFact *sample_label(int number, const char *name);
CommentFact *sample_comment(int number, const char *body);
/* `target` is for a link or an unlink. */
DecisionFact *sample_decide(DecisionKind kind, int number, const char *branch, const char *target);
/* Of Fingerprint. */
GPtrArray *sample_files(const char *patch);
const char *sample_hash(int number);
void sample_add_references(int from_pr, const char *from_sha, const char *message);

/* sample_poll.c: analyses, and answers each need, until nothing is lacking. Like the store, it
 * then records the requests. The functions after it read that analysis, and fail where they find
 * no such change or branch. */
void sample_poll(void);
const Change *sample_change(int number);
const Branch *sample_line(const char *name);
/* NULL if there is none. */
const Link *sample_link(int source, int backport);
const VerdictResult *sample_row(int number, const char *branch);
bool sample_fetched(NeedKind kind, const char *subject);

/* These poll first. Each gives a public name, or "none". */
const char *sample_rule(int source, int backport);
const char *sample_state(int number, const char *branch);
const char *sample_wanted_by(int number, const char *branch);
/* Of #10 on LINE: "done and blocks, incomplete: lacks src/pool.c:3". */
const char *sample_describe_row(void);
#define assert_row(words) assert_string_equal(sample_describe_row(), words)
#define assert_rule(source, backport, rule) assert_string_equal(sample_rule(source, backport), rule)
#define assert_state(number, branch, name) assert_string_equal(sample_state(number, branch), name)
#define assert_wanted_by(number, branch, by)                                                       \
    assert_string_equal(sample_wanted_by(number, branch), by)
#define assert_contains(text, part)                                                                \
    assert_string_equal((text) && strstr(text, part) ? (part) : (text) ? (text) : "NULL", part)
