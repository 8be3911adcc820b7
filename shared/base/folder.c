#include "base/file.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return 0;
    }
    const uint64_t when =
        hash_add((uint64_t)status.st_mtim.tv_sec, (uint64_t)status.st_mtim.tv_nsec);
    return hash_add(hash_add(when, (uint64_t)status.st_size), status.st_ino);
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

bool folder_create(const char *path, Error *error) {
    char partial[PATH_SIZE];
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] == '/' || path[end] == '\0') {
            snprintf(partial, sizeof partial, "%.*s", (int)end, path);
            if (mkdir(partial, 0777) != 0 && errno != EEXIST) {
                return FAIL(error, "cannot create the folder %s: %s", partial, strerror(errno));
            }
        }
    }
    return true;
}

typedef struct {
    const char *folder, *suffix;
    int32_t count;
    int64_t bytes;
    struct timespec oldest_time;
    char oldest[PATH_SIZE];
} Survey;

static void survey_file(const char *name, void *context) {
    Survey *survey = context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", survey->folder, name);
    const char *dot = strrchr(name, '.');
    struct stat status;
    if (dot == NULL || !text_equal(dot, survey->suffix) || lstat(path, &status) != 0) {
        return;
    }
    const struct timespec time = status.st_mtim;
    const struct timespec *oldest = &survey->oldest_time;
    if (survey->count++ == 0 || time.tv_sec < oldest->tv_sec ||
        (time.tv_sec == oldest->tv_sec && time.tv_nsec < oldest->tv_nsec)) {
        survey->oldest_time = time;
        memcpy(survey->oldest, path, sizeof path);
    }
    survey->bytes += status.st_size;
}

void folder_prune(const char *path, const char *suffix, int32_t most_files, int64_t most_bytes) {
    for (bool removed = true; removed;) {
        Survey survey = {.folder = path, .suffix = suffix};
        folder_visit(path, survey_file, &survey);
        removed =
            (survey.count > most_files || survey.bytes > most_bytes) && unlink(survey.oldest) == 0;
    }
}
