#include "store/replace.h"

#include <string.h>
#include <xxhash.h>

enum {
    MOST_KEYS = 3
};

typedef struct {
    Value key[MOST_KEYS]; /* ends in nulls where the table has fewer */
    const void *row;      /* NULL for a stored one that the list lacks */
    bool is_stored;       /* just as it is */
} Entry;

typedef struct {
    Store *store;
    const RowTable *table;
    RepoId repo;
    void *context;
    Arena *arena;
    GPtrArray *entries; /* the list's in its order, then those that it lacks */
    GHashTable *by_key;
} Replacer;

static int compare_values(Value a, Value b)
{
    if (a.kind != b.kind)
        return (int)a.kind - (int)b.kind;
    switch (a.kind) {
    case VALUE_NULL:
        return 0;
    case VALUE_INTEGER:
        return (a.integer > b.integer) - (a.integer < b.integer);
    case VALUE_REAL:
        return (a.real > b.real) - (a.real < b.real);
    case VALUE_TEXT:
        return strcmp(a.text, b.text);
    }
    g_assert_not_reached();
}

static uint64_t add_to_digest(uint64_t digest, Value value)
{
    if (value.kind == VALUE_TEXT)
        return XXH3_64bits_withSeed(value.text, strlen(value.text) + 1, digest);
    return XXH3_64bits_withSeed(&value.integer, value.kind == VALUE_NULL ? 0 : sizeof value.integer,
                                digest);
}

static guint hash_key(const void *entry)
{
    const Value *key = ((const Entry *)entry)->key;
    uint64_t digest = 0;

    for (unsigned i = 0; i < MOST_KEYS && key[i].kind != VALUE_NULL; i++)
        digest = add_to_digest(digest, key[i]);
    return (guint)digest;
}

static gboolean keys_equal(const void *a, const void *b)
{
    for (unsigned i = 0; i < MOST_KEYS; i++)
        if (compare_values(((const Entry *)a)->key[i], ((const Entry *)b)->key[i]) != 0)
            return FALSE;
    return TRUE;
}

static Value new_value(const Replacer *replacer, const void *row, unsigned column)
{
    const Field *field = &replacer->table->columns.fields[column];

    return field->derive ? field->derive((const char *)row + field->offset, replacer->context)
                         : field_get(field, row);
}

static Value stored_value(const Replacer *replacer, Stmt *stored, unsigned column)
{
    return stmt_value(stored, (int)column, field_kind(&replacer->table->columns.fields[column]));
}

static int64_t digest_of(const Replacer *replacer, const void *row)
{
    uint64_t digest = 0;

    for (unsigned i = replacer->table->n_keys; i < replacer->table->columns.n_fields; i++)
        digest = add_to_digest(digest, new_value(replacer, row, i));
    return (int64_t)digest;
}

static bool sorts_before(const Replacer *replacer, const void *row, const void *other)
{
    int order = 0;

    for (unsigned i = 0; !order && i < replacer->table->columns.n_fields; i++)
        order = compare_values(new_value(replacer, row, i), new_value(replacer, other, i));
    return order < 0;
}

static void add_row(Replacer *replacer, const void *row)
{
    Entry *entry = ARENA_NEW(replacer->arena, Entry, .row = row);

    for (unsigned i = 0; i < replacer->table->n_keys; i++)
        entry->key[i] = new_value(replacer, row, i);

    Entry *rival = g_hash_table_lookup(replacer->by_key, entry);
    if (!rival) {
        g_hash_table_add(replacer->by_key, entry);
        arena_append(replacer->arena, &replacer->entries, entry);
    } else if (sorts_before(replacer, rival->row, row)) {
        rival->row = row;
    }
}

static bool is_unchanged(const Replacer *replacer, const void *row, Stmt *stored)
{
    const RowTable *table = replacer->table;

    if (table->has_digest)
        return stmt_int64(stored, (int)table->n_keys) == digest_of(replacer, row);
    for (unsigned i = table->n_keys; i < table->columns.n_fields; i++)
        if (compare_values(new_value(replacer, row, i), stored_value(replacer, stored, i)) != 0)
            return false;
    return true;
}

/* "a, b" or "a, b, digest" */
static const char *list_columns(const Replacer *replacer, unsigned count, bool with_digest)
{
    GString *names = g_string_new(NULL);

    for (unsigned i = 0; i < count; i++)
        g_string_append_printf(names, "%s%s", i ? ", " : "",
                               replacer->table->columns.fields[i].name);
    g_string_append(names, with_digest ? ", digest" : "");
    return arena_take_text(replacer->arena, g_string_free(names, FALSE));
}

/* ", ?, ?" */
static const char *list_parameters(const Replacer *replacer, unsigned count)
{
    GString *marks = g_string_new(NULL);

    for (unsigned i = 0; i < count; i++)
        g_string_append(marks, ", ?");
    return arena_take_text(replacer->arena, g_string_free(marks, FALSE));
}

/* The first parameter of each statement is the repository. */
static Stmt *prepare(const Replacer *replacer, const char *sql)
{
    Stmt *stmt = store_prepare(replacer->store, sql);

    stmt_bind_at(stmt, 1, value_of_integer(replacer->repo));
    return stmt;
}

static bool compare_with_stored(Replacer *replacer, GError **error)
{
    const RowTable *table = replacer->table;
    const unsigned n_read = table->has_digest ? table->n_keys : table->columns.n_fields;
    g_autoptr(Stmt) stored = prepare(
        replacer, arena_printf(replacer->arena, "SELECT %s FROM %s WHERE repo_id = ?",
                               list_columns(replacer, n_read, table->has_digest), table->name));

    while (stmt_next(stored)) {
        Entry old = {0};

        for (unsigned i = 0; i < table->n_keys; i++)
            old.key[i] = stored_value(replacer, stored, i);

        Entry *entry = g_hash_table_lookup(replacer->by_key, &old);
        if (entry) {
            entry->is_stored = is_unchanged(replacer, entry->row, stored);
            continue;
        }
        for (unsigned i = 0; i < table->n_keys; i++)
            if (old.key[i].kind == VALUE_TEXT)
                old.key[i].text = arena_text(replacer->arena, old.key[i].text);
        arena_append(replacer->arena, &replacer->entries,
                     arena_copy(replacer->arena, &old, sizeof old));
    }
    return stmt_finish(stored, error);
}

static Stmt *prepare_write(const Replacer *replacer)
{
    const RowTable *table = replacer->table;
    const unsigned count = table->columns.n_fields;

    return prepare(replacer,
                   arena_printf(replacer->arena, "REPLACE INTO %s (repo_id, %s) VALUES (?%s)",
                                table->name, list_columns(replacer, count, table->has_digest),
                                list_parameters(replacer, count + table->has_digest)));
}

static Stmt *prepare_delete(const Replacer *replacer)
{
    const RowTable *table = replacer->table;

    return prepare(replacer,
                   arena_printf(replacer->arena, "DELETE FROM %s WHERE (repo_id, %s) = (?%s)",
                                table->name, list_columns(replacer, table->n_keys, false),
                                list_parameters(replacer, table->n_keys)));
}

/* `stmt` is the one that writes a row, or for an entry with none the one that deletes it. */
static bool apply(const Replacer *replacer, const Entry *entry, Stmt *stmt, GError **error)
{
    const RowTable *table = replacer->table;
    int parameter = 2;

    if (table->will_change)
        table->will_change(replacer->context, entry->key, entry->row);
    stmt_rewind(stmt);
    for (unsigned i = 0; i < table->n_keys; i++)
        stmt_bind_at(stmt, parameter++, entry->key[i]);
    for (unsigned i = table->n_keys; entry->row && i < table->columns.n_fields; i++)
        stmt_bind_at(stmt, parameter++, new_value(replacer, entry->row, i));
    if (entry->row && table->has_digest)
        stmt_bind_at(stmt, parameter, value_of_integer(digest_of(replacer, entry->row)));
    return stmt_finish(stmt, error);
}

static bool write_differences(const Replacer *replacer, GError **error)
{
    const RowTable *table = replacer->table;
    g_autoptr(Stmt) writing = prepare_write(replacer);
    g_autoptr(Stmt) deleting = prepare_delete(replacer);

    FOR_EACH (const Entry, entry, replacer->entries) {
        const bool stays = entry->row ? entry->is_stored
                                      : table->keeps && table->keeps(replacer->context, entry->key);

        if (!stays && !apply(replacer, entry, entry->row ? writing : deleting, error))
            return false;
    }
    return true;
}

bool store_replace(Store *store, const RowTable *table, RepoId repo, const GPtrArray *rows,
                   void *context, GError **error)
{
    g_autoptr(Arena) arena = arena_new();
    Replacer replacer = {store,   table, repo,
                         context, arena, .by_key = arena_table(arena, hash_key, keys_equal)};

    g_assert(table->n_keys <= MOST_KEYS);
    FOR_EACH (const void, row, rows)
        add_row(&replacer, row);
    return compare_with_stored(&replacer, error) && write_differences(&replacer, error);
}
