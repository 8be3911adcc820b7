#include "base/file.h"

#include "base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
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

static bool write_all(int file, const uint8_t *data, size_t size) {
    while (size > 0) {
        const ssize_t written = write(file, data, size);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        data += MAX(written, 0);
        size -= (size_t)MAX(written, 0);
    }
    return true;
}

// Something like /dev/stdout, which must be written to and not replaced.
static bool is_special(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

// Opens what is written first: a draft beside the file, or a special file itself.
static int open_draft(const char *path, char draft[PATH_SIZE], mode_t mode) {
    if (is_special(path)) {
        draft[0] = '\0';
        return open(path, O_WRONLY | O_CLOEXEC | O_NONBLOCK);
    }
    snprintf(draft, PATH_SIZE, "%s.%d.draft", path, (int)gettid());
    return open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, mode);
}

static bool replace(const char *path, const void *data, size_t size, mode_t mode, Error *error) {
    char draft[PATH_SIZE];
    const int file = open_draft(path, draft, mode);
    const bool done = file >= 0 && write_all(file, data, size) &&
                      (draft[0] == '\0' || (fsync(file) == 0 && rename(draft, path) == 0));
    if (!done) {
        error_set(error, "cannot write %s: %s", path, strerror(errno));
        unlink(draft);
    }
    if (file >= 0) {
        close(file);
    }
    return done;
}

bool file_write(const char *path, const void *data, size_t size, Error *error) {
    return replace(path, data, size, 0666, error);
}

bool file_write_private(const char *path, const void *data, size_t size, Error *error) {
    return replace(path, data, size, 0600, error);
}

bool file_check_writable(const char *path, Error *error) {
    char draft[PATH_SIZE];
    const int file = open_draft(path, draft, 0600);
    if (file < 0) {
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    }
    close(file);
    unlink(draft);
    return true;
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

bool file_append(File *file, const void *data, size_t size, Error *error) {
    return write_all(file->descriptor, data, size) ||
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

bool file_remove(const char *path, Error *error) {
    return unlink(path) == 0 || FAIL(error, "cannot delete %s: %s", path, strerror(errno));
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

void folder_visit(const char *path, void (*visit)(const char *name, void *context), void *context) {
    struct dirent **entries = NULL;
    const int count = scandir(path, &entries, NULL, by_bytes);
    for (int i = 0; i < count; i++) {
        if (entries[i]->d_name[0] != '.') {
            visit(entries[i]->d_name, context);
        }
        free(entries[i]);
    }
    free(entries);
}

// An installed copy keeps its data in share/hookline beside bin; any other uses the source tree.
static void find_shipped_root(char out[PATH_SIZE]) {
    char program[PATH_SIZE] = {0};
    if (readlink("/proc/self/exe", program, sizeof program - 1) > 0) {
        const int folder_length = (int)(path_file_name(program) - program);
        snprintf(out, PATH_SIZE, "%.*s../share/hookline", folder_length, program);
        if (file_exists(out)) {
            return;
        }
    }
    snprintf(out, PATH_SIZE, "%s", HOOKLINE_SOURCE_DIR);
}

void path_of_shipped(char out[PATH_SIZE], const char *format, ...) {
    char relative[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(relative, sizeof relative, format, arguments);
    va_end(arguments);

    char root[PATH_SIZE];
    find_shipped_root(root);
    snprintf(out, PATH_SIZE, "%s/%s", root, relative);
}

bool path_resolve(const char *path, char out[PATH_SIZE]) {
    char *resolved = realpath(path, NULL);
    const bool done = resolved != NULL && snprintf(out, PATH_SIZE, "%s", resolved) < PATH_SIZE;
    free(resolved);
    return done;
}

const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}
