#include "model/git.h"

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
