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

bool path_has_extension(const char *path, const char *extension) {
    const size_t length = strlen(path);
    return length >= strlen(extension) &&
           text_equal_ignoring_case(path + length - strlen(extension), extension);
}
