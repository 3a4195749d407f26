#include "analysis/inquiry.h"

#include <stdlib.h>
#include <string.h>

/* What is known, or has been asked, about one need. */
typedef struct {
    NeedKind kind;
    const char *subject;
    const LookupFact *fact;
    const Patch *patch;
    bool asked;
} Lookup;

enum {
    NUMBER_SIZE = 16
};

static guint hash_lookup(const void *key)
{
    const Lookup *lookup = key;

    return g_str_hash(lookup->subject) * NEED_KIND_COUNT + lookup->kind;
}

static gboolean lookups_equal(const void *a, const void *b)
{
    const Lookup *left = a, *right = b;

    return left->kind == right->kind && strcmp(left->subject, right->subject) == 0;
}

static void add_nodes(Inquiry *inquiry)
{
    const GArray *commits = inquiry->snapshot->commits;

    inquiry->nodes = g_new0(Node, commits->len);
    for (guint i = 0; i < commits->len; i++) {
        Node *node = &inquiry->nodes[i];

        node->fact = &g_array_index(commits, CommitFact, i);
        g_hash_table_insert(inquiry->by_sha, (void *)node->fact->sha, node);
    }
    for (Node *node = inquiry->nodes; node < inquiry->nodes + commits->len; node++) {
        g_auto(GStrv) parents = g_strsplit(node->fact->parents, " ", -1);

        node->n_parents = g_strv_length(parents);
        node->parents = g_new(Node *, node->n_parents);
        for (guint i = 0; i < node->n_parents; i++)
            node->parents[i] = inquiry_node(inquiry, parents[i]);
    }
}

static void add_pulls(Inquiry *inquiry)
{
    const GArray *pulls = inquiry->snapshot->pulls;

    for (guint i = 0; i < pulls->len; i++) {
        const PullFact *fact = &g_array_index(pulls, PullFact, i);

        inquiry_append(inquiry, &inquiry->pulls,
                       INQUIRY_NEW(inquiry, Pr, .fact = fact, .number = fact->number,
                                   .merged_at = fact->merged_at));
    }
}

static void attach_references(Inquiry *inquiry)
{
    const GArray *references = inquiry->snapshot->references;

    for (guint i = 0; i < references->len; i++) {
        const ReferenceFact *fact = &g_array_index(references, ReferenceFact, i);
        Pr *pull = inquiry_pull(inquiry, fact->from_pr);
        Node *node = fact->from_pr ? NULL : inquiry_node(inquiry, fact->from_sha);

        if (node)
            inquiry_append(inquiry, &node->references, &fact->reference);
        else if (pull && !fact->from_sha)
            inquiry_append(inquiry, &pull->references, &fact->reference);
        else if (pull && pr_lookup(inquiry, pull, NEED_PULL_COMMITS, IF_KNOWN))
            inquiry_append(inquiry, &pull->commit_references, fact);
    }
}

Inquiry *inquiry_new(const Snapshot *snapshot)
{
    Inquiry *inquiry = g_new0(Inquiry, 1);

    inquiry->snapshot = snapshot;
    inquiry->policy = snapshot->policy;
    inquiry->now = snapshot->status.now;
    inquiry->read_since = inquiry->next_read_since = snapshot->status.read_since;
    inquiry->needs = g_ptr_array_new_with_free_func((GDestroyNotify)need_free);
    inquiry->by_sha = g_hash_table_new(g_str_hash, g_str_equal);
    inquiry->lookups = g_hash_table_new(hash_lookup, lookups_equal);
    inquiry->blocks = g_ptr_array_new_with_free_func(g_free);
    inquiry->lists = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    inquiry->patches = g_ptr_array_new_with_free_func((GDestroyNotify)patch_free);
    inquiry->strings = g_string_chunk_new(1 << 14);

    for (guint i = 0; i < snapshot->lookups->len; i++) {
        const LookupFact *fact = &g_array_index(snapshot->lookups, LookupFact, i);

        g_hash_table_add(inquiry->lookups, INQUIRY_NEW(inquiry, Lookup, .kind = fact->kind,
                                                       .subject = fact->subject, .fact = fact));
    }
    add_nodes(inquiry);
    add_pulls(inquiry);
    attach_references(inquiry);
    return inquiry;
}

void inquiry_free(Inquiry *inquiry)
{
    if (!inquiry)
        return;
    for (guint i = 0; i < inquiry->snapshot->commits->len; i++)
        g_free((void *)inquiry->nodes[i].parents);
    g_free(inquiry->nodes);
    g_clear_pointer(&inquiry->needs, g_ptr_array_unref);
    g_clear_pointer(&inquiry->hashes, g_array_unref);
    g_clear_pointer(&inquiry->by_key, g_hash_table_unref);
    g_hash_table_unref(inquiry->by_sha);
    g_hash_table_unref(inquiry->lookups);
    g_ptr_array_unref(inquiry->blocks);
    g_ptr_array_unref(inquiry->lists);
    g_ptr_array_unref(inquiry->patches);
    g_string_chunk_free(inquiry->strings);
    g_free(inquiry);
}

void *inquiry_copy(Inquiry *inquiry, const void *value, size_t size)
{
    void *copy = g_memdup2(value, size);

    g_ptr_array_add(inquiry->blocks, copy);
    return copy;
}

void inquiry_append(Inquiry *inquiry, GPtrArray **list, const void *item)
{
    if (!*list) {
        /* Most lists never get a second element, and GLib's smallest has room for sixteen. */
        *list = g_ptr_array_sized_new(1);
        g_ptr_array_add(inquiry->lists, *list);
    }
    g_ptr_array_add(*list, (void *)item);
}

const char *inquiry_adopt(Inquiry *inquiry, char *text)
{
    const char *copy = text ? g_string_chunk_insert(inquiry->strings, text) : NULL;

    g_free(text);
    return copy;
}

const char *inquiry_printf(Inquiry *inquiry, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return inquiry_adopt(inquiry, text);
}

static int compare_with_number(const void *number, const void *element)
{
    const int wanted = *(const int *)number, found = (*(Pr *const *)element)->number;

    return (wanted > found) - (wanted < found);
}

Pr *inquiry_pull(const Inquiry *inquiry, int number)
{
    if (!inquiry->pulls || !number)
        return NULL;

    Pr *const *found = bsearch(&number, inquiry->pulls->pdata, inquiry->pulls->len, sizeof(void *),
                               compare_with_number);
    return found ? *found : NULL;
}

Node *inquiry_node(const Inquiry *inquiry, const char *sha)
{
    return sha ? g_hash_table_lookup(inquiry->by_sha, sha) : NULL;
}

Branch *inquiry_branch(const Inquiry *inquiry, const char *name)
{
    FOR_EACH (Branch, branch, inquiry->branches)
        if (strcmp(branch->name, name) == 0)
            return branch;
    return NULL;
}

Standing *pr_standing(const Pr *pull, const Branch *branch)
{
    FOR_EACH (Standing, standing, pull->standings)
        if (standing->branch == branch)
            return standing;
    return NULL;
}

Standing *inquiry_standing(Inquiry *inquiry, Pr *pull, Branch *branch)
{
    Standing *standing = pr_standing(pull, branch);

    if (standing)
        return standing;
    standing = INQUIRY_NEW(inquiry, Standing, .pull = pull, .branch = branch, .state = STATE_COUNT,
                           .want.by = WANTED_BY_COUNT, .former.by = WANTED_BY_COUNT);
    inquiry_append(inquiry, &pull->standings, standing);
    inquiry_append(inquiry, &branch->standings, standing);
    return standing;
}

bool pr_is_by_a_bot(const Pr *pull)
{
    return pull->fact->author && g_str_has_suffix(pull->fact->author, "[bot]");
}

bool pr_is_in_scope(const Inquiry *inquiry, const Pr *pull)
{
    return pull->is_source && pull->merged_at >= MAX(inquiry->read_since, inquiry->policy->since);
}

void inquiry_judge_again_at(Inquiry *inquiry, Timestamp moment)
{
    if (!inquiry->again_at || moment < inquiry->again_at)
        inquiry->again_at = moment;
}

bool inquiry_is_waiting(const Inquiry *inquiry)
{
    return inquiry->needs->len > 0;
}

/* NULL unless it has been answered for this version. */
static Lookup *find_answer(Inquiry *inquiry, NeedKind kind, const char *subject,
                           const char *version, Effort effort)
{
    Lookup *lookup =
        g_hash_table_lookup(inquiry->lookups, &(Lookup){.kind = kind, .subject = subject});

    if (lookup && lookup->fact && strcmp(lookup->fact->version, version) == 0)
        return lookup;
    if (effort == IF_KNOWN || (lookup && lookup->asked))
        return NULL;

    const Need need = {kind, g_strdup(subject), g_strdup(version)};
    g_ptr_array_add(inquiry->needs, g_memdup2(&need, sizeof need));
    if (!lookup) {
        lookup = INQUIRY_NEW(inquiry, Lookup, .kind = kind,
                             .subject = g_string_chunk_insert(inquiry->strings, subject));
        g_hash_table_add(inquiry->lookups, lookup);
    }
    lookup->asked = true;
    return NULL;
}

/* A PR's patch and commits change with its head and its base; merging it changes neither. */
static Lookup *find_pull_answer(Inquiry *inquiry, const Pr *pull, NeedKind kind, Effort effort)
{
    char number[NUMBER_SIZE];

    g_snprintf(number, sizeof number, "%d", pull->number);
    if (kind == NEED_MERGE_EVENT)
        return find_answer(inquiry, kind, number, "", effort);

    g_autofree char *version = g_strconcat(pull->fact->head_sha, " ", pull->fact->base, NULL);
    return find_answer(inquiry, kind, number, version, effort);
}

const LookupFact *inquiry_lookup(Inquiry *inquiry, NeedKind kind, const char *subject,
                                 Effort effort)
{
    const Lookup *lookup = find_answer(inquiry, kind, subject, "", effort);

    return lookup ? lookup->fact : NULL;
}

const LookupFact *pr_lookup(Inquiry *inquiry, const Pr *pull, NeedKind kind, Effort effort)
{
    const Lookup *lookup = find_pull_answer(inquiry, pull, kind, effort);

    return lookup ? lookup->fact : NULL;
}

static const Patch *patch_of(Inquiry *inquiry, Lookup *lookup)
{
    if (!lookup || lookup->fact->absent)
        return NULL;
    if (!lookup->patch) {
        const LookupFact *fact = lookup->fact;
        const GArray *prints = inquiry->snapshot->fingerprints;
        Patch *patch =
            patch_new(fact->count ? &g_array_index(prints, Fingerprint, fact->first) : NULL,
                      fact->count, fact->truncated);

        g_ptr_array_add(inquiry->patches, patch);
        lookup->patch = patch;
    }
    return lookup->patch;
}

const Patch *pr_patch(Inquiry *inquiry, const Pr *pull, Effort effort)
{
    return patch_of(inquiry, find_pull_answer(inquiry, pull, NEED_PULL_FILES, effort));
}

const Patch *commit_patch(Inquiry *inquiry, const char *sha, Effort effort)
{
    return patch_of(inquiry, find_answer(inquiry, NEED_COMMIT_FILES, sha, "", effort));
}

Pr *inquiry_fetch_pull(Inquiry *inquiry, int number)
{
    Pr *pull = inquiry_pull(inquiry, number);
    char subject[NUMBER_SIZE];

    if (!pull && number) {
        g_snprintf(subject, sizeof subject, "%d", number);
        inquiry_lookup(inquiry, NEED_PULL, subject, OR_FETCH);
    }
    return pull;
}

const PullCommitFact *lookup_commit(const Inquiry *inquiry, const LookupFact *lookup, guint index)
{
    if (!lookup || index >= lookup->count)
        return NULL;
    return &g_array_index(inquiry->snapshot->pull_commits, PullCommitFact, lookup->first + index);
}
