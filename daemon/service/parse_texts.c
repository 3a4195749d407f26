#include "service/parse_texts.h"

#include <string.h>

#include "rules_version.h"
#include "store/registry.h"
#include "store/snapshot.h"
#include "store/texts.h"
#include "text/advisories.h"
#include "text/references.h"
#include "text/requests.h"
#include "text/subject.h"

static void parse(Arena *arena, const char *const *names, StoredText *text)
{
    const PullText pull = {
        names, text->pr, text->title, text->body, text->head, text->base, text->to_default_branch};
    GPtrArray *references = text->kind == TEXT_OF_PULL ? references_in_pull(&pull)
                                                       : references_in_commit(names, text->body);

    text->references = arena_own(arena, references, (GDestroyNotify)g_ptr_array_unref);
    text->title_key = arena_take_text(arena, subject_key(text->title ? text->title : text->body));
    text->request_text = text->body ? arena_take_text(arena, request_text_of(text->body)) : NULL;
    text->advisories = arena_take_text(
        arena, text->title
                   ? advisories_fixed_by(text->title, text->body)
                   : advisories_fixed_by(text->body, text->body ? strchr(text->body, '\n') : NULL));
}

/* A bystander has raised no revision, and "Forward-port of #20" makes it more than that. */
static bool has_a_claim(const GPtrArray *texts)
{
    FOR_EACH (const StoredText, text, texts)
        FOR_EACH (const Reference, reference, text->references)
            if (reference->kind == REFERENCE_BACKPORT || reference->kind == REFERENCE_REVERT ||
                reference->form != FORM_PLAIN)
                return true;
    return false;
}

static bool reset_if_rules_changed(Store *store, RepoId repo, GError **error)
{
    AnalysisStatus status;

    if (!store_read_analysis_status(store, repo, &status, error))
        return false;
    if (status.parsed_rules == PARSING_RULES)
        return true;

    g_autoptr(Txn) txn = store_begin(store, error);
    return txn && store_reset_texts(store, repo, PARSING_RULES, error) && txn_commit(txn, error);
}

bool parse_texts(Store *store, RepoId repo, GError **error)
{
    g_auto(GStrv) names = store_read_repo_names(store, repo, error);

    if (!names || !reset_if_rules_changed(store, repo, error))
        return false;
    while (true) {
        g_autoptr(Arena) arena = arena_new();
        GPtrArray *texts = NULL;

        if (!store_list_unparsed_texts(store, repo, arena, &texts, error))
            return false;
        if (!texts)
            return true;
        FOR_EACH (StoredText, text, texts)
            parse(arena, (const char *const *)names, text);

        g_autoptr(Txn) txn = store_begin(store, error);
        if (!txn || !store_save_parsed_texts(store, repo, texts, error) ||
            (has_a_claim(texts) && !store_bump_revision(store, repo, error)) ||
            !txn_commit(txn, error))
            return false;
    }
}
