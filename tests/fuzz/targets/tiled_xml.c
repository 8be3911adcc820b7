// A Tiled map in XML, the files that it refers to, and its project.
#include "tests/fuzz/target.h"
#include "tests/fuzz/tiled_files.h"

static void prepare(Samples *seeds) {
    static const char *const MAPS[] = {
        "features.tmx",      "csv.tmx", "elements.tmx", "gzip.tmx", "infinite_csv.tmx",
        "infinite_zstd.tmx", NULL};
    static const char *const FILES[] = {
        "art/sheet.tsx", "art/laser.tx",  "art/sheet.tsj",          "art/laser.tj",
        "art/tree.png",  "art/sheet.png", "features.tiled-project", NULL};
    tiled_fuzz_prepare(seeds, MAPS, FILES);
}

const FuzzTarget FUZZ_TARGET = {prepare, tiled_fuzz_run, .quick_rounds = 200};
