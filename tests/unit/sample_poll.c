#include "sample.h"

enum {
    MAX_ROUNDS = 20
};

static const char *find_pull_holding(const char *sha)
{
    FOR_EACH (const PullFact, pull, sample.snapshot.pulls) {
        const char *number = arena_printf(sample.arena, "%d", pull->number);

        FOR_EACH (const PullCommitFact, commit, g_hash_table_lookup(sample.own_commits, number))
            if (g_str_has_prefix(commit->sha, sha))
                return number;
    }
    return "";
}

static void answer(const Need *need)
{
    const char *patch = g_hash_table_lookup(sample.patches, need->subject);
    LookupFact *fact = ARENA_NEW(sample.arena, LookupFact, .kind = need->kind,
                                 .subject = need->subject, .version = need->version);

    if ((need->kind == NEED_PULL_FILES || need->kind == NEED_COMMIT_FILES) && patch &&
        !g_str_equal(patch, "fails")) {
        fact->files = sample_files(patch);
        fact->truncated = g_str_has_suffix(patch, "...");
    } else if (need->kind == NEED_PULL_COMMITS) {
        fact->commits = g_hash_table_lookup(sample.own_commits, need->subject);
        FOR_EACH (const PullCommitFact, commit, fact->commits)
            sample_add_references((int)g_ascii_strtoll(need->subject, NULL, 10), commit->sha,
                                  commit->subject);
    } else if (need->kind == NEED_COMMIT_PULLS) {
        fact->answer = find_pull_holding(need->subject);
    } else if (need->kind == NEED_TRIAL_PICK) {
        fact->answer = sample.trial;
    } else {
        fact->absent = true;
    }
    arena_append(sample.arena, &sample.snapshot.lookups, fact);
}

static bool is_same_change(ChangeKey left, ChangeKey right)
{
    return left.pr == right.pr && g_strcmp0(left.sha, right.sha) == 0;
}

static void record_requests(void)
{
    GPtrArray *records = NULL;

    FOR_EACH (RequestRecord, past, sample.snapshot.past_requests) {
        bool is_renewed = false;

        FOR_EACH (const RequestRecord, now, sample.results->requests)
            is_renewed |=
                is_same_change(now->change, past->change) && g_str_equal(now->branch, past->branch);
        past->in_force = false;
        if (!is_renewed)
            arena_append(sample.arena, &records, past);
    }
    FOR_EACH (const RequestRecord, now, sample.results->requests)
        arena_append(sample.arena, &records, now);
    sample.snapshot.past_requests = records;
}

void sample_poll(void)
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        sample.analysis = analysis_run(sample.arena, &sample.snapshot, ANALYSE_IF_WORTH_IT);
        if (analysis_is_whole(sample.analysis)) {
            sample.results = analysis_results(sample.arena, sample.analysis);
            record_requests();
            return;
        }
        sample.snapshot.read_since = sample.analysis->history->read_since;
        FOR_EACH (const Need, need, sample.analysis->needs)
            answer(need);
    }
    fail_msg("the analysis keeps asking for facts");
}

const Change *sample_change(int number)
{
    const History *history = sample.analysis->history;
    const Change *change = history_pull(history, number)
                               ?: history_change(history, (ChangeKey){.sha = sample_hash(number)});

    assert_non_null(change);
    return change;
}

const Branch *sample_line(const char *name)
{
    const Branch *branch = history_branch(sample.analysis->history, name);

    assert_non_null(branch);
    return branch;
}

const Link *sample_link(int source, int backport)
{
    return links_find(sample.analysis->reverts->links, sample_change(source),
                      change_at_home(sample_change(backport)));
}

const VerdictResult *sample_row(int number, const char *branch)
{
    FOR_EACH (const VerdictResult, row, sample.results->verdicts)
        if (is_same_change(row->change, change_key(sample_change(number))) &&
            g_str_equal(row->branch, branch))
            return row;
    return NULL;
}

bool sample_fetched(NeedKind kind, const char *subject)
{
    FOR_EACH (const LookupFact, fact, sample.snapshot.lookups)
        if (fact->kind == kind && g_str_equal(fact->subject, subject))
            return true;
    return false;
}

const char *sample_rule(int source, int backport)
{
    sample_poll();

    const Link *link = sample_link(source, backport);
    return link ? LINK_RULES[link->rule].name : "none";
}

const char *sample_state(int number, const char *branch)
{
    sample_poll();

    const VerdictResult *row = sample_row(number, branch);
    return row ? STATE_NAMES[row->state] : "none";
}

const char *sample_wanted_by(int number, const char *branch)
{
    sample_poll();

    const VerdictResult *row = sample_row(number, branch);
    return row && row->wanted_by != WANTED_BY_COUNT ? WANTED_BY_NAMES[row->wanted_by] : "none";
}

const char *sample_describe_row(void)
{
    const char *state = sample_state(10, LINE);
    const VerdictResult *row = sample_row(10, LINE);
    const BackportResult *code = &row->backport;

    return arena_printf(sample.arena, "%s%s, %s%s%s", state, row->blocking ? " and blocks" : "",
                        code->fidelity < FIDELITY_COUNT ? FIDELITY_NAMES[code->fidelity] : "NULL",
                        code->difference ? ": " : "", code->difference ? code->difference : "");
}
