/* `backportd show`. */
#include "base/array.h"
#include "base/text.h"
#include "cli/commands/scope.h"
#include "cli/commands/words.h"
#include "cli/output/data.h"
#include "git/mirror.h"
#include "git/quotes.h"

enum {
    MOST_QUOTES = 40,
    LONGEST_QUOTE = 300
};

/* All that is known about one change. */
typedef struct {
    const Scope *scope; /* borrowed */
    Records *changes;
    Records *backports; /* one for each branch */
    Records *links;
    Records *carried;
    Records *decisions;
    Records *requests;
} Profile;

static void profile_clear(Profile *profile)
{
    records_free(profile->changes);
    records_free(profile->backports);
    records_free(profile->links);
    records_free(profile->carried);
    records_free(profile->decisions);
    records_free(profile->requests);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Profile, profile_clear)

static bool profile_read(Profile *profile, ChangeId id, GError **error)
{
    Store *store = profile->scope->store;
    const RepoRow *repo = array_at(profile->scope->repos, 0);
    const RequestFilter requests = {.change = id};

    if (!(profile->changes = store_query_change(store, id, error)) ||
        !(profile->links = store_query_links_from(store, repo->id, id, error)) ||
        !(profile->carried = store_query_links_to(store, repo->id, id, error)) ||
        !(profile->decisions = store_query_decisions(store, repo->id, id, error)) ||
        !(profile->requests = store_query_requests(store, repo->id, &requests, error)))
        return false;

    const ChangeRow *change = array_at(profile->changes->items, 0);
    profile->backports = records_new(&BACKPORT_ROW);
    return change->is_backport ||
           store_query_backports(store, repo->id, &(BackportFilter){.change = id},
                                 profile->backports, error);
}

static void print_change(Page *page, const ChangeRow *change)
{
    static const char *const LABELS[] = {
        [PULL_OPEN] = "Open", [PULL_MERGED] = "Merged", [PULL_CLOSED] = "Closed"};
    g_autoptr(GString) fate = g_string_new(NULL);

    if (!change->pr && !change->base)
        g_string_assign(fate, "but no tracked branch has it now");
    else if (!change->pr)
        g_string_printf(fate, "to %s on %s, with no PR", change->base,
                        timestamp_format_date(change->merged_at).text);
    else if (change->state == PULL_MERGED)
        g_string_printf(fate, "into %s on %s", change->base,
                        timestamp_format_date(change->merged_at).text);
    else
        g_string_printf(fate, "not merged into %s", change->base);
    if (change->pr && change->state == PULL_MERGED && change->merge_sha)
        g_string_append_printf(fate, ", as %.*s", SHORT_SHA_LENGTH, change->merge_sha);

    page_heading(page, TONE_STRONG, "%s%s%s: %s", change->repo, change->pr ? "" : "@",
                 change_key_format((ChangeKey){change->pr, change->merge_sha}).text,
                 change->title ? change->title : "");
    page_link_field(page, "Page", change->url);
    if (change->security)
        page_field(page, "Security fix", "%s", change->security);
    if (change->author)
        page_field(page, "Author", "%s", change->author);
    page_field(page, change->pr ? LABELS[change->state] : "Pushed", "%s", fate->str);
    if (change->released_in)
        page_field(page, "First tag", "%s", change->released_in);
    if (change->role == ROLE_CHORE)
        page_field(page, "Kind", "a release chore, which no other branch is asked for");
    if (change->role == ROLE_MERGE)
        page_field(page, "Kind", "a merge of one branch into another, which is never picked");
}

static void print_details(Page *page, const Explanation *explanation)
{
    FOR_EACH (const Detail, detail, explanation->details)
        if (detail->label)
            page_field(page, detail->label, "%s%s", change_key_format(detail->change).text,
                       detail->text);
}

static void print_decision(Page *page, const DecisionRow *decision)
{
    g_autofree char *text = explain_decision(decision);

    page_field(page, "Decision", "%s", text);
}

/* The note has said where they are, so a mirror that cannot be read is no fault. */
static void print_lacking_lines(Page *page, const Scope *scope, const BackportRow *row)
{
    const RepoRow *repo = array_at(scope->repos, 0);
    g_autofree char *mirror = mirror_path(store_path(scope->store), repo->id);
    g_autoptr(Clone) clone = mirror_exists(mirror) ? clone_open(mirror, NULL) : NULL;
    g_autoptr(GPtrArray) quotes =
        clone ? patch_quote_lines(clone, row->source_pick, row->lacking_lines) : NULL;

    for (guint i = 0; i < MIN(array_length(quotes), MOST_QUOTES); i++) {
        g_autofree char *quote = text_first_line(array_at(quotes, i), LONGEST_QUOTE);

        page_literal_field(page, "Lacks", quote);
    }
}

static void print_branch(Page *page, const Profile *profile, const BackportRow *row)
{
    const Background background = {profile->links->items, profile->decisions->items, NULL};
    g_autoptr(Explanation) explanation = explain_row(row, &background);
    g_autoptr(GString) heading = g_string_new(row->branch);

    if (row->branch_status != BRANCH_ACTIVE)
        g_string_append_printf(heading, " (%s)", BRANCH_STATUS_NAMES[row->branch_status]);
    page_heading(page, words_tone(row), "%s: %s%s", heading->str, explanation->state,
                 row->blocking ? "; blocks the release" : "");
    print_details(page, explanation);
    if (row->lacking_lines && row->source_pick && row->state != STATE_REVERTED)
        print_lacking_lines(page, profile->scope, row);
    FOR_EACH (const Remedy, remedy, explanation->remedies) {
        g_autofree char *line = scope_suggest_remedy(profile->scope, row, remedy);

        page_literal_field(page, remedy->label, line);
    }
}

/* The others are only named, since a repository can have dozens of branches. */
static bool has_story(const Profile *profile, const BackportRow *row)
{
    FOR_EACH (const LinkRow, link, profile->links->items)
        if (g_str_equal(link->branch, row->branch))
            return true;
    FOR_EACH (const DecisionRow, decision, profile->decisions->items)
        if (g_str_equal(decision->branch, row->branch))
            return true;
    return row->wanted_by < WANTED_BY_COUNT || row->note ||
           (row->state != STATE_INHERITED && row->state != STATE_COUNT);
}

/* NULL if there is none. */
static char *list_other_branches(const Profile *profile, State state)
{
    g_autoptr(GString) names = g_string_new(NULL);

    FOR_EACH (const BackportRow, row, profile->backports->items)
        if (row->state == state && !has_story(profile, row) &&
            (state == STATE_INHERITED || row->branch_status == BRANCH_ACTIVE))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", row->branch);
    return names->len ? g_strdup(names->str) : NULL;
}

static void print_other_branches(Page *page, const Profile *profile, const ChangeRow *change)
{
    g_autofree char *heirs = list_other_branches(profile, STATE_INHERITED);
    g_autofree char *others = list_other_branches(profile, STATE_COUNT);

    if (heirs)
        page_field(page, "Inherited by", "%s", heirs);
    if (!others || change->state != PULL_MERGED || change->role == ROLE_MERGE)
        return;
    if (change->compared)
        page_field(page, "Not on", "%s; nothing asks for it there", others);
    else
        page_field(page, "Unknown on",
                   "%s; nothing asks for it there or names it, and its patch was not compared",
                   others);
}

static void print_carried(Page *page, const LinkRow *link)
{
    const bool carries = link->status == LINK_LANDED || link->status == LINK_OPEN;
    g_autoptr(Explanation) explanation = explain_carried(link);

    page_heading(page, carries ? TONE_GOOD : TONE_DOUBTFUL, "%s %s to %s: %s",
                 carries ? "Carries" : "Seemed to carry",
                 change_key_format((ChangeKey){link->source_pr, link->source_sha}).text,
                 link->branch, link->source_title ? link->source_title : "");
    print_details(page, explanation);
}

static void print_page(Page *page, const Profile *profile)
{
    const ChangeRow *change = array_at(profile->changes->items, 0);
    g_autoptr(GPtrArray) requests = loose_requests_describe(profile->requests);

    print_change(page, change);
    print_other_branches(page, profile, change);
    FOR_EACH (const DecisionRow, decision, profile->decisions->items)
        if (g_strcmp0(decision->branch, change->base) == 0)
            print_decision(page, decision);
    FOR_EACH (const char, request, requests)
        page_field(page, "Requested", "%s", request);
    if (change->is_backport && !profile->carried->items->len)
        page_field(page, "Carries", "no known PR");

    FOR_EACH (const BackportRow, row, profile->backports->items)
        if (has_story(profile, row))
            print_branch(page, profile, row);
    FOR_EACH (const LinkRow, link, profile->carried->items)
        print_carried(page, link);
}

static void print_json(const Profile *profile)
{
    json_auto_t *document = json_from_record(&CHANGE_ROW, array_at(profile->changes->items, 0));

    json_object_set_new(document, "backports", json_from_records(profile->backports));
    json_object_set_new(document, "links", json_from_records(profile->links));
    json_object_set_new(document, "carries", json_from_records(profile->carried));
    json_object_set_new(document, "decisions", json_from_records(profile->decisions));
    json_object_set_new(document, "requests", json_from_records(profile->requests));
    json_print(document);
}

static bool show(Page *page, const Scope *scope, ChangeId id, GError **error)
{
    g_auto(Profile) profile = {.scope = scope};

    if (!profile_read(&profile, id, error))
        return false;

    const ChangeRow *change = array_at(profile.changes->items, 0);
    if (scope->call->format == FORMAT_JSON)
        print_json(&profile);
    else if (scope->call->format == FORMAT_CSV)
        data_print(FORMAT_CSV, change->is_backport ? profile.carried : profile.backports);
    else
        print_page(page, &profile);
    return true;
}

static bool run_show(Invocation *call, GError **error)
{
    g_autoptr(Scope) scope = scope_open(call, STORE_READ, error);
    g_autoptr(GArray) ids = scope ? change_name_resolve(scope, call->arguments[0], error) : NULL;
    Page page = page_start(call->format);

    if (!ids)
        return false;
    if (ids->len > 1 && format_is_data(call->format))
        return error_set(error, ERROR_USAGE,
                         "%u changes fix %s, and this format holds one: name it", ids->len,
                         call->arguments[0]);
    scope_warn_of_doubts(scope);
    for (guint i = 0; i < ids->len; i++)
        if (!show(&page, scope, g_array_index(ids, ChangeId, i), error))
            return false;
    return true;
}

const Command COMMAND_SHOW = {
    .name = "show",
    .arguments = "PR",
    .summary = "Explain where one PR or commit stands on every branch",
    .description = "Says why it is wanted, what the evidence is, which version has it, and how to\n"
                   "bring it where it is missing. For a backport, says what that carries.\n"
                   "PR is a number, a hash, a URL, or an advisory's id.",
    .min_arguments = 1,
    .max_arguments = 1,
    .takes_repo = true,
    .takes_format = true,
    .run = run_show,
};
