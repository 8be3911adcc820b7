#include "tests/fuzz/tiled_files.h"

#include "shared/base/folder.h"
#include "shared/map/tiled/tiled.h"
#include "tests/fuzz/play_map.h"
#include "tests/support/process.h"

#include <stdio.h>

enum { MAX_FILES = 8 };

static const char *paths[MAX_FILES], *map_path;
static Sample originals;

bool tiled_fuzz_run(const Sample *sample) {
    for (int32_t i = 1; i < sample->count; i++) {
        part_save(&sample->items[i], paths[sample->items[i].tag % originals.count]);
    }
    Error error;
    Map *map = tiled_read(sample->items[0].bytes, map_path, "fuzz", (FileVisitor){0}, &error);
    for (int32_t i = 1; i < sample->count; i++) {
        const int32_t file = sample->items[i].tag % originals.count;
        part_save(&originals.items[file], paths[file]);
    }
    return play_map(map);
}

static void add_test_file(Sample *sample, int32_t tag, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, TEST_DATA "/maps/%s", name);
    sample_add_file(sample, tag, path);
}

void tiled_fuzz_prepare(Samples *seeds, const char *const *maps, const char *const *files) {
    Error error;
    folder_create(scratch_path("art"), &error);
    map_path = scratch_file("fuzz.tmj", "");
    Sample *with_files = samples_add(seeds);
    add_test_file(with_files, 0, maps[0]);
    for (int32_t i = 0; i < MAX_FILES && files[i] != NULL; i++) {
        paths[i] = scratch_path(files[i]);
        add_test_file(&originals, i, files[i]);
        add_test_file(with_files, i, files[i]);
        part_save(&originals.items[i], paths[i]);
    }
    for (; *maps != NULL; maps++) {
        add_test_file(samples_add(seeds), 0, *maps);
    }
}
