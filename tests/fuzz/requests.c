/* Versions, labels, milestones and commands. The input's lines are two branches, a tag, a label or
 * milestone, and then a comment. */
#include "text/requests.h"
#include "fuzz.h"
#include "text/rules.h"

static void check_versions(const ReleaseBranch *lines, const char *tag)
{
    const Version release = version_of_tag(tag);
    const int order = version_compare(&lines[0].version, &lines[1].version);
    const int reverse = version_compare(&lines[1].version, &lines[0].version);

    g_assert_true((order < 0) == (reverse > 0) && (order == 0) == (reverse == 0));
    g_assert_true(release.n_parts >= 0 && release.n_parts <= VERSION_MAX_PARTS);
    version_is_on_line(&release, &lines[0].version);
    version_tag_is_prerelease(tag);
}

/* A comment that asks for something must not be one that is thrown away unread. */
static void check_comment(const RequestScope *scope, const char *body)
{
    g_autoptr(Request) request = request_from_comment(scope, body);

    for (size_t i = 0; i < scope->n_lines; i++)
        g_assert_true(request->effects[i] == EFFECT_NOTHING || request_may_be_in_comment(body));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(GStrv) fields = fuzz_fields(data, size, 5);
    g_autoptr(Policy) policy = policy_new();
    ReleaseBranch lines[2];

    rule_for_branch(policy, fields[0]);

    const BranchRule *rule = policy_add_rule(policy, "*");
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        lines[i] = (ReleaseBranch){fields[i], version_of_branch(fields[i]), rule};

    const char *const others[] = {fields[2], NULL};
    const RequestScope scope = {policy, "main", lines, G_N_ELEMENTS(lines), others};
    check_versions(lines, fields[2]);
    request_free(request_from_label(&scope, fields[3]));
    request_free(request_from_milestone(&scope, fields[3]));
    request_free(request_from_version_label(&scope, fields[3]));
    check_comment(&scope, fields[4]);

    g_autofree char *text = request_text_of(fields[4]);
    request_free(request_from_text(&scope, text));
    return 0;
}
