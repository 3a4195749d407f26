/* The data is an array of repositories, gathered by the commands' own queries. Each has `branches`,
 * `changes`, `alerts` and so on, whose elements are rows of store/rows.h under the same names,
 * without what is null, false or told by the parent.
 *
 * A change's `verdicts` also hold their explanations: `details` of [label, text] or
 * [label, text, a PR's number or a hash], and `remedies` of [label, line]. Most of those words
 * recur, so each is an index into the repository's `words`, and so are a `git_line` and an
 * `accept_line`. */
#include "report/page.h"

#include "base/array.h"
#include "base/record_json.h"
#include "embedded/pages.h"
#include "rank/rank.h"
#include "service/command_lines.h"
#include "service/gate.h"
#include "store/explanation.h"

enum {
    SUGGESTIONS_OF_A_BRANCH = 20
};

/* The fields that the page takes from each kind of row. */
static const char *const REPO[] = {"repo",       "last_success_at", "complete",
                                   "last_error", "lacks_issues",    NULL};
static const char *const BRANCH[] = {"branch",     "status",     "head_sha",
                                     "is_default", "flows_into", NULL};
static const char *const CHANGE[] = {"pr",       "merge_sha", "title",     "author",
                                     "base",     "state",     "merged_at", "role",
                                     "compared", "security",  NULL};
static const char *const VERDICT[] = {"branch",      "state",     "blocking",    "partial",
                                      "wanted",      "wanted_at", "backport_pr", "backport_sha",
                                      "released_in", "applies",   "merge_from",  "open_revert",
                                      "fidelity",    NULL};
static const char *const REQUEST[] = {"pr", "branch", "because", NULL};
static const char *const SUGGESTION[] = {"pr", "sha", "branch", "score", "reasons", NULL};
static const char *const ALERT[] = {"kind", "message", NULL};

typedef struct {
    Store *store;
    const RepoRow *repo;
    CommandTarget target;
    json_t *object;    /* the repository's */
    GHashTable *added; /* the ids of its `changes` */
    GHashTable *words; /* from each of its `words`, which `object` owns, to its index */
    GHashTable *links; /* from name_change() of a source to an array of LinkRow */
} Gathering;

static json_t *select_fields(const RecordType *type, const void *row, const char *const *names)
{
    json_t *object = json_object();

    for (unsigned i = 0; i < type->n_fields; i++) {
        const Field *field = &type->fields[i];
        json_auto_t *value =
            g_strv_contains(names, field->name) ? json_from_field(field, row) : NULL;

        if (value && !json_is_null(value) && !json_is_false(value))
            json_object_set(object, field->name, value);
    }
    return object;
}

static json_t *array_in(json_t *object, const char *key)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    return json_object_get(object, key);
}

/* Takes `rows`, which is NULL after a failure. */
static bool add_rows(Gathering *page, const char *key, Records *rows, const char *const *names)
{
    json_t *array = array_in(page->object, key);

    if (!rows)
        return false;
    FOR_EACH (const void, row, rows->items)
        json_array_append_new(array, select_fields(rows->type, row, names));
    records_free(rows);
    return true;
}

/* Takes `text`, which may be NULL. */
static void add_text(json_t *object, const char *key, char *text)
{
    if (text)
        json_object_set_new(object, key, json_from_text(text));
    g_free(text);
}

static json_t *json_from_key(ChangeKey key)
{
    return key.pr ? json_integer(key.pr) : json_from_text(key.sha);
}

static json_t *json_from_words(Gathering *page, const char *text)
{
    json_auto_t *string = json_from_text(text);
    const char *valid = json_string_value(string);
    gpointer index = NULL;

    if (!g_hash_table_lookup_extended(page->words, valid, NULL, &index)) {
        index = GUINT_TO_POINTER(g_hash_table_size(page->words));
        json_array_append(array_in(page->object, "words"), string);
        g_hash_table_insert(page->words, (void *)valid, index);
    }
    return json_integer(GPOINTER_TO_UINT(index));
}

/* Appends [label, text] to the list under `key`, and returns it. */
static json_t *add_phrase(Gathering *page, json_t *verdict, const char *key, const char *label,
                          const char *text)
{
    json_t *phrase = json_array();

    json_array_append_new(phrase, json_from_words(page, label));
    json_array_append_new(phrase, json_from_words(page, text));
    json_array_append_new(array_in(verdict, key), phrase);
    return phrase;
}

/* The caller owns the result. */
static char *name_change(ChangeKey key)
{
    return key.pr ? g_strdup_printf("#%d", key.pr) : g_strdup(key.sha ? key.sha : "");
}

static json_t *json_from_verdict(Gathering *page, const BackportRow *row)
{
    g_autofree char *name = name_change(row_change(row));
    const Background background = {.links = g_hash_table_lookup(page->links, name)};
    g_autoptr(Explanation) explanation = explain_row(row, &background);
    json_t *verdict = select_fields(&BACKPORT_ROW, row, VERDICT);

    FOR_EACH (const Detail, detail, explanation->details) {
        json_t *phrase = detail->label
                             ? add_phrase(page, verdict, "details", detail->label, detail->text)
                             : NULL;

        if (phrase && (detail->change.pr || detail->change.sha))
            json_array_append_new(phrase, json_from_key(detail->change));
    }
    FOR_EACH (const Remedy, remedy, explanation->remedies) {
        g_autofree char *decision = remedy->verb
                                        ? command_line(&page->target, remedy->verb, row_change(row),
                                                       row->branch, remedy->options)
                                        : NULL;

        add_phrase(page, verdict, "remedies", remedy->label,
                   decision ? decision : remedy->git_line);
        if (remedy->kind == REMEDY_ACCEPT)
            json_object_set_new(verdict, "accept_line", json_from_words(page, decision));
    }
    if (row->blocking) {
        g_autofree char *line =
            command_line(&page->target, "defer", row_change(row), row->branch, "--reason WHY");

        add_phrase(page, verdict, "remedies", "To defer", line);
    }
    if (row->git_line)
        json_object_set_new(verdict, "git_line", json_from_words(page, row->git_line));
    /* For the search: whatever carries it, or seemed to. */
    FOR_EACH (const LinkRow, link, background.links) {
        if (!g_str_equal(link->branch, row->branch))
            continue;
        if (link->backport_pr && link->backport_pr != row->backport_pr)
            json_array_append_new(array_in(verdict, "other_backports"),
                                  json_integer(link->backport_pr));
        if (link->backport_sha && g_strcmp0(link->backport_sha, row->backport_sha) != 0)
            json_array_append_new(array_in(verdict, "other_backports"),
                                  json_from_text(link->backport_sha));
    }
    return verdict;
}

/* As `show` gives it: on each active branch, also where it is there without having been asked for.
 * A verdict has no state where there is only a failed backport to tell of. */
static bool add_change(Gathering *page, ChangeId id, GError **error)
{
    if (!g_hash_table_add(page->added, GSIZE_TO_POINTER(id)))
        return true;

    g_autoptr(Records) found = store_query_change(page->store, id, error);
    g_autoptr(Records) rows = records_new(&BACKPORT_ROW);
    if (!found || !store_query_backports(page->store, page->repo->id,
                                         &(BackportFilter){.change = id}, rows, error))
        return false;

    json_t *change = select_fields(&CHANGE_ROW, array_at(found->items, 0), CHANGE);
    json_array_append_new(array_in(page->object, "changes"), change);
    FOR_EACH (const BackportRow, row, rows->items) {
        json_auto_t *verdict =
            row->branch_status == BRANCH_ACTIVE ? json_from_verdict(page, row) : NULL;

        if (verdict && (row->state != STATE_COUNT || json_object_get(verdict, "details")))
            json_array_append(array_in(change, "verdicts"), verdict);
    }
    return true;
}

static bool add_verdicts(Gathering *page, const BranchRow *branch, json_t *object, GError **error)
{
    const BackportFilter filter = {.branch = branch->branch};
    g_autoptr(Records) rows = records_new(&BACKPORT_ROW);
    json_t *merge_order = array_in(object, "merge_order");

    if (!store_query_backports(page->store, page->repo->id, &filter, rows, error))
        return false;
    FOR_EACH (const BackportRow, row, rows->items) {
        json_array_append_new(merge_order, json_from_key(row_change(row)));
        if (!add_change(page, row->change, error))
            return false;
    }
    return true;
}

static bool add_suggestions(Gathering *page, const BranchRow *branch, GError **error)
{
    g_autoptr(Records) rows = store_query_suggestions(
        page->store, page->repo->id, branch->branch, SUGGESTIONS_OF_A_BRANCH, NOTABLE_SCORE, error);
    if (!rows)
        return false;
    FOR_EACH (const SuggestionRow, row, rows->items) {
        json_t *object = select_fields(&SUGGESTION_ROW, row, SUGGESTION);
        const ChangeKey key = {row->pr, row->sha};

        add_text(object, "want_line", command_line(&page->target, "want", key, row->branch, NULL));
        add_text(object, "decline_line",
                 command_line(&page->target, "waive", key, row->branch, "--reason WHY"));
        json_array_append_new(array_in(page->object, "suggestions"), object);
        if (!add_change(page, row->change, error))
            return false;
    }
    return true;
}

static bool add_awaited(Gathering *page, const BranchRow *branch, json_t *object, GError **error)
{
    g_autoptr(Records) unseen =
        store_query_unseen(page->store, page->repo->id, branch->branch, error);
    const UnseenRow *row = unseen ? unseen_find_awaited(unseen->items) : NULL;

    if (row)
        add_text(object, "awaited",
                 g_strdup(change_key_format((ChangeKey){row->pr, row->sha}).text));
    return unseen != NULL;
}

static bool add_branches(Gathering *page, GError **error)
{
    g_autoptr(Records) branches = store_query_branches(page->store, page->repo->id, error);

    if (!branches)
        return false;
    FOR_EACH (const BranchRow, branch, branches->items) {
        if (!branch->tracked || branch->status == BRANCH_DELETED)
            continue;

        json_t *object = select_fields(&BRANCH_ROW, branch, BRANCH);
        add_text(object, "basis", explain_basis(branch));
        json_object_set_new(object, "has_thin_basis", json_boolean(basis_is_thin(branch)));
        json_array_append_new(array_in(page->object, "branches"), object);
        if (branch->status == BRANCH_ACTIVE &&
            (!add_verdicts(page, branch, object, error) ||
             !add_awaited(page, branch, object, error) || !add_suggestions(page, branch, error)))
            return false;
    }
    return true;
}

/* The changes that the rows under `key` name, by `id` or else by `pr`. They may have no verdict. */
static bool add_changes_of(Gathering *page, const char *key, GError **error)
{
    const json_t *rows = json_object_get(page->object, key);

    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const int pr = (int)json_integer_value(json_object_get(row, "pr"));
        ChangeId id = json_integer_value(json_object_get(row, "id"));

        if ((!id && !store_find_change_by_number(page->store, page->repo->id, pr, &id, error)) ||
            !add_change(page, id, error))
            return false;
    }
    return true;
}

static bool add_trust(Gathering *page, GError **error)
{
    g_autoptr(Records) rankings = store_query_ranking(page->store, page->repo->id, error);

    if (rankings && rankings->items->len)
        add_text(page->object, "trust", ranking_describe(array_at(rankings->items, 0)));
    return rankings != NULL;
}

static Records *query_open_alerts(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Records) alerts = records_new(&ALERT_ROW);

    return store_query_alerts(store, repo, NULL, false, alerts, error) ? g_steal_pointer(&alerts)
                                                                       : NULL;
}

/* One query for all, since one for each change would scan the table each time. */
static void group_links(Gathering *page, const Records *links)
{
    FOR_EACH (LinkRow, link, links->items) {
        g_autofree char *name = name_change((ChangeKey){link->source_pr, link->source_sha});

        if (!g_hash_table_contains(page->links, name))
            g_hash_table_insert(page->links, g_strdup(name), g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(page->links, name), link);
    }
}

static bool gather(Gathering *page, GError **error)
{
    Store *store = page->store;
    const RepoId repo = page->repo->id;
    const RequestFilter unmerged = {.kinds = 1U << LOOSE_UNMERGED};
    g_autoptr(Records) links = store_query_links(store, repo, error);

    if (!links)
        return false;
    group_links(page, links);
    json_object_set_new(page->object, "needs_naming", json_boolean(page->target.repo));
    json_object_set_new(page->object, "max_age", json_integer(DEFAULT_MAX_AGE));
    json_object_set_new(page->object, "max_clock_skew", json_integer(MAX_CLOCK_SKEW));
    return add_branches(page, error) && add_trust(page, error) &&
           add_rows(page, "requests", store_query_requests(store, repo, &unmerged, error),
                    REQUEST) &&
           add_rows(page, "alerts", query_open_alerts(store, repo, error), ALERT) &&
           store_read_page_extras(store, repo, page->object, error) &&
           add_changes_of(page, "requests", error) && add_changes_of(page, "unlinked", error);
}

static char *read_data(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Records) repos = store_query_repos(store, NULL, error);
    g_autoptr(GString) json = g_string_new("[");

    if (!repos)
        return NULL;
    FOR_EACH (const RepoRow, row, repos->items) {
        if (!row->tracked || (repo != EVERY_REPO && row->id != repo))
            continue;

        json_auto_t *object = select_fields(&REPO_ROW, row, REPO);
        g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
        g_autoptr(GHashTable) words = g_hash_table_new(g_str_hash, g_str_equal);
        g_autoptr(GHashTable) links = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                            (GDestroyNotify)g_ptr_array_unref);
        const CommandTarget target = {.repo = repos->items->len > 1 ? row->repo : NULL};
        Gathering page = {store, row, target, object, added, words, links};
        if (!gather(&page, error))
            return NULL;

        g_autofree char *text = json_dumps(object, JSON_COMPACT | JSON_SHORT_REALS);
        g_string_append_printf(json, "%s\n%s", json->len > 1 ? "," : "", text);
    }
    return g_string_free(g_string_append_c(g_steal_pointer(&json), ']'), FALSE);
}

/* ---- The file ---- */

/* The page's Content-Security-Policy allows the texts with these hashes, and nothing else. */
static char *policy_hash(const char *text)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 digest[32];
    gsize size = sizeof digest;

    g_checksum_update(checksum, (const guchar *)text, -1);
    g_checksum_get_digest(checksum, digest, &size);
    return g_base64_encode(digest, size);
}

/* Only a "<" can end a script element or change how it is parsed. */
static char *escape_for_script(const char *json)
{
    g_auto(GStrv) pieces = g_strsplit(json, "<", -1);

    return g_strjoinv("\\u003c", pieces);
}

static char *join_scripts(void)
{
    static const EmbeddedPages SCRIPTS[] = {PAGE_ELEMENTS, PAGE_DATA,   PAGE_SEARCH,   PAGE_CHART,
                                            PAGE_EVIDENCE, PAGE_MATRIX, PAGE_BRANCHES, PAGE_START};
    GString *script = g_string_new(NULL);

    for (size_t i = 0; i < G_N_ELEMENTS(SCRIPTS); i++)
        g_string_append(script, embedded_pages[SCRIPTS[i]]);
    return g_string_free(script, FALSE);
}

char *html_render(Store *store, RepoId repo, GError **error)
{
    g_autofree char *json = read_data(store, repo, error);

    if (!json)
        return NULL;
    const char *style = embedded_pages[PAGE_STYLE];
    g_autofree char *script = join_scripts();
    g_autofree char *style_hash = policy_hash(style);
    g_autofree char *script_hash = policy_hash(script);
    g_autofree char *data = escape_for_script(json);

    GString *page = g_string_new(embedded_pages[PAGE_TEMPLATE]);
    g_string_replace(page, "{{version}}", BACKPORTD_VERSION, 1);
    g_string_replace(page, "{{style_hash}}", style_hash, 1);
    g_string_replace(page, "{{script_hash}}", script_hash, 1);
    g_string_replace(page, "{{style}}", style, 1);
    g_string_replace(page, "{{script}}", script, 1);
    /* Last, so that a title is never taken for a placeholder. */
    g_string_replace(page, "{{data}}", data, 1);
    return g_string_free(page, FALSE);
}
