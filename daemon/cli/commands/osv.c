#include "cli/commands/osv.h"

#include "base/record_json.h"
#include "base/word_list.h"

/* Takes `item`. */
static void add_once(json_t *array, json_t *item)
{
    json_auto_t *owned = item;

    for (size_t i = 0; i < json_array_size(array); i++)
        if (json_equal(json_array_get(array, i), owned))
            return;
    json_array_append(array, owned);
}

static void add_event(json_t *events, const char *kind, const char *sha)
{
    add_once(events, json_pack("{ss}", kind, sha));
}

/* Each pick of the fault brings it anew. Gives false if one of its commits is not known. */
static bool add_fault(const FixInputs *in, json_t *events, const Change *fault)
{
    FOR_EACH (const Link, link, links_of_source(in->reverts->links, fault))
        if (link->backport->last)
            add_event(events, "introduced", link->backport->last->commit->fact->sha);
    if (fault->commit)
        add_event(events, "introduced", fault->commit->fact->sha);
    return fault->commit && history_covers(in->history, fault);
}

static json_t *list_events(const FixInputs *in, const GPtrArray *lines)
{
    json_t *events = json_array();
    bool knows_faults = true;

    FOR_EACH (const FixOnLine, line, lines)
        FOR_EACH (const Change, fault, line->faults)
            knows_faults &= add_fault(in, events, fault);
    if (!knows_faults || !json_array_size(events)) {
        json_array_clear(events);
        add_event(events, "introduced", "0");
    }
    FOR_EACH (const FixOnLine, line, lines)
        if (line->row.sha)
            add_event(events, "fixed", line->row.sha);
    return events;
}

static json_t *list_affected(const GPtrArray *lines)
{
    json_t *versions = json_array();

    for (guint i = lines->len; i > 0; i--)
        FOR_EACH (const Release, release, ((const FixOnLine *)array_at(lines, i - 1))->affected)
            add_once(versions, json_from_text(release->ref->name));
    return versions;
}

/* The schema keeps x_ for ids that no database gave. */
static const char *choose_id(const FixInputs *in, const Change *change)
{
    const SecurityFix *fix = security_fix_of(in->fixes, change);
    g_auto(GStrv) ids = word_list_split(fix ? fix->ids : NULL);

    if (*ids)
        return arena_text(in->arena, *ids);
    return change->pull ? arena_printf(in->arena, "x_PR-%d", change->pull->number)
                        : arena_printf(in->arena, "x_COMMIT-%.10s", change->commit->fact->sha);
}

static void add_advisory(json_t *record, const AdvisoryFact *advisory, const char *id)
{
    const char *alias = g_str_equal(id, advisory->ghsa_id) ? advisory->cve_id : advisory->ghsa_id;

    if (alias)
        json_object_set_new(record, "aliases", json_pack("[s]", alias));
    if (advisory->summary)
        json_object_set_new(record, "summary", json_from_text(advisory->summary));
    if (advisory->published_at)
        json_object_set_new(record, "published",
                            json_string(timestamp_format(advisory->published_at).text));
}

json_t *osv_record(const FixInputs *in, const char *id, const GPtrArray *parts,
                   const GPtrArray *lines)
{
    const Snapshot *snapshot = in->history->snapshot;
    const Change *first = array_at(parts, 0);

    id = id ? id : choose_id(in, first);

    json_t *record =
        json_pack("{ssssssso}", "schema_version", "1.7.5", "id", id, "modified",
                  timestamp_format(snapshot->now).text, "summary", json_from_text(first->title));
    FOR_EACH (const AdvisoryFact, advisory, snapshot->advisories)
        if (g_str_equal(id, advisory->ghsa_id) || g_strcmp0(id, advisory->cve_id) == 0)
            add_advisory(record, advisory, id);
    json_object_set_new(record, "affected",
                        json_pack("[{s[{sssoso}]so}]", "ranges", "type", "GIT", "repo",
                                  json_from_text(snapshot->url), "events", list_events(in, lines),
                                  "versions", list_affected(lines)));
    return record;
}
