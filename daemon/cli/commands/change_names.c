#include "cli/commands/change_names.h"

#include "base/array.h"
#include "service/find.h"

static GPtrArray *split_names(const char *text)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) items = g_strsplit_set(text, ", \t\r\n", -1);

    for (char **item = items; *item; item++)
        if (**item)
            g_ptr_array_add(names, g_strdup(*item));
    /* So that it is refused like any other text that names nothing. */
    if (!names->len)
        g_ptr_array_add(names, g_strdup(text));
    return names;
}

static const RepoRow *choose_repo(Scope *scope, const GPtrArray *names, GError **error)
{
    const RepoRow *named = NULL;

    FOR_EACH (const char, name, names) {
        g_autofree char *repo = find_named_repo(name);

        if (!repo)
            continue;
        if (!scope_narrow(scope, repo, error))
            return NULL;
        if (named && named != array_at(scope->repos, 0)) {
            error_set(error, ERROR_USAGE, "those PRs belong to different repositories");
            return NULL;
        }
        named = array_at(scope->repos, 0);
    }
    return scope_one_repo(scope, error);
}

static bool has_change(const GArray *changes, ChangeId change)
{
    for (guint i = 0; i < changes->len; i++)
        if (g_array_index(changes, ChangeId, i) == change)
            return true;
    return false;
}

GArray *change_names_resolve(Scope *scope, const char *text, GError **error)
{
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(ChangeId));
    g_autoptr(GPtrArray) names = split_names(text);
    const RepoRow *repo = choose_repo(scope, names, error);

    if (!repo)
        return NULL;
    FOR_EACH (const char, name, names) {
        const ChangeId change = find_change(scope->store, repo->id, name, error);

        if (!change) {
            error_wrap(error, "%s", repo->repo);
            return NULL;
        }
        if (!has_change(changes, change))
            g_array_append_val(changes, change);
    }
    return g_steal_pointer(&changes);
}

ChangeId change_name_resolve(Scope *scope, const char *text, GError **error)
{
    g_autoptr(GArray) changes = change_names_resolve(scope, text, error);

    if (changes && changes->len > 1)
        error_set(error, ERROR_USAGE, "`%s` takes one PR at a time", scope->call->command->name);
    return changes && changes->len == 1 ? g_array_index(changes, ChangeId, 0) : 0;
}
