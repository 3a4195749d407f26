#include "github/decode_issue.h"

#include <string.h>

#include "github/fields.h"
#include "model/issue.h"
#include "model/pull.h"

void *decode_comment(const json_t *object, GError **error)
{
    const json_int_t id = json_integer_value(json_object_get(object, "id"));
    const char *issue_url = field_text(object, "issue_url");
    const char *slash = issue_url ? strrchr(issue_url, '/') : NULL;
    const Timestamp created_at = field_time(object, "created_at");
    const Timestamp updated_at = field_time(object, "updated_at");
    gint64 number = 0;

    if (id <= 0)
        return field_lacking(error, "a comment", "id");
    if (!slash || !g_ascii_string_to_signed(slash + 1, 10, 1, G_MAXINT, &number, NULL))
        return field_lacking(error, "a comment", "issue_url");
    if (!created_at)
        return field_lacking(error, "a comment", "created_at");

    Comment *comment = g_new(Comment, 1);
    *comment = (Comment){.id = id,
                         .number = (int)number,
                         .author = field_login(object, "user"),
                         .association = field_copy(object, "author_association", "NONE"),
                         .body = field_copy(object, "body", ""),
                         .created_at = created_at,
                         .updated_at = updated_at ? updated_at : created_at};
    return comment;
}

void *decode_issue(const json_t *object, GError **error)
{
    const json_int_t number = json_integer_value(json_object_get(object, "number"));
    const Timestamp updated_at = field_time(object, "updated_at");

    if (number <= 0 || number > G_MAXINT)
        return field_lacking(error, "an issue", "number");
    if (!updated_at)
        return field_lacking(error, "an issue", "updated_at");

    Issue *issue = g_new(Issue, 1);
    *issue = (Issue){
        .number = (int)number,
        .is_pull = json_is_object(json_object_get(object, "pull_request")),
        .is_open = g_strcmp0(field_text(object, "state"), "open") == 0,
        .title = field_copy(object, "title", ""),
        .body = field_copy(object, "body", ""),
        .author = field_login(object, "user"),
        .url = field_copy(object, "html_url", ""),
        .milestone = field_copy(json_object_get(object, "milestone"), "title", NULL),
        .labels = field_collect(json_object_get(object, "labels"), field_text, "name"),
        .updated_at = updated_at,
    };
    return issue;
}

void *decode_status(const json_t *object, GError **error)
{
    if (!field_text(object, "state"))
        return field_lacking(error, "a commit status", "state");

    CommitStatus *status = g_new(CommitStatus, 1);
    *status = (CommitStatus){.context = field_copy(object, "context", "default"),
                             .state = field_copy(object, "state", NULL),
                             .description = field_copy(object, "description", ""),
                             .target_url = field_copy(object, "target_url", NULL),
                             .author = field_login(object, "creator")};
    return status;
}
