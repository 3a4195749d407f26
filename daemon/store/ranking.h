/* store/ranking.h: what rank/ reads, and where it keeps its model and its scores. */
#pragma once
#include "model/git.h"
#include "model/ranking.h"
#include "store/store.h"

/* A repository now, beside what it was at the last training. Owns its strings. */
typedef struct {
    RepoId repo;
    int rules;
    int64_t revision; /* that of the conclusions */
    char *default_branch;
    char *policy;
    char *basis; /* the policy, the branches and all else that would make the scores void */
    bool has_same_basis;
    bool has_mirror;
    bool has_unscored;
    int64_t changes, trained_changes;
    int64_t links, trained_links;
} RankingStatus;

void ranking_status_free(RankingStatus *status);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RankingStatus, ranking_status_free)

/* `rules` is the version of the caller's method. */
MUST_USE bool store_is_ranking_due(Store *store, RepoId repo, int rules, bool *due, GError **error);
MUST_USE RankingStatus *store_read_ranking_status(Store *store, RepoId repo, int rules,
                                                  GError **error);

/* With `rescoring`, every change needs a score. The caller owns each result. */
MUST_USE Past *store_read_past(Store *store, RepoId repo, bool rescoring, GError **error);
MUST_USE Description *store_read_description(Store *store, ChangeId change, GError **error);
/* By path. Nothing, if its patch is not stored. */
MUST_USE bool store_visit_patch(Store *store, ChangeId change, FileVisitor *visit, void *context,
                                GError **error);
/* With both names of a renamed file. Empty unless its whole patch is stored. The caller owns it. */
MUST_USE GStrv store_list_touched_paths(Store *store, ChangeId change, GError **error);
MUST_USE bool store_read_weights(Store *store, RepoId repo, void (*visit)(const Weight *, void *),
                                 void *context, GError **error);

/* `weights` is of Weight, and replaces those that are stored. */
MUST_USE bool store_save_training(Store *store, const RankingStatus *status,
                                  const Training *training, const GArray *weights, GError **error);
/* `scores` is of Score, whose sets are of the branches of `past`. */
MUST_USE bool store_save_scores(Store *store, const Past *past, const GArray *scores,
                                GError **error);
MUST_USE bool store_set_ranked(Store *store, const RankingStatus *status, GError **error);
