#include "git/mirror.h"

#define MARKER "backportd-mirror"

char *mirror_path(const char *database, RepoId repo)
{
    return g_strdup_printf("%s-mirrors/%" G_GINT64_FORMAT ".git", database, repo);
}

bool mirror_exists(const char *path)
{
    g_autofree char *marker = g_build_filename(path, MARKER, NULL);

    return g_file_test(marker, G_FILE_TEST_IS_REGULAR);
}
