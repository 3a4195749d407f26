#include "store/files.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NANOSECONDS 1000000000
#define NOTE_SIZE 128
#define OPEN_FILES "open "

struct OwnerLock {
    int fd;
    char *database;
    bool vouches;
};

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

static int open_lock_file(const char *database, int flags)
{
    g_autofree char *path = g_strconcat(database, ".lock", NULL);

    return open(path, flags | O_CLOEXEC, 0644);
}

static char *describe_file(const char *path)
{
    const struct stat status = status_of(path, "");

    return g_strdup_printf("%ju %jd %jd.%09ld\n", (uintmax_t)status.st_ino,
                           (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec);
}

OwnerLock *owner_lock_take(const char *database, GError **error)
{
    const int fd = open_lock_file(database, O_RDWR | O_CREAT);

    if (fd < 0) {
        error_set(error, ERROR_FAILED, "cannot write %s.lock: %s", database, g_strerror(errno));
        return NULL;
    }
    if (fcntl(fd, F_OFD_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0) {
        if (errno == EAGAIN)
            error_set(error, ERROR_FAILED,
                      "%s is in use: another `backportd run` or `sync` holds it", database);
        else
            error_set(error, ERROR_FAILED, "cannot lock %s.lock: %s", database, g_strerror(errno));
        close(fd);
        return NULL;
    }

    char note[NOTE_SIZE] = "";
    g_autofree char *now = describe_file(database);
    OwnerLock *lock = g_new0(OwnerLock, 1);
    lock->fd = fd;
    lock->database = g_strdup(database);
    /* The note is wiped at once, so that a crash leaves none. */
    lock->vouches =
        pread(fd, note, sizeof note - 1, 0) > 0 && ftruncate(fd, 0) == 0 && g_str_equal(note, now);
    return lock;
}

void owner_lock_release(OwnerLock *lock, bool is_sound)
{
    if (!lock)
        return;
    if (ftruncate(lock->fd, 0) == 0 && is_sound) {
        g_autofree char *note = describe_file(lock->database);
        /* A note that could not be written only costs the next owner a check. */
        G_GNUC_UNUSED const ssize_t written = pwrite(lock->fd, note, strlen(note), 0);
    }
    close(lock->fd);
    g_free(lock->database);
    g_free(lock);
}

bool owner_lock_vouches_for_database(const OwnerLock *lock)
{
    return lock->vouches;
}

bool owner_lock_is_held(const char *database)
{
    const int fd = open_lock_file(database, O_RDONLY);
    struct flock probe = {.l_type = F_RDLCK};

    if (fd < 0)
        return false;
    const bool held = fcntl(fd, F_OFD_GETLK, &probe) == 0 && probe.l_type != F_UNLCK;
    close(fd);
    return held;
}

bool owner_lock_is_in_place(const OwnerLock *lock)
{
    g_autofree char *path = g_strconcat(lock->database, ".lock", NULL);
    struct stat held;
    struct stat named;

    return fstat(lock->fd, &held) == 0 && stat(path, &named) == 0 && held.st_ino == named.st_ino;
}

/* Of one length, so that one write replaces the last. */
static char *describe_open_files(FileSet files)
{
    return g_strdup_printf(OPEN_FILES "%016" PRIx64 " %016" PRIx64 " %016" PRIx64 "\n",
                           files.database, files.wal, files.shm);
}

void owner_lock_note_files(OwnerLock *lock, FileSet files)
{
    g_autofree char *note = describe_open_files(files);
    /* Without it, the owner still notices a loss within a second. */
    G_GNUC_UNUSED const ssize_t written = pwrite(lock->fd, note, strlen(note), 0);

    lock->vouches = false;
}

bool owner_lock_has_lost_files(const char *database)
{
    g_autofree char *path = g_strconcat(database, ".lock", NULL);
    g_autofree char *note = NULL;
    g_autofree char *named = describe_open_files(file_set_read(database));

    return g_file_get_contents(path, &note, NULL, NULL) && g_str_has_prefix(note, OPEN_FILES) &&
           !g_str_equal(note, named) && owner_lock_is_held(database);
}
