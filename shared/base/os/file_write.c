// Atomic saves. The data goes to a draft, a temporary file beside the real one, which is then
// renamed. Its writer holds a lock on the draft, so one without a lock was left by a crash.
#include "shared/base/file.h"

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_DRAFTS = 1000, DEEPEST_DRAFT = 3 };

static const Seconds LOCK_TIMEOUT = 10;
static const Seconds LOCK_RETRY_INTERVAL = 0.002;

// Release 0.1.0 named a draft after its file.
static const char DRAFT_PATTERN[] = "*.@(hookline|json|run|hlmap).+([0-9]).draft";

// Where a path leads once its symbolic links are followed.
typedef struct {
    char path[PATH_SIZE], folder[PATH_SIZE];
    bool exists;
    bool is_stream; // a device, a pipe or an open descriptor: written to, and never replaced
    struct stat status;
} Target;

// Unlike realpath, this follows a link whose target is yet to be made. Fails with errno set.
static bool find_target(const char *path, Target *target) {
    snprintf(target->path, PATH_SIZE, "%s", path);
    for (int32_t links = 0; links < MOST_LINKS; links++) {
        char folder[PATH_SIZE];
        path_folder(target->path, folder);
        if (!path_resolve(folder, target->folder)) {
            return false;
        }
        target->exists = lstat(target->path, &target->status) == 0;
        if (!target->exists) {
            target->is_stream = false;
            return errno == ENOENT;
        }
        // /dev/stdout leads to /proc/PID/fd/1, whose file someone has open.
        if (!S_ISLNK(target->status.st_mode) || fnmatch("/proc/*/fd", target->folder, 0) == 0) {
            target->is_stream = !S_ISREG(target->status.st_mode);
            errno = EISDIR;
            return !S_ISDIR(target->status.st_mode) && access(target->path, W_OK) == 0;
        }
        char link[PATH_SIZE] = {0};
        if (readlink(target->path, link, sizeof link - 1) < 0) {
            return false;
        }
        snprintf(target->path, PATH_SIZE, "%s/%s", link[0] == '/' ? "" : target->folder, link);
    }
    errno = ELOOP;
    return false;
}

// Locks an open draft, and checks that it was not renamed or removed before that.
static bool lock_draft(int file, const char *path) {
    struct stat opened;
    struct stat named;
    return flock(file, LOCK_EX | LOCK_NB) == 0 && fstat(file, &opened) == 0 &&
           lstat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

static void remove_if_abandoned(const char *draft) {
    const int file = open(draft, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file >= 0) {
        if (lock_draft(file, draft)) {
            unlink(draft);
        }
        close(file);
    }
}

// Takes the lowest number that no running save has, so each save clears what a killed one left.
static int open_draft(const char *folder, mode_t mode, char draft[PATH_SIZE]) {
    for (int32_t number = 0; number < MOST_DRAFTS; number++) {
        snprintf(draft, PATH_SIZE, "%s/.hookline.%d.draft", folder, number);
        remove_if_abandoned(draft);
        const int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file < 0 ? errno != EEXIST : lock_draft(file, draft)) {
            return file;
        }
        if (file >= 0) {
            close(file);
        }
    }
    return -1;
}

static bool close_after(int file, bool done) {
    const int cause = errno;
    close(file);
    errno = cause;
    return done;
}

static bool write_stream(const char *path, const void *data, size_t size) {
    // Without O_NONBLOCK, opening a named pipe would wait for a reader.
    const int file = open(path, O_WRONLY | O_APPEND | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    return file >= 0 && close_after(file, descriptor_write(file, data, size));
}

// A rename survives a power cut only once the folder is on the disk too.
static void sync_folder(const char *path) {
    const int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

// NFS lacks RENAME_NOREPLACE, and FAT lacks links.
static bool rename_new(const char *from, const char *to) {
    return renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0 ||
           (errno == EINVAL && link(from, to) == 0 && unlink(from) == 0);
}

static bool write_regular(const Target *target, const void *data, size_t size, mode_t mode,
                          bool replace) {
    char draft[PATH_SIZE];
    const int file = open_draft(target->folder, target->exists ? 0600 : mode, draft);
    if (file < 0) {
        return false;
    }
    // Only root can give a file away. Anyone else's copy must not open it to another group.
    if (target->exists) {
        const bool same_owner = fchown(file, target->status.st_uid, target->status.st_gid) == 0;
        fchmod(file, target->status.st_mode & (same_owner ? 0777U : 0707U));
    }
    const bool done =
        descriptor_write(file, data, size) && fsync(file) == 0 &&
        (replace ? rename(draft, target->path) == 0 : rename_new(draft, target->path));
    const int cause = errno;
    if (done) {
        sync_folder(target->folder);
    } else {
        unlink(draft);
    }
    errno = cause;
    return close_after(file, done);
}

static bool write_failed(const char *path, Error *error) {
    return FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

bool file_write(const char *path, const void *data, size_t size, Error *error) {
    Target target;
    return (find_target(path, &target) &&
            (target.is_stream ? write_stream(target.path, data, size)
                              : write_regular(&target, data, size, 0666, true))) ||
           write_failed(path, error);
}

bool file_write_new(const char *path, const void *data, size_t size, FileAccess access,
                    Error *error) {
    Target target;
    return (find_target(path, &target) &&
            write_regular(&target, data, size, access == FILE_PRIVATE ? 0600 : 0666, false)) ||
           write_failed(path, error);
}

bool file_check_writable(const char *path, Error *error) {
    Target target;
    if (!find_target(path, &target)) {
        return write_failed(path, error);
    }
    if (target.is_stream) {
        return true;
    }
    char draft[PATH_SIZE];
    const int file = open_draft(target.folder, 0600, draft);
    if (file < 0) {
        return write_failed(path, error);
    }
    unlink(draft);
    close(file);
    return true;
}

static int clear_if_draft(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status;
    if (kind == FTW_F && fnmatch(DRAFT_PATTERN, path + walk->base, FNM_EXTMATCH) == 0) {
        remove_if_abandoned(path);
    }
    return kind == FTW_D && walk->level == DEEPEST_DRAFT ? FTW_SKIP_SUBTREE : FTW_CONTINUE;
}

void folder_remove_temp_files(const char *path) {
    char folder[PATH_SIZE];
    if (path_resolve(path, folder)) {
        nftw(folder, clear_if_draft, DEEPEST_DRAFT, FTW_PHYS | FTW_MOUNT | FTW_ACTIONRETVAL);
    }
}

struct FileLock {
    int folder;
};

// A lock on the file itself would be lost when a save replaces it.
FileLock *file_lock(const char *path, Error *error) {
    char name[PATH_SIZE];
    path_folder(path, name);
    const int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    const Seconds deadline = clock_now() + LOCK_TIMEOUT;
    while (folder < 0 || flock(folder, LOCK_EX | LOCK_NB) != 0) {
        const bool held = errno == EWOULDBLOCK;
        if (!held || clock_now() > deadline) {
            error_set(error, "cannot lock %s: %s", path,
                      held ? "another program holds it" : strerror(errno));
            if (folder >= 0) {
                close(folder);
            }
            return NULL;
        }
        clock_sleep_until(clock_now() + LOCK_RETRY_INTERVAL);
    }
    FileLock *lock = NEW(FileLock);
    lock->folder = folder;
    return lock;
}

void file_unlock(FileLock *lock) {
    if (lock != NULL) {
        close(lock->folder);
    }
    free(lock);
}
