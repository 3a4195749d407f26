#include "store/texts.h"

#include <string.h>

#include "store/statement.h"

enum {
    BATCH_TEXTS = 500,
    BATCH_BYTES = 1024 * 1024,
};

static const struct {
    EmbeddedStatements list, mark;
} STATEMENTS[TEXT_KIND_COUNT] = {
    [TEXT_OF_PULL] = {SQL_TEXTS_LIST_PULLS, SQL_TEXTS_MARK_PULL},
    [TEXT_OF_COMMIT] = {SQL_TEXTS_LIST_COMMITS, SQL_TEXTS_MARK_COMMIT},
    [TEXT_OF_PULL_COMMIT] = {SQL_TEXTS_LIST_PULL_COMMITS, SQL_TEXTS_MARK_PULL_COMMIT},
};

static const Field TEXT_FIELDS[] = {
    FIELD(StoredText, row, FIELD_ID),          FIELD(StoredText, pr, FIELD_PR),
    FIELD(StoredText, sha, FIELD_TEXT),        FIELD(StoredText, title, FIELD_TEXT),
    FIELD(StoredText, body, FIELD_TEXT),       FIELD(StoredText, head, FIELD_TEXT),
    FIELD(StoredText, base, FIELD_TEXT),       FIELD(StoredText, to_default_branch, FIELD_FLAG),
    FIELD(StoredText, title_key, FIELD_TEXT),  FIELD(StoredText, request_text, FIELD_TEXT),
    FIELD(StoredText, advisories, FIELD_TEXT),
};
static const RecordType TEXT = RECORD_TYPE(StoredText, TEXT_FIELDS, 0);

static const Field REFERENCE_FIELDS[] = {
    NAMED_FIELD("to_repo", Reference, repo, FIELD_TEXT),
    NAMED_FIELD("to_number", Reference, number, FIELD_PR),
    NAMED_FIELD("to_sha", Reference, sha, FIELD_TEXT),
    ENUM_FIELD(Reference, kind, REFERENCE_KIND_NAMES),
    ENUM_FIELD(Reference, form, REFERENCE_FORM_NAMES),
    NAMED_ENUM_FIELD("found_in", Reference, site, REFERENCE_SITE_NAMES),
    FIELD(Reference, partial, FIELD_FLAG),
    FIELD(Reference, tentative, FIELD_FLAG),
    FIELD(Reference, excerpt, FIELD_TEXT),
};
static const RecordType REFERENCE = RECORD_TYPE(Reference, REFERENCE_FIELDS, 0);

GStrv store_read_repo_names(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_query(store, SQL_TEXTS_REPO_NAMES, repo, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    while (stmt_next(stmt))
        g_strv_builder_add(names, stmt_text(stmt, 0));
    return stmt_finish(stmt, error) ? g_strv_builder_end(names) : NULL;
}

bool store_reset_texts(Store *store, RepoId repo, int64_t rules, GError **error)
{
    return store_run(store, SQL_TEXTS_SET_RULES, repo, ARGS(arg_int(":rules", rules)), error) &&
           store_run(store, SQL_TEXTS_FORGET, repo, NULL, error);
}

bool store_list_unparsed_texts(Store *store, RepoId repo, Arena *arena, GPtrArray **texts,
                               GError **error)
{
    size_t bytes = 0;

    for (TextKind kind = 0; kind < TEXT_KIND_COUNT; kind++) {
        g_autoptr(Stmt) row = store_query(store, STATEMENTS[kind].list, repo, NULL);

        for (StoredText *text; (text = stmt_next_in_arena(row, &TEXT, arena));) {
            text->kind = kind;
            arena_append(arena, texts, text);
            bytes += text->body ? strlen(text->body) : 0;
            if ((*texts)->len == BATCH_TEXTS || bytes >= BATCH_BYTES)
                return true;
        }
        if (!stmt_finish(row, error))
            return false;
    }
    return true;
}

static bool save_text(Store *store, RepoId repo, const StoredText *text, GError **error)
{
    const Arg origin = arg_fields(&TEXT, text);

    if (!store_run(store, SQL_TEXTS_DROP_REFERENCES, repo, ARGS(origin), error) ||
        !store_run(store, STATEMENTS[text->kind].mark, repo, ARGS(origin), error))
        return false;
    FOR_EACH (const Reference, reference, text->references)
        if (!store_run(store, SQL_TEXTS_ADD_REFERENCE, repo,
                       ARGS(origin, arg_fields(&REFERENCE, reference)), error))
            return false;
    return true;
}

bool store_save_parsed_texts(Store *store, RepoId repo, const GPtrArray *texts, GError **error)
{
    bool has_pull_commits = false;

    FOR_EACH (const StoredText, text, texts) {
        if (!save_text(store, repo, text, error))
            return false;
        has_pull_commits |= text->kind == TEXT_OF_PULL_COMMIT;
    }
    return !has_pull_commits || store_run(store, SQL_TEXTS_DROP_ORPHANS, repo, NULL, error);
}
