// Reading classic maps.
#include "tests/unit/classic_fixture.h"

#include <unistd.h>
#include <zlib.h>

static Map *load(const MapBuilder *builder) {
    Error error;
    Map *map = map_load(save(builder), &error);
    require(map != NULL);
    return map;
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

TEST(the_front_layer_plays_and_what_does_nothing_is_not_listed) {
    MapBuilder builder = playable(4);
    add_row(&builder, FRONT, (uint8_t[]){LASER, DEATH, WALL_JUMP, 180});
    add_layer(&builder, TELE, (uint8_t[]){1, 14, 0, 0, 1, 14, 0, 0}, 8);
    Map *map = load(&builder);
    assert_int_equal(map->tiles[1], TILE_DEATH);
    assert_int_equal(map->pickups.items[0].weapon, WEAPON_LASER);
    assert_int_equal(map->marks.kinds, (MarkKindSet)1 << MARK_WALL_JUMP);
    assert_int_equal(map->unsupported.count, 0);
    map_destroy(map);
}

static void assert_marks(const Map *map, const Mark *expected, int32_t count) {
    assert_int_equal(map->marks.all.count, count);
    for (int32_t i = 0; i < count; i++) {
        assert_int_equal(mark_compare(&map->marks.all.items[i], &expected[i]), 0);
    }
}

TEST(race_layers_become_marks) {
    MapBuilder builder = playable(4);
    add_layer(&builder, FRONT, (uint8_t[]){37, 0, 0, 0, 60, 11, 0, 0, 5, 0, 0, 0, 0, 0, 0, 0}, 16);
    add_layer(&builder, TELE, (uint8_t[]){4, 27, 4, 10, 0, 0, 0, 0}, 8);
    add_layer(&builder, SPEEDUP, (uint8_t[24]){3, 50, 28, 0, 0xA6, 0xFF, 0, 50, 28}, 24);
    add_layer(&builder, SWITCH, (uint8_t[16]){2, 23, 0, 9, 2, 24, 0, 9}, 16);
    Map *map = load(&builder);
    const Mark expected[] = {
        {0, MARK_WAYPOINT, .number = 3},
        {0, MARK_EXIT, .number = 4},
        {0, MARK_SPEEDUP, .degrees = 270, .limit = 500, .accel = 7500, .style = SPEEDUP_STEADY},
        {0, MARK_SWITCH_OFF, .number = 2, .seconds = 9, .held = true},
        {1, MARK_STILL_TELEPORT, .number = 4},
        {1, MARK_STOPPER, .ways = WAY_RIGHT, .not_ground = true},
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
    assert_marks(map, &(Mark){2, MARK_HOOK_THROUGH, .ways = WAY_RIGHT, .main_axis = true}, 1);
    map_destroy(map);
}

TEST(an_exit_may_be_in_a_wall_and_a_teleporter_without_one_is_dropped) {
    MapBuilder builder = playable(4);
    add_layer(&builder, TELE, (uint8_t[]){8, 26, 7, 26, 7, 27, 0, 0}, 8);
    Map *map = load(&builder);
    assert_marks(map, (Mark[]){{1, MARK_TELEPORT, .number = 7}, {2, MARK_EXIT, .number = 7}}, 2);
    assert_int_equal(map->unsupported.count, 0);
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
        assert_int_equal(cell_runs_get(&layer->tiles.cells, i).flags, CELL_FILLED | expected[i]);
    }
    assert_true(layer->in_front);
    map_destroy(map);
}

TEST(impossible_counts_are_refused) {
    MapBuilder builder = playable(4);
    builder.items[ITEM_LAYER][0][4] = MAP_MAX_SIDE + 1;
    assert_refused(&builder, "layer 0 \"game\"", "8193 x 1");
    builder.items[ITEM_LAYER][0][4] = WIDTH + 1;
    assert_refused(&builder, "layer 0 \"game\"", "holds 4 tiles");
    builder.items[ITEM_LAYER][0][5] = INT32_MAX;
    assert_refused(&builder, "layer 0 \"game\"", "5 x 2147483647");
}

TEST(a_map_with_no_spawn_is_refused) {
    MapBuilder builder = {.version = 4, .item_counts[ITEM_GROUP] = 1};
    add_row(&builder, GAME, (uint8_t[]){AIR, FREEZE, SOLID, SOLID});
    assert_refused(&builder, "layer 0 \"game\"", "no spawn");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(raw_compressed_and_run_length_tiles_are_the_same_world),
        cmocka_unit_test(the_front_layer_plays_and_what_does_nothing_is_not_listed),
        cmocka_unit_test(race_layers_become_marks),
        cmocka_unit_test(old_hook_through_opens_only_the_wall_beside_it),
        cmocka_unit_test(an_exit_may_be_in_a_wall_and_a_teleporter_without_one_is_dropped),
        cmocka_unit_test(a_door_runs_toward_each_length_marker_without_gaps_and_ends_at_a_wall),
        cmocka_unit_test(turned_and_mirrored_tiles_keep_their_look),
        cmocka_unit_test(impossible_counts_are_refused),
        cmocka_unit_test(a_map_with_no_spawn_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
