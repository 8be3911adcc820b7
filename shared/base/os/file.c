#include "shared/base/file.h"
#include "shared/base/path.h"

#include "shared/base/hash.h"
#include "shared/base/memory.h"
#include "shared/base/os/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_open_file(int file, size_t limit, Bytes *bytes, Error *error) {
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode)) {
        return FAIL(error, "not a regular file");
    }
    const size_t size = (size_t)status.st_size;
    if (size > limit) {
        return FAIL(error, "%zu bytes is over the limit of %zu", size, limit);
    }
    uint8_t *data = NEW_ARRAY(uint8_t, size + 1);
    size_t done = 0;
    while (done < size) {
        const ssize_t got = read(file, data + done, size - done);
        if (got == 0) {
            break;
        }
        if (got < 0 && errno != EINTR) {
            error_set(error, "%s", strerror(errno));
            free(data);
            return false;
        }
        done += (size_t)MAX(got, 0);
    }
    *bytes = (Bytes){data, done};
    return true;
}

bool file_read(const char *path, size_t limit, Bytes *bytes, Error *error) {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) {
        return FAIL(error, "%s: %s", path, strerror(errno));
    }
    const bool done = read_open_file(file, limit, bytes, error);
    close(file);
    return done || FAIL_IN(error, "%s", path);
}

struct File {
    int descriptor;
    size_t size;
    char path[PATH_SIZE];
};

static File *open_regular(const char *path, int flags, Error *error) {
    const int descriptor = open(path, flags | O_CLOEXEC | O_NONBLOCK, 0666);
    if (descriptor < 0) {
        error_set(error, "%s: %s", path, strerror(errno));
        return NULL;
    }
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode)) {
        error_set(error, "%s: not a regular file", path);
        close(descriptor);
        return NULL;
    }
    File *file = NEW(File);
    file->descriptor = descriptor;
    file->size = (size_t)status.st_size;
    snprintf(file->path, sizeof file->path, "%s", path);
    return file;
}

File *file_create(const char *path, Error *error) {
    return open_regular(path, O_WRONLY | O_CREAT | O_EXCL, error);
}

File *file_open_to_append(const char *path, Error *error) {
    return open_regular(path, O_WRONLY | O_APPEND, error);
}

bool file_append(File *file, const void *data, size_t size, Error *error) {
    return descriptor_write(file->descriptor, data, size) ||
           FAIL(error, "cannot write %s: %s", file->path, strerror(errno));
}

bool file_sync(File *file, Error *error) {
    return fsync(file->descriptor) == 0 ||
           FAIL(error, "cannot write %s: %s", file->path, strerror(errno));
}

File *file_open(const char *path, Error *error) {
    return open_regular(path, O_RDONLY, error);
}

size_t file_size(const File *file) {
    return file->size;
}

bool file_read_at(const File *file, size_t offset, void *data, size_t size) {
    return pread(file->descriptor, data, size, (off_t)offset) == (ssize_t)size;
}

void file_close(File *file) {
    if (file != NULL) {
        close(file->descriptor);
    }
    free(file);
}

FILE *file_open_stream(const char *path) {
    return fopen(path, "w");
}

bool file_remove(const char *path, Error *error) {
    return unlink(path) == 0 || FAIL(error, "cannot delete %s: %s", path, strerror(errno));
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0 ||
           (errno != ENOENT && errno != ENOTDIR && errno != ENAMETOOLONG);
}

bool file_is_same(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

uint64_t file_change_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    const uint64_t when =
        hash_add((uint64_t)status.st_mtim.tv_sec, (uint64_t)status.st_mtim.tv_nsec);
    return hash_add(hash_add(when, (uint64_t)status.st_size), status.st_ino);
}

int64_t file_saved_date(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtim.tv_sec : 0;
}

void file_make_private(const char *path) {
    struct stat status;
    if (stat(path, &status) == 0 && status.st_uid == geteuid() &&
        (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) {
        chmod(path, status.st_mode & S_IRWXU);
    }
}
