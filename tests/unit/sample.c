#include "sample.h"

#include "patch/fingerprint.h"
#include "text/advisories.h"
#include "text/references.h"
#include "text/requests.h"
#include "text/subject.h"

#define ADD(list, Type, ...) ((Type *)append(&(list), ARENA_NEW(sample.arena, Type, __VA_ARGS__)))
#define TEXT(...) ((char *)arena_printf(sample.arena, __VA_ARGS__))
#define KEEP(text) arena_take_text(sample.arena, text)

static const char *const NAMES[] = {"acme/widgets", NULL};

Sample sample;

static void *append(GPtrArray **list, void *item)
{
    arena_append(sample.arena, list, item);
    return item;
}

int sample_start(void **state G_GNUC_UNUSED)
{
    Arena *arena = arena_new();
    Policy *policy = arena_own(arena, policy_new(), (GDestroyNotify)policy_free);

    sample = (Sample){.arena = arena,
                      .policy = policy,
                      .snapshot = {.name = NAMES[0],
                                   .url = "https://example.org/acme/widgets",
                                   .default_branch = "main",
                                   .policy = policy,
                                   .now = 20000 * DAY},
                      .patches = arena_table(arena, g_str_hash, g_str_equal),
                      .own_commits = arena_table(arena, g_str_hash, g_str_equal)};
    PUSH(99, "Start the project");
    sample_branch(OLD, "main");
    sample_branch(LINE, "main");
    return 0;
}

int sample_end(void **state G_GNUC_UNUSED)
{
    arena_free(sample.arena);
    return 0;
}

void sample_wait(Duration duration)
{
    sample.snapshot.now += duration;
}

static const char *hash_of(const char *start)
{
    return TEXT("%.40s", TEXT("%s%s", start, "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"));
}

const char *sample_hash(int number)
{
    return hash_of(TEXT("c0de%d", number));
}

static Ref *find_branch(const char *name)
{
    FOR_EACH (Ref, ref, sample.snapshot.branches)
        if (g_strcmp0(ref->name, name) == 0)
            return ref;
    return NULL;
}

static char *resolve(const char *at)
{
    return find_branch(at) ? find_branch(at)->sha : (char *)at;
}

void sample_branch(const char *name, const char *at)
{
    char *sha = resolve(at);
    Ref *ref = find_branch(name) ?: ADD(sample.snapshot.branches, Ref, .name = (char *)name);

    ref->sha = sha;
}

void sample_tag(const char *name, const char *at)
{
    ADD(sample.snapshot.tags, Ref, (char *)name, resolve(at));
}

static void add_references(int from_pr, const char *from_sha, GPtrArray *references)
{
    arena_own(sample.arena, references, (GDestroyNotify)g_ptr_array_unref);
    FOR_EACH (const Reference, reference, references)
        ADD(sample.snapshot.references, ReferenceFact, from_pr, from_sha, *reference);
}

void sample_add_references(int from_pr, const char *from_sha, const char *message)
{
    add_references(from_pr, from_sha, references_in_commit(NAMES, message));
}

static const char *add_commit(const char *sha, const char *parents, const char *author,
                              SampleCommit commit)
{
    ADD(sample.snapshot.commits, CommitFact, .sha = sha, .parents = parents, .author = author,
        .subject = KEEP(g_strndup(commit.message, strcspn(commit.message, "\n"))),
        .title_key = KEEP(subject_key(commit.message)), .committed_at = sample.snapshot.now,
        .request_text = KEEP(request_text_of(commit.message)),
        .advisories = KEEP(advisories_fixed_by(commit.message, strchr(commit.message, '\n'))));
    sample_add_references(0, sha, commit.message);
    g_hash_table_insert(sample.patches, (void *)sha, (void *)commit.patch);
    return sha;
}

static SampleChange with_defaults(SampleChange change)
{
    const char *joined = NULL;

    for (size_t i = 0; i < G_N_ELEMENTS(change.commits) && change.commits[i].message; i++)
        joined = joined ? TEXT("%s; %s", joined, change.commits[i].patch) : change.commits[i].patch;
    change.patch = change.patch ?: joined ?: TEXT("src/part%1$d.c +own%1$d*6", change.number);
    change.on = change.on ?: "main";
    change.author = change.author ?: "dev1";
    change.body = change.body ?: "";
    if (!joined)
        change.commits[0] = (SampleCommit){change.title, change.patch};
    sample_wait(HOUR);
    return change;
}

/* `merged` may be NULL. */
static void commit_to_base(const SampleChange *change, const char *merged, const char *message)
{
    const char *before = find_branch(change->on) ? resolve(change->on) : "";

    sample_branch(change->on, add_commit(sample_hash(change->number),
                                         merged ? TEXT("%s %s", before, merged) : before,
                                         change->author, (SampleCommit){message, change->patch}));
}

void sample_push(SampleChange change)
{
    change = with_defaults(change);
    commit_to_base(&change, resolve(change.head), TEXT("%s\n\n%s", change.title, change.body));
}

static void merge_pull(const SampleChange *change, const PullFact *pull, const GPtrArray *own)
{
    const int number = change->number;
    const char *tip = resolve(change->on);

    for (guint i = 0; change->by != BY_SQUASH && i < array_length(own); i++) {
        const char *copy =
            i + 1 < own->len ? hash_of(TEXT("beef%d%u", number, i)) : pull->merge_sha;
        const PullCommitFact *commit = array_at(own, i);

        tip = add_commit(change->by == BY_MERGE ? commit->sha : copy, tip, change->author,
                         change->commits[i]);
    }
    if (change->by == BY_REBASE)
        sample_branch(change->on, tip);
    else if (change->by == BY_MERGE)
        commit_to_base(change, pull->head_sha,
                       TEXT("Merge pull request #%d from dev1/%s", number, pull->head));
    else
        commit_to_base(change, NULL, TEXT("%s (#%d)", change->title, number));
}

static int compare_pulls(const void *a, const void *b)
{
    return (*(const PullFact *const *)a)->number - (*(const PullFact *const *)b)->number;
}

void sample_pull(SampleChange change, PullState state)
{
    const Ref *merged = find_branch(change.head);
    const char *number = TEXT("%d", change.number), *head_sha = merged ? merged->sha : NULL;
    GPtrArray *own = NULL;

    change = with_defaults(change);
    for (size_t i = 0; !merged && i < G_N_ELEMENTS(change.commits) && change.commits[i].patch;
         i++) {
        head_sha = hash_of(TEXT("feed%s%zu", number, i));
        ADD(own, PullCommitFact, head_sha, change.commits[i].message, false);
        g_hash_table_insert(sample.patches, (void *)head_sha, (void *)change.commits[i].patch);
    }
    g_hash_table_insert(sample.patches, (void *)number, (void *)change.patch);
    g_hash_table_insert(sample.own_commits, (void *)number, own);

    const Timestamp now = sample.snapshot.now;
    const PullFact *pull =
        ADD(sample.snapshot.pulls, PullFact, .number = change.number, .state = state,
            .title = change.title, .title_key = KEEP(subject_key(change.title)), .base = change.on,
            .head = change.head ?: "topic", .head_sha = head_sha, .author = change.author,
            .request_text = KEEP(request_text_of(change.body)),
            .advisories = KEEP(advisories_fixed_by(change.title, change.body)),
            .created_at = now - MINUTE, .closed_at = state == PULL_OPEN ? 0 : now,
            .merged_at = state == PULL_MERGED ? now : 0,
            .merge_sha = state == PULL_MERGED ? sample_hash(change.number) : NULL);
    g_ptr_array_sort(sample.snapshot.pulls, compare_pulls);
    add_references(
        pull->number, NULL,
        references_in_pull(&(PullText){NAMES, pull->number, pull->title, change.body, pull->head,
                                       pull->base, g_str_equal(pull->base, "main")}));
    if (change.label)
        sample_label(change.number, change.label);
    if (change.milestone)
        sample_label(change.number, change.milestone)->is_milestone = true;
    if (state == PULL_MERGED)
        merge_pull(&change, pull, own);
}

MarkFact *sample_label(int number, const char *name)
{
    return ADD(sample.snapshot.marks, MarkFact, .number = number, .name = name,
               .added_at = sample.snapshot.now);
}

CommentFact *sample_comment(int number, const char *body)
{
    return ADD(sample.snapshot.comments, CommentFact, .number = number, .body = body,
               .id = array_length(sample.snapshot.comments) + 1, .author = "dev2",
               .permission = PERMISSION_WRITE, .association = "NONE",
               .created_at = sample.snapshot.now);
}

DecisionFact *sample_decide(DecisionKind kind, int number, const char *branch, const char *target)
{
    return ADD(sample.snapshot.decisions, DecisionFact, .change.pr = number, .branch = branch,
               .id = array_length(sample.snapshot.decisions) + 1, .kind = kind, .target = target,
               .decided_by = "dev2", .reason = "we agreed", .decided_at = sample.snapshot.now);
}

static void add_lines(GString *diff, const char *word)
{
    const char *star = strchr(word, '*');

    if (*word == '=')
        g_string_append_printf(diff, " %s\n", word + 1);
    else if (g_str_has_prefix(word + 1, "//"))
        g_string_append_printf(diff, "%.3s %s\n", word, word + 3);
    else if (!star)
        g_string_append_printf(diff, g_str_has_suffix(word, "<<<") ? "%s<<<< ours\n" : "%s\n",
                               word);
    for (gint64 i = star ? g_ascii_strtoll(star + 1, NULL, 10) : 0; i > 0; i--)
        g_string_append_printf(diff, "%.*s %d\n", (int)(star - word), word, (int)i);
}

GPtrArray *sample_files(const char *patch)
{
    g_auto(GStrv) texts = g_strsplit(patch, "; ", -1);
    GPtrArray *files = NULL;

    for (char **text = texts; *text && !g_str_equal(*text, "..."); text++) {
        g_auto(GStrv) words = g_strsplit(*text, " ", -1);
        g_autoptr(GString) diff = g_string_new(NULL);
        ChangedFile file = {.path = words[0]};

        for (char **word = words + 1; *word; word++)
            if (g_str_has_prefix(*word, "from="))
                file.previous_path = strchr(*word, '=') + 1;
            else if (g_str_has_prefix(*word, "blob="))
                file.blob_sha = *word;
            else if (g_ascii_isalpha(**word))
                file.status = g_str_equal(*word, "new") ? FILE_ADDED : FILE_REMOVED;
            else
                add_lines(diff, *word);
        file.diff = diff->str;
        arena_append(
            sample.arena, &files,
            arena_own(sample.arena, fingerprint_file(&file), (GDestroyNotify)fingerprint_free));
    }
    return files;
}
