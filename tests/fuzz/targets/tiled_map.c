// A Tiled map in JSON, and the files that it refers to.
#include "tests/fuzz/target.h"
#include "tests/fuzz/tiled_files.h"

static void prepare(Samples *seeds) {
    static const char *const MAPS[] = {"csv.tmj",  "base64.tmj",       "embedded.tmj",
                                       "gzip.tmj", "infinite_csv.tmj", "infinite_zstd.tmj",
                                       NULL};
    static const char *const FILES[] = {"art/sheet.tsj", "art/laser.tj", "art/tree.png",
                                        "art/sheet.png", NULL};
    tiled_fuzz_prepare(seeds, MAPS, FILES);
    sample_add_shipped(samples_add(seeds), 0, "maps/starter/starter.tmj");
    sample_add_shipped(samples_add(seeds), 0, "maps/tutorial.tmj");
}

const FuzzTarget FUZZ_TARGET = {prepare, tiled_fuzz_run, .quick_rounds = 120};
