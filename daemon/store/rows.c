/* The fields are printed in the order of their list. */
#include "store/rows.h"

#include <string.h>

#include "base/array.h"

#define COUNT_FIELD(name, state) NAMED_FIELD(name, BranchRow, in_state[state], FIELD_INTEGER)

static const Field REPO_FIELDS[] = {
    FIELD(RepoRow, repo, FIELD_TEXT),
    FIELD(RepoRow, tracked, FIELD_FLAG),
    FIELD(RepoRow, default_branch, FIELD_TEXT),
    FIELD(RepoRow, last_success_at, FIELD_TIME),
    FIELD(RepoRow, complete, FIELD_FLAG),
    FIELD(RepoRow, last_error, FIELD_TEXT),
    FIELD(RepoRow, since, FIELD_TIME),
    FIELD(RepoRow, rate_remaining, FIELD_INTEGER),
    FIELD(RepoRow, open_alerts, FIELD_INTEGER),
    FIELD(RepoRow, analysed, FIELD_FLAG),
    FIELD(RepoRow, has_active_branch, FIELD_FLAG),
    FIELD(RepoRow, id, FIELD_INTEGER),
    FIELD(RepoRow, policy, FIELD_TEXT),
    FIELD(RepoRow, mirror_size, FIELD_INTEGER),
    FIELD(RepoRow, mirror_error, FIELD_TEXT),
    FIELD(RepoRow, lacks_issues, FIELD_FLAG),
    FIELD(RepoRow, overdue_at, FIELD_TIME),
};
const RecordType REPO_ROW = RECORD_TYPE(RepoRow, REPO_FIELDS, 8);

static const Field BRANCH_FIELDS[] = {
    FIELD(BranchRow, branch, FIELD_TEXT),      ENUM_FIELD(BranchRow, status, BRANCH_STATUS_NAMES),
    FIELD(BranchRow, rule, FIELD_TEXT),        FIELD(BranchRow, cut_sha, FIELD_TEXT),
    FIELD(BranchRow, head_sha, FIELD_TEXT),    FIELD(BranchRow, wanted, FIELD_INTEGER),
    FIELD(BranchRow, blocking, FIELD_INTEGER), COUNT_FIELD("done", STATE_DONE),
    COUNT_FIELD("inherited", STATE_INHERITED), COUNT_FIELD("waived", STATE_WAIVED),
    COUNT_FIELD("pending", STATE_PENDING),     COUNT_FIELD("reverted", STATE_REVERTED),
    COUNT_FIELD("likely", STATE_LIKELY),       COUNT_FIELD("missing", STATE_MISSING),
    COUNT_FIELD("withdrawn", STATE_WITHDRAWN), COUNT_FIELD("candidate", STATE_CANDIDATE),
    FIELD(BranchRow, is_default, FIELD_FLAG),  FIELD(BranchRow, flows_into, FIELD_TEXT),
    FIELD(BranchRow, fully_read, FIELD_FLAG),  FIELD(BranchRow, tracked, FIELD_FLAG),
    FIELD(BranchRow, backports, FIELD_NUMBER), FIELD(BranchRow, requested, FIELD_NUMBER),
    FIELD(BranchRow, unclear, FIELD_NUMBER),
};
const RecordType BRANCH_ROW = RECORD_TYPE(BranchRow, BRANCH_FIELDS, 4);

static const Field BACKPORT_FIELDS[] = {
    FIELD(BackportRow, repo, FIELD_TEXT),
    FIELD(BackportRow, pr, FIELD_PR),
    FIELD(BackportRow, title, FIELD_TEXT),
    FIELD(BackportRow, author, FIELD_TEXT),
    FIELD(BackportRow, url, FIELD_TEXT),
    FIELD(BackportRow, merged_at, FIELD_TIME),
    FIELD(BackportRow, branch, FIELD_TEXT),
    ENUM_FIELD(BackportRow, state, STATE_NAMES),
    FIELD(BackportRow, blocking, FIELD_FLAG),
    ENUM_FIELD(BackportRow, wanted_by, WANTED_BY_NAMES),
    FIELD(BackportRow, wanted_at, FIELD_TIME),
    FIELD(BackportRow, wanted_because, FIELD_TEXT),
    ENUM_FIELD(BackportRow, evidence, EVIDENCE_NAMES),
    FIELD(BackportRow, partial, FIELD_FLAG),
    FIELD(BackportRow, backport_pr, FIELD_PR),
    FIELD(BackportRow, backport_sha, FIELD_TEXT),
    FIELD(BackportRow, backported_at, FIELD_TIME),
    FIELD(BackportRow, released_in, FIELD_TEXT),
    FIELD(BackportRow, note, FIELD_TEXT),
    FIELD(BackportRow, cherry_pick, FIELD_TEXT),
    FIELD(BackportRow, sha, FIELD_TEXT),
    FIELD(BackportRow, source_branch, FIELD_TEXT),
    ENUM_FIELD(BackportRow, applies, APPLIES_NAMES),
    FIELD(BackportRow, merge_from, FIELD_TEXT),
    FIELD(BackportRow, left_out, FIELD_LIST),
    FIELD(BackportRow, open_revert, FIELD_PR),
    FIELD(BackportRow, prerequisites, FIELD_LIST),
    ENUM_FIELD(BackportRow, fidelity, FIDELITY_NAMES),
    FIELD(BackportRow, advisories, FIELD_LIST),
    /* The last twelve are not printed. */
    FIELD(BackportRow, security, FIELD_TEXT),
    FIELD(BackportRow, is_quiet, FIELD_FLAG),
    FIELD(BackportRow, change, FIELD_INTEGER),
    FIELD(BackportRow, pick, FIELD_TEXT),
    FIELD(BackportRow, wanted, FIELD_FLAG),
    FIELD(BackportRow, has_waiver, FIELD_FLAG),
    ENUM_FIELD(BackportRow, branch_status, BRANCH_STATUS_NAMES),
    FIELD(BackportRow, compared, FIELD_FLAG),
    FIELD(BackportRow, difference, FIELD_TEXT),
    FIELD(BackportRow, is_rewritten, FIELD_FLAG),
    FIELD(BackportRow, lacking_lines, FIELD_TEXT),
    FIELD(BackportRow, source_pick, FIELD_TEXT),
};
const RecordType BACKPORT_ROW = RECORD_TYPE(BackportRow, BACKPORT_FIELDS, 12);

static int compare_urgency(const void *a, const void *b)
{
    return !(*(BackportRow *const *)a)->advisories - !(*(BackportRow *const *)b)->advisories;
}

void rows_put_security_first(GPtrArray *rows)
{
    if (rows)
        g_ptr_array_sort(rows, compare_urgency);
}

static const Field CHANGE_FIELDS[] = {
    FIELD(ChangeRow, repo, FIELD_TEXT),
    FIELD(ChangeRow, pr, FIELD_PR),
    FIELD(ChangeRow, title, FIELD_TEXT),
    FIELD(ChangeRow, author, FIELD_TEXT),
    FIELD(ChangeRow, url, FIELD_TEXT),
    FIELD(ChangeRow, base, FIELD_TEXT),
    ENUM_FIELD(ChangeRow, state, PULL_STATE_NAMES),
    FIELD(ChangeRow, merged_at, FIELD_TIME),
    FIELD(ChangeRow, merge_sha, FIELD_TEXT),
    FIELD(ChangeRow, released_in, FIELD_TEXT),
    ENUM_FIELD(ChangeRow, role, CHANGE_ROLE_NAMES),
    FIELD(ChangeRow, compared, FIELD_FLAG),
    FIELD(ChangeRow, id, FIELD_INTEGER),
    FIELD(ChangeRow, is_backport, FIELD_FLAG),
    FIELD(ChangeRow, security, FIELD_TEXT),
};
const RecordType CHANGE_ROW = RECORD_TYPE(ChangeRow, CHANGE_FIELDS, 3);

static const Field LINK_FIELDS[] = {
    FIELD(LinkRow, source_pr, FIELD_PR),
    FIELD(LinkRow, source_title, FIELD_TEXT),
    FIELD(LinkRow, branch, FIELD_TEXT),
    FIELD(LinkRow, backport_pr, FIELD_PR),
    FIELD(LinkRow, backport_sha, FIELD_TEXT),
    FIELD(LinkRow, backported_at, FIELD_TIME),
    ENUM_FIELD(LinkRow, status, LINK_STATUS_NAMES),
    ENUM_FIELD(LinkRow, evidence, EVIDENCE_NAMES),
    FIELD(LinkRow, partial, FIELD_FLAG),
    FIELD(LinkRow, detail, FIELD_TEXT),
    FIELD(LinkRow, source_sha, FIELD_TEXT),
    FIELD(LinkRow, rule, FIELD_TEXT),
    FIELD(LinkRow, left_out, FIELD_LIST),
    ENUM_FIELD(LinkRow, fidelity, FIDELITY_NAMES),
    FIELD(LinkRow, backport_commit, FIELD_TEXT),
    FIELD(LinkRow, difference, FIELD_TEXT),
};
const RecordType LINK_ROW = RECORD_TYPE(LinkRow, LINK_FIELDS, 2);

static const Field DECISION_FIELDS[] = {
    FIELD(DecisionRow, pr, FIELD_PR),
    FIELD(DecisionRow, branch, FIELD_TEXT),
    ENUM_FIELD(DecisionRow, kind, DECISION_KIND_NAMES),
    FIELD(DecisionRow, target, FIELD_TEXT),
    FIELD(DecisionRow, reason, FIELD_TEXT),
    FIELD(DecisionRow, decided_by, FIELD_TEXT),
    FIELD(DecisionRow, decided_at, FIELD_TIME),
    FIELD(DecisionRow, sha, FIELD_TEXT),
    FIELD(DecisionRow, after_tag, FIELD_TEXT),
};
const RecordType DECISION_ROW = RECORD_TYPE(DecisionRow, DECISION_FIELDS, 0);

static const Field REQUEST_FIELDS[] = {
    ENUM_FIELD(RequestRow, kind, LOOSE_KIND_NAMES),
    FIELD(RequestRow, pr, FIELD_PR),
    FIELD(RequestRow, title, FIELD_TEXT),
    FIELD(RequestRow, url, FIELD_TEXT),
    FIELD(RequestRow, branch, FIELD_TEXT),
    FIELD(RequestRow, because, FIELD_TEXT),
    FIELD(RequestRow, sha, FIELD_TEXT),
};
const RecordType REQUEST_ROW = RECORD_TYPE(RequestRow, REQUEST_FIELDS, 0);

static const Field UNSEEN_FIELDS[] = {
    FIELD(UnseenRow, pr, FIELD_PR),
    FIELD(UnseenRow, sha, FIELD_TEXT),
    FIELD(UnseenRow, title, FIELD_TEXT),
    FIELD(UnseenRow, url, FIELD_TEXT),
    FIELD(UnseenRow, failing_since, FIELD_TIME),
    FIELD(UnseenRow, change, FIELD_INTEGER),
    FIELD(UnseenRow, is_awaited, FIELD_FLAG),
};
const RecordType UNSEEN_ROW = RECORD_TYPE(UnseenRow, UNSEEN_FIELDS, 2);

const UnseenRow *unseen_find_awaited(const GPtrArray *rows)
{
    FOR_EACH (const UnseenRow, row, rows)
        if (row->is_awaited)
            return row;
    return NULL;
}

static const Field ALERT_FIELDS[] = {
    FIELD(AlertRow, id, FIELD_INTEGER),
    FIELD(AlertRow, repo, FIELD_TEXT),
    ENUM_FIELD(AlertRow, kind, ALERT_KIND_NAMES),
    FIELD(AlertRow, pr, FIELD_PR),
    FIELD(AlertRow, branch, FIELD_TEXT),
    FIELD(AlertRow, message, FIELD_TEXT),
    FIELD(AlertRow, opened_at, FIELD_TIME),
    FIELD(AlertRow, resolved_at, FIELD_TIME),
    FIELD(AlertRow, resolution, FIELD_TEXT),
    FIELD(AlertRow, url, FIELD_TEXT),
    FIELD(AlertRow, sha, FIELD_TEXT),
};
const RecordType ALERT_ROW = RECORD_TYPE(AlertRow, ALERT_FIELDS, 0);

static const Field TAG_FIELDS[] = {
    FIELD(TagRow, tag, FIELD_TEXT),
    FIELD(TagRow, branch, FIELD_TEXT),
    FIELD(TagRow, fully_read, FIELD_FLAG),
};
const RecordType TAG_ROW = RECORD_TYPE(TagRow, TAG_FIELDS, 0);

static const Field NOTE_FIELDS[] = {
    FIELD(NoteRow, pr, FIELD_PR),
    FIELD(NoteRow, sha, FIELD_TEXT),
    FIELD(NoteRow, title, FIELD_TEXT),
    FIELD(NoteRow, author, FIELD_TEXT),
    FIELD(NoteRow, url, FIELD_TEXT),
    FIELD(NoteRow, labels, FIELD_LIST),
    FIELD(NoteRow, source_branch, FIELD_TEXT),
    ENUM_FIELD(NoteRow, kind, CHANGE_KIND_NAMES),
    FIELD(NoteRow, advisories, FIELD_LIST),
    FIELD(NoteRow, release, FIELD_TEXT),
    FIELD(NoteRow, advisories_in_words, FIELD_TEXT),
    FIELD(NoteRow, paths, FIELD_TEXT),
};
const RecordType NOTE_ROW = RECORD_TYPE(NoteRow, NOTE_FIELDS, 2);

static const Field SUGGESTION_FIELDS[] = {
    FIELD(SuggestionRow, repo, FIELD_TEXT),      FIELD(SuggestionRow, branch, FIELD_TEXT),
    FIELD(SuggestionRow, pr, FIELD_PR),          FIELD(SuggestionRow, sha, FIELD_TEXT),
    FIELD(SuggestionRow, title, FIELD_TEXT),     FIELD(SuggestionRow, score, FIELD_REAL),
    FIELD(SuggestionRow, reasons, FIELD_TEXT),   FIELD(SuggestionRow, author, FIELD_TEXT),
    FIELD(SuggestionRow, url, FIELD_TEXT),       FIELD(SuggestionRow, merged_at, FIELD_TIME),
    FIELD(SuggestionRow, candidate, FIELD_FLAG), FIELD(SuggestionRow, applies, FIELD_TEXT),
    FIELD(SuggestionRow, change, FIELD_INTEGER), FIELD(SuggestionRow, is_quiet, FIELD_FLAG),
};
const RecordType SUGGESTION_ROW = RECORD_TYPE(SuggestionRow, SUGGESTION_FIELDS, 2);

void suggestions_drop_quiet(Records *suggestions)
{
    for (guint i = suggestions->items->len; i-- > 0;)
        if (((const SuggestionRow *)array_at(suggestions->items, i))->is_quiet)
            g_ptr_array_remove_index(suggestions->items, i);
}

static const Field RANKING_FIELDS[] = {
    FIELD(RankingRow, examples, FIELD_INTEGER),
    FIELD(RankingRow, backported, FIELD_INTEGER),
    FIELD(RankingRow, tested, FIELD_INTEGER),
    FIELD(RankingRow, tested_backported, FIELD_INTEGER),
    FIELD(RankingRow, top, FIELD_INTEGER),
    FIELD(RankingRow, top_backported, FIELD_INTEGER),
    FIELD(RankingRow, average_precision, FIELD_REAL),
};
const RecordType RANKING_ROW = RECORD_TYPE(RankingRow, RANKING_FIELDS, 0);

static const Field HABIT_FIELDS[] = {
    ENUM_FIELD(Habit, kind, WANTED_BY_NAMES),       FIELD(Habit, mark, FIELD_TEXT),
    ENUM_FIELD(Habit, asks_for, HABIT_REACH_NAMES), FIELD(Habit, marked, FIELD_NUMBER),
    FIELD(Habit, backported, FIELD_NUMBER),
};
const RecordType HABIT_ROW = RECORD_TYPE(Habit, HABIT_FIELDS, 0);
