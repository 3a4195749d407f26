/* store/alert_log.h: the `sync` alert, and which alerts the log has been told of.
 * All of it runs inside the caller's write transaction. */
#pragma once
#include "model/git.h"
#include "model/verdict.h"
#include "store/store.h"

/* A repository has one such alert at a time: while it is open, only its message changes. */
MUST_USE bool store_open_sync_alert(Store *store, RepoId repo, const char *message, Timestamp now,
                                    GError **error);
MUST_USE bool store_resolve_sync_alert(Store *store, RepoId repo, const char *resolution,
                                       Timestamp now, GError **error);

/* Borrows its strings for the call. */
typedef struct {
    AlertKind kind;
    const char *repo;
    int pr;             /* 0 for a commit with no PR */
    const char *sha;    /* NULL too, where it is about no one change */
    const char *branch; /* NULL where it is about the repository */
    const char *message;
    const char *url;        /* may be NULL */
    bool has_opened;        /* since the log was last told */
    const char *resolution; /* NULL while it is open */
    bool is_urgent;
    bool is_quiet;          /* as in BackportRow */
    const char *advisories; /* the ids that its change fixes, as a word list */
} AlertNews;

/* Calls `tell` for each alert with news, oldest first, and marks it as told. */
MUST_USE bool store_tell_alerts(Store *store, RepoId repo, void (*tell)(const AlertNews *news),
                                GError **error);
/* Of RepoId: the untracked repositories with an alert that is open or not told yet. */
MUST_USE GArray *store_list_untracked_with_alerts(Store *store, GError **error);

typedef struct {
    int pulls, active_branches, done, missing, open_alerts;
    int muted_alerts; /* those that the log will not be told of */
} ImportSummary;

/* Counts what a first sync found, and mutes all but the `kept` most recent alerts. */
MUST_USE bool store_summarize_import(Store *store, RepoId repo, int kept, ImportSummary *summary,
                                     GError **error);
