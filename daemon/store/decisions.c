#include "store/decisions.h"

#include "store/statement.h"

static const Field DECISION_FIELDS[] = {
    FIELD(NewDecision, change, FIELD_ID),
    FIELD(NewDecision, branch, FIELD_TEXT),
    ENUM_FIELD(NewDecision, kind, DECISION_KIND_NAMES),
    FIELD(NewDecision, target, FIELD_TEXT),
    FIELD(NewDecision, reason, FIELD_TEXT),
    FIELD(NewDecision, decided_by, FIELD_TEXT),
    FIELD(NewDecision, decided_at, FIELD_NUMBER),
    FIELD(NewDecision, comment_id, FIELD_ID),
};
static const RecordType DECISION = RECORD_TYPE(NewDecision, DECISION_FIELDS, 0);

static Arg as_of(const NewDecision *decision)
{
    return arg_int_or_null(":as_of", decision->comment_id ? decision->decided_at : 0);
}

bool store_add_decision(Store *store, RepoId repo, const NewDecision *decision, GError **error)
{
    return store_run(store, SQL_ADD_DECISION, repo,
                     ARGS(arg_fields(&DECISION, decision), as_of(decision)), error);
}

bool store_forget_decisions(Store *store, RepoId repo, const NewDecision *retraction, bool *found,
                            GError **error)
{
    return store_has_row(store, SQL_FORGET_DECISIONS, repo,
                         ARGS(arg_fields(&DECISION, retraction), as_of(retraction)), found, error);
}

bool store_list_linked_targets(Store *store, RepoId repo, const NewDecision *decision,
                               GPtrArray *targets, GError **error)
{
    return store_append_texts(store, SQL_LIST_LINKED_TARGETS, repo,
                              ARGS(arg_fields(&DECISION, decision), as_of(decision)), targets,
                              error);
}

bool store_find_commits_on_branch(Store *store, RepoId repo, const char *branch, const char *prefix,
                                  GPtrArray *shas, GError **error)
{
    return store_append_texts(store, SQL_FIND_COMMIT_ON_BRANCH, repo,
                              ARGS(arg_text(":branch", branch), arg_text(":prefix", prefix)), shas,
                              error);
}

bool store_change_is_on_branch(Store *store, RepoId repo, const char *branch, ChangeId change,
                               bool *found, GError **error)
{
    return store_has_row(store, SQL_FIND_CHANGE_ON_BRANCH, repo,
                         ARGS(arg_text(":branch", branch), arg_int(":change", change)), found,
                         error);
}

static const Field COMMENT_FIELDS[] = {
    FIELD(CommandComment, id, FIELD_NUMBER),
    FIELD(CommandComment, lines, FIELD_TEXT),
    FIELD(CommandComment, refused, FIELD_TEXT),
    FIELD(CommandComment, body, FIELD_TEXT),
    FIELD(CommandComment, author, FIELD_TEXT),
    FIELD(CommandComment, created_at, FIELD_TIME),
    FIELD(CommandComment, number, FIELD_PR),
    FIELD(CommandComment, may_decide, FIELD_FLAG),
    FIELD(CommandComment, may_lift, FIELD_FLAG),
    FIELD(CommandComment, is_on_pull, FIELD_FLAG),
    FIELD(CommandComment, is_on_our_issue, FIELD_FLAG),
};
static const RecordType COMMENT = RECORD_TYPE(CommandComment, COMMENT_FIELDS, 0);

Records *store_list_unread_commands(Store *store, RepoId repo, GError **error)
{
    return store_read_rows(store, SQL_LIST_UNREAD_COMMANDS, repo, NULL, &COMMENT, error);
}

bool store_begin_commands(Store *store, GError **error)
{
    return store_run(store, SQL_BEGIN_COMMANDS, 0, NULL, error);
}

bool store_end_commands(Store *store, RepoId repo, const CommandComment *read, bool keep,
                        GError **error)
{
    return (keep || store_run(store, SQL_DROP_COMMANDS, repo, NULL, error)) &&
           store_run(store, SQL_END_COMMANDS, repo, ARGS(arg_fields(&COMMENT, read)), error);
}

bool store_undo_commands(Store *store, RepoId repo, int64_t comment, Timestamp now, GError **error)
{
    return store_run(store, SQL_UNDO_COMMANDS, repo,
                     ARGS(arg_int(":comment", comment), arg_int(":now", now)), error);
}

bool store_overrule_commands(Store *store, RepoId repo, int64_t comment, GError **error)
{
    return store_run(store, SQL_OVERRULE_COMMANDS, repo, ARGS(arg_int(":comment", comment)),
                     error) &&
           store_run(store, SQL_LAPSE_REPLACED_WAIVERS, repo, NULL, error);
}
