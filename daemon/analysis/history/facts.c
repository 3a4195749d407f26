#include "analysis/history/facts.h"

#include "text/subject.h"

enum {
    NUMBER_SIZE = 16,
    MAX_RENAMES = 16, /* of one file; it also ends a cycle */
};

typedef struct {
    NeedKind kind;
    const char *subject;
    const LookupFact *fact;
    const Patch *patch;
} Answer;

static guint hash_answer(const void *key)
{
    const Answer *answer = key;

    return g_str_hash(answer->subject) * NEED_KIND_COUNT + answer->kind;
}

static gboolean answers_equal(const void *a, const void *b)
{
    const Answer *left = a, *right = b;

    return left->kind == right->kind && g_str_equal(left->subject, right->subject);
}

void facts_index(Arena *arena, History *history)
{
    history->lookups = arena_table(arena, hash_answer, answers_equal);
    history->added_by = arena_table(arena, g_str_hash, g_str_equal);
    history->renamed_from = arena_table(arena, g_str_hash, g_str_equal);
    FOR_EACH (const LookupFact, fact, history->snapshot->lookups) {
        const bool is_patch = fact->kind == NEED_PULL_FILES || fact->kind == NEED_COMMIT_FILES;
        const Patch *patch =
            is_patch && !fact->absent ? patch_new(arena, fact->files, fact->truncated) : NULL;

        g_hash_table_add(history->lookups,
                         ARENA_NEW(arena, Answer, fact->kind, fact->subject, fact, patch));
        FOR_EACH (const Fingerprint, file, fact->files)
            if (file->previous_path)
                g_hash_table_insert(history->renamed_from, file->path, file->previous_path);
    }
}

/* A PR's patch and commits change with its head and its base; merging it changes neither. */
static char *version_of_pull(const Change *pull, NeedKind kind)
{
    return kind == NEED_MERGE_EVENT
               ? g_strdup("")
               : g_strconcat(pull->pull->head_sha, " ", pull->pull->base, NULL);
}

Need need_of_pull(Arena *arena, const Change *pull, NeedKind kind)
{
    return (Need){kind, (char *)arena_printf(arena, "%d", pull->pull->number),
                  (char *)arena_take_text(arena, version_of_pull(pull, kind))};
}

Need need_of_commit(NeedKind kind, const char *sha)
{
    return (Need){kind, (char *)sha, ""};
}

Need need_of_patch(Arena *arena, const Change *change)
{
    return change->pull ? need_of_pull(arena, change, NEED_PULL_FILES)
                        : need_of_commit(NEED_COMMIT_FILES, change->commit->fact->sha);
}

/* The oldest commit that was read of its line stays as the branch grows, and changes when the
 * branch is cut again. */
Need need_of_merge_base(const Branch *branch)
{
    const BranchCommit *oldest = array_at(branch->commits, 0);

    return (Need){NEED_MERGE_BASE, (char *)branch->name,
                  (char *)(oldest ? oldest->commit->fact->sha : branch->head_sha)};
}

/* Its version is what the answer rests on: the head, then a line for each glob in scope. */
Need need_of_trial_pick(Arena *arena, const Branch *branch, const char *pick)
{
    g_autofree char *scope = branch->rule->scope ? g_strjoinv("\n", branch->rule->scope) : NULL;

    return (Need){NEED_TRIAL_PICK, (char *)arena_printf(arena, "%s %s", branch->name, pick),
                  (char *)(scope ? arena_printf(arena, "%s\n%s", branch->head_sha, scope)
                                 : branch->head_sha)};
}

static const Answer *find_answer(const History *history, Need need)
{
    const Answer *answer = g_hash_table_lookup(
        history->lookups, &(Answer){.kind = need.kind, .subject = need.subject});

    return answer && g_str_equal(answer->fact->version, need.version) ? answer : NULL;
}

static const Answer *find_pull_answer(const History *history, const Change *pull, NeedKind kind)
{
    char number[NUMBER_SIZE];
    g_autofree char *version = version_of_pull(pull, kind);

    g_snprintf(number, sizeof number, "%d", pull->pull->number);
    return find_answer(history, (Need){kind, number, version});
}

const LookupFact *history_answer(const History *history, Need need)
{
    const Answer *answer = find_answer(history, need);

    return answer ? answer->fact : NULL;
}

const LookupFact *history_pull_answer(const History *history, const Change *pull, NeedKind kind)
{
    const Answer *answer = pull->pull ? find_pull_answer(history, pull, kind) : NULL;

    return answer ? answer->fact : NULL;
}

const Patch *history_commit_patch(const History *history, const char *sha)
{
    const Answer *answer = find_answer(history, need_of_commit(NEED_COMMIT_FILES, sha));

    return answer ? answer->patch : NULL;
}

static Change *change_of_patch(const History *history, const LookupFact *fact)
{
    const GraphCommit *commit = history_commit(history, fact->subject);

    if (fact->kind == NEED_PULL_FILES)
        return (Change *)history_pull(history, (int)g_ascii_strtoll(fact->subject, NULL, 10));
    if (fact->kind != NEED_COMMIT_FILES || !commit || !commit->change || commit->change->pull)
        return NULL;
    return (Change *)commit->change;
}

static void attach_subjects(Arena *arena, const History *history, Change *pull)
{
    const LookupFact *listed = history_pull_answer(history, pull, NEED_PULL_COMMITS);

    FOR_EACH (const PullCommitFact, commit, listed ? listed->commits : NULL)
        if (!commit->is_merge)
            arena_append(arena, &pull->subject_keys,
                         arena_take_text(arena, subject_key(commit->subject)));
}

void facts_attach_patches(Arena *arena, History *history)
{
    FOR_EACH (const BranchChange, backport, history->backports)
        if (array_length(backport->commits) <= 1 && backport == change_at_home(backport->change))
            attach_subjects(arena, history, (Change *)backport->change);
    FOR_EACH (const LookupFact, fact, history->snapshot->lookups) {
        Change *change = change_of_patch(history, fact);
        const Answer *answer = change ? find_answer(history, need_of_patch(arena, change)) : NULL;

        if (answer) {
            change->patch = answer->patch;
            change->patch_failed = !answer->patch;
        }
    }
    FOR_EACH (const Change, source, history->sources)
        for (guint i = 0; source->patch && i < source->patch->n_files; i++) {
            const Fingerprint *file = source->patch->files[i].print;

            if (file->is_new && !history_file_added_by(history, file->path))
                g_hash_table_insert(history->added_by, file->path, (void *)source);
        }
}

static bool was_once_at(const History *history, const char *path, const char *former)
{
    for (int i = 0; path && i < MAX_RENAMES; i++)
        if (g_strcmp0(path = g_hash_table_lookup(history->renamed_from, path), former) == 0)
            return true;
    return false;
}

bool history_file_moved(const History *history, const char *path, const char *other_path)
{
    return was_once_at(history, path, other_path) || was_once_at(history, other_path, path);
}

const Change *history_file_added_by(const History *history, const char *path)
{
    return g_hash_table_lookup(history->added_by, path);
}
