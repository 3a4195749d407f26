#include "store/file_set.h"

#include <errno.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

#define NANOSECONDS 1000000000

static struct stat status_of(const char *database, const char *suffix)
{
    g_autofree char *path = g_strconcat(database, suffix, NULL);
    struct stat status;

    return stat(path, &status) == 0 ? status : (struct stat){0};
}

FileSet file_set_read(const char *database)
{
    const struct stat status = status_of(database, "");

    return (FileSet){.database = status.st_ino,
                     .wal = status_of(database, "-wal").st_ino,
                     .shm = status_of(database, "-shm").st_ino,
                     .mode = status.st_mode & ACCESSPERMS,
                     .size = status.st_size,
                     .written_ns =
                         status.st_mtim.tv_sec * (int64_t)NANOSECONDS + status.st_mtim.tv_nsec};
}

bool file_set_has_same_inodes(FileSet one, FileSet other)
{
    return one.database == other.database && one.wal == other.wal && one.shm == other.shm;
}

bool file_set_equal(FileSet one, FileSet other)
{
    return file_set_has_same_inodes(one, other) && one.size == other.size &&
           one.written_ns == other.written_ns;
}

bool file_check_permission(const char *path, StoreAccess wanted, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat status;

    if (stat(path, &status) != 0) {
        if (errno != ENOENT)
            return error_set(error, ERROR_FAILED,
                             "cannot reach %s: %s. The service's database is open to the group "
                             "backportd",
                             path, g_strerror(errno));
        if (wanted != STORE_OWN)
            return error_set(error, ERROR_USAGE,
                             "there is no database at %s: run `backportd sync OWNER/NAME` first, "
                             "or name one with --database or --config",
                             path);
        return access(folder, W_OK) == 0 ||
               error_set(error, ERROR_USAGE, "cannot create the database %s: %s", path,
                         g_strerror(errno));
    }
    if (!S_ISREG(status.st_mode))
        return error_set(error, ERROR_USAGE, "the database %s is not a file", path);
    if (access(path, wanted == STORE_READ ? R_OK : W_OK) == 0)
        return true;

    const char *cause = g_strerror(errno);
    const struct passwd *owner = getpwuid(status.st_uid);
    return error_set(error, ERROR_FAILED,
                     "cannot %s %s: %s. This needs its owner's rights: use `sudo -u %s`",
                     wanted == STORE_READ ? "read" : "change", path, cause,
                     owner ? owner->pw_name : "backportd");
}
