#include "shared/base/path.h"

#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

const char *path_file_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

void path_folder(const char *path, char out[PATH_SIZE]) {
    const int length = (int)(path_file_name(path) - path);
    snprintf(out, PATH_SIZE, "%.*s", MAX(length - 1, 1), length > 0 ? path : ".");
}

const char *path_extension(const char *path) {
    const char *dot = strrchr(path_file_name(path), '.');
    return dot != NULL ? dot : path + strlen(path);
}

void path_stem(const char *path, char *out, size_t size) {
    const char *name = path_file_name(path);
    snprintf(out, size, "%.*s", (int)(path_extension(name) - name), name);
}

bool path_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path);
    return length >= strlen(extension) &&
           text_equal_ignoring_case(path + length - strlen(extension), extension);
}

bool path_join(const char *from, const char *reference, char out[PATH_SIZE]) {
    if (strlen(from) + strlen(reference) >= PATH_SIZE) {
        return false;
    }
    from = reference[0] == '/' ? "/" : from;
    snprintf(out, PATH_SIZE, "%.*s", (int)(path_file_name(from) - from), from);
    while (*reference != '\0') {
        const int length = (int)strcspn(reference, "/");
        const bool is_last = reference[length] == '\0';
        if (length == 2 && strncmp(reference, "..", 2) == 0) {
            out[MAX(strlen(out), 2) - 1] = '\0';
            out[path_file_name(out) - out] = '\0';
        } else if (length > 1 || (length == 1 && reference[0] != '.')) {
            text_append(out, PATH_SIZE, "%.*s%s", length, reference, is_last ? "" : "/");
        }
        reference += length + !is_last;
    }
    return true;
}

bool path_is_inside(const char *path, const char *folder) {
    size_t length = strlen(folder);
    length -= length > 0 && folder[length - 1] == '/';
    return strncmp(path, folder, length) == 0 && path[length] == '/';
}
