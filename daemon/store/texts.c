#include "store/texts.h"

#include "base/array.h"
#include "store/statement.h"

enum {
    BATCH_SIZE = 300
};

typedef struct {
    RepoId repo;
    int pr;
    const char *sha;
} Origin;

GStrv store_read_repo_names(Store *store, RepoId repo, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_TEXTS_REPO_NAMES, repo);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    while (stmt_next(stmt))
        g_strv_builder_add(names, stmt_text(stmt, 0));
    return stmt_finish(stmt, error) ? g_strv_builder_end(names) : NULL;
}

bool store_reset_texts(Store *store, RepoId repo, int rules, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, SQL_TEXTS_SET_RULES, repo);

    stmt_bind_int(stmt, ":rules", rules);
    return stmt_finish(stmt, error) && store_run_script(store, SQL_TEXTS_FORGET, repo, error);
}

static Stmt *origin_stmt(Store *store, EmbeddedStatements id, const Origin *origin)
{
    Stmt *stmt = store_repo_stmt(store, id, origin->repo);

    stmt_bind_int_or_null(stmt, ":pr", origin->pr);
    stmt_bind_text(stmt, ":sha", origin->sha);
    return stmt;
}

static bool add_reference(Store *store, const Origin *origin, const Reference *reference,
                          GError **error)
{
    g_autoptr(Stmt) stmt = origin_stmt(store, SQL_TEXTS_ADD_REFERENCE, origin);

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

static bool replace_references(Store *store, const Origin *origin, const GPtrArray *references,
                               GError **error)
{
    g_autoptr(Stmt) drop = origin_stmt(store, SQL_TEXTS_DROP_REFERENCES, origin);

    if (!stmt_finish(drop, error))
        return false;
    FOR_EACH (const Reference, reference, references)
        if (!add_reference(store, origin, reference, error))
            return false;
    return true;
}

static GPtrArray *parse_pull(const TextParser *parser, Stmt *row)
{
    const Pull pull = {
        .number = stmt_int(row, 0),
        .title = (char *)stmt_text(row, 1),
        .body = (char *)stmt_text(row, 2),
        .head = (char *)stmt_text(row, 3),
        .base = (char *)stmt_text(row, 4),
    };

    return parser->in_pull(&pull, stmt_int(row, 5), parser->data);
}

static bool parse_batch(Store *store, RepoId repo, EmbeddedStatements take,
                        const TextParser *parser, int *count, GError **error)
{
    g_autoptr(Stmt) stmt = store_repo_stmt(store, take, repo);
    const bool of_pulls = take == SQL_TEXTS_TAKE_PULLS;

    stmt_bind_int(stmt, ":batch", BATCH_SIZE);
    for (*count = 0; stmt_next(stmt); ++*count) {
        const Origin origin = {repo, stmt_int(stmt, 0), of_pulls ? NULL : stmt_text(stmt, 1)};
        g_autoptr(GPtrArray) references = of_pulls
                                              ? parse_pull(parser, stmt)
                                              : parser->in_commit(stmt_text(stmt, 2), parser->data);

        if (!replace_references(store, &origin, references, error))
            return false;
    }
    return stmt_finish(stmt, error);
}

bool store_parse_texts(Store *store, RepoId repo, const TextParser *parser, bool *more,
                       GError **error)
{
    int pulls, commits, pull_commits;

    if (!parse_batch(store, repo, SQL_TEXTS_TAKE_PULLS, parser, &pulls, error) ||
        !parse_batch(store, repo, SQL_TEXTS_TAKE_COMMITS, parser, &commits, error) ||
        !parse_batch(store, repo, SQL_TEXTS_TAKE_PULL_COMMITS, parser, &pull_commits, error))
        return false;
    *more = pulls == BATCH_SIZE || commits == BATCH_SIZE || pull_commits == BATCH_SIZE;
    return !pull_commits || store_run_script(store, SQL_TEXTS_DROP_ORPHANS, repo, error);
}
