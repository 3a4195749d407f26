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

GStrv store_read_repo_names(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_TEXTS_REPO_NAMES, repo);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    while (stmt_next(stmt))
        g_strv_builder_add(names, stmt_text(stmt, 0));
    return stmt_finish(stmt, error) ? g_strv_builder_end(names) : NULL;
}

bool store_reset_texts(Store *store, RepoId repo, int64_t rules, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_TEXTS_SET_RULES, repo);

    stmt_bind_int(stmt, ":rules", rules);
    return stmt_finish(stmt, error) && store_run_script(store, SQL_TEXTS_FORGET, repo, error);
}

static const char *keep(Arena *arena, Stmt *row, int column)
{
    return arena_take_text(arena, g_strdup(stmt_text(row, column)));
}

bool store_list_unparsed_texts(Store *store, RepoId repo, Arena *arena, GPtrArray **texts,
                               GError **error)
{
    size_t bytes = 0;

    for (TextKind kind = 0; kind < TEXT_KIND_COUNT; kind++) {
        g_autoptr(Stmt) row = store_repo_stmt(store, STATEMENTS[kind].list, repo);

        while (stmt_next(row)) {
            const StoredText *text = ARENA_NEW(
                arena, StoredText, .kind = kind, .row = stmt_int64(row, 0), .pr = stmt_int(row, 1),
                .sha = keep(arena, row, 2), .title = keep(arena, row, 3),
                .body = keep(arena, row, 4), .head = keep(arena, row, 5),
                .base = keep(arena, row, 6), .to_default_branch = stmt_int(row, 7));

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

static Stmt *origin_stmt(Store *store, EmbeddedStatements id, RepoId repo, const StoredText *text)
{
    Stmt *stmt = store_repo_stmt(store, id, repo);

    stmt_bind_int_or_null(stmt, ":pr", text->pr);
    stmt_bind_text(stmt, ":sha", text->sha);
    return stmt;
}

static bool add_reference(Store *store, RepoId repo, const StoredText *text,
                          const Reference *reference, GError **error)
{
    g_autoptr(Stmt) stmt = origin_stmt(store, SQL_TEXTS_ADD_REFERENCE, repo, text);

    stmt_bind_text(stmt, ":to_repo", reference->repo);
    stmt_bind_int_or_null(stmt, ":to_number", reference->number);
    stmt_bind_text(stmt, ":to_sha", reference->sha);
    stmt_bind_text(stmt, ":kind", REFERENCE_KIND_NAMES[reference->kind]);
    stmt_bind_text(stmt, ":form", REFERENCE_FORM_NAMES[reference->form]);
    stmt_bind_text(stmt, ":found_in", REFERENCE_SITE_NAMES[reference->site]);
    stmt_bind_int(stmt, ":partial", reference->partial);
    stmt_bind_int(stmt, ":tentative", reference->tentative);
    stmt_bind_text(stmt, ":excerpt", reference->excerpt ? reference->excerpt : "");
    return stmt_finish(stmt, error);
}

static bool save_text(Store *store, RepoId repo, const StoredText *text, GError **error)
{
    g_autoptr(Stmt) drop = origin_stmt(store, SQL_TEXTS_DROP_REFERENCES, repo, text);
    g_autoptr(Stmt) mark = store_stmt(store, STATEMENTS[text->kind].mark);

    stmt_bind_int(mark, ":row", text->row);
    if (text->kind != TEXT_OF_PULL_COMMIT) {
        stmt_bind_text(mark, ":title_key", text->title_key);
        stmt_bind_text(mark, ":request_text", text->request_text);
    }
    if (!stmt_finish(drop, error) || !stmt_finish(mark, error))
        return false;
    FOR_EACH (const Reference, reference, text->references)
        if (!add_reference(store, repo, text, reference, error))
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
    return !has_pull_commits || store_run_script(store, SQL_TEXTS_DROP_ORPHANS, repo, error);
}
