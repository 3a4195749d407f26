#include "analysis/history/security_signs.h"

#include <string.h>

#include "analysis/history/graph.h"
#include "base/word_list.h"
#include "text/advisories.h"
#include "text/change_kind.h"

typedef struct {
    Arena *arena;
    History *history;
    PairMap *by_change;
} Finder;

/* Made on first use. `ids` may be NULL. */
static SecuritySign *add_sign(const Finder *finder, const Change *change, const char *ids)
{
    SecuritySign *sign = pair_map_get(finder->by_change, change, NULL);

    if (!sign) {
        sign = ARENA_NEW(finder->arena, SecuritySign, .change = change);
        pair_map_put(finder->by_change, change, NULL, sign);
        arena_append(finder->arena, &finder->history->security_signs, sign);
    }

    GString *all = g_string_new(sign->ids);
    word_list_add(all, ids);
    sign->ids = arena_take_text(finder->arena, g_string_free(all, !all->len));
    return sign;
}

static void read_change(const Finder *finder, const Change *change)
{
    if (change->pull && change->pull->advisories)
        add_sign(finder, change, change->pull->advisories);
    FOR_EACH (const GraphCommit, commit, change->commits) {
        const bool is_from_fork = subject_is_from_private_fork(commit->fact->subject);

        if (is_from_fork || commit->fact->advisories)
            add_sign(finder, change, commit->fact->advisories)->is_from_fork |= is_from_fork;
    }
}

/* `name` is a number or the start of a hash. */
static const Change *find_named(const History *history, const char *name)
{
    if (strlen(name) < SHORTEST_HASH)
        return history_pull(history, (int)g_ascii_strtoll(name, NULL, 10));
    FOR_EACH (const GraphCommit, commit, history->commits)
        if (g_str_has_prefix(commit->fact->sha, name))
            return commit->change;
    FOR_EACH (const Change, pull, history->pulls)
        if (g_str_has_prefix(pull->pull->head_sha, name))
            return pull;
    return NULL;
}

static void read_advisory(const Finder *finder, const AdvisoryFact *advisory)
{
    g_autofree char *ids = g_strjoin(" ", advisory->ghsa_id, advisory->cve_id, NULL);
    g_auto(GStrv) names = word_list_split(advisory->fixes);

    for (char **name = names; *name; name++) {
        const Change *change = find_named(finder->history, *name);

        if (change && change->branch)
            add_sign(finder, change, ids);
    }
    FOR_EACH (const SecuritySign, sign, finder->history->security_signs)
        if (sign->ids && word_lists_meet(sign->ids, ids))
            add_sign(finder, sign->change, ids);
}

bool change_can_be_a_fix(const History *history, const Change *change)
{
    return !change->is_merge && change_has_code_for(change, history->default_branch) &&
           !change_is_chore(change);
}

static bool makes_a_claim(const Change *change)
{
    FOR_EACH (const Named, named, change->names)
        if (named_is_claim(named) && named->change != change)
            return true;
    return false;
}

/* The default branch's own comes first, then one that was merged up into it, then the earliest. */
static bool goes_before(const History *history, const Change *change, const Change *other)
{
    const bool is_up = branch_inherits(history->default_branch, change);

    if (change->branch->is_default || other->branch->is_default)
        return change->branch->is_default;
    return is_up != branch_inherits(history->default_branch, other)
               ? is_up
               : change->merged_at < other->merged_at;
}

/* The one fix of the same advisory, in the same file. "Log the attempts at CVE-…" copies none. */
static const Change *find_original(const History *history, const SecuritySign *copy)
{
    const Change *first = NULL;
    guint count = 0;

    FOR_EACH (const SecuritySign, sign, history->security_signs) {
        const Change *change = sign->change;

        if (!change->branch || !word_lists_meet(sign->ids, copy->ids) ||
            !change_can_be_a_fix(history, change) ||
            !patches_may_share_a_file(change->patch, copy->change->patch))
            continue;
        if (first && change->branch == first->branch) {
            count++;
        } else if (!first || goes_before(history, change, first)) {
            first = change;
            count = 1;
        }
    }
    return count == 1 && first->branch != change_at_home(copy->change)->branch ? first : NULL;
}

/* Under an embargo each line gets its own "Fix CVE-…", which can name no source. */
static void claim_by_id(Arena *arena, const History *history, const SecuritySign *sign)
{
    Change *copy = (Change *)sign->change;
    const Change *original = sign->ids && !change_is_for_default(history, copy) &&
                                     change_can_be_a_fix(history, copy) &&
                                     !change_is_update(copy) && !makes_a_claim(copy)
                                 ? find_original(history, sign)
                                 : NULL;

    if (!original)
        return;

    g_autofree char *ids = advisories_in_words(sign->ids);
    const Reference *reference = ARENA_NEW(arena, Reference, .kind = REFERENCE_BACKPORT,
                                           .site = copy->pull ? SITE_BODY : SITE_COMMIT,
                                           .excerpt = (char *)arena_printf(arena, "%s", ids));
    arena_append(arena, &copy->names, ARENA_NEW(arena, Named, reference, .change = original));
}

void security_signs_find(Arena *arena, History *history)
{
    const Finder finder = {arena, history, pair_map_new(arena)};

    FOR_EACH (const Branch, branch, history->branches)
        FOR_EACH (const BranchChange, placed, branch->changes)
            if (placed == change_at_home(placed->change) &&
                (placed->last || (!branch->is_default && placed->state == CHANGE_OPEN)))
                read_change(&finder, placed->change);
    FOR_EACH (const Change, source, history->sources)
        if (!source->on_branches)
            read_change(&finder, source);
    FOR_EACH (const MarkFact, mark, history->snapshot->marks)
        if (!mark->is_milestone && !mark->removed_at && label_says_security(mark->name) &&
            history_pull(history, mark->number) &&
            change_is_on_default(history_pull(history, mark->number)))
            add_sign(&finder, history_pull(history, mark->number), NULL);
    FOR_EACH (const AdvisoryFact, advisory, history->snapshot->advisories)
        read_advisory(&finder, advisory);
    FOR_EACH (const SecuritySign, sign, history->security_signs)
        claim_by_id(arena, history, sign);
}
