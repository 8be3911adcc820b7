// A Tiled map, and the files that it refers to.
#include "shared/base/folder.h"
#include "tests/fuzz/target.h"

#include "shared/map/tiled/tiled.h"
#include "tests/fuzz/play_map.h"
#include "tests/support/process.h"

#include <stdio.h>

// The first part is the map. Any other stands in for the file that its tag picks.
static const char *const FILES[] = {"art/sheet.tsj", "art/laser.tj", "art/tree.png",
                                    "art/sheet.png"};
static const char *paths[COUNT_OF(FILES)], *map_path;
static Sample originals;

static bool run(const Sample *sample) {
    for (int32_t i = 1; i < sample->count; i++) {
        part_save(&sample->items[i], paths[sample->items[i].tag % COUNT_OF(FILES)]);
    }
    Error error;
    Map *map = tiled_read(sample->items[0].bytes, map_path, "fuzz", (FileVisitor){0}, &error);
    for (int32_t i = 1; i < sample->count; i++) {
        const int32_t file = sample->items[i].tag % COUNT_OF(FILES);
        part_save(&originals.items[file], paths[file]);
    }
    return play_map(map);
}

static void add_test_file(Sample *sample, int32_t tag, const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, TEST_DATA "/maps/%s", name);
    sample_add_file(sample, tag, path);
}

static void prepare(Samples *seeds) {
    static const char *const MAPS[] = {"csv.tmj",  "base64.tmj",       "embedded.tmj",
                                       "gzip.tmj", "infinite_csv.tmj", "infinite_zstd.tmj"};
    Error error;
    folder_create(scratch_path("art"), &error);
    map_path = scratch_file("fuzz.tmj", "");
    Sample *with_files = samples_add(seeds);
    add_test_file(with_files, 0, MAPS[0]);
    for (int32_t i = 0; i < COUNT_OF(FILES); i++) {
        paths[i] = scratch_path(FILES[i]);
        add_test_file(&originals, i, FILES[i]);
        add_test_file(with_files, i, FILES[i]);
        part_save(&originals.items[i], paths[i]);
    }
    for (int32_t i = 0; i < COUNT_OF(MAPS); i++) {
        add_test_file(samples_add(seeds), 0, MAPS[i]);
    }
    sample_add_shipped(samples_add(seeds), 0, "maps/starter/starter.tmj");
    sample_add_shipped(samples_add(seeds), 0, "maps/tutorial.tmj");
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 120};
