/* `backportd versions`. It serves any change, so it analyses the stored facts itself. */
#include "analysis/analysis.h"
#include "base/log.h"
#include "cli/commands/osv.h"
#include "cli/commands/scope.h"
#include "cli/output/data.h"
#include "cli/output/table.h"
#include "service/find.h"
#include "store/snapshot.h"
#include "text/advisories.h"

/* Of Change. */
static GPtrArray *find_parts(const FixInputs *in, const Scope *scope, const GArray *ids,
                             GError **error)
{
    GPtrArray *parts = NULL;

    for (guint i = 0; i < ids->len; i++) {
        g_autoptr(Records) found =
            store_query_change(scope->store, g_array_index(ids, ChangeId, i), error);
        if (!found)
            return NULL;

        const ChangeRow *row = array_at(found->items, 0);
        const ChangeKey key = {row->pr, row->merge_sha};
        const Change *change = history_change(in->history, key);
        if (!change || change->is_merge) {
            error_set(error, ERROR_USAGE, "%s %s", change_key_format(key).text,
                      change ? "merges other changes: name one of them"
                             : "is on no tracked branch");
            return NULL;
        }
        FOR_EACH (const Change, part, change_stands_for(in->arena, in->reverts, change))
            if (!array_has(parts, part))
                arena_append(in->arena, &parts, part);
    }
    return parts;
}

/* An advisory has 1.4.2 for v1.4.2. */
static const char *number_of(const Release *release)
{
    return version_in_tag(release->ref->name);
}

/* As GitHub's form takes it: ">= 1.4.0, < 1.4.2". The caller owns the result. */
static char *describe_range(const FixOnLine *line)
{
    const Release *first = array_at(line->affected, 0);

    if (!first)
        return NULL;
    if (line->row.fixed_in)
        return g_strdup_printf(">= %s, < %s", number_of(first), version_in_tag(line->row.fixed_in));
    return g_strdup_printf(">= %s, <= %s", number_of(first), number_of(array_last(line->affected)));
}

static void print_page(const FixInputs *in, Format format, const GPtrArray *parts,
                       const GPtrArray *lines)
{
    static const Tone TONES[] = {[FIX_NOT_AFFECTED] = TONE_FAINT,
                                 [FIX_RELEASED] = TONE_GOOD,
                                 [FIX_UNRELEASED] = TONE_PLAIN,
                                 [FIX_UNKNOWN] = TONE_DOUBTFUL,
                                 [FIX_AFFECTED] = TONE_BAD};
    const bool is_for_advisory = format == FORMAT_MARKDOWN;
    const Column columns[] = {
        {"Branch", .fit = FIT_KEEP},
        {"Status", .fit = FIT_KEEP},
        {"Affected versions", .fit = FIT_WRAP},
        {is_for_advisory ? "Patched version" : "Fixed in", .fit = FIT_KEEP},
        {"Commit", .fit = FIT_KEEP, .expendable = 1},
        {"Note", .fit = FIT_WRAP},
    };
    g_autoptr(Table) table = table_new(columns, G_N_ELEMENTS(columns));
    Page page = page_start(format);

    FOR_EACH (const Change, part, parts) {
        const SecurityFix *fix = security_fix_of(in->fixes, part);
        g_autofree char *ids = fix ? advisories_in_words(fix->ids) : NULL;
        g_autofree char *title = title_with_advisories(part->title, ids);

        page_heading(&page, TONE_STRONG, "%s (%s)", title,
                     change_key_format(change_key(part)).text);
    }
    FOR_EACH (const FixOnLine, line, lines) {
        const LineVersions *row = &line->row;
        g_autofree char *range = describe_range(line);

        table_add(table, TONE_PLAIN, row->branch);
        table_add(table, TONES[row->status], FIX_STATUS_NAMES[row->status]);
        table_add(table, TONE_CODE, range);
        table_add(table, TONE_PLAIN,
                  is_for_advisory && row->fixed_in ? version_in_tag(row->fixed_in) : row->fixed_in);
        table_add(table, TONE_PLAIN, change_key_format((ChangeKey){.sha = row->sha}).text);
        table_add(table, TONE_FAINT, row->note);
    }
    table_print(table, &page);
}

static void print_osv(const FixInputs *in, const char *typed, const GPtrArray *parts,
                      const GPtrArray *lines)
{
    g_autofree char *id = find_named_advisory(typed);
    json_auto_t *record = osv_record(in, id, parts, lines);

    FOR_EACH (const FixOnLine, line, lines)
        if (line->row.status == FIX_UNKNOWN)
            log_message(LEVEL_WARNING, "the record may lack versions of %s: %s", line->row.branch,
                        line->row.note);
    json_print(record);
}

static void print_rows(Format format, const GPtrArray *lines)
{
    g_autoptr(Records) rows = records_new(&LINE_VERSIONS);

    FOR_EACH (const FixOnLine, line, lines)
        *(LineVersions *)records_add(rows) = line->row;
    data_print(format, rows);
}

static bool run_versions(Invocation *call, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    g_autoptr(Scope) scope = scope_open(call, STORE_READ, error);
    g_autoptr(GArray) ids = scope ? change_name_resolve(scope, call->arguments[0], error) : NULL;
    const RepoRow *repo = ids ? array_at(scope->repos, 0) : NULL;
    const Snapshot *snapshot =
        repo ? store_load_snapshot(scope->store, repo->id, HEADS_CONCLUDED, arena, error) : NULL;
    if (!snapshot)
        return false;

    const FixInputs in = analysis_fix_inputs(arena, analysis_run(arena, snapshot, ANALYSE_ANYWAY));
    const GPtrArray *parts = find_parts(&in, scope, ids, error);
    if (!parts)
        return false;

    const GPtrArray *lines = versions_find(&in, parts);
    scope_warn_of_doubts(scope);
    if (call->format == FORMAT_OSV)
        print_osv(&in, call->arguments[0], parts, lines);
    else if (format_is_data(call->format))
        print_rows(call->format, lines);
    else
        print_page(&in, call->format, parts, lines);
    return true;
}

const Command COMMAND_VERSIONS = {
    .name = "versions",
    .arguments = "PR|ID",
    .summary = "Say which releases have a fix, and which are affected",
    .description = "ID is that of an advisory, such as a CVE. A backport stands for its source.\n"
                   "The Markdown is for an advisory, and --format osv gives an OSV record.",
    .min_arguments = 1,
    .max_arguments = 1,
    .takes_repo = true,
    .takes_format = true,
    .own_format = FORMAT_OSV,
    .run = run_versions,
};
