// Atomic saves. The data goes to a temporary file beside the target, which is then renamed. The
// writer holds a lock on the temporary file, so an unlocked one was left by a crash.
#include "shared/base/file_write.h"

#include "shared/base/clock.h"
#include "shared/base/memory.h"
#include "shared/base/os/descriptor.h"
#include "shared/base/path.h"
#include "shared/base/system_paths.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_TEMP_FILES = 1000, DEEPEST_DRAFT = 3 };

static const Seconds LOCK_TIMEOUT = 10;
static const Seconds LOCK_RETRY_INTERVAL = 0.002;

// Release 0.1.0 named a temporary file after its target.
static const char TEMP_FILE_PATTERN[] = "*.@(hookline|json|run|hlmap).+([0-9]).draft";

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
    for (int32_t links = 0; links < MAX_LINKS; links++) {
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

// Locks an open temporary file, and checks that it was not renamed or removed before that.
static bool lock_temp_file(int file, const char *path) {
    struct stat opened;
    struct stat named;
    return flock(file, LOCK_EX | LOCK_NB) == 0 && fstat(file, &opened) == 0 &&
           lstat(path, &named) == 0 && opened.st_ino == named.st_ino;
}

static void remove_if_abandoned(const char *temp_path) {
    const int file = open(temp_path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
    if (file >= 0) {
        if (lock_temp_file(file, temp_path)) {
            unlink(temp_path);
        }
        close(file);
    }
}

// Takes the lowest number that no running save uses, so each save cleans up after a killed one.
static int open_temp_file(const char *folder, mode_t mode, char temp_path[PATH_SIZE]) {
    for (int32_t number = 0; number < MAX_TEMP_FILES; number++) {
        snprintf(temp_path, PATH_SIZE, "%s/.hookline.%d.draft", folder, number);
        remove_if_abandoned(temp_path);
        const int file = open(temp_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        if (file < 0 ? errno != EEXIST : lock_temp_file(file, temp_path)) {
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

// Opens the temporary file that is to become the target. `mode` is for a target that is new.
static int begin_save(const Target *target, mode_t mode, char temp_path[PATH_SIZE]) {
    const int file = open_temp_file(target->folder, target->exists ? 0600 : mode, temp_path);
    // Only root can keep another user's ownership. Otherwise the group may change, so it loses its
    // permissions.
    if (file >= 0 && target->exists) {
        const bool same_owner = fchown(file, target->status.st_uid, target->status.st_gid) == 0;
        fchmod(file, target->status.st_mode & (same_owner ? 0777U : 0707U));
    }
    return file;
}

static bool commit_save(const Target *target, int file, const char *temp_path, bool replace) {
    const bool done = fsync(file) == 0 && (replace ? rename(temp_path, target->path) == 0
                                                   : rename_new(temp_path, target->path));
    if (done) {
        sync_folder(target->folder);
    }
    return done;
}

static bool end_save(int file, const char *temp_path, bool committed) {
    const int cause = errno;
    if (!committed) {
        unlink(temp_path);
    }
    errno = cause;
    return close_after(file, committed);
}

static bool write_regular(const Target *target, const void *data, size_t size, mode_t mode,
                          bool replace) {
    char temp_path[PATH_SIZE];
    const int file = begin_save(target, mode, temp_path);
    return file >= 0 && end_save(file, temp_path,
                                 descriptor_write(file, data, size) &&
                                     commit_save(target, file, temp_path, replace));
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

struct TempFile {
    Target target;
    char path[PATH_SIZE];
    int descriptor;
    bool committed;
};

TempFile *temp_file_create(const char *target, Error *error) {
    TempFile *file = NEW(TempFile);
    const bool found = find_target(target, &file->target);
    if (found && file->target.is_stream) {
        error_set(error, "cannot write %s: it is not a regular file", target);
    } else {
        file->descriptor = found ? begin_save(&file->target, 0666, file->path) : -1;
        if (file->descriptor >= 0) {
            return file;
        }
        write_failed(target, error);
    }
    free(file);
    return NULL;
}

const char *temp_file_path(const TempFile *file) {
    return file->path;
}

const char *temp_file_target(const TempFile *file) {
    return file->target.path;
}

bool temp_file_append(TempFile *file, const void *data, size_t size, Error *error) {
    return descriptor_write(file->descriptor, data, size) || write_failed(file->target.path, error);
}

bool temp_file_is_empty(const TempFile *file) {
    struct stat status;
    return fstat(file->descriptor, &status) != 0 || status.st_size == 0;
}

bool temp_file_commit(TempFile *file, bool replace, Error *error) {
    file->committed = commit_save(&file->target, file->descriptor, file->path, replace);
    return file->committed || write_failed(file->target.path, error);
}

void temp_file_destroy(TempFile *file) {
    if (file != NULL) {
        end_save(file->descriptor, file->path, file->committed);
    }
    free(file);
}

bool file_rename(const char *from, const char *to, Error *error) {
    return rename_new(from, to) || FAIL(error, "cannot rename %s: %s", from, strerror(errno));
}

bool file_check_writable(const char *path, Error *error) {
    Target target;
    if (!find_target(path, &target)) {
        return write_failed(path, error);
    }
    if (target.is_stream) {
        return true;
    }
    char temp_path[PATH_SIZE];
    const int file = open_temp_file(target.folder, 0600, temp_path);
    if (file < 0) {
        return write_failed(path, error);
    }
    unlink(temp_path);
    close(file);
    return true;
}

static int remove_if_temp_file(const char *path, const struct stat *status, int kind,
                               struct FTW *walk) {
    (void)status;
    if (kind == FTW_F && fnmatch(TEMP_FILE_PATTERN, path + walk->base, FNM_EXTMATCH) == 0) {
        remove_if_abandoned(path);
    }
    return kind == FTW_D && walk->level == DEEPEST_DRAFT ? FTW_SKIP_SUBTREE : FTW_CONTINUE;
}

void folder_remove_temp_files(const char *path) {
    char folder[PATH_SIZE];
    if (path_resolve(path, folder)) {
        nftw(folder, remove_if_temp_file, DEEPEST_DRAFT, FTW_PHYS | FTW_MOUNT | FTW_ACTIONRETVAL);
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
