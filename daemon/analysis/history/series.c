#include "analysis/history/series.h"

#include <string.h>

static bool has_version_of(const Release *release, const Branch *branch)
{
    return version_is_on_line(&release->version, &branch->version);
}

/* The default branch and `stable` go by all the lines. */
static bool is_like(const Branch *line, const Branch *branch)
{
    return branch->is_default || !branch->version.n_parts ||
           g_str_equal(line->version.family, branch->version.family);
}

static bool is_on_a_line_like(const History *history, const Release *release, const Branch *branch)
{
    FOR_EACH (const Branch, line, history->release_branches)
        if (has_version_of(release, line) && is_like(line, branch))
            return true;
    return false;
}

/* release/core-0.4 is released as core-v0.4.2. Any other line is released as v1.4.2 if there are
 * such tags, however many api/v1.4.2 has; and else by the name that most of its tags have. */
static gint64 weigh_series(const char *series, const Branch *branch, guint on_lines, guint count)
{
    g_autofree char *name = g_ascii_strdown(branch->name, -1);
    const gint64 fitness = !*series ? 1 : on_lines && strstr(name, series) ? 2 : 0;

    return (fitness * 2 + (on_lines > 0)) << 32 | (on_lines ? on_lines : count);
}

static int compare_series(const void *a, const void *b)
{
    return strcmp((*(Release *const *)a)->series, (*(Release *const *)b)->series);
}

static void choose_series(const History *history, const GPtrArray *by_series, Branch *branch)
{
    gint64 best = -1;

    branch->series = "";
    for (guint i = 0; i < by_series->len;) {
        const char *series = ((const Release *)array_at(by_series, i))->series;
        guint on_lines = 0, count = 0;

        for (const Release *tag; (tag = array_at(by_series, i)) && g_str_equal(tag->series, series);
             i++, count++)
            on_lines += is_on_a_line_like(history, tag, branch);

        const gint64 weight = weigh_series(series, branch, on_lines, count);
        if (weight > best) {
            best = weight;
            branch->series = series;
            branch->names_its_releases = on_lines > 0 && branch->version.n_parts;
        }
    }
}

void series_find(History *history, const GPtrArray *tags)
{
    g_autoptr(GPtrArray) by_series = array_copy(tags);

    g_ptr_array_sort(by_series, compare_series);
    FOR_EACH (Branch, branch, history->branches)
        choose_series(history, by_series, branch);
}

bool release_is_in_series(const Release *release, const Branch *branch)
{
    return g_str_equal(release->series, branch->series);
}

bool release_is_of_line(const Release *release, const Branch *branch)
{
    return has_version_of(release, branch) && release_is_in_series(release, branch);
}

/* v0.311.3 is a library's name for v3.11.3: the major version is that of no line by then.
 * v1.0.0 may come from release-0.9. */
bool release_fits(const History *history, const Release *release, const Branch *branch,
                  const GraphCommit *commit)
{
    const int major = release->version.parts[0];

    if (history->policy->tags)
        return true;
    if (!release_is_in_series(release, branch))
        return false;
    if (branch->names_its_releases && !branch->is_default)
        return major == branch->version.parts[0] || major - 1 == branch->version.parts[0];
    FOR_EACH (const Branch, line, branch->is_default ? history->release_branches : NULL)
        if (line->names_its_releases && release_is_in_series(release, line) && line->head &&
            line->cut_step < commit->step && major < line->version.parts[0] &&
            !is_on_a_line_like(history, release, branch))
            return false;
    return true;
}
