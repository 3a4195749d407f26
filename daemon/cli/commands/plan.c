/* `backportd plan`. */
#include "git/plan.h"

#include "base/array.h"
#include "base/escape.h"
#include "base/log.h"
#include "cli/commands/plan_output.h"
#include "cli/commands/scope.h"
#include "git/mirror.h"
#include "model/policy.h"
#include "store/picks.h"

enum {
    USUAL_PREREQUISITES = 5 /* a longer chain is rare, and should be asked for */
};

static struct {
    char *git_dir, *prerequisites;
    gboolean strict;
} options;

/* What the database says. Owns its members. */
typedef struct {
    const char *branch; /* borrowed */
    char *head;
    char *mirror;
    GStrv globs;       /* the branch's `scope` */
    Records *absent;   /* of LandedChange */
    GPtrArray *wanted; /* some of those */
    GPtrArray *merges; /* of names */
} Subject;

static void subject_clear(Subject *subject)
{
    g_free(subject->head);
    g_free(subject->mirror);
    g_strfreev(subject->globs);
    g_clear_pointer(&subject->absent, records_free);
    array_clear(&subject->wanted);
    array_clear(&subject->merges);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, subject_clear)

static void add_once(GPtrArray *names, const char *name)
{
    if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, g_strdup(name));
}

/* Of ChangeId: what `missing` lists, but for what a merge would bring. */
static GArray *list_missing(const Scope *scope, RepoId repo, Subject *subject, GError **error)
{
    const BackportFilter filter = {.branch = subject->branch,
                                   .blocking = true,
                                   .states = ((1U << STATE_COUNT) - 1) & ~(1U << STATE_PENDING)};
    const BackportFilter candidates = {.branch = subject->branch, .states = 1U << STATE_CANDIDATE};
    g_autoptr(Records) rows = records_new(&BACKPORT_ROW);

    if (!store_query_backports(scope->store, repo, &filter, rows, error) ||
        (options.strict && !store_query_backports(scope->store, repo, &candidates, rows, error)))
        return NULL;

    GArray *ids = g_array_new(FALSE, FALSE, sizeof(ChangeId));
    FOR_EACH (const BackportRow, row, rows->items)
        if (row->merge_from)
            add_once(subject->merges, row->merge_from);
        else
            g_array_append_val(ids, row->change);
    return ids;
}

static bool refuse(const Scope *scope, ChangeId id, const char *branch, GError **error)
{
    g_autoptr(Records) rows = store_query_change(scope->store, id, error);

    if (!rows)
        return false;

    const ChangeRow *row = array_at(rows->items, 0);
    const ChangeText name = change_key_format((ChangeKey){row->pr, row->merge_sha});
    if (row->state != PULL_MERGED)
        return error_set(error, ERROR_USAGE, "%s is not merged, so there is nothing to pick",
                         name.text);
    return error_set(error, ERROR_USAGE,
                     "%s is part of %s already, or its commits are not known; see `backportd show`",
                     name.text, branch);
}

/* A change that was named must be planned. Of the others, one that cannot be gets a warning. */
static bool choose_wanted(const Scope *scope, const GArray *ids, bool are_named, Subject *subject,
                          GError **error)
{
    g_autoptr(GHashTable) left = g_hash_table_new(g_int64_hash, g_int64_equal);

    for (guint i = 0; i < ids->len; i++)
        g_hash_table_add(left, &g_array_index(ids, ChangeId, i));
    FOR_EACH (LandedChange, change, subject->absent->items)
        if (change->pick && g_hash_table_remove(left, &change->id))
            g_ptr_array_add(subject->wanted, change);

    for (guint i = 0; i < ids->len; i++) {
        const ChangeId *id = &g_array_index(ids, ChangeId, i);
        g_autoptr(GError) why = NULL;

        if (!g_hash_table_contains(left, id))
            continue;
        refuse(scope, *id, subject->branch, are_named ? error : &why);
        if (are_named)
            return false;
        log_message(LEVEL_WARNING, "left out of the plan: %s", why->message);
    }
    return true;
}

static bool read_subject(const Invocation *call, Subject *subject, GError **error)
{
    g_autoptr(Scope) scope = scope_open(call, STORE_READ, error);
    g_autofree char *names = g_strjoinv(",", call->arguments + 1);
    g_autoptr(GArray) ids = NULL;

    if (!scope || (*names && !(ids = change_names_resolve(scope, names, error))))
        return false;

    const RepoRow *repo = scope_one_repo(scope, error);
    if (!repo || !scope_require_branch(scope, subject->branch, error))
        return false;

    g_autoptr(Records) branch = store_query_branch(scope->store, repo->id, subject->branch, error);
    if (!branch || (!ids && !(ids = list_missing(scope, repo->id, subject, error))))
        return false;

    g_autoptr(Policy) policy = policy_from_json(repo->policy, error);
    if (!policy)
        return false;
    subject->globs = plan_copy_scope(policy, repo->default_branch, subject->branch);
    subject->head = g_strdup(((const BranchRow *)array_at(branch->items, 0))->head_sha);
    subject->mirror = mirror_path(store_path(scope->store), repo->id);
    subject->absent = store_query_landed_changes(scope->store, repo->id, subject->branch, error);
    scope_warn_of_doubts(scope);
    return subject->absent && choose_wanted(scope, ids, *names, subject, error);
}

static bool uses_mirror(const Subject *subject)
{
    return !options.git_dir && mirror_exists(subject->mirror);
}

static Clone *open_clone(const Subject *subject, GError **error)
{
    if (options.git_dir || uses_mirror(subject))
        return clone_open(options.git_dir ? options.git_dir : subject->mirror, error);

    g_autoptr(GError) cause = NULL;
    Clone *here = clone_open(".", &cause);
    if (!here && error_kind(cause) != ERROR_USAGE)
        g_propagate_error(error, g_steal_pointer(&cause));
    else if (!here)
        error_set(error, ERROR_USAGE,
                  "a plan needs the files: run this in a clone, name one with --git-dir, or set "
                  "`mirror: true` for the repository");
    return here;
}

/* The caller owns the result. */
static char *advise_fetch(const Clone *clone, const Subject *subject)
{
    g_autoptr(GPtrArray) branches = g_ptr_array_new_with_free_func(g_free);
    GString *advice = g_string_new("In that clone, run `git fetch ");

    add_once(branches, subject->branch);
    FOR_EACH (const LandedChange, change, subject->wanted)
        add_once(branches, change->origin);
    if (clone_is_shallow(clone))
        g_string_append(advice, "--unshallow ");
    if (clone_is_partial(clone))
        g_string_append(advice, "--refetch --no-filter ");
    g_string_append(advice, "origin");
    FOR_EACH (const char, branch, branches) {
        g_autofree char *word = escape_shell(branch);

        g_string_append_printf(advice, " %s", word);
    }
    return g_string_free(g_string_append_c(advice, '`'), FALSE);
}

static bool fail_for_lack(const Clone *clone, const Subject *subject, const char *what,
                          GError **error)
{
    g_autofree char *advice = advise_fetch(clone, subject);

    if (uses_mirror(subject))
        return error_set(error, ERROR_STALE,
                         "the mirror lacks %s. `backportd status` shows why no poll could fetch "
                         "it; or name a clone with --git-dir",
                         what);
    return error_set(error, ERROR_STALE, "the clone lacks %s. %s", what, advice);
}

static bool require_commits(Clone *clone, const Subject *subject, GError **error)
{
    g_autofree char *what = NULL;

    if (!clone_has(clone, subject->head))
        what = g_strdup_printf("%.*s, the head of %s", SHORT_SHA_LENGTH, subject->head,
                               subject->branch);
    FOR_EACH (const LandedChange, change, subject->wanted)
        if (!what && !plan_has_commits(clone, change->pick))
            what = g_strconcat(change_key_format(landed_change_key(change)).text, ", which is on ",
                               change->origin, NULL);
    return !what || fail_for_lack(clone, subject, what, error);
}

static void show_progress(const LandedChange *next, unsigned done, unsigned total)
{
    g_autofree char *line = g_strdup_printf("Trying %u of %u: %s %s", done + 1, total,
                                            change_key_format(landed_change_key(next)).text,
                                            next->title ? next->title : "");

    log_progress(line);
}

static GPtrArray *make_plan(Clone *clone, const Subject *subject, unsigned most, GError **error)
{
    const PlanRequest request = {subject->head,          subject->globs, subject->wanted,
                                 subject->absent->items, most,           show_progress};
    g_autoptr(GError) cause = NULL;

    if (!require_commits(clone, subject, error))
        return NULL;

    GPtrArray *steps = plan_make(clone, &request, &cause);
    log_progress(NULL);
    if (steps)
        return steps;
    if (uses_mirror(subject))
        error_set(error, ERROR_FAILED,
                  "the mirror is damaged: %s. Remove %s, and the next poll makes it again",
                  cause->message, subject->mirror);
    else if (error_kind(cause) == ERROR_STALE)
        fail_for_lack(clone, subject, "a part of the history", error);
    else
        error_set(error, ERROR_FAILED, "the clone cannot be read: %s", cause->message);
    return NULL;
}

/* A conflict may be for want of a file, if the clone lacks any that were asked for. The rest of the
 * plan holds all the same, so it has been printed. */
static bool conclude(Invocation *call, const Clone *clone, const Subject *subject,
                     const GPtrArray *steps, GError **error)
{
    FOR_EACH (const PlanStep, step, steps)
        call->blocked |= step->result == PICK_CONFLICT;
    return !call->blocked || !clone_count_absent_files(clone) ||
           fail_for_lack(clone, subject, "the content of files that might settle a conflict",
                         error);
}

static bool run_plan(Invocation *call, GError **error)
{
    g_auto(Subject) subject = {.branch = call->arguments[0],
                               .wanted = g_ptr_array_new(),
                               .merges = g_ptr_array_new_with_free_func(g_free)};
    guint64 most = USUAL_PREREQUISITES;

    if (options.prerequisites &&
        !g_ascii_string_to_unsigned(options.prerequisites, 10, 0, MOST_PREREQUISITES, &most, NULL))
        return error_set(error, ERROR_USAGE, "--prerequisites: '%s' is not a number from 0 to %d",
                         options.prerequisites, MOST_PREREQUISITES);
    if (!read_subject(call, &subject, error))
        return false;

    g_autoptr(Clone) clone = open_clone(&subject, error);
    g_autoptr(GPtrArray) steps = clone ? make_plan(clone, &subject, (unsigned)most, error) : NULL;
    if (!steps)
        return false;
    plan_print(&(PlanView){subject.branch, subject.head, subject.globs, (unsigned)most, steps,
                           subject.merges},
               call->format);
    return conclude(call, clone, &subject, steps, error);
}

const Command COMMAND_PLAN = {
    .name = "plan",
    .arguments = "BRANCH [PR...]",
    .summary = "Try the missing picks, and find what each conflict needs",
    .description = "It picks in memory, and writes nothing. Exits with 1 if a pick conflicts.\n"
                   "To carry it out, in a clone that is on BRANCH:\n"
                   "  backportd plan BRANCH --format sh > picks.sh; sh picks.sh",
    .min_arguments = 1,
    .max_arguments = G_MAXINT,
    .takes_repo = true,
    .takes_format = true,
    .own_format = FORMAT_SH,
    .options =
        (const GOptionEntry[]){
            TEXT_OPTION("git-dir", &options.git_dir, "DIR", "Read this clone"),
            TEXT_OPTION("prerequisites", &options.prerequisites, "N",
                        "Add at most so many changes for one pick (5)"),
            FLAG_OPTION("strict", &options.strict, "Pick the candidates too"),
            {0},
        },
    .run = run_plan,
};
