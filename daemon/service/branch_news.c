#include "service/branch_news.h"

static void branch_news_free(void *data)
{
    BranchNews *news = data;

    g_free(news->branch);
    g_free(news->message);
    g_free(news);
}

static void add_news(GPtrArray *all, bool is_found, const char *branch, char *message)
{
    g_ptr_array_add(
        all, g_memdup2(&(BranchNews){is_found, g_strdup(branch), message}, sizeof(BranchNews)));
}

/* NULL while it stays active. The caller owns the result. */
static char *describe_end(const Snapshot *snapshot, const Results *results, const char *name)
{
    FOR_EACH (const BranchResult, branch, results->branches)
        if (g_str_equal(branch->name, name) && !branch->is_default)
            return branch->status == BRANCH_ACTIVE
                       ? NULL
                       : g_strdup_printf("is retired, after %s with no commit or request",
                                         duration_format(snapshot->policy->retire_after).text);
    FOR_EACH (const Ref, ref, snapshot->branches)
        if (g_str_equal(ref->name, name))
            return g_strdup("is no longer tracked");
    return g_strdup("was deleted");
}

GPtrArray *branch_news_find(const Snapshot *snapshot, const Results *results,
                            GHashTable *were_active)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(branch_news_free);
    GHashTableIter iterator;
    const char *name = NULL, *missing = NULL;

    g_hash_table_iter_init(&iterator, were_active);
    while (g_hash_table_iter_next(&iterator, (void **)&name, (void **)&missing)) {
        g_autofree char *end = describe_end(snapshot, results, name);

        if (end)
            add_news(all, false, name,
                     g_strconcat(snapshot->name, ": ", name, " ", end,
                                 missing ? "; still missing: " : NULL, missing, NULL));
    }
    FOR_EACH (const BranchResult, branch, results->branches)
        if (branch->status == BRANCH_ACTIVE && !branch->is_default &&
            !g_hash_table_contains(were_active, branch->name))
            add_news(all, true, branch->name,
                     g_strdup_printf("%s: %s is tracked (%s)", snapshot->name, branch->name,
                                     branch->rule));
    return all;
}
