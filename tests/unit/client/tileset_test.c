// The tileset that map makers use in Tiled.
#include "shared/base/json.h"
#include "shared/base/system_paths.h"
#include "shared/map/mark_limits.h"
#include "tests/gallery/tileset_writer.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/support/tiled_fixture.h"

TEST(the_shipped_tileset_is_up_to_date) {
    char root[PATH_SIZE];
    path_of_shipped(root, ".");
    Error error;
    assert_string_equal(tileset_update_files(root, TILESET_CHECK, &error) ? "" : error.text, "");
}

static void copy_shipped(const char *name, const char *copy) {
    char path[PATH_SIZE];
    path_of_shipped(path, "%s", name);
    scratch_copy(copy, path);
}

TEST(a_stale_tileset_is_noticed_and_its_missing_tiles_go_last) {
    copy_shipped("assets/tileset.svg", "stale/assets/tileset.svg");
    copy_shipped("assets/terrain/glyphs.svg", "stale/assets/terrain/glyphs.svg");
    copy_shipped("maps/game.png", "stale/maps/game.png");
    scratch_quoted("stale/maps/hookline.tsj",
                   "{'tilecount':0,'imageheight':0,'tiles':[{'id':50,'type':'turret'}]}");
    Error error;
    assert_false(tileset_update_files(scratch_path("stale"), TILESET_CHECK, &error));
    assert_contains(error.text, "run hookline-gallery --tileset");
    assert_true(tileset_update_files(scratch_path("stale"), TILESET_REWRITE, &error));
    assert_true(tileset_update_files(scratch_path("stale"), TILESET_CHECK, &error));

    cJSON *tileset = json_load(scratch_path("stale/maps/hookline.tsj"), 1 << 20, &error);
    const cJSON *tiles = json_get(tileset, "tiles");
    assert_int_equal(cJSON_GetArraySize(tiles), MARK_KIND_COUNT);
    assert_int_equal(json_number_or(cJSON_GetArrayItem(tiles, 0), "id", 0), 50);
    assert_int_equal(json_number_or(cJSON_GetArrayItem(tiles, 1), "id", 0), 51);
    cJSON_Delete(tileset);

    copy_shipped("maps/game.png", "stale/maps/game.png");
    assert_false(tileset_update_files(scratch_path("stale"), TILESET_CHECK, &error));
}

// The released tileset had 45 tiles, of which the last three were blank.
TEST(a_map_made_with_the_released_tileset_keeps_the_tiles_of_its_next_tileset) {
    Map *map = require_map(scratch_quoted(
        "old.tmj", "{'width':5,'height':1,'tilewidth':32,'tileheight':32,'tilesets':["
                   "{'firstgid':1,'source':'hookline.tsj'},"
                   "{'firstgid':46,'name':'own','tiles':[{'id':0,'type':'death'}]}],"
                   "'layers':[{'type':'tilelayer','name':'game','width':5,'height':1,"
                   "'data':[4,46,41,42,45]}]}"));
    assert_int_equal(map_tile(map, 1, 0), TILE_DEATH);
    require(map->marks.all.count == 2);
    assert_int_equal(map->marks.all.items[0].kind, MARK_DOOR);
    assert_int_equal(map->marks.all.items[1].ways, WAY_RIGHT);
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shipped_tileset_is_up_to_date),
        cmocka_unit_test(a_stale_tileset_is_noticed_and_its_missing_tiles_go_last),
        cmocka_unit_test(a_map_made_with_the_released_tileset_keeps_the_tiles_of_its_next_tileset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
