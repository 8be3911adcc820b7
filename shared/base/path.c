#include "shared/base/file.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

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

bool path_resolve(const char *path, char out[PATH_SIZE]) {
    char *resolved = realpath(path, NULL);
    const bool done = resolved != NULL && snprintf(out, PATH_SIZE, "%s", resolved) < PATH_SIZE;
    free(resolved);
    return done;
}

typedef struct {
    const char *wanted;
    int32_t count;
    char found[2][256];
} CaseMatches;

static void collect_match(const char *name, void *context) {
    CaseMatches *matches = context;
    if (matches->count < COUNT_OF(matches->found) &&
        text_equal_ignoring_case(name, matches->wanted)) {
        snprintf(matches->found[matches->count++], sizeof matches->found[0], "%s", name);
    }
}

bool path_match_case(const char *path, char out[PATH_SIZE], Error *error) {
    char matched[PATH_SIZE] = "";
    for (const char *part = path; *part != '\0';) {
        const size_t slashes = strspn(part, "/");
        const size_t length = strcspn(part + slashes, "/");
        text_append(matched, PATH_SIZE, "%.*s", (int)(slashes + length), part);
        part += slashes + length;
        if (file_exists(matched)) {
            continue;
        }
        char folder[PATH_SIZE];
        path_folder(matched, folder);
        CaseMatches matches = {.wanted = path_file_name(matched)};
        folder_visit(folder, collect_match, &matches);
        if (matches.count > 1) {
            return FAIL(error, "%s: it could be \"%s\" or \"%s\"", matched, matches.found[0],
                        matches.found[1]);
        }
        if (matches.count == 1) {
            matched[matches.wanted - matched] = '\0';
            text_append(matched, PATH_SIZE, "%s", matches.found[0]);
        }
    }
    memcpy(out, matched, strlen(matched) + 1);
    return true;
}

bool path_expand_home(const char *path, char out[PATH_SIZE], Error *error) {
    const char *home = getenv("HOME");
    const bool from_home = path[0] == '~' && (path[1] == '/' || path[1] == '\0');
    if (from_home ? home == NULL || home[0] == '\0' : path[0] == '~' || path[0] == '$') {
        return FAIL(error, "\"%s\" cannot be expanded: write the whole path, or put ./ before it",
                    path);
    }
    return snprintf(out, PATH_SIZE, "%s%s", from_home ? home : "", path + from_home) < PATH_SIZE ||
           FAIL(error, "it is longer than %d bytes", PATH_SIZE - 1);
}

bool path_of_user_data(char out[PATH_SIZE]) {
    const char *data = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    const bool has_data = data != NULL && data[0] != '\0';
    if (!has_data && (home == NULL || home[0] == '\0')) {
        return false;
    }
    snprintf(out, PATH_SIZE, "%s%s/hookline", has_data ? data : home,
             has_data ? "" : "/.local/share");
    return true;
}

// A build folder has the same layout as an installed copy, with links to the source tree.
void path_of_shipped(char out[PATH_SIZE], const char *format, ...) {
    char relative[PATH_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(relative, sizeof relative, format, arguments);
    va_end(arguments);

    char program[PATH_SIZE] = {0};
    if (readlink("/proc/self/exe", program, sizeof program - 1) < 0) {
        program[0] = '\0';
    }
    char bin[PATH_SIZE];
    char prefix[PATH_SIZE];
    path_folder(program, bin);
    path_folder(bin, prefix);
    snprintf(out, PATH_SIZE, "%s/share/hookline/%s", prefix, relative);
}

bool shipped_files_check(Error *error) {
    static const char *const FOLDERS[] = {"assets", "maps"};
    for (int32_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        char path[PATH_SIZE];
        path_of_shipped(path, "%s", FOLDERS[i]);
        if (!file_exists(path)) {
            return FAIL(error, "the game's files are missing from %s: install it again", path);
        }
    }
    return true;
}
