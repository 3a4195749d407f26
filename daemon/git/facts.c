#include "git/facts.h"

#include <string.h>

#include "base/array.h"
#include "git/patches.h"
#include "git/trial.h"

enum {
    HISTORY_PAGE = 100,
    MOST_STACKED_COMMITS = 250, /* of one PR */
};

/* Git knows no accounts, but GitHub's private addresses hold one: 123+LOGIN@users.noreply.HOST. */
static char *name_author(const git_signature *author)
{
    const char *domain = strstr(author->email, "@users.noreply.");
    const char *plus = domain ? memchr(author->email, '+', (size_t)(domain - author->email)) : NULL;
    const char *login = plus ? plus + 1 : author->email;

    return domain ? g_utf8_make_valid(login, domain - login) : g_utf8_make_valid(author->name, -1);
}

static void add_commit(GPtrArray *commits, const git_commit *object)
{
    Commit *commit = g_new(Commit, 1);
    const unsigned n_parents = git_commit_parentcount(object);

    *commit = (Commit){.sha = oid_format(git_commit_id(object)),
                       .parents = g_new0(char *, n_parents + 1),
                       .author = name_author(git_commit_author(object)),
                       .message = g_strchomp(g_utf8_make_valid(git_commit_message(object), -1)),
                       .committed_at = MAX(git_commit_time(object), 1)};
    for (unsigned i = 0; i < n_parents; i++)
        commit->parents[i] = oid_format(git_commit_parent_id(object, i));
    g_ptr_array_add(commits, commit);
}

/* False at the end of the walk. */
static bool add_next_commit(Clone *clone, git_revwalk *walk, GPtrArray *commits)
{
    git_oid id;
    const int status = clone_has_failed(clone) ? GIT_ITEROVER : git_revwalk_next(&id, walk);
    g_autoptr(git_commit) object = status != GIT_ITEROVER && clone_succeeds(clone, status)
                                       ? clone_read_commit(clone, &id)
                                       : NULL;

    if (object)
        add_commit(commits, object);
    return object != NULL;
}

static git_revwalk *start_walk(Clone *clone, const git_oid *head)
{
    git_revwalk *walk = NULL;

    if (clone_succeeds(clone, git_revwalk_new(&walk, clone->repo)))
        clone_succeeds(clone, git_revwalk_push(walk, head));
    return walk;
}

/* Unsorted, libgit2 walks by date and reads no further than it is asked to. */
GPtrArray *facts_read_history(Clone *clone, const char *sha, unsigned most, Timestamp since)
{
    if (!clone_has(clone, sha))
        return NULL;

    const git_oid head = oid_parse(sha);
    g_autoptr(git_revwalk) walk = start_walk(clone, &head);
    GPtrArray *commits = g_ptr_array_new_with_free_func((GDestroyNotify)commit_free);

    while (add_next_commit(clone, walk, commits))
        if (commits->len % HISTORY_PAGE == 0 &&
            (commits->len >= most || ((const Commit *)array_last(commits))->committed_at < since))
            break;
    return commits;
}

static void answer_commit_files(Clone *clone, Question *question, const char *sha)
{
    const git_oid commit = oid_parse(sha);
    const git_oid before = clone_parent_tree_of(clone, &commit);
    const git_oid after = clone_tree_of(clone, &commit);

    question->fingerprints = patch_fingerprint(clone, &before, &after);
}

/* #11 is built on the head of #10, and they land as one: #11 begins at that head. Zero if the PR
 * stands on no other. Beneath a merge, a diff would hold what was merged in. */
static git_oid find_pull_beneath(Clone *clone, const Question *question)
{
    git_oid id = oid_parse(question->head);

    if (!question->merged_with || !clone_has(clone, question->head))
        return (git_oid){0};
    for (int i = 0; i < MOST_STACKED_COMMITS; i++) {
        g_autoptr(git_commit) commit = clone_read_commit(clone, &id);
        if (!commit || git_commit_parentcount(commit) != 1)
            break;

        id = *git_commit_parent_id(commit, 0);
        if (strstr(question->merged_with, git_oid_tostr_s(&id)))
            return id;
    }
    return (git_oid){0};
}

/* A merge commit of the PR's head alone, or a squash that ends in its number, is all of the PR. Any
 * other may be only the last of its rebased commits, or land other PRs too. */
static bool merge_is_whole(Clone *clone, const Question *question)
{
    const git_oid id = oid_parse(question->merge), head = oid_parse(question->head);
    g_autoptr(git_commit) merge =
        clone_has(clone, question->merge) ? clone_read_commit(clone, &id) : NULL;
    g_autofree char *suffix = g_strconcat("(#", question->need->subject, ")", NULL);

    if (!merge)
        return false;
    if (git_commit_parentcount(merge) > 1)
        return git_commit_parentcount(merge) == 2 &&
               git_oid_equal(git_commit_parent_id(merge, 1), &head);

    const char *subject = git_commit_summary(merge);
    return subject && g_str_has_suffix(subject, suffix);
}

/* The base branch without the PR; zero if that is not known. Where the PR's own commits were pushed
 * to the branch, git does not show where they begin. */
static git_oid find_base(Clone *clone, const Question *question)
{
    const git_oid head = oid_parse(question->head), merge_id = oid_parse(question->merge);
    const git_oid beneath = find_pull_beneath(clone, question);
    git_oid base = oid_parse(question->base);

    if (!git_oid_is_zero(&beneath))
        return beneath;
    if (!clone_has(clone, question->head) ||
        !clone_has(clone, question->merge ? question->merge : question->base))
        return (git_oid){0};
    if (question->merge) {
        g_autoptr(git_commit) merge = clone_read_commit(clone, &merge_id);

        if (!merge || !git_commit_parentcount(merge) || git_oid_equal(&merge_id, &head))
            return (git_oid){0};
        base = *git_commit_parent_id(merge, 0);
    }

    const git_oid fork = clone_merge_base(clone, &base, &head);
    return git_oid_is_zero(&fork) || git_oid_equal(&fork, &head) ? (git_oid){0} : base;
}

static void answer_pull_files(Clone *clone, Question *question)
{
    const git_oid beneath = find_pull_beneath(clone, question);

    if (git_oid_is_zero(&beneath) && merge_is_whole(clone, question)) {
        answer_commit_files(clone, question, question->merge);
        return;
    }

    const git_oid base = find_base(clone, question), head = oid_parse(question->head);
    if (git_oid_is_zero(&base))
        return;

    const git_oid fork = clone_merge_base(clone, &base, &head);
    const git_oid before = clone_tree_of(clone, &fork), after = clone_tree_of(clone, &head);
    question->fingerprints = patch_fingerprint(clone, &before, &after);
}

static void answer_pull_commits(Clone *clone, Question *question)
{
    const git_oid base = find_base(clone, question), head = oid_parse(question->head);

    if (git_oid_is_zero(&base))
        return;

    g_autoptr(git_revwalk) walk = start_walk(clone, &head);
    question->commits = g_ptr_array_new_with_free_func((GDestroyNotify)commit_free);
    if (walk && clone_succeeds(clone, git_revwalk_hide(walk, &base)))
        git_revwalk_sorting(walk, GIT_SORT_TOPOLOGICAL | GIT_SORT_TIME | GIT_SORT_REVERSE);
    while (add_next_commit(clone, walk, question->commits))
        continue;
}

static void answer_merge_base(Clone *clone, Question *question)
{
    if (!clone_has(clone, question->head) || !clone_has(clone, question->base))
        return;

    const git_oid head = oid_parse(question->head), base = oid_parse(question->base);
    const git_oid fork = clone_merge_base(clone, &base, &head);
    g_autoptr(git_commit) commit = clone_read_commit(clone, &fork);
    if (commit) {
        question->text = oid_format(&fork);
        question->at = MAX(git_commit_time(commit), 1);
    }
}

static void answer_trial_pick(Clone *clone, Question *question)
{
    g_auto(GStrv) version = g_strsplit(question->need->version, "\n", -1);
    const char *head = version[0];
    GStrv scope = head && version[1] ? version + 1 : NULL;
    const char *space = strchr(question->need->subject, ' ');

    if (space && clone_has(clone, head) && plan_has_commits(clone, space + 1))
        question->text = g_strdup(TRIAL_ANSWER_NAMES[trial_pick(clone, head, scope, space + 1)]);
    clone_forget_picks(clone);
}

static void clear_answer(Question *question)
{
    g_clear_pointer(&question->text, g_free);
    array_clear(&question->fingerprints);
    array_clear(&question->commits);
}

void facts_answer(Clone *clone, Question *question)
{
    const Need *need = question->need;

    clear_answer(question);
    if (need->kind == NEED_COMMIT_FILES && clone_has(clone, need->subject))
        answer_commit_files(clone, question, need->subject);
    else if (need->kind == NEED_PULL_FILES)
        answer_pull_files(clone, question);
    else if (need->kind == NEED_PULL_COMMITS)
        answer_pull_commits(clone, question);
    else if (need->kind == NEED_MERGE_BASE)
        answer_merge_base(clone, question);
    else if (need->kind == NEED_HISTORY)
        question->commits = facts_read_history(clone, need->subject, HISTORY_PAGE, 0);
    else if (need->kind == NEED_TRIAL_PICK)
        answer_trial_pick(clone, question);
    question->is_answered = question->text || question->fingerprints || question->commits;
    question->lacks_head = !question->is_answered && need->kind != NEED_MERGE_BASE &&
                           question->head && !clone_has(clone, question->head);
}

void question_free(Question *question)
{
    clear_answer(question);
    need_free(question->need);
    g_free(question->head);
    g_free(question->base);
    g_free(question->merge);
    g_free(question->merged_with);
    g_free(question);
}
