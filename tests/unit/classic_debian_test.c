// The maps in Debian's teeworlds-data and ddnet-data. Without those packages the tests are skipped.
#include "server/bots/bots.h"
#include "shared/base/folder.h"
#include "shared/base/hash.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/map/classic/classic.h"
#include "shared/map/map_load.h"
#include "shared/map/tiled/tiled_write.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"

#include <stdio.h>
#include <string.h>

#define TEEWORLDS "/usr/share/games/teeworlds/data/maps/"
#define DDNET "/usr/share/games/ddnet/data/maps/"

enum { SEED = 1, MINUTE = 60 * STEPS_PER_SECOND, BOTS = 6 };

typedef struct {
    const char *folder;
    void (*check)(const char *path);
    int32_t count;
} MapVisit;

static Map *load(const char *path) {
    Error error;
    Map *map = map_load(path, &error);
    if (map == NULL) {
        print_error("%s\n", error.text);
    }
    require(map != NULL);
    return map;
}

static void visit_map(const char *file, void *context) {
    MapVisit *visit = context;
    const char *dot = strrchr(file, '.');
    if (dot != NULL && text_equal(dot, ".map")) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s%s", visit->folder, file);
        visit->check(path);
        visit->count++;
    }
}

static void on_every_map(void (*check)(const char *path)) {
    MapVisit visit = {TEEWORLDS, check, 0};
    folder_visit(visit.folder, visit_map, &visit);
    visit.folder = DDNET;
    folder_visit(visit.folder, visit_map, &visit);
    assert_true(visit.count >= 35);
}

static void check_import(const char *path) {
    const char *out = scratch_path("import.tmj");
    Error error;
    if (!tiled_write_from_classic(path, out, EXISTING_REPLACED, &error)) {
        fail_msg("%s", error.text);
    }
    Map *classic = load(path);
    Map *imported = load(out);
    assert_false(classic->design.uses_theme);
    assert_int_equal(map_hash(classic), map_hash(imported));
    map_destroy(classic);
    map_destroy(imported);
}

TEST(every_map_loads_and_its_import_is_the_same_world) {
    on_every_map(check_import);
}

static const DesignLayer *next_tiles(const Design *design, int32_t *index) {
    while (*index < design->layers.count) {
        const DesignLayer *layer = &design->layers.items[(*index)++];
        if (layer->kind == LAYER_TILES) {
            return layer;
        }
    }
    return NULL;
}

TEST(the_import_flag_keeps_tile_layers_and_says_what_it_drops) {
    const char *in = TEEWORLDS "dm1.map";
    const char *out = scratch_path("dm1.tmj");
    const char *program = BIN_DIR "/hookline-server";
    Process *server = PROCESS_START(program, "--import-map", in, out);
    assert_int_equal(process_await_exit(server), EXIT_DONE);
    assert_contains(process_log(server), "left out: 6 envelopes");
    process_destroy(server);

    Map *maps[2] = {load(in), load(out)};
    int32_t at[2] = {0};
    for (int32_t i = 0; i < 5; i++) {
        const DesignLayer *a = next_tiles(&maps[0]->design, &at[0]);
        const DesignLayer *b = next_tiles(&maps[1]->design, &at[1]);
        require(a != NULL && b != NULL && a->tiles.width == b->tiles.width);
        assert_int_equal(a->in_front, b->in_front);
        assert_near(a->parallax.y, (double)b->parallax.y, 0.001);
        for (int32_t cell = 0; cell < a->tiles.width * a->tiles.height; cell++) {
            assert_int_equal(cell_runs_get(&a->tiles.cells, cell).index,
                             cell_runs_get(&b->tiles.cells, cell).index);
            assert_int_equal(cell_runs_get(&a->tiles.cells, cell).flags,
                             cell_runs_get(&b->tiles.cells, cell).flags);
        }
    }
    map_destroy(maps[0]);
    map_destroy(maps[1]);
}

TEST(ddnets_tutorial_lacks_nothing) {
    Map *map = load(DDNET "Tutorial.map");
    assert_int_equal(map->unsupported.count, 0);
    assert_true(marks_have(&map->marks, MARK_JUMP_COUNT));
    assert_int_equal(map->settings.teams, TEAMS_NONE);
    assert_true(map->settings.show_others);
    assert_true(marks_have(&map->marks, MARK_START) && marks_have(&map->marks, MARK_FINISH));
    map_destroy(map);
}

static bool bots_cause(const char *path, const char *mode, EventKind kind, int32_t wanted,
                       int32_t steps) {
    const Tunings tunings = fixture_tunings("score_limit=1000000 time_limit=0");
    Sandbox *game = sandbox_create(load(path), mode, &tunings, SEED);
    Bots *bots = bots_create(game->map, &tunings, SEED);
    for (int32_t i = 0; i < BOTS; i++) {
        bots_add(bots, sandbox_join(game, true), SKILL_NORMAL);
    }
    for (int32_t step = 0; step < steps && wanted > 0; step++) {
        bots_think(bots, sandbox_state(game), game->inputs);
        sandbox_step(game);
        for (int32_t i = 0; i < game->events.count; i++) {
            const Event *event = &game->events.items[i];
            wanted -= event->kind == kind && (kind != EVENT_KILL || event->weapon != WEAPON_NONE);
        }
    }
    bots_destroy(bots);
    sandbox_destroy(game);
    return wanted <= 0;
}

static void check_fight(const char *path) {
    const char *name = path_file_name(path);
    const bool is_ctf = strncmp(name, "ctf", 3) == 0;
    if ((is_ctf || strncmp(name, "dm", 2) == 0) &&
        !bots_cause(path, is_ctf ? "ctf" : "dm", EVENT_KILL, 3, 2 * MINUTE)) {
        fail_msg("the bots do not fight on %s", path);
    }
}

TEST(bots_fight_on_every_dm_and_ctf_map) {
    on_every_map(check_fight);
}

TEST(bots_capture_on_ctf1) {
    assert_true(bots_cause(TEEWORLDS "ctf1.map", "ctf", EVENT_FLAG_CAPTURED, 1, 5 * MINUTE));
    assert_true(bots_cause(DDNET "ctf1.map", "ctf", EVENT_FLAG_CAPTURED, 1, 5 * MINUTE));
}

// Whole words are changed, since most single bytes only spoil a checksum.
static void corrupt(uint8_t *data, size_t size, Random *random) {
    static const int32_t VALUES[] = {0, 1, -1, -2, 3, 4, 255, 4096, 65536, INT32_MAX, INT32_MIN};
    for (int32_t i = random_int(random, 1, 3); i > 0; i--) {
        const size_t word = (size_t)random_int(random, 0, (int32_t)MIN(size / 4, 700) - 1);
        const int32_t value = VALUES[random_int(random, 0, COUNT_OF(VALUES) - 1)];
        memcpy(data + word * sizeof value, &value, sizeof value);
    }
}

static void check_corruptions(const char *path) {
    enum { TRIALS = 1000 };
    Bytes file;
    Error error;
    require(file_read(path, MAP_MAX_FILE_BYTES, &file, &error));
    Random random = {.seed = SEED};
    int32_t refused = 0;
    for (int32_t i = 0; i < TRIALS; i++) {
        uint8_t *copy = memcpy(NEW_ARRAY(uint8_t, file.size), file.data, file.size);
        corrupt(copy, file.size, &random);
        Map *map = classic_read(copy, file.size, "corrupt", &error);
        refused += map == NULL;
        assert_true(map == NULL || map_check_playable(map, &error));
        map_destroy(map);
        free(copy);
    }
    assert_between(refused, 0.1 * TRIALS, 0.9 * TRIALS);
    for (size_t size = 4; size < file.size; size++) {
        assert_null(classic_read(file.data, size, "cut", &error));
        assert_contains(error.text, "cut short");
    }
    free(file.data);
}

TEST(corrupt_and_cut_files_are_playable_or_refused) {
    check_corruptions(TEEWORLDS "dm1.map");
    check_corruptions(DDNET "coverage.map");
}

int main(void) {
    if (!file_exists(TEEWORLDS) || !file_exists(DDNET)) {
        return skip_program("this needs the packages teeworlds-data and ddnet-data");
    }
    log_set_level(LOG_ERROR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_map_loads_and_its_import_is_the_same_world),
        cmocka_unit_test(the_import_flag_keeps_tile_layers_and_says_what_it_drops),
        cmocka_unit_test(ddnets_tutorial_lacks_nothing),
        cmocka_unit_test(bots_fight_on_every_dm_and_ctf_map),
        cmocka_unit_test(bots_capture_on_ctf1),
        cmocka_unit_test(corrupt_and_cut_files_are_playable_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
