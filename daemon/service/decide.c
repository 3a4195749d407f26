#include "service/decide.h"

#include "base/array.h"
#include "service/find.h"

static ChangeText name_of(const ChangeRow *change)
{
    return change_key_format((ChangeKey){change->pr, change->merge_sha});
}

/* These would be recorded, and would never have an effect. */
static bool require_source(Store *store, RepoId repo, const ChangeRow *change, const char *branch,
                           GError **error)
{
    const ChangeText name = name_of(change);
    const char *what = change->pr ? "a PR to" : "a commit on";
    g_autoptr(Records) rows = records_new(&BACKPORT_ROW);

    if (change->is_backport)
        return error_set(error, ERROR_USAGE,
                         "%s is %s %s, and a decision is about its source: `backportd show %s` "
                         "says what it carries",
                         name.text, what, change->base, name.text + (change->pr ? 1 : 0));
    return store_query_backports(store, repo,
                                 &(BackportFilter){.change = change->id, .branch = branch}, rows,
                                 error) &&
           (rows->items->len ||
            error_set(error, ERROR_USAGE,
                      "%s is %s %s: name the branch that it would be brought to", name.text, what,
                      branch));
}

/* A branch's own change can be waived there while its patch is lacking: someone has read it. */
static bool require_waivable(Store *store, RepoId repo, const ChangeRow *change, const char *branch,
                             GError **error)
{
    g_autoptr(Records) unseen = store_query_unseen(store, repo, branch, error);

    if (!unseen)
        return false;
    FOR_EACH (const UnseenRow, row, unseen->items)
        if (row->change == change->id)
            return true;
    return require_source(store, repo, change, branch, error);
}

static bool record_link(Store *store, RepoId repo, NewDecision link, GError **error)
{
    if (!link.target)
        return error_set(error, ERROR_USAGE, "say which PR or commit on %s carries it",
                         link.branch);

    g_autofree char *target = find_backport(store, repo, link.branch, link.target, error);
    link.target = target;
    return target && store_add_decision(store, repo, &link, error);
}

static bool record_unlink(Store *store, RepoId repo, const ChangeRow *change, NewDecision unlink,
                          GError **error)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func(g_free);

    if (!store_list_linked_targets(store, repo, &unlink, targets, error))
        return false;
    if (!targets->len)
        return error_set(error, ERROR_USAGE, "nothing is linked to %s on %s", name_of(change).text,
                         unlink.branch);
    FOR_EACH (const char, target, targets) {
        unlink.target = target;
        if (!store_add_decision(store, repo, &unlink, error))
            return false;
    }
    return true;
}

bool decide_record(Store *store, RepoId repo, const NewDecision *decision, GError **error)
{
    g_autoptr(Records) found = store_query_change(store, decision->change, error);
    g_autofree char *reason = g_utf8_make_valid(decision->reason ? decision->reason : "", -1);
    NewDecision tidied = *decision;

    if (!found)
        return false;

    const ChangeRow *change = array_at(found->items, 0);
    if (decision->kind == DECISION_WAIVE
            ? !require_waivable(store, repo, change, decision->branch, error)
            : !require_source(store, repo, change, decision->branch, error))
        return false;
    tidied.reason = *g_strstrip(reason) ? reason : NULL;
    if (decision->kind == DECISION_LINK)
        return record_link(store, repo, tidied, error);
    if (decision->kind == DECISION_UNLINK)
        return record_unlink(store, repo, change, tidied, error);
    if (!tidied.reason && decision->kind != DECISION_WANT)
        return error_set(error, ERROR_USAGE, "say why: `%s` needs a reason",
                         DECISION_KIND_NAMES[decision->kind]);
    tidied.target = NULL;
    return store_add_decision(store, repo, &tidied, error);
}

bool decide_forget(Store *store, RepoId repo, const NewDecision *retraction, GError **error)
{
    g_autoptr(Records) found = store_query_change(store, retraction->change, error);
    bool was_decided = false;

    if (!found || !store_forget_decisions(store, repo, retraction, &was_decided, error))
        return false;

    const ChangeRow *change = array_at(found->items, 0);
    return was_decided || (require_source(store, repo, change, retraction->branch, error) &&
                           error_set(error, ERROR_USAGE, "there is no decision about %s on %s",
                                     name_of(change).text, retraction->branch));
}
