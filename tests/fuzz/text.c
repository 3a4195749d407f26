/* References and subjects. The input's lines are a base, a head, a title and then a body. */
#include <string.h>

#include "base/array.h"
#include "fuzz.h"
#include "text/references.h"
#include "text/subject.h"

static const char *const NAMES[] = {"acme/widgets", NULL};

static void check_references(GPtrArray *references, bool may_claim)
{
    FOR_EACH (const Reference, reference, references) {
        g_assert_true((reference->number > 0) != (reference->sha != NULL));
        g_assert_true(!reference->sha ||
                      (strlen(reference->sha) >= 7 &&
                       !reference->sha[strspn(reference->sha, "0123456789abcdef")]));
        g_assert_true(reference->kind != REFERENCE_BACKPORT || (may_claim && !reference->repo));
        g_assert_true(g_utf8_validate(reference->excerpt, -1, NULL));
        g_assert_null(strchr(reference->excerpt, '\n'));
    }
    g_ptr_array_unref(references);
}

static void check_subject(const char *title, const char *other)
{
    g_autofree char *key = subject_key(title);
    g_autoptr(GArray) words = subject_words(key), others = subject_words(other);
    const double similarity = subject_similarity(words, others);

    g_assert_true(g_utf8_validate(key, -1, NULL));
    g_assert_true(similarity >= 0 && similarity <= 1);
    g_free(subject_reverted_key(key));
    g_free(subject_relanded_key(key));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(GStrv) fields = fuzz_fields(data, size, 4);
    g_autofree char *message = g_strconcat(fields[2], "\n", fields[3], NULL);
    const PullText pull = {.repo_names = NAMES,
                           .number = 900,
                           .base = fields[0],
                           .head = fields[1],
                           .title = fields[2],
                           .body = fields[3],
                           .to_default_branch = g_str_equal(fields[0], "main")};

    check_references(references_in_pull(&pull), !pull.to_default_branch);
    check_references(references_in_commit(NAMES, message), true);
    check_subject(fields[2], fields[1]);
    return 0;
}
