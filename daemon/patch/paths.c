#include "patch/paths.h"

#include <string.h>

#include "text/pattern.h"

#define FOLDER(names) "(?:^|/)(?i:" names ")/"
#define FILE(names) "(?:^|/)(?:" names ")$"
#define NAME "[^/]*"
#define LOCK_FILES "go\\.sum|" NAME "(?:\\.lock|-lock\\.(?:json|yaml))"

/* The first that matches counts: docs/releases/1.4.txt is notes, and tests/go.mod a test. */
static struct {
    PathKind kind;
    FixedPattern pattern;
} KINDS[] =
    {
        // clang-format off
    {PATH_NOTES, {.source =
        FOLDER("changes|changelogs?|changelog\\.d|\\.changeset|news|news\\.d|newsfragments|"
               "release[-_]?notes|docs?/(?:[^/]+/)*(?:releases?|announce|whats_?new)") "|"
        FILE("(?:CHANGE[LS]|ChangeLog|NEWS|HISTORY|RELEASE[-_]?NOTES|AUTHORS|CONTRIBUTORS)" NAME
             "|(?i:changelog|changes|history|release[-_]?notes)\\.(?:md|rst|txt|adoc|ya?ml)")}},
    {PATH_TEST, {.source =
        FOLDER("tests?|testing|testdata|testsuite|__tests__|spec|e2e|unittests?") "|"
        FILE("test[-_]" NAME "|conftest\\.py|" NAME "(?:_tests?|\\.test|[._]spec|[a-z]Tests?)\\." NAME)}},
    {PATH_DOC, {.source =
        FOLDER("docs?|documentation") "|" FILE("README" NAME "|" NAME "\\.(?:mdx?|rst|adoc)")}},
    {PATH_CI, {.source =
        "^(?:\\.github|\\.circleci|\\.buildkite|\\.?ci|\\.pfnci|\\.?azure-pipelines)/|"
        FILE("\\.(?:gitlab-ci|travis|cirrus|pre-commit-config|readthedocs)\\.ya?ml|Jenkinsfile|"
             "\\.?(?:appveyor|azure-pipelines|codecov)\\.ya?ml")}},
    {PATH_VERSION, {.source = FILE("(?i:[._]*version_*(?:\\.\\w+)?)")}},
    {PATH_MANIFEST, {.source =
        FILE("go\\.mod|package\\.json|composer\\.json|(?:Cargo|pyproject)\\.toml|Gemfile|pom\\.xml|"
             "(?:requirements|constraints)" NAME "\\.txt|" LOCK_FILES)}},
        // clang-format on
};

const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash ? slash + 1 : path;
}

PathKind path_kind(const char *path)
{
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++)
        if (pattern_in(&KINDS[i].pattern, span_of(path), NULL))
            return KINDS[i].kind;
    return PATH_CODE;
}

bool path_is_lock_file(const char *path)
{
    static FixedPattern names = {.source = FILE(LOCK_FILES)};

    return pattern_in(&names, span_of(path), NULL);
}

bool path_is_vendored(const char *path)
{
    static FixedPattern folders = {
        .source = FOLDER("_?vendor|vendored|third[-_]?party|3rdparty|node_modules|deps")};

    return pattern_in(&folders, span_of(path), NULL);
}

bool path_is_recipe(const char *path)
{
    static FixedPattern names = {
        .source = FILE("(?:Docker|Container|Make)file" NAME "|CMakeLists\\.txt|" NAME
                       "\\.(?:mk|cmake|bzl)|(?:scripts?|hack|tools|build)/(?:.*/)?" NAME "\\.sh")};

    return pattern_in(&names, span_of(path), NULL);
}

const char *path_comment_marker(const char *path)
{
    static struct {
        const char *marker;
        FixedPattern pattern;
    } LANGUAGES[] = {
        {"//",
         {.source =
              "\\.(?:[ch](?:pp|xx)?|cc|hh|cuh?|cs|mm|go|rs|java|kts?|scala|swift|dart|zig|php|"
              "proto|[cm]?[jt]sx?)$"}},
        {"#",
         {.source =
              "\\.(?:py[ix]?|px[di]|rb|p[lm]|(?:ba)?sh|exs?|nix|tf|toml|ya?ml|cmake|mk|bzl)$|" FILE(
                  "Makefile|Dockerfile|CMakeLists\\.txt")}},
        {"--", {.source = "\\.(?:sql|lua|hs)$"}},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(LANGUAGES); i++)
        if (pattern_in(&LANGUAGES[i].pattern, span_of(path), NULL))
            return LANGUAGES[i].marker;
    return NULL;
}
