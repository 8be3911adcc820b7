#include "shared/base/folder.h"

#include "shared/base/file.h"
#include "shared/base/text.h"

#include "shared/base/memory.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool folder_create(const char *path, Error *error) {
    char partial[PATH_SIZE];
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] == '/' || path[end] == '\0') {
            snprintf(partial, sizeof partial, "%.*s", (int)end, path);
            if (mkdir(partial, 0700) != 0 && errno != EEXIST) {
                return FAIL(error, "cannot create the folder %s: %s", partial, strerror(errno));
            }
        }
    }
    return true;
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_create_temporary(const char *parent, char path[PATH_SIZE], Error *error) {
    snprintf(path, PATH_SIZE, "%s/.new-XXXXXX", parent);
    return mkdtemp(path) != NULL ||
           FAIL(error, "cannot create a folder in %s: %s", parent, strerror(errno));
}

bool folder_rename(const char *from, const char *to, Error *error) {
    return rename(from, to) == 0 ||
           FAIL(error, "cannot create the folder %s: %s", to, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void folder_remove_tree(const char *path) {
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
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

typedef struct {
    char *path;
    struct timespec saved;
    int64_t size;
} PruneEntry;

typedef struct {
    const char *folder;
    bool (*may_remove)(const char *file_path);
    LIST(PruneEntry) entries;
    int64_t bytes;
} PruneList;

static void list_for_pruning(const char *name, void *context) {
    PruneList *list = context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", list->folder, name);
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISREG(status.st_mode) && list->may_remove(path)) {
        char *copy = NEW_ARRAY(char, strlen(path) + 1);
        memcpy(copy, path, strlen(path) + 1);
        *LIST_ADD(list->entries) = (PruneEntry){copy, status.st_mtim, status.st_size};
        list->bytes += status.st_size;
    }
}

static int oldest_first(const void *first, const void *second) {
    const PruneEntry *a = first;
    const PruneEntry *b = second;
    if (a->saved.tv_sec != b->saved.tv_sec) {
        return a->saved.tv_sec < b->saved.tv_sec ? -1 : 1;
    }
    if (a->saved.tv_nsec != b->saved.tv_nsec) {
        return a->saved.tv_nsec < b->saved.tv_nsec ? -1 : 1;
    }
    return strcmp(a->path, b->path);
}

void folder_prune(const char *path, bool (*may_remove)(const char *file_path), int32_t max_files,
                  int64_t max_bytes) {
    PruneList list = {.folder = path, .may_remove = may_remove};
    folder_visit(path, list_for_pruning, &list);
    if (list.entries.count > 0) {
        qsort(list.entries.items, (size_t)list.entries.count, sizeof(PruneEntry), oldest_first);
    }
    for (int32_t i = 0; i < list.entries.count; i++) {
        const PruneEntry *entry = &list.entries.items[i];
        // If this fails, no newer file is removed in its place.
        if (list.entries.count - i > max_files || list.bytes > max_bytes) {
            unlink(entry->path);
            list.bytes -= entry->size;
        }
        free(entry->path);
    }
    free(list.entries.items);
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
