#include "report/files.h"

#include <sys/stat.h>

#include "report/html.h"
#include "report/metrics.h"

typedef char *Render(Store *store, RepoId repo, GError **error);

/* The new file is renamed over whatever has that name. */
static bool check_replaceable(const Store *store, const char *path, GError **error)
{
    struct stat target;
    struct stat database;

    if (stat(path, &target) != 0)
        return true;
    if (!S_ISREG(target.st_mode))
        return error_set(error, ERROR_FAILED, "it is not a regular file");
    if (stat(store_path(store), &database) == 0 && database.st_dev == target.st_dev &&
        database.st_ino == target.st_ino)
        return error_set(error, ERROR_FAILED, "it is the database");
    return true;
}

static char *render_snapshot(Store *store, Render *render, GError **error)
{
    g_autoptr(Txn) snapshot = store_begin_read(store, error);

    return snapshot ? render(store, EVERY_REPO, error) : NULL;
}

static bool publish(Store *store, Render *render, const char *key, const char *path, GError **error)
{
    if (!path)
        return true;
    g_autofree char *text =
        check_replaceable(store, path, error) ? render_snapshot(store, render, error) : NULL;
    return (text && g_file_set_contents(path, text, -1, error)) ||
           error_wrap(error, "cannot write %s %s", key, path);
}

bool report_write_files(Store *store, const char *report_file, const char *metrics_file,
                        GError **error)
{
    bool has_page = publish(store, html_render, "report_file", report_file, error);

    return publish(store, metrics_render, "metrics_file", metrics_file, has_page ? error : NULL) &&
           has_page;
}
