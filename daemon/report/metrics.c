#include "report/metrics.h"

#include <inttypes.h>

#include "base/array.h"

typedef struct {
    const char *name;
    const char *class_label; /* what Sample.class is called */
    const char *help;
} Gauge;

static const Gauge GAUGES[] = {
    {"backports", "state", "Changes in each state on an active branch."},
    {"blocking_backports", NULL, "Changes that block a release from the branch."},
    {"blocking_commits", NULL, "Those of them that are commits with no pull request."},
    {"blocking_security_fixes", NULL, "Those of them that are security fixes."},
    {"conflicting_backports", NULL, "Those of them whose pick would conflict; 0 with no mirror."},
    {"unmerged_changes", "merge_from",
     "Changes that wait for a lower branch to be merged into this one."},
    {"oldest_missing_age_seconds", NULL,
     "How long the oldest missing backport had been wanted at the last poll; 0 if there is none."},
    {"unlinked_changes", NULL, "Changes that landed on the branch with no known source."},
    {"loose_requests", "kind", "Requests that are open, stray, switched off or not understood."},
    {"open_alerts", "kind", "Open alerts of each kind."},
    {"last_success_timestamp_seconds", NULL,
     "When the repository was last read completely; 0 if it never was."},
    {"sync_complete", NULL, "1 if the states take in everything that was read."},
    {"sync_failing", NULL, "1 if the last poll failed."},
    {"github_requests_remaining", NULL, "Requests left under the rate limit after the last poll."},
    {"github_requests_limit", NULL, "Requests that GitHub allows in an hour."},
};

static void append_label(GString *out, char separator, const char *name, const char *value)
{
    if (!value)
        return;
    g_autoptr(GString) escaped = g_string_new(value);
    g_string_replace(escaped, "\\", "\\\\", 0);
    g_string_replace(escaped, "\"", "\\\"", 0);
    g_string_replace(escaped, "\n", "\\n", 0);
    g_string_append_printf(out, "%c%s=\"%s\"", separator, name, escaped->str);
}

static void append_heading(GString *out, const char *name, const char *help)
{
    g_string_append_printf(out, "# HELP backportd_%s %s\n# TYPE backportd_%s gauge\n", name, help,
                           name);
}

static void append_gauge(GString *out, const Gauge *gauge, const GPtrArray *samples)
{
    append_heading(out, gauge->name, gauge->help);
    FOR_EACH (const Sample, sample, samples) {
        if (!g_str_equal(sample->metric, gauge->name))
            continue;
        g_string_append_printf(out, "backportd_%s", gauge->name);
        append_label(out, '{', "repo", sample->repo);
        append_label(out, ',', "branch", sample->branch);
        append_label(out, ',', gauge->class_label, sample->class);
        g_string_append_printf(out, "} %" PRId64 "\n", sample->value);
    }
}

char *metrics_render(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Records) samples = store_read_samples(store, repo, error);

    if (!samples)
        return NULL;
    GString *out = g_string_new(NULL);
    append_heading(out, "build_info", "Always 1; the label has the version.");
    g_string_append(out, "backportd_build_info{version=\"" BACKPORTD_VERSION "\"} 1\n");
    for (size_t i = 0; i < G_N_ELEMENTS(GAUGES); i++)
        append_gauge(out, &GAUGES[i], samples->items);
    return g_string_free(out, FALSE);
}
