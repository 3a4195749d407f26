#include "analysis/results/security.h"

#include "analysis/security/versions.h"
#include "base/json_list.h"
#include "base/text.h"
#include "base/word_list.h"
#include "text/advisories.h"

typedef struct {
    FixInputs in;
    const Requests *requests;
    Results *results;
    GHashTable *lines_by_id; /* to a list of FixOnLine */
} Writer;

static GPtrArray *find_lines(const Writer *writer, const char *id)
{
    const FixInputs *in = &writer->in;
    GPtrArray *lines = g_hash_table_lookup(writer->lines_by_id, id);
    const GPtrArray *parts =
        lines ? NULL : security_fixes_for(in->arena, in->fixes, in->reverts, id);

    if (parts) {
        lines = versions_find(in, parts);
        g_hash_table_insert(writer->lines_by_id, (void *)arena_text(in->arena, id), lines);
    }
    return lines;
}

static void add_versions(const Writer *writer, const Change *change, const char *id,
                         const GPtrArray *lines)
{
    Arena *arena = writer->in.arena;

    id = arena_text(arena, id);
    FOR_EACH (const FixOnLine, line, lines)
        arena_append(arena, &writer->results->fixed_versions,
                     ARENA_NEW(arena, FixedVersionResult, change_key(change), id, line->row));
}

static void add_fix(const Writer *writer, const SecurityFix *fix)
{
    const FixInputs *in = &writer->in;
    Arena *arena = in->arena;
    g_auto(GStrv) ids = word_list_split(fix->ids);
    GPtrArray *alone = NULL;

    arena_append(arena, &writer->results->security_fixes,
                 ARENA_NEW(arena, SecurityFixResult, change_key(fix->change),
                           arena_take_text(arena, json_list_of(ids)),
                           arena_take_text(arena, advisories_in_words(fix->ids)), fix->is_candidate,
                           security_fix_is_quiet(in->history, in->fixes, fix->change)));
    for (char **id = ids; *id; id++)
        if (array_has(security_fixes_for(arena, in->fixes, in->reverts, *id), fix->change))
            add_versions(writer, fix->change, *id, find_lines(writer, *id));
    if (fix->ids || fix->is_candidate)
        return;
    arena_append(arena, &alone, fix->change);
    add_versions(writer, fix->change, "", versions_find(in, alone));
}

static const Release *find_release(const GPtrArray *releases, const char *version)
{
    FOR_EACH (const Release, release, releases)
        if (version_names_agree(release->ref->name, version))
            return release;
    return NULL;
}

static bool is_on_line(const char *name, const Branch *branch)
{
    const Version version = version_of_tag(name);

    return find_release(branch->releases, name) || version_is_on_line(&version, &branch->version);
}

/* An advisory for one of several packages, or for a module, has numbers of its own. */
static bool speaks_of_these_lines(const History *history, char *const *patched)
{
    for (char *const *version = patched; *version; version++)
        FOR_EACH (const Release, release, history->releases)
            if (release->branch && version_names_agree(release->ref->name, *version))
                return true;
    return !*patched;
}

/* Advisories pass over a line that had the fault only before its first final release. */
static bool has_released_the_fault(const FixOnLine *line)
{
    FOR_EACH (const Release, release, line->affected)
        if (release->is_final)
            return true;
    return false;
}

/* NULL if it is right about that line, as far as is known. The caller owns the result. */
static char *find_flaw(const History *history, const AdvisoryFact *advisory, const FixOnLine *line)
{
    g_auto(GStrv) patched = word_list_split(advisory->patched);
    const char *fixed_in = line->row.fixed_in, *branch = line->branch->name;
    bool names_line = false;

    for (char **version = patched; *version; version++) {
        if (find_release(line->affected, *version))
            return g_strdup_printf("names %s as patched, which lacks the fix%s%s", *version,
                                   fixed_in ? ": that came in " : "", fixed_in ? fixed_in : "");
        names_line |= is_on_line(*version, line->branch);
    }
    if (names_line || !fixed_in || advisory->unreadable || !has_released_the_fault(line) ||
        !speaks_of_these_lines(history, patched))
        return NULL;
    return g_strdup_printf("omits %s, which fixed it on %s", fixed_in, branch);
}

static void check_advisory(const Writer *writer, const AdvisoryFact *advisory)
{
    const FixInputs *in = &writer->in;

    FOR_EACH (const FixOnLine, line, find_lines(writer, advisory->ghsa_id)) {
        const Change *fix = line->last_part;
        const Requested *asked = requests_find(writer->requests, fix, line->branch);
        g_autofree char *flaw = line->branch->status == BRANCH_ACTIVE && !(asked && asked->waiver)
                                    ? find_flaw(in->history, advisory, line)
                                    : NULL;
        if (!flaw)
            continue;

        g_autofree char *message = g_strdup_printf(
            "%s: %s%s%s, fixed by %s, %s: %s", in->history->snapshot->name, advisory->ghsa_id,
            advisory->cve_id ? " for " : "", advisory->cve_id ? advisory->cve_id : "",
            change_name(in->arena, fix), flaw, advisory->url);
        arena_append(in->arena, &writer->results->pending_alerts,
                     ARENA_NEW(in->arena, PendingAlert, change_key(fix), line->branch->name,
                               arena_take_text(in->arena, text_printable(message)),
                               .kind = ALERT_ADVISORY));
    }
}

void security_results_add(Arena *arena, const Analysis *analysis, Results *results)
{
    const Writer writer = {analysis_fix_inputs(arena, analysis), analysis->requests, results,
                           arena_table(arena, g_str_hash, g_str_equal)};

    FOR_EACH (const SecurityFix, fix, analysis->fixes->all)
        add_fix(&writer, fix);
    FOR_EACH (const AdvisoryFact, advisory, analysis->history->snapshot->advisories)
        check_advisory(&writer, advisory);
}
