// A mod as a host loads it and as a player downloads it. One with rules then plays a short match.
#include "tests/fuzz/target.h"

#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/mod/mod_folder.h"
#include "tests/lab/fixtures.h"
#include "tests/support/check.h"

#include <string.h>

// A part's tag is an index here, or else the part is a package before its compression.
static const char *const FILES[] = {MOD_MANIFEST_FILE, MOD_SERVER_FILE, MOD_CLIENT_FILE,
                                    "assets/a.png",    "assets/a.svg",  "assets/a.eff"};
enum { PACKAGE = COUNT_OF(FILES) };

static void play(Mod *mod) {
    ServerConfig config = config_default();
    config.start.seed = 1;
    config.bots = 3;
    Rotation maps = {.maps = {fixture_arena_map()}, .count = 1};
    mod_library_put(&maps.mods, &(LibraryMod){.mod = mod});
    Error error;
    require(name_list_add(&config.mods, mod->manifest.name, &error));
    if (!rotation_check_rules(&maps, &maps.mods, &config, &error)) {
        rotation_release(&maps);
        return;
    }
    TestNetwork *network = test_network_create(&config, &maps, (ServerServices){0});
    test_network_add_client(network, "Ada", "", CLEAN_LINK)->frames_per_second = 10;
    test_network_run(network, 4);
    test_network_destroy(network);
}

static Mod *load(const Sample *sample) {
    Error error;
    if (sample->items[0].tag >= PACKAGE) {
        const Package package = package_make(sample->items[0].bytes);
        Mod *mod = mod_open_package(&package, &error);
        free(package.data.data);
        return mod;
    }
    ModFiles files = {0};
    for (int32_t i = 0; i < sample->count; i++) {
        const Bytes bytes = sample->items[i].bytes;
        ModFile *file = LIST_ADD(files);
        text_copy(file->name, sizeof file->name, FILES[sample->items[i].tag % PACKAGE]);
        file->contents = (Bytes){NEW_ARRAY(uint8_t, bytes.size + 1), bytes.size};
        memcpy(file->contents.data, bytes.data, bytes.size);
    }
    return mod_create(files, &error);
}

static bool run(const Sample *sample) {
    Mod *mod = load(sample);
    if (mod != NULL && mod->server != NULL) {
        play(mod);
    }
    mod_release(mod);
    return mod != NULL;
}

static void add_seeds(const char *folder, void *seeds) {
    Error error;
    Sample *files = samples_add(seeds);
    for (uint8_t tag = 0; tag < 2; tag++) {
        char path[PATH_SIZE] = "";
        text_append(path, sizeof path, "%s/%s", folder, FILES[tag]);
        Bytes bytes;
        if (file_read(path, 1 << 20, &bytes, &error)) {
            sample_take(files, tag, bytes);
        }
    }
    Mod *mod = mod_load_folder(folder, &error);
    Bytes packed;
    require(mod != NULL && package_open(&mod->package, MOD_MAX_PACKAGE, &packed, &error));
    sample_take(samples_add(seeds), PACKAGE, packed);
    mod_release(mod);
}

static void prepare(Samples *seeds) {
    log_set_level(LOG_ERROR);
    mod_folders_visit(NULL, add_seeds, seeds);
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 300};
