/* `backportd status`. */
#include <inttypes.h>
#include <stdio.h>

#include "base/array.h"
#include "base/log.h"
#include "base/nearest.h"
#include "base/text.h"
#include "cli/commands/scope.h"
#include "cli/commands/words.h"
#include "cli/output/data.h"
#include "cli/output/table.h"
#include "store/facts.h"
#include "text/rules.h"

static gboolean shows_all;

/* ---- Names in the config that match nothing on GitHub ---- */

typedef struct {
    NameKind kind;
    const char *noun;
    const char *haystack;
    bool (*matches)(char *const *globs, const char *text);
} Subject;

static const Subject SUBJECTS[] = {
    {NAMES_OF_BRANCHES, "branch", "branch on GitHub", globs_match},
    {NAMES_OF_LABELS, "label", "PR", globs_match_any_case},
    {NAMES_OF_MILESTONES, "milestone", "PR", globs_match_any_case},
};

static void add_globs(GPtrArray *globs, char *const *list)
{
    for (; list && *list; list++)
        if (!g_ptr_array_find_with_equal_func(globs, *list, g_str_equal, NULL))
            g_ptr_array_add(globs, *list);
}

/* Each once; the strings are borrowed. */
static GPtrArray *configured_globs(const Policy *policy, NameKind kind)
{
    GPtrArray *globs = g_ptr_array_new();

    FOR_EACH (const BranchRule, rule, policy->rules) {
        if (kind == NAMES_OF_BRANCHES) {
            add_globs(globs, (char *const[]){rule->name, NULL});
        } else if (kind == NAMES_OF_MILESTONES) {
            add_globs(globs, rule->milestones);
        } else {
            add_globs(globs, rule->labels);
            add_globs(globs, rule->skip_labels);
        }
    }
    return globs;
}

static bool matches_any(const Subject *subject, char *glob, const GPtrArray *names)
{
    FOR_EACH (const char, name, names)
        if (subject->matches((char *const[]){glob, NULL}, name))
            return true;
    return false;
}

/* A mistyped label asks for no backport, and so would never be noticed otherwise. */
static bool warn_of_unmatched_names(Store *store, const RepoRow *repo, GPtrArray *warnings,
                                    GError **error)
{
    g_autoptr(Policy) policy = policy_from_json(repo->policy, error);

    if (!policy)
        return false;
    for (const Subject *subject = SUBJECTS; subject < SUBJECTS + G_N_ELEMENTS(SUBJECTS);
         subject++) {
        g_autoptr(GPtrArray) globs = configured_globs(policy, subject->kind);
        g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);

        if (globs->len && !store_query_names(store, repo->id, subject->kind, names, error))
            return false;
        FOR_EACH (char, glob, globs) {
            if (matches_any(subject, glob, names))
                continue;
            g_autofree char *hint = nearest_hint(glob, names);
            g_ptr_array_add(warnings,
                            g_strdup_printf("the config's %s '%s' matches no %s%s", subject->noun,
                                            glob, subject->haystack, hint));
        }
    }
    return true;
}

static bool warn_of_unreadable_ranges(Store *store, RepoId repo, GPtrArray *warnings,
                                      GError **error)
{
    g_autoptr(Records) advisories = store_list_advisories(store, repo, error);

    FOR_EACH (const AdvisoryFact, advisory, advisories ? advisories->items : NULL)
        if (advisory->unreadable)
            g_ptr_array_add(
                warnings, g_strdup_printf("a range of %s cannot be read, and so is not checked: %s",
                                          advisory->ghsa_id, advisory->unreadable));
    return advisories != NULL;
}

/* ---- Reading ---- */

typedef struct {
    const RepoRow *repo; /* borrowed */
    Records *branches;
    Records *strays, *unclear, *ignored, *habits;
    GPtrArray *warnings;
    int64_t offered; /* candidates of the default branch, while that is not among `branches` */
} Status;

static void status_free(void *data)
{
    Status *status = data;

    records_free(status->branches);
    records_free(status->strays);
    records_free(status->unclear);
    records_free(status->ignored);
    records_free(status->habits);
    g_ptr_array_unref(status->warnings);
    g_free(status);
}

static Records *read_requests(Store *store, RepoId repo, LooseRequestKind kind, GError **error)
{
    return store_query_requests(store, repo, &(RequestFilter){.kinds = 1U << kind}, error);
}

/* Scripts take these for the release branches, so mere candidates do not put it among them. */
static void leave_out_idle_default(Status *status)
{
    FOR_EACH (BranchRow, row, status->branches->items)
        if (row->is_default && !row->wanted && !row->blocking) {
            status->offered = row->in_state[STATE_CANDIDATE];
            g_ptr_array_remove(status->branches->items, row);
            return;
        }
}

static bool add_status(Store *store, const RepoRow *repo, GPtrArray *statuses, GError **error)
{
    Status *status = g_new0(Status, 1);
    char *lack = NULL;

    g_ptr_array_add(statuses, status);
    status->repo = repo;
    status->warnings = g_ptr_array_new_with_free_func(g_free);
    if (!(status->branches = store_query_branches(store, repo->id, error)) ||
        !(status->habits = store_query_habits(store, repo->id, error)) ||
        !(status->strays = read_requests(store, repo->id, LOOSE_STRAY, error)) ||
        !(status->unclear = read_requests(store, repo->id, LOOSE_UNCLEAR, error)) ||
        !(status->ignored = read_requests(store, repo->id, LOOSE_IGNORED, error)))
        return false;
    leave_out_idle_default(status);
    if (!repo->analysed || !repo->tracked)
        return true;
    if (!repo->last_error && (lack = gate_find_lack(store, repo)))
        g_ptr_array_add(status->warnings, lack);
    if (!status->branches->items->len)
        g_ptr_array_add(status->warnings, g_strdup("no release branch was found; name them under "
                                                   "`branches` in the config"));
    g_ptr_array_extend_and_steal(status->warnings, loose_requests_describe(status->ignored));
    return warn_of_unmatched_names(store, repo, status->warnings, error) &&
           warn_of_unreadable_ranges(store, repo->id, status->warnings, error);
}

/* ---- Printing ---- */

static void add_count(Table *table, Tone tone, int64_t count, const char *when_zero)
{
    g_autofree char *text = g_strdup_printf("%" PRId64, count);

    table_add(table, count ? tone : TONE_FAINT, count ? text : when_zero);
}

static void add_done(Table *table, Tone tone, const BranchRow *row)
{
    const int64_t done = row->in_state[STATE_DONE];
    g_autofree char *at_least = g_strdup_printf("%" PRId64 "+", done);

    if (row->fully_read)
        add_count(table, tone, done, "0");
    else
        table_add(table, tone, done ? at_least : "?");
}

static void print_branches(Page *page, const Status *status)
{
    static const Column COLUMNS[] = {
        {"Branch", .fit = FIT_KEEP},
        {"Status", .fit = FIT_KEEP},
        {"Blocking", .fit = FIT_NUMBER},
        {"Missing", .fit = FIT_NUMBER},
        {"Likely", .fit = FIT_NUMBER},
        {"Reverted", .fit = FIT_NUMBER},
        {"Pending", .fit = FIT_NUMBER},
        {"Candidate", .fit = FIT_NUMBER, .expendable = 1},
        {"Waived", .fit = FIT_NUMBER, .expendable = 2},
        {"Inherited", .fit = FIT_NUMBER, .expendable = 3},
        {"Done", .fit = FIT_NUMBER},
        {"Flows into", .fit = FIT_KEEP},
        {"Rule", .fit = FIT_WRAP},
    };
    g_autoptr(Table) table = table_new(COLUMNS, G_N_ELEMENTS(COLUMNS));

    FOR_EACH (const BranchRow, row, status->branches->items) {
        const bool is_active = row->status == BRANCH_ACTIVE && status->repo->tracked;
        const Tone tone = is_active ? TONE_PLAIN : TONE_FAINT;
        const bool is_tracked = row->tracked && status->repo->tracked;

        table_add(table, tone, row->branch);
        table_add(table, tone, is_tracked ? BRANCH_STATUS_NAMES[row->status] : "untracked");
        add_count(table, TONE_BAD, is_active ? row->blocking : 0, "0");
        add_count(table, tone, row->in_state[STATE_MISSING], "0");
        add_count(table, tone, row->in_state[STATE_LIKELY], NULL);
        add_count(table, tone, row->in_state[STATE_REVERTED], NULL);
        add_count(table, tone, row->in_state[STATE_PENDING], NULL);
        add_count(table, tone, row->in_state[STATE_CANDIDATE], NULL);
        add_count(table, tone, row->in_state[STATE_WAIVED], NULL);
        add_count(table, tone, row->in_state[STATE_INHERITED], NULL);
        add_done(table, tone, row);
        table_add(table, tone, row->flows_into);
        table_add(table, tone, row->rule);
    }
    table_print(table, page);
}

static void print_unread(Page *page, const Status *status)
{
    g_autoptr(GString) names = g_string_new(NULL);

    FOR_EACH (const BranchRow, row, status->branches->items)
        if (!row->fully_read)
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", row->branch);
    if (names->len)
        page_field(page, "Not counted", "the start of %s: " NOT_READ_THAT_FAR, names->str);
}

static void print_requests(Page *page, const char *label, const Records *requests)
{
    g_autoptr(GPtrArray) sentences = loose_requests_describe(requests);

    FOR_EACH (const char, sentence, sentences)
        page_field(page, label, "%s", sentence);
}

static void print_mirror(Page *page, const RepoRow *repo)
{
    g_autofree char *size = g_format_size((guint64)MAX(repo->mirror_size, 0));

    if (repo->mirror_error)
        page_field(page, "Mirror", "%s; not in use: %s", size, repo->mirror_error);
    else if (repo->mirror_size >= 0)
        page_field(page, "Mirror", "%s", size);
}

/* Gives how many branches it has taken out. */
static unsigned leave_out_ended(const Status *status)
{
    GPtrArray *rows = status->branches->items;
    const guint before = rows->len;

    for (guint i = before; i > 0 && !shows_all; i--)
        if (((const BranchRow *)array_at(rows, i - 1))->status != BRANCH_ACTIVE)
            g_ptr_array_remove_index(rows, i - 1);
    return before - rows->len;
}

static void print_status(Page *page, const Status *status)
{
    const RepoRow *repo = status->repo;
    g_autofree char *freshness = words_freshness(repo);
    const bool is_sound = gate_judge_age(repo, DEFAULT_MAX_AGE) == AGE_FRESH && !repo->last_error;

    page_heading(page, is_sound ? TONE_STRONG : TONE_BAD, "%s: %s%s", repo->repo, freshness,
                 repo->tracked ? "" : "; it has left the config");
    if (repo->last_error)
        page_field(page, "Error", "%s", repo->last_error);
    if (repo->since)
        page_field(page, "Read back to", "%s", timestamp_format_date(repo->since).text);
    if (repo->rate_remaining >= 0)
        page_field(page, "Rate limit", "%" PRId64 " requests were left", repo->rate_remaining);
    print_mirror(page, repo);
    page_field(page, "Open alerts", "%" PRId64, repo->open_alerts);
    if (status->branches->items->len)
        print_branches(page, status);
    if (status->offered)
        page_field(page, "Upwards",
                   "%s may lack %" PRId64
                   " %s made on a release branch alone; see `backportd check %s`",
                   repo->default_branch, status->offered,
                   text_plural(status->offered, "change", "changes"), repo->default_branch);
    print_unread(page, status);
    FOR_EACH (const Habit, habit, status->habits->items)
        page_field(page, "Learned", "the %s \"%s\" asks for %s: %d of %d such PRs went there",
                   habit_noun(habit), habit->mark, habit_lines_in_words(habit), habit->backported,
                   habit->marked);
    FOR_EACH (const char, warning, status->warnings)
        page_field(page, "Warning", "%s", warning);
    print_requests(page, "Stray", status->strays);
    print_requests(page, "Unclear", status->unclear);
}

static void print_page(const Scope *scope, const GPtrArray *statuses)
{
    Page page = page_start(scope->call->format);
    unsigned ended = 0;

    FOR_EACH (const Status, status, statuses) {
        ended += leave_out_ended(status);
        print_status(&page, status);
    }

    g_autofree char *more = g_strdup_printf(". --all adds %u retired or deleted %s", ended,
                                            text_plural(ended, "branch", "branches"));
    page_footer(&page, "Database: %s (%s)%s", store_path(scope->store),
                store_has_owner(scope->store) ? "being polled" : "no daemon is running",
                ended ? more : "");
}

static void print_json(const Scope *scope, const GPtrArray *statuses)
{
    json_auto_t *document = json_array();

    FOR_EACH (const Status, status, statuses) {
        json_t *object = json_from_record(&REPO_ROW, status->repo);

        json_object_set_new(object, "database", json_from_text(store_path(scope->store)));
        json_object_set_new(object, "branches", json_from_records(status->branches));
        json_object_set_new(object, "stray_requests", json_from_records(status->strays));
        json_object_set_new(object, "warnings", json_from_texts(status->warnings));
        json_object_set_new(object, "unclear_requests", json_from_records(status->unclear));
        json_object_set_new(object, "ignored_requests", json_from_records(status->ignored));
        json_object_set_new(
            object, "mirror_size",
            status->repo->mirror_size < 0 ? json_null() : json_integer(status->repo->mirror_size));
        json_object_set_new(object, "mirror_error", json_from_text(status->repo->mirror_error));
        json_object_set_new(object, "habits", json_from_records(status->habits));
        json_array_append_new(document, object);
    }
    json_print(document);
}

/* A line for each branch. A repository that has none still gets one, for its error. */
static void print_csv(const GPtrArray *statuses)
{
    g_autofree char *repo_names = csv_from_names(&REPO_ROW);
    g_autofree char *branch_names = csv_from_names(&BRANCH_ROW);

    printf("%s,%s\n", repo_names, branch_names);
    FOR_EACH (const Status, status, statuses) {
        const GPtrArray *branches = status->branches->items;
        g_autofree char *repo = csv_from_record(&REPO_ROW, status->repo);

        for (guint i = 0; i < MAX(branches->len, 1); i++) {
            g_autofree char *branch = csv_from_record(&BRANCH_ROW, array_at(branches, i));
            printf("%s,%s\n", repo, branch);
        }
        FOR_EACH (const char, warning, status->warnings)
            log_message(LEVEL_WARNING, "%s: %s", status->repo->repo, warning);
    }
}

static bool run_status(Invocation *call, GError **error)
{
    g_autoptr(Scope) scope = scope_open(call, STORE_READ, error);
    g_autoptr(GPtrArray) statuses = g_ptr_array_new_with_free_func(status_free);

    if (!scope)
        return false;

    const GPtrArray *shown = call->repo_name ? scope->repos : scope->all_repos->items;
    FOR_EACH (const RepoRow, repo, shown)
        if (!add_status(scope->store, repo, statuses, error))
            return false;

    if (call->format == FORMAT_JSON)
        print_json(scope, statuses);
    else if (call->format == FORMAT_CSV)
        print_csv(statuses);
    else
        print_page(scope, statuses);
    return true;
}

const Command COMMAND_STATUS = {
    .name = "status",
    .summary = "Show how fresh the data is, and the counts for each branch",
    .description = "It also shows the rule that each branch follows, names in the config that\n"
                   "match nothing, what was learned of the project's labels, and requests that do\n"
                   "not count or are not understood.",
    .takes_repo = true,
    .takes_format = true,
    .options =
        (const GOptionEntry[]){
            FLAG_OPTION("all", &shows_all, "Also show retired and deleted branches"), {0}},
    .run = run_status,
};
