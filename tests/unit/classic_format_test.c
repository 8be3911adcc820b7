// Small classic maps, built word by word.
#include "shared/base/text.h"
#include "shared/map/classic/classic_art.h"
#include "shared/map/classic/classic_file.h"
#include "shared/map/map_load.h"
#include "shared/map/tiled/tiled_write.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <string.h>
#include <unistd.h>
#include <zlib.h>

enum { MAX_PARTS = 8, MAX_WORDS = 24, BLOCK_CAPACITY = 1 << 16, WIDTH = 4 };
enum { DECORATION = 0, GAME = 1, TELE = 2, SPEEDUP = 4, FRONT = 8, SWITCH = 16 };
enum { AIR, SOLID, DEATH, UNHOOKABLE, FREEZE = 9, WALL_JUMP = 16, SPAWN = 192, LASER = 202 };

typedef struct {
    int32_t version;
    int32_t items[ITEM_TYPE_COUNT][MAX_PARTS][MAX_WORDS];
    int32_t item_counts[ITEM_TYPE_COUNT];
    uint8_t blocks[BLOCK_CAPACITY];
    int32_t block_starts[MAX_PARTS + 1], block_sizes[MAX_PARTS], block_count;
} MapBuilder;

typedef LIST(int32_t) WordList;

static int32_t *add_item(MapBuilder *builder, ClassicItemType type) {
    return builder->items[type][builder->item_counts[type]++];
}

static int32_t add_block(MapBuilder *builder, const void *data, size_t size) {
    const int32_t start = builder->block_starts[builder->block_count];
    uLongf stored = size;
    if (builder->version == 3) {
        memcpy(builder->blocks + start, data, size);
    } else {
        stored = (uLongf)(BLOCK_CAPACITY - start);
        require(compress(builder->blocks + start, &stored, data, size) == Z_OK);
    }
    builder->block_sizes[builder->block_count] = (int32_t)size;
    builder->block_starts[builder->block_count + 1] = start + (int32_t)stored;
    return builder->block_count++;
}

// One row of tiles, in the first group. Returns the layer's words.
static int32_t *add_layer(MapBuilder *builder, int32_t role, const void *cells, size_t size) {
    const int32_t block = add_block(builder, cells, size);
    const int32_t words[MAX_WORDS] = {0,   2,  0, 2,  WIDTH, 1,     role,  255,   255,  255,
                                      255, -1, 0, -1, block, block, block, block, block};
    builder->items[ITEM_GROUP][0][6]++;
    return memcpy(add_item(builder, ITEM_LAYER), words, sizeof words);
}

static int32_t *add_row(MapBuilder *builder, int32_t role, const uint8_t tiles[WIDTH]) {
    uint8_t cells[WIDTH][4] = {0};
    for (int32_t i = 0; i < WIDTH; i++) {
        cells[i][0] = tiles[i];
    }
    return add_layer(builder, role, cells, sizeof cells);
}

static MapBuilder playable(int32_t version) {
    MapBuilder builder = {.version = version, .item_counts[ITEM_GROUP] = 1};
    add_row(&builder, GAME, (uint8_t[]){SPAWN, AIR, UNHOOKABLE, SOLID});
    return builder;
}

static void append(WordList *file, const int32_t *words, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        *LIST_ADD(*file) = words[i];
    }
}

static const char *save(const MapBuilder *builder) {
    enum { ITEM_BYTES = (2 + MAX_WORDS) * 4 };
    WordList file = {0};
    int32_t items = 0;
    for (int32_t type = 0; type < ITEM_TYPE_COUNT; type++) {
        items += builder->item_counts[type];
    }
    const int32_t block_bytes = builder->block_starts[builder->block_count];
    append(&file,
           (int32_t[]){0, builder->version, 0, 0, ITEM_TYPE_COUNT, items, builder->block_count,
                       items * ITEM_BYTES, block_bytes},
           9);
    memcpy(file.items, (const char[]){'D', 'A', 'T', 'A'}, 4);
    for (int32_t type = 0, first = 0; type < ITEM_TYPE_COUNT;
         first += builder->item_counts[type++]) {
        append(&file, (int32_t[]){type, first, builder->item_counts[type]}, 3);
    }
    for (int32_t i = 0; i < items; i++) {
        *LIST_ADD(file) = i * ITEM_BYTES;
    }
    append(&file, builder->block_starts, builder->block_count);
    append(&file, builder->block_sizes, builder->version == 4 ? builder->block_count : 0);
    for (int32_t type = 0; type < ITEM_TYPE_COUNT; type++) {
        for (int32_t i = 0; i < builder->item_counts[type]; i++) {
            append(&file, (int32_t[]){type << 16 | i, MAX_WORDS * 4}, 2);
            append(&file, builder->items[type][i], MAX_WORDS);
        }
    }
    LIST_RESERVE(file, file.count + BLOCK_CAPACITY / 4);
    memcpy(file.items + file.count, builder->blocks, (size_t)block_bytes);
    const char *path = scratch_path("draft.map");
    Error error;
    require(file_write(path, file.items, (size_t)file.count * 4 + (size_t)block_bytes, &error));
    free(file.items);
    return path;
}

static Map *load(const MapBuilder *builder) {
    Error error;
    Map *map = map_load(save(builder), &error);
    require(map != NULL);
    return map;
}

static void assert_refused(const MapBuilder *builder, const char *place, const char *cause) {
    Error error;
    assert_null(map_load(save(builder), &error));
    assert_contains(error.text, "draft.map");
    assert_contains(error.text, place);
    assert_contains(error.text, cause);
}

TEST(raw_compressed_and_run_length_tiles_are_the_same_world) {
    MapBuilder drafts[3] = {{.version = 3}, {.version = 4}, {.version = 4}};
    add_row(&drafts[0], GAME, (uint8_t[]){SPAWN, SOLID, SOLID, SOLID});
    add_row(&drafts[1], GAME, (uint8_t[]){SPAWN, SOLID, SOLID, SOLID});
    add_layer(&drafts[2], GAME, (uint8_t[]){SPAWN, 0, 0, 0, SOLID, 0, 2, 0}, 8)[3] = 4;
    for (int32_t i = 0; i < COUNT_OF(drafts); i++) {
        drafts[i].item_counts[ITEM_GROUP] = 1;
        Map *map = load(&drafts[i]);
        assert_memory_equal(map->tiles, ((uint8_t[]){TILE_AIR, TILE_SOLID, TILE_SOLID, TILE_SOLID}),
                            WIDTH);
        assert_int_equal(map->spawns.items[0].x, TILE_SIZE / 2);
        assert_true(map->design.uses_theme);
        map_destroy(map);
    }
}

TEST(the_front_layer_plays_and_the_rest_is_counted) {
    MapBuilder builder = playable(4);
    add_row(&builder, FRONT, (uint8_t[]){LASER, DEATH, WALL_JUMP, 180});
    add_layer(&builder, TELE, (uint8_t[]){1, 14, 0, 0, 1, 14, 0, 0}, 8);
    Map *map = load(&builder);
    assert_int_equal(map->tiles[1], TILE_DEATH);
    assert_int_equal(map->pickups.items[0].weapon, WEAPON_LASER);
    require(map->unsupported.count == 3);
    assert_string_equal(map->unsupported.items[0].text, "front layer: 1 wall jump tile");
    assert_string_equal(map->unsupported.items[1].text, "front layer: 1 unknown (number 180) tile");
    assert_string_equal(map->unsupported.items[2].text, "tele layer: 2 weapon teleporter tiles");
    map_destroy(map);
}

static void assert_marks(const Map *map, const Mark *expected, int32_t count) {
    assert_int_equal(map->marks.all.count, count);
    assert_memory_equal(map->marks.all.items, expected, (size_t)count * sizeof *expected);
}

TEST(race_layers_become_marks) {
    MapBuilder builder = playable(4);
    add_layer(&builder, FRONT, (uint8_t[]){37, 0, 0, 0, 60, 11, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0}, 16);
    add_layer(&builder, TELE, (uint8_t[]){4, 27, 4, 10, 0, 0, 0, 0}, 8);
    add_layer(&builder, SPEEDUP, (uint8_t[24]){3, 50, 28, 0, 0xA6, 0xFF, 0, 50, 28}, 24);
    add_layer(&builder, SWITCH, (uint8_t[16]){2, 23, 0, 9, 2, 24, 0, 9}, 16);
    Map *map = load(&builder);
    const Mark expected[] = {{0, MARK_WAYPOINT, .number = 3},
                             {0, MARK_EXIT, .number = 4},
                             {0, MARK_SPEEDUP, .degrees = 270, .limit = 500, .accel = 7500},
                             {0, MARK_SWITCH_OFF, .number = 2, .seconds = 9},
                             {1, MARK_STILL_TELEPORT, .number = 4},
                             {1, MARK_STOPPER, .ways = WAY_RIGHT},
                             {1, MARK_SWITCH_ON, .number = 2},
                             {2, .kind = MARK_HOOK_THROUGH}};
    assert_marks(map, expected, COUNT_OF(expected));
    assert_int_equal(map->unsupported.count, 0);
    map_destroy(map);
}

TEST(old_hook_through_opens_only_the_wall_beside_it) {
    MapBuilder builder = playable(4);
    add_row(&builder, FRONT, (uint8_t[]){AIR, 6, AIR, AIR});
    Map *map = load(&builder);
    assert_marks(map, &(Mark){2, .kind = MARK_HOOK_THROUGH}, 1);
    map_destroy(map);
}

TEST(a_teleporter_whose_exit_is_walled_in_is_dropped_and_listed) {
    MapBuilder builder = playable(4);
    add_layer(&builder, TELE, (uint8_t[]){0, 0, 7, 26, 7, 27, 0, 0}, 8);
    Map *map = load(&builder);
    assert_int_equal(map->marks.all.count, 0);
    require(map->unsupported.count == 2);
    assert_string_equal(map->unsupported.items[0].text,
                        "teleport 7 without an exit of that number");
    assert_string_equal(map->unsupported.items[1].text, "exit 7 inside a wall");
    map_destroy(map);
}

TEST(a_door_runs_toward_each_length_marker_without_gaps_and_ends_at_a_wall) {
    const uint8_t game[WIDTH][WIDTH][4] = {[0][3] = {SPAWN}, [2][0] = {SOLID}};
    const uint8_t doors[WIDTH][WIDTH][4] = {
        [0][0] = {5, 240}, [1][0] = {5, 212}, [1][1] = {5, 210}};
    MapBuilder builder = {.version = 4, .item_counts[ITEM_GROUP] = 1};
    add_layer(&builder, GAME, game, sizeof game)[5] = WIDTH;
    add_layer(&builder, SWITCH, doors, sizeof doors)[5] = WIDTH;
    Map *map = load(&builder);
    char drawn[WIDTH * WIDTH + 1] = "................";
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const Mark *mark = &map->marks.all.items[i];
        drawn[mark->cell] = mark->kind == MARK_DOOR && mark->number == 5 ? 'D' : '?';
    }
    assert_string_equal(drawn, "DD.."
                               "DDD."
                               "..D."
                               "....");
    map_destroy(map);
}

TEST(turned_and_mirrored_tiles_keep_their_look) {
    MapBuilder builder = playable(4);
    add_layer(&builder, DECORATION, (uint8_t[]){5, 1, 0, 0, 5, 8, 0, 0, 5, 9, 0, 0, 5, 10, 0, 0},
              16);
    Map *map = load(&builder);
    const DesignLayer *layer = &map->design.layers.items[0];
    const uint8_t expected[WIDTH] = {CELL_FLIP_X, CELL_SWAP_XY | CELL_FLIP_X,
                                     CELL_SWAP_XY | CELL_FLIP_X | CELL_FLIP_Y, CELL_SWAP_XY};
    for (int32_t i = 0; i < WIDTH; i++) {
        assert_int_equal(layer->tiles.cells[i].flags, CELL_FILLED | expected[i]);
    }
    assert_true(layer->in_front);
    map_destroy(map);
}

TEST(impossible_counts_are_refused) {
    MapBuilder builder = playable(4);
    builder.items[ITEM_LAYER][0][4] = MAP_MAX_SIDE + 1;
    assert_refused(&builder, "layer 0 \"game\"", "4097 x 1");
    builder.items[ITEM_LAYER][0][4] = WIDTH + 1;
    assert_refused(&builder, "layer 0 \"game\"", "holds 4 tiles");
    builder.items[ITEM_LAYER][0][5] = INT32_MAX;
    assert_refused(&builder, "layer 0 \"game\"", "in all layers");
    builder.items[ITEM_GROUP][0][6] = INT32_MAX;
    assert_refused(&builder, "group 0", "but the map has 1");
}

TEST(a_layer_in_two_groups_is_refused) {
    MapBuilder builder = playable(4);
    add_item(&builder, ITEM_GROUP)[6] = 1;
    assert_refused(&builder, "group 1", "layer 0 belongs to an earlier group");
}

TEST(a_map_with_no_spawn_is_refused) {
    MapBuilder builder = {.version = 4, .item_counts[ITEM_GROUP] = 1};
    add_row(&builder, GAME, (uint8_t[]){AIR, FREEZE, SOLID, SOLID});
    assert_refused(&builder, "layer 0 \"game\"", "no spawn");
}

TEST(a_decompression_bomb_is_refused_whatever_size_it_claims) {
    enum { BOMB_BYTES = 8 << 20 };
    MapBuilder builder = playable(4);
    uint8_t *zeros = NEW_ARRAY(uint8_t, BOMB_BYTES);
    add_layer(&builder, DECORATION, zeros, BOMB_BYTES);
    free(zeros);
    assert_refused(&builder, "layer 1 \"tiles\"", "at most 16 belong");
    builder.block_sizes[1] = 16;
    assert_refused(&builder, "layer 1 \"tiles\"", "does not inflate to the 16 bytes");
}

static MapBuilder with_external_image(const char *name) {
    MapBuilder builder = playable(4);
    const int32_t image[] = {1, 1024, 1024, 1, add_block(&builder, name, strlen(name) + 1), -1};
    memcpy(add_item(&builder, ITEM_IMAGE), image, sizeof image);
    add_row(&builder, DECORATION, (uint8_t[]){1, 1, 1, 1})[13] = 0;
    return builder;
}

TEST(an_image_name_is_never_a_path) {
    const MapBuilder builder = with_external_image("../game");
    assert_refused(&builder, "image 0 \"../game\"", "not a plain file name");
    Bytes png;
    Error error;
    assert_false(
        classic_art_read(&(DesignImage){DESIGN_IMAGE_DDNET, .name = "../game"}, &png, &error));
}

TEST(an_import_that_lacks_an_image_uses_a_theme) {
    const MapBuilder builder = with_external_image("no_game_has_this");
    Error error;
    require(tiled_write_from_classic(save(&builder), scratch_path("out.tmj"), EXISTING_REFUSED,
                                     &error));
    Map *map = map_load(scratch_path("out.tmj"), &error);
    require(map != NULL);
    assert_true(map->design.uses_theme);
    assert_int_equal(map->design.layers.count, 0);
    map_destroy(map);
}

TEST(an_import_never_replaces_a_classic_map) {
    const MapBuilder builder = playable(4);
    const char *path = save(&builder);
    Error error;
    assert_false(tiled_write_from_classic(path, path, EXISTING_REPLACED, &error));
    assert_contains(error.text, "not overwritten");
}

static void count_file(const char *name, void *count) {
    (void)name;
    ++*(int32_t *)count;
}

static int32_t files_in(const char *folder) {
    int32_t count = 0;
    folder_visit(scratch_path(folder), count_file, &count);
    return count;
}

static bool starts_with(const char *path, const char *text) {
    Bytes bytes;
    Error error;
    require(file_read(path, MAP_MAX_FILE_BYTES, &bytes, &error));
    const bool found = strncmp((const char *)bytes.data, text, strlen(text)) == 0;
    free(bytes.data);
    return found;
}

static void assert_import_needs_force(const char *name) {
    const MapBuilder builder = playable(4);
    const char *in = save(&builder);
    const char *out = scratch_path("force/mine.tmj");
    const char *program = BIN_DIR "/hookline-server";
    Error error;
    require(folder_create(scratch_path("force"), &error));
    const char *mine = scratch_file(name, "my work");
    Process *import = PROCESS_START(program, "--import-map", in, out);
    assert_int_equal(process_await_exit(import), EXIT_FAILED);
    assert_contains(process_log(import), mine);
    assert_contains(process_log(import), "--force");
    process_destroy(import);
    assert_true(starts_with(mine, "my work") && files_in("force") == 1);

    import = PROCESS_START(program, "--import-map", in, out, "--force");
    assert_int_equal(process_await_exit(import), EXIT_DONE);
    process_destroy(import);
    assert_true(!starts_with(mine, "my work") && files_in("force") == 2);
    require(file_remove(out, &error) && file_remove(scratch_path("force/mine.0.game.png"), &error));
}

TEST(an_import_replaces_a_map_or_an_image_only_with_force) {
    assert_import_needs_force("force/mine.tmj");
    assert_import_needs_force("force/mine.0.game.png");
}

TEST(an_import_that_fails_leaves_no_files) {
    const MapBuilder builder = playable(4);
    Error error;
    const char *out = scratch_path("failed/link.tmj");
    require(folder_create(scratch_path("failed"), &error) && symlink("gone/x.tmj", out) == 0);
    assert_false(tiled_write_from_classic(save(&builder), out, EXISTING_REFUSED, &error));
    assert_int_equal(files_in("failed"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(raw_compressed_and_run_length_tiles_are_the_same_world),
        cmocka_unit_test(the_front_layer_plays_and_the_rest_is_counted),
        cmocka_unit_test(race_layers_become_marks),
        cmocka_unit_test(old_hook_through_opens_only_the_wall_beside_it),
        cmocka_unit_test(a_teleporter_whose_exit_is_walled_in_is_dropped_and_listed),
        cmocka_unit_test(a_door_runs_toward_each_length_marker_without_gaps_and_ends_at_a_wall),
        cmocka_unit_test(turned_and_mirrored_tiles_keep_their_look),
        cmocka_unit_test(impossible_counts_are_refused),
        cmocka_unit_test(a_layer_in_two_groups_is_refused),
        cmocka_unit_test(a_map_with_no_spawn_is_refused),
        cmocka_unit_test(a_decompression_bomb_is_refused_whatever_size_it_claims),
        cmocka_unit_test(an_image_name_is_never_a_path),
        cmocka_unit_test(an_import_that_lacks_an_image_uses_a_theme),
        cmocka_unit_test(an_import_never_replaces_a_classic_map),
        cmocka_unit_test(an_import_replaces_a_map_or_an_image_only_with_force),
        cmocka_unit_test(an_import_that_fails_leaves_no_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
