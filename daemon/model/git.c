#include "model/git.h"

#include <string.h>

enum {
    SHORTEST_HASH = 7
};

guint sha_start_hash(const void *sha)
{
    guint hash = 0;

    for (const char *c = sha; *c && c < (const char *)sha + SHORTEST_HASH; c++)
        hash = hash * 61 + (guchar)*c;
    return hash;
}

gboolean shas_start_alike(const void *one, const void *other)
{
    return strncmp(one, other, SHORTEST_HASH) == 0;
}

void repository_free(Repository *repository)
{
    if (!repository)
        return;
    g_free(repository->name);
    g_free(repository->url);
    g_free(repository->default_branch);
    g_free(repository->clone_url);
    g_free(repository);
}

void ref_free(Ref *ref)
{
    if (!ref)
        return;
    g_free(ref->name);
    g_free(ref->sha);
    g_free(ref);
}

void commit_free(Commit *commit)
{
    if (!commit)
        return;
    g_free(commit->sha);
    g_strfreev(commit->parents);
    g_free(commit->author);
    g_free(commit->message);
    g_free(commit);
}

void changed_file_free(ChangedFile *file)
{
    if (!file)
        return;
    g_free(file->path);
    g_free(file->previous_path);
    g_free(file->blob_sha);
    g_free(file->diff);
    g_free(file);
}
