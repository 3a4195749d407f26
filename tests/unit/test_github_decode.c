#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "github/decode.h"
#include "github/document.h"

#define A "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"
#define B "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"
#define PULL(fields)                                                                               \
    "{'number':7,'state':'closed','base':{'ref':'main'},'created_at':'1970-01-01T00:01:00Z',"      \
    "'updated_at':'1970-01-01T01:02:00+01:00'" fields "}"

/* Apostrophes stand for quotation marks. */
static GitHubReply *try_decode(Endpoint endpoint, const char *text, GError **error)
{
    g_autofree char *body = g_strdelimit(g_strdup(text), "'", '"');
    g_autoptr(GitHubReply) reply = g_new0(GitHubReply, 1);

    return github_decode(endpoint, body, strlen(body), reply, error) ? g_steal_pointer(&reply)
                                                                     : NULL;
}

static GitHubReply *decode(Endpoint endpoint, const char *text)
{
    g_autoptr(GError) error = NULL;
    GitHubReply *reply = try_decode(endpoint, text, &error);

    assert_string_equal(error ? error->message : "", "");
    return reply;
}

static void assert_refused(Endpoint endpoint, const char *text, ErrorKind kind, const char *words)
{
    g_autoptr(GError) error = NULL;

    assert_null(try_decode(endpoint, text, &error));
    assert_int_equal(error_kind(error), kind);
    assert_non_null(strstr(error->message, words));
}

static void a_merged_pull(void **state G_GNUC_UNUSED)
{
    g_autoptr(GitHubReply) reply =
        decode(ENDPOINT_PULLS,
               "[" PULL(",'title':'Fix','body':'Why','user':{'login':'dev1'},'new_field':[1],"
                        "'head':{'ref':'topic','sha':'" A "'},'merge_commit_sha':'" B "',"
                        "'merged_at':'1970-01-01T00:03:00Z','milestone':{'title':'1.4.3'},"
                        "'labels':[{'name':'bug'},null,{'name':'backport'}]") "]");
    const Pull *pull = reply->pulls->pdata[0];

    assert_int_equal(pull->number, 7);
    assert_int_equal(pull->state, PULL_MERGED);
    assert_string_equal(pull->title, "Fix");
    assert_string_equal(pull->body, "Why");
    assert_string_equal(pull->author, "dev1");
    assert_string_equal(pull->head_sha, A);
    assert_string_equal(pull->merge_sha, B);
    assert_string_equal(pull->milestone, "1.4.3");
    assert_string_equal(pull->labels[1], "backport");
    assert_int_equal(pull->updated_at, 120);
    assert_int_equal(pull->merged_at, 180);
}

static void a_trial_merge_is_no_merge(void **state G_GNUC_UNUSED)
{
    g_autoptr(GitHubReply) reply =
        decode(ENDPOINT_PULL, PULL(",'merged_at':null,'merge_commit_sha':'" B "'"));
    const Pull *pull = reply->pulls->pdata[0];

    assert_int_equal(pull->state, PULL_CLOSED);
    assert_null(pull->merge_sha);
}

static void nulls_and_absent_fields(void **state G_GNUC_UNUSED)
{
    g_autoptr(GitHubReply) reply =
        decode(ENDPOINT_PULL, PULL(",'user':null,'body':null,'milestone':null,'head':null,"
                                   "'labels':null,'merged_at':'1970-01-01T00:03:00Z'"));
    const Pull *pull = reply->pulls->pdata[0];

    assert_int_equal(pull->state, PULL_MERGED);
    assert_null(pull->merge_sha);
    assert_null(pull->author);
    assert_null(pull->body);
    assert_null(pull->labels[0]);
    assert_string_equal(pull->head, "");
}

static void broken_text_is_repaired(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][2] = {
        {"a\\u0000b", "a\uFFFDb"},       {"\\ud83d!", "\uFFFD!"},
        {"\\uDE00", "\uFFFD"},           {"\\ud83d\\ude00", "\U0001F600"},
        {"\\\\u0000", "\\u0000"},        {"\\ud83d\\ud83d\\ude00", "\uFFFD\U0001F600"},
        {"caf\xe9 \xe2\x82", "caf? ??"}, {"\\\\\\u0000", "\\\uFFFD"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text = g_strdup_printf(PULL(",'k\\u0000':1,'title':'%s'"), CASES[i][0]);
        g_autoptr(GitHubReply) reply = decode(ENDPOINT_PULL, text);

        assert_string_equal(((Pull *)reply->pulls->pdata[0])->title, CASES[i][1]);
    }
}

static void a_commit_with_no_account_or_committer(void **state G_GNUC_UNUSED)
{
    g_autoptr(GitHubReply) reply =
        decode(ENDPOINT_COMMIT_FILES,
               "{'sha':'" A "','parents':[{'sha':'" B "'}],'author':{},'commit':{'message':'Fix',"
               "'committer':null,'author':{'name':'dev2','date':'1970-01-01T00:01:00Z'}},"
               "'files':[{'filename':'new','previous_filename':'old','sha':null}]}");
    const Commit *commit = reply->commits->pdata[0];
    const ChangedFile *file = reply->files->pdata[0];

    assert_string_equal(commit->author, "dev2");
    assert_string_equal(commit->parents[0], B);
    assert_int_equal(commit->committed_at, 60);
    assert_string_equal(file->previous_path, "old");
    assert_null(file->blob_sha);
    assert_null(file->diff);
}

static void a_comment_names_its_issue_in_a_url(void **state G_GNUC_UNUSED)
{
    g_autoptr(GitHubReply) reply =
        decode(ENDPOINT_COMMENTS, "[{'id':5000000000,'issue_url':'x/issues/12','user':null,"
                                  "'created_at':'1970-01-01T00:01:00Z'}]");
    const Comment *comment = reply->comments->pdata[0];

    assert_int_equal(comment->id, 5000000000);
    assert_int_equal(comment->number, 12);
    assert_string_equal(comment->association, "NONE");
    assert_string_equal(comment->body, "");
}

static void refs_and_events(void **state G_GNUC_UNUSED)
{
    g_autoptr(GitHubReply) refs =
        decode(ENDPOINT_MATCHING_REFS, "[{'ref':'refs/heads/release/1','object':{'sha':'" A "'}}]");
    g_autoptr(GitHubReply) events =
        decode(ENDPOINT_EVENTS, "[{'event':'referenced','commit_id':'" A
                                "'},{'event':'merged','commit_id':'" B "'}]");

    assert_string_equal(((Ref *)refs->refs->pdata[0])->name, "release/1");
    assert_string_equal(events->merge_sha, B);
}

static void a_flaw_fails_the_page_and_is_named(void **state G_GNUC_UNUSED)
{
    assert_refused(ENDPOINT_PULLS, "", ERROR_FAILED, "empty");
    assert_refused(ENDPOINT_PULLS, "<html>", ERROR_FAILED, "not JSON");
    assert_refused(ENDPOINT_PULLS, "[" PULL(""), ERROR_FAILED, "not JSON");
    assert_refused(ENDPOINT_PULLS, "{'message':'Sign in'}", ERROR_FAILED, "not a list");
    assert_refused(ENDPOINT_PULLS, "[{'number':4294967297}]", ERROR_FAILED, "'number'");
    assert_refused(ENDPOINT_PULL, PULL(",'base':1"), ERROR_FAILED, "#7 has no valid 'base.ref'");
    assert_refused(ENDPOINT_PULL, PULL(",'merged_at':'soon'"), ERROR_FAILED, "'merged_at'");
    assert_refused(ENDPOINT_TAGS, "[{'name':'v1','commit':{'sha':'../x'}}]", ERROR_FAILED, "'sha'");
    assert_refused(ENDPOINT_COMMITS, "[{'sha':'" A "','parents':[{}]}]", ERROR_FAILED, "'parents'");
    assert_refused(ENDPOINT_REPOSITORY, "{}", ERROR_FAILED, "'id'");
    assert_refused(ENDPOINT_MERGE_BASE, "{}", ERROR_FAILED, "'sha'");
}

static void nesting_and_memory_are_limited(void **state G_GNUC_UNUSED)
{
    g_autofree char *deep = g_strnfill(100000, '[');
    g_autoptr(GString) wide = g_string_new("[");

    while (wide->len < (size_t)4 << 20)
        g_string_append(wide, "{},");
    g_string_append(wide, "{}]");
    assert_refused(ENDPOINT_PULLS, deep, ERROR_USAGE, "2048 levels");
    assert_refused(ENDPOINT_PULLS, wide->str, ERROR_USAGE, "192 MiB");

    /* Outside a document, jansson allocates and frees as usual. */
    json_auto_t *other = json_pack("[s]", "kept");
    github_reply_free(decode(ENDPOINT_PULLS, "[]"));
    assert_string_equal(json_string_value(json_array_get(other, 0)), "kept");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_merged_pull),
        cmocka_unit_test(a_trial_merge_is_no_merge),
        cmocka_unit_test(nulls_and_absent_fields),
        cmocka_unit_test(broken_text_is_repaired),
        cmocka_unit_test(a_commit_with_no_account_or_committer),
        cmocka_unit_test(a_comment_names_its_issue_in_a_url),
        cmocka_unit_test(refs_and_events),
        cmocka_unit_test(a_flaw_fails_the_page_and_is_named),
        cmocka_unit_test(nesting_and_memory_are_limited),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
