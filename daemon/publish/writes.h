/* publish/writes.h: the request that makes GitHub show a post, and the one that asks what it shows.
 */
#pragma once
#include "github/reply.h"
#include "store/posts.h"

/* A status's context. The caller owns the result. */
char *post_context(const Post *post);

/* Both borrow from their arguments. */
GitHubRequest post_write_request(const Post *post, const char *context);
GitHubRequest post_look_request(const Post *post, const char *login);

/* Each searches one page of what a look has brought. If the post is there, it says so, and records
 * that in the post. `issues` is of Issue; `twins` gains the number, an int, of each further open
 * issue that is this post. */
bool post_find_in_comments(Post *post, const GPtrArray *comments, const char *login);
bool post_find_in_issues(Post *post, const GPtrArray *issues, const char *login, GArray *twins);
bool post_find_in_statuses(Post *post, const GPtrArray *statuses);
/* Records what GitHub shows of an issue that is known to be the post. */
void post_take_issue(Post *post, const Issue *issue);
/* Records that GitHub shows `body` as the post. */
void post_set_shown(Post *post, int64_t remote_id, const char *body);

/* What a twin of the post's issue says once we have closed it. The caller owns the result. */
char *post_twin_body(const Post *post);
bool issue_is_closed_twin(const Issue *issue);

/* Such as "the comment on #12". The caller owns the result. */
char *post_describe(const Post *post);
/* Prints the write on standard output, in place of making it. */
void post_print(const Post *post, const char *repo);
