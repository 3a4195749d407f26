#include "patch/paths.h"

#include <fnmatch.h>
#include <glib.h>
#include <string.h>

static const char *const SUPPORT_FOLDERS[] = {
    "test",     "tests",      "testing",      "testdata",      "testsuite",     "__tests__",
    "spec",     "e2e",        "doc",          "docs",          "documentation", "changelog",
    "changes",  "changelogs", "changelog.d",  ".changeset",    "news",          "news.d",
    "unittest", "unittests",  "releasenotes", "release-notes", "newsfragments",
};

static const char *const SUPPORT_FILES[] = {
    "test_*",      "test-*",     "*_test.*",      "*_tests.*",     "*.test.*",
    "*.spec.*",    "*_spec.*",   "*[a-z]Test.*",  "*[a-z]Tests.*", "conftest.py",
    "*.md",        "*.mdx",      "*.rst",         "*.adoc",        "AUTHORS*",
    "CHANGE[LS]*", "ChangeLog*", "CONTRIBUTORS*", "NEWS*",         "README*",
};

const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

static bool is_support_folder(const char *start, size_t length)
{
    for (size_t i = 0; i < G_N_ELEMENTS(SUPPORT_FOLDERS); i++)
        if (g_ascii_strncasecmp(start, SUPPORT_FOLDERS[i], length) == 0 &&
            SUPPORT_FOLDERS[i][length] == '\0')
            return true;
    return false;
}

bool path_is_code(const char *path)
{
    for (const char *slash; (slash = strchr(path, '/')); path = slash + 1)
        if (is_support_folder(path, (size_t)(slash - path)))
            return false;
    for (size_t i = 0; i < G_N_ELEMENTS(SUPPORT_FILES); i++)
        if (fnmatch(SUPPORT_FILES[i], path, 0) == 0)
            return false;
    return true;
}
