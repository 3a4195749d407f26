#include "cli/commands/pull_name.h"

static const char PULL_NAME[] = "^(?|(?:\\S+/)?([\\w.-]+/[\\w.-]+)/pull/([0-9]{1,9})(?:[/?#]\\S*)?"
                                "|([\\w.-]+/[\\w.-]+)#([0-9]{1,9})"
                                "|()#?([0-9]{1,9}))$";

/* `repo` is set to NULL, or to a name that the caller owns. */
static bool parse_name(const char *text, int *number, char **repo)
{
    g_autoptr(GRegex) regex = g_regex_new(PULL_NAME, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    *repo = NULL;
    if (!g_regex_match(regex, text, 0, &match))
        return false;

    g_autofree char *name = g_match_info_fetch(match, 1);
    g_autofree char *digits = g_match_info_fetch(match, 2);
    *number = (int)g_ascii_strtoll(digits, NULL, 10);
    if (*name)
        *repo = g_steal_pointer(&name);
    return true;
}

static bool has_number(const GArray *numbers, int number)
{
    for (guint i = 0; i < numbers->len; i++)
        if (g_array_index(numbers, int, i) == number)
            return true;
    return false;
}

/* `named` is the repository that an earlier item named, if any. */
static bool add_item(Scope *scope, const char *item, GArray *numbers, const void **named,
                     GError **error)
{
    g_autofree char *repo = NULL;
    int number = 0;

    if (!parse_name(item, &number, &repo))
        return error_set(error, ERROR_USAGE, "'%s' is not a PR: write its number or its URL", item);
    if (!scope_narrow(scope, repo, error))
        return false;
    if (repo && *named && *named != scope->repos->pdata[0])
        return error_set(error, ERROR_USAGE, "those PRs belong to different repositories");
    if (repo)
        *named = scope->repos->pdata[0];
    if (!has_number(numbers, number))
        g_array_append_val(numbers, number);
    return true;
}

GArray *pull_names_resolve(Scope *scope, const char *text, GError **error)
{
    g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int));
    g_auto(GStrv) items = g_strsplit_set(text, ", \t\r\n", -1);
    const void *named = NULL;

    for (char **item = items; *item; item++)
        if (**item && !add_item(scope, *item, numbers, &named, error))
            return NULL;
    if (!numbers->len) {
        error_set(error, ERROR_USAGE, "'%s' is not a PR: write its number or its URL", text);
        return NULL;
    }
    if (!scope_one_repo(scope, error))
        return NULL;
    for (guint i = 0; i < numbers->len; i++) {
        g_autoptr(Records) pull = scope_require_pull(scope, g_array_index(numbers, int, i), error);
        if (!pull)
            return NULL;
    }
    return g_steal_pointer(&numbers);
}

int pull_name_resolve(Scope *scope, const char *text, GError **error)
{
    g_autoptr(GArray) numbers = pull_names_resolve(scope, text, error);

    if (numbers && numbers->len > 1)
        error_set(error, ERROR_USAGE, "`%s` takes one PR at a time", scope->call->command->name);
    return numbers && numbers->len == 1 ? g_array_index(numbers, int, 0) : 0;
}
