// Tiled maps that the game reads. Those in tests/data/maps were exported by Tiled 1.8.2.
#include "shared/base/json.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/ascii_map.h"
#include "shared/map/map_load.h"
#include "shared/map/map_pack.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <string.h>

static Map *load(const char *path) {
    Error error;
    Map *map = map_load(path, &error);
    if (map == NULL) {
        check_failed(error.text, __FILE__, __LINE__);
    }
    return map;
}

static Map *load_exported(const char *name) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, TEST_DATA "/maps/%s.tmj", name);
    return load(path);
}

// JSON is written here with single quotes.
static const char *write_json(const char *name, const char *text) {
    char json[4096];
    snprintf(json, sizeof json, "%s", text);
    for (char *quote = json; (quote = strchr(quote, '\'')) != NULL;) {
        *quote = '"';
    }
    return scratch_file(name, json);
}

#define HEAD "'width':3,'height':1,'tilewidth':32,'tileheight':32,"
#define TILESET "{'firstgid':1,'source':'hookline.tsj'}"
#define GAME_WITH(data) "{'type':'tilelayer','name':'game','width':3,'height':1,'data':" data "}"
#define GAME GAME_WITH("[1,4,0]")
#define OBJECTS(list) "{'type':'objectgroup','name':'things','objects':[" list "]}"
#define MAP_OF(layers) "{" HEAD "'tilesets':[" TILESET "],'layers':[" layers "]}"

static Map *load_json(const char *text) {
    return load(write_json("map.tmj", text));
}

static void assert_notes(const Map *map, const char *expected) {
    char notes[2048] = "";
    for (int32_t i = 0; i < map->unsupported.count; i++) {
        text_append(notes, sizeof notes, "%s\n", map->unsupported.items[i].text);
    }
    assert_string_equal(notes, expected);
}

TEST(every_encoding_gives_the_world_that_was_drawn) {
    static const char *const ROWS[] = {"##################", "#................#",
                                       "#..XXX......+a...#", "#.R.r...@..b..B..#",
                                       "#######^^^########", "##################"};
    static const char *const FILES[] = {"csv",  "base64",   "zlib",         "gzip",
                                        "zstd", "embedded", "infinite_csv", "infinite_zstd"};
    Error error;
    Map *drawn = ascii_map_parse(ROWS, COUNT_OF(ROWS), &error);
    require(drawn != NULL);
    *LIST_ADD(drawn->pickups) = (Spot){272, 80, .kind = PICKUP_WEAPON, .weapon = WEAPON_GRENADE};
    *LIST_ADD(drawn->pickups) = (Spot){80, 48, .kind = PICKUP_HEALTH};
    *LIST_ADD(drawn->pickups) = (Spot){336, 80, .kind = PICKUP_WEAPON, .weapon = WEAPON_LASER};
    for (int32_t i = 0; i < COUNT_OF(FILES); i++) {
        Map *map = load_exported(FILES[i]);
        assert_int_equal(map_hash(map), map_hash(drawn));
        assert_notes(map, "");
        map_destroy(map);
    }
    map_destroy(drawn);
}

TEST(every_finite_encoding_gives_the_same_design) {
    static const char *const FILES[] = {"base64", "zlib", "gzip", "zstd", "embedded"};
    Map *plain = load_exported("csv");
    const Bytes expected = map_pack(plain);
    for (int32_t i = 0; i < COUNT_OF(FILES); i++) {
        Map *map = load_exported(FILES[i]);
        text_copy(map->name, sizeof map->name, plain->name);
        const Bytes packed = map_pack(map);
        assert_int_equal(packed.size, expected.size);
        assert_memory_equal(packed.data, expected.data, expected.size);
        free(packed.data);
        map_destroy(map);
    }
    free(expected.data);
    map_destroy(plain);
}

TEST(a_layer_inherits_from_its_group_and_hidden_ones_are_left_out) {
    Map *map = load_exported("csv");
    require(map->design.layers.count == 3);
    const DesignLayer *hills = &map->design.layers.items[1];
    assert_string_equal(hills->name, "hills");
    assert_false(hills->in_front);
    assert_true(hills->offset.x == 10 && hills->offset.y == -4);
    assert_true(hills->parallax.x == 0.25F && hills->parallax.y == 1);
    assert_memory_equal(&hills->tint, (&(DesignColour){255, 128, 0, 64}), sizeof hills->tint);
    assert_true(hills->tiles.cell_size.x == 64 && hills->tiles.pixel_size.x == 2);
    map_destroy(map);
}

TEST(design_tiles_keep_their_image_place_and_flips) {
    Map *map = load_exported("csv");
    const DesignTiles *tiles = &map->design.layers.items[1].tiles;
    DesignCell row[4];
    for (int32_t i = 0; i < COUNT_OF(row); i++) {
        row[i] = cell_runs_get(&tiles->cells, tiles->width + i);
    }
    assert_int_equal(row[0].flags, 0);
    assert_int_equal(row[1].flags, CELL_FILLED);
    assert_int_equal(row[2].flags, CELL_FILLED | CELL_FLIP_X);
    assert_int_equal(row[3].flags, CELL_FILLED | CELL_FLIP_Y | CELL_SWAP_XY);
    const DesignImage *images = map->design.images.items;
    const DesignBox box = design_tile_box(&images[row[3].image], row[3].index);
    assert_true(box.x == 36 && box.y == 36 && box.width == 32);
    assert_string_equal(images[cell_runs_get(&tiles->cells, 2 * tiles->width + 5).image].name,
                        "tree.png");
    // The tree serves three layers, and the game tileset's image none.
    assert_int_equal(map->design.images.count, 2);
    map_destroy(map);
}

TEST(image_layers_and_tile_objects_are_drawn) {
    Map *map = load_exported("csv");
    const DesignLayer *sky = &map->design.layers.items[0];
    assert_int_equal(sky->kind, LAYER_PICTURE);
    assert_true(sky->picture.size.x == 32 && sky->picture.size.y == 64);
    const DesignLayer *things = &map->design.layers.items[2];
    require(things->kind == LAYER_QUADS && things->quads.count == 1);
    assert_true(things->in_front);
    const DesignQuad *tree = things->quads.items;
    assert_true(tree->corners[0].x == 448 && tree->corners[0].y == 64);
    assert_true(tree->corners[3].x == 480 && tree->corners[3].y == 128);
    assert_true(tree->texture[0].x == 1 && tree->texture[0].y == 0);
    map_destroy(map);
}

TEST(an_image_layer_can_repeat_and_be_put_in_front) {
    Map *map =
        load_json(MAP_OF("{'type':'imagelayer','image':'game.png','repeaty':true},"
                         "{'type':'imagelayer','image':'game.png','properties':"
                         "[{'name':'repeatx','value':true},{'name':'front','value':true}]}," GAME));
    require(map->design.layers.count == 2);
    const DesignLayer *layers = map->design.layers.items;
    assert_true(!layers[0].picture.repeats_x && layers[0].picture.repeats_y && !layers[0].in_front);
    assert_true(layers[1].picture.repeats_x && !layers[1].picture.repeats_y && layers[1].in_front);
    map_destroy(map);
}

TEST(signs_and_the_thumbnail_stay_in_place_when_an_infinite_map_is_cropped) {
    static const char *const FILES[] = {"csv", "infinite_csv"};
    for (int32_t i = 0; i < COUNT_OF(FILES); i++) {
        Map *map = load_exported(FILES[i]);
        require(map->design.signs.count == 1);
        const Sign *sign = map->design.signs.items;
        assert_string_equal(sign->text, "Größe\nzählt");
        assert_true(sign->box.x == 192 && sign->box.y == 32 && sign->box.width == 128);
        assert_true(map_thumbnail_centre(map).x == 300 && map_thumbnail_centre(map).y == 60);
        const DesignLayer *things = &map->design.layers.items[2];
        assert_true(things->offset.x + things->quads.items[0].corners[0].x == 448);
        assert_string_equal(map->design.theme, "canyon");
        map_destroy(map);
    }
}

TEST(a_map_with_only_a_game_layer_uses_a_theme_unless_that_is_none) {
    Map *map = load_json(MAP_OF(GAME));
    assert_true(map->design.uses_theme);
    assert_true(map_thumbnail_centre(map).x == 48);
    map_destroy(map);
    map = load_json("{" HEAD "'properties':[{'name':'Theme','value':'None'}],'tilesets':[" TILESET
                    "],'layers':[" GAME "]}");
    assert_false(map->design.uses_theme);
    map_destroy(map);
}

TEST(byte_order_marks_line_ends_and_decimal_points_change_nothing) {
    Map *plain = load_json(MAP_OF(GAME));
    Map *windows = load_json("\xEF\xBB\xBF" MAP_OF(GAME_WITH("\r\n[ 1.0 ,\r\n4,\t0\r\n]")) "\r\n");
    assert_int_equal(map_hash(windows), map_hash(plain));
    map_destroy(plain);
    map_destroy(windows);
}

TEST(base64_may_have_line_breaks_and_lack_its_padding) {
    Map *plain = load_json(MAP_OF(GAME));
    Map *padded = load_json(MAP_OF(
        GAME_WITH("'H4sIAAAAAAAEAwEMAPP/AQAAAAQAAAAAAAAA+oQ6ZAwAAAA=','compression':'gzip'")));
    Map *broken = load_json(MAP_OF(GAME_WITH("' AQAAAAQA\\r\\nAAAAAAAA\\n'")));
    Map *unpadded = load_json(MAP_OF(
        GAME_WITH("'H4sIAAAAAAAEAwEMAPP/AQAAAAQAAAAAAAAA+oQ6ZAwAAAA','compression':'gzip'")));
    assert_int_equal(map_hash(padded), map_hash(plain));
    assert_int_equal(map_hash(broken), map_hash(plain));
    assert_int_equal(map_hash(unpadded), map_hash(plain));
    map_destroy(plain);
    map_destroy(padded);
    map_destroy(broken);
    map_destroy(unpadded);
}

TEST(class_serves_as_type_and_objects_follow_their_group_turn_and_tile_size) {
    Map *map = load_json(
        "{'width':3,'height':1,'tilewidth':16,'tileheight':16,"
        "'tilesets':[{'firstgid':1,'tiles':[{'id':0,'class':'Solid'},{'id':3,'class':'spawn'}]}],"
        "'layers':[" GAME ",{'type':'group','offsetx':16,'visible':false,'layers':[" OBJECTS(
            "{'class':'flag','x':24,'y':0,'width':8,'height':8,'rotation':90,"
            "'properties':[{'name':'color','value':'#ff102030'}]}") "]}]}");
    assert_int_equal(map_tile(map, 0, 0), TILE_SOLID);
    require(map->flags.count == 1);
    assert_near(map->flags.items[0].x, 72, 1);
    assert_near(map->flags.items[0].y, 8, 1);
    assert_int_equal(map->flags.items[0].colour, 0x102030);
    map_destroy(map);
}

TEST(a_point_of_type_sign_shows_its_text_property) {
    Map *map = load_json(MAP_OF(GAME "," OBJECTS(
        "{'type':'sign','x':40,'y':8,'properties':[{'name':'text','value':'Up\\r\\n\\u001b'}]}")));
    require(map->design.signs.count == 1);
    const Sign *sign = map->design.signs.items;
    assert_string_equal(sign->text, "Up\n?");
    assert_true(sign->box.x + sign->box.width / 2 == 40);
    map_destroy(map);
}

#define ZONE(size, name)                                                                           \
    "{'id':7,'type':'effect','x':32,'y':8," size "'properties':[{'name':'effect','value':'" name   \
    "'}]}"

TEST(a_rectangle_of_type_effect_is_a_zone_if_it_names_an_aura) {
    Map *map = load_json(MAP_OF(GAME "," OBJECTS(ZONE("'width':64,'height':16,", "Wet") "," ZONE(
        "'width':64,'height':16,", "soggy") "," ZONE("", "wet"))));
    require(map->design.zones.count == 1);
    const Zone *zone = map->design.zones.items;
    assert_int_equal(zone->aura, AURA_WET);
    assert_true(zone->box.x == 32 && zone->box.y == 8 && zone->box.width == 64);
    assert_notes(map,
                 "object 7: the effect \"soggy\"\nobject 7: an effect that is not a rectangle\n");
    map_destroy(map);
}

TEST(what_the_game_leaves_out_is_listed_once) {
    Map *map = load_json(
        "{'width':6,'height':1,'tilewidth':32,'tileheight':32,"
        "'properties':[{'name':'theme','value':'moon'}],'tilesets':[" TILESET
        ",{'firstgid':19,'name':'own','tiles':[{'id':0,'type':'lava'},{'id':1,'type':'freeze'}]}],"
        "'layers':[{'type':'tilelayer','name':'game','width':6,'height':1,'data':[4,19,19,20,99,0]}"
        ","
        "{'type':'imagelayer','image':'art/gone.png'},"
        "{'type':'tilelayer','name':'extra','width':1,'height':1,'data':[1]}," OBJECTS(
            "{'type':'lift'},{'type':'lift'},{'name':'spawn'}") "]}");
    assert_int_equal(map_tile(map, 1, 0), TILE_AIR);
    assert_int_equal(map_tile(map, 3, 0), TILE_FREEZE);
    assert_notes(map, "tile 0 (lava) of tileset \"own\" is in the game layer with no type that the "
                      "game knows, and plays as air\n"
                      "tile number 99 is in no tileset\n"
                      "image \"gone.png\" is missing, and is not drawn\n"
                      "layer \"extra\": game tiles play only in the layer named \"game\"\n"
                      "layer \"things\": objects of type \"lift\"\n"
                      "layer \"things\": objects with no type\n"
                      "theme \"moon\": there is none of that name\n");
    map_destroy(map);
}

#define WITH(name, value) "'properties':[{'name':'" name "','value':" value "}]"

TEST(an_object_marks_the_cells_that_it_covers) {
    Map *map = load_json(
        MAP_OF(GAME "," OBJECTS("{'type':'Waypoint','x':30,'y':-90,'width':900,'height':200," WITH(
            "number", "'7'") "},"
                             "{'class':'stopper','x':70,'y':3,'point':true," WITH(
                                 "ways", "'Left, up'") "},"
                                                       "{'type':'door','x':32,'width':32,'height':"
                                                       "32,'rotation':90}")));
    const Mark expected[] = {{0, MARK_DOOR, .number = 1},
                             {1, MARK_WAYPOINT, .number = 7},
                             {2, MARK_WAYPOINT, .number = 7},
                             {2, MARK_STOPPER, .ways = WAY_LEFT | WAY_UP}};
    assert_int_equal(map->marks.all.count, COUNT_OF(expected));
    assert_memory_equal(map->marks.all.items, expected, sizeof expected);
    assert_notes(map, "");
    map_destroy(map);
}

// A map of 8 x 8 tiles that holds a spawn and one object.
static Map *load_with_object(const char *keys) {
    char json[1024];
    snprintf(json, sizeof json,
             "{'width':8,'height':8,'tilewidth':32,'tileheight':32,'tilesets':[" TILESET "],"
             "'layers':[{'type':'tilelayer','name':'game','width':8,'height':8,'data':[4");
    for (int32_t i = 1; i < 8 * 8; i++) {
        text_append(json, sizeof json, ",0");
    }
    text_append(json, sizeof json, "]}," OBJECTS("{%s}") "]}", keys);
    return load_json(json);
}

// Each cell is written as its column and its row.
static void assert_marks_cells(const char *keys, const char *expected) {
    Map *map = load_with_object(keys);
    char cells[256] = "";
    for (int32_t i = 0; i < map->marks.all.count; i++) {
        const int32_t cell = map->marks.all.items[i].cell;
        text_append(cells, sizeof cells, "%s%d%d", i > 0 ? " " : "", cell % 8, cell / 8);
    }
    assert_string_equal(cells, expected);
    map_destroy(map);
}

TEST(a_thin_rectangle_marks_its_whole_length) {
    assert_marks_cells("'type':'finish','x':66,'y':32,'width':8,'height':96", "21 22 23");
    assert_marks_cells("'type':'finish','x':76,'y':32,'width':8,'height':96", "21 22 23");
    assert_marks_cells("'type':'finish','x':32,'y':90,'width':96,'height':2", "12 22 32");
    assert_marks_cells("'type':'finish','x':64,'y':32,'width':0,'height':96", "21 22 23");
    assert_marks_cells("'type':'finish','x':64,'y':128,'width':96,'rotation':-90", "21 22 23");
    assert_marks_cells("'type':'finish','x':64,'y':128,'height':96,'rotation':180", "21 22 23");
    assert_marks_cells("'type':'finish','x':40,'y':32,'width':2,'height':136,'rotation':-20",
                       "11 12 23 24");
    assert_marks_cells("'type':'finish','x':60,'y':60,'width':8,'height':8", "22");
    assert_marks_cells("'type':'exit','x':66,'y':32,'width':8,'height':96", "22");
}

TEST(an_angle_may_be_negative_or_over_a_full_turn) {
    static const struct {
        const char *keys;
        int32_t degrees;
    } CASES[] = {{"'type':'speedup'," WITH("degrees", "-90"), 270},
                 {"'type':'speedup'," WITH("degrees", "'-450'"), 270},
                 {"'type':'speedup'," WITH("degrees", "360"), 0}};
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Map *map = load_with_object(CASES[i].keys);
        assert_int_equal(map->marks.all.items[0].degrees, CASES[i].degrees);
        map_destroy(map);
    }
    assert_marks_cells("'type':'door','x':64,'y':128,'width':64,'height':32,'rotation':-90",
                       "22 23");
}

TEST(painted_marks_turn_with_their_tiles_and_may_lie_over_walls) {
    // 2684354594 and 2684354602 are the speed-up and the one-way stopper, turned clockwise.
    Map *map = load_json(MAP_OF(GAME_WITH(
        "[1,4,20]") ",{'type':'tilelayer','name':'Race','visible':false,'width':3,'height':1,"
                    "'data':[36,2684354594,2684354602]}"));
    const Mark expected[] = {{0, .kind = MARK_HOOK_THROUGH},
                             {1, MARK_SPEEDUP, .degrees = 90, .accel = 10000},
                             {2, .kind = MARK_START},
                             {2, MARK_STOPPER, .ways = WAY_DOWN}};
    assert_int_equal(map->marks.all.count, COUNT_OF(expected));
    assert_memory_equal(map->marks.all.items, expected, sizeof expected);
    assert_int_equal(map_tile(map, 0, 0), TILE_SOLID);
    assert_int_equal(map->design.layers.count, 0);
    map_destroy(map);
}

static void list_name(const char *path, void *names) {
    text_append(names, PATH_SIZE, " %s", path_file_name(path));
}

TEST(the_files_that_a_map_is_made_of_are_reported) {
    char names[PATH_SIZE] = "";
    Error error;
    map_destroy(
        map_load_visiting(TEST_DATA "/maps/csv.tmj", (FileVisitor){list_name, names}, &error));
    assert_contains(names,
                    " csv.tmj features.tiled-project hookline.tsj sheet.tsj tree.png sheet.png");
    assert_contains(names, " laser.tj");
    char path[PATH_SIZE];
    assert_true(map_locate("quarry", path, &error));
    assert_contains(path, "/maps/quarry.tmj");
    assert_false(map_locate("starter", path, &error));
}

TEST(the_games_tileset_has_a_tile_for_every_mark) {
    char path[PATH_SIZE];
    path_of_shipped(path, "maps/" GAME_TILESET_FILE);
    Error error;
    cJSON *tileset = json_load(path, MAP_MAX_FILE_BYTES, &error);
    require(tileset != NULL);
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        bool found = false;
        const cJSON *tile = NULL;
        cJSON_ArrayForEach (tile, json_get(tileset, "tiles")) {
            found |= text_equal(json_text_or(tile, "type", ""), mark_name(kind));
        }
        assert_string_equal(found ? mark_name(kind) : "no tile", mark_name(kind));
    }
    cJSON_Delete(tileset);
}

TEST(the_starter_map_plays_wherever_it_is_copied) {
    char path[PATH_SIZE];
    path_of_shipped(path, "maps/starter/starter.tmj");
    Bytes text;
    Error error;
    require(file_read(path, MAP_MAX_FILE_BYTES, &text, &error));
    Map *map = load(scratch_file("mine.tmj", (const char *)text.data));
    assert_int_equal(map->flags.count, 2);
    assert_notes(map, "");
    map_destroy(map);
    free(text.data);
}

TEST(check_map_prints_the_counts_or_the_fault) {
    Process *check =
        PROCESS_START(BIN_DIR "/hookline-server", "--check-map", TEST_DATA "/maps/zstd.tmj");
    assert_int_equal(process_await_exit(check), EXIT_DONE);
    assert_string_equal(
        process_output(check),
        "{\"width\":18,\"height\":6,"
        "\"tiles\":{\"solid\":57,\"unhookable\":3,\"death\":3,\"freeze\":0},"
        "\"spawns\":{\"any\":1,\"red\":1,\"blue\":1},\"flags\":2,"
        "\"pickups\":{\"health\":2,\"armor\":1,\"hammer\":0,\"pistol\":0,\"shotgun\":0,"
        "\"grenade\":1,\"laser\":1,\"puller\":0,\"ninja\":0},\"unsupported\":[]}\n");
    process_destroy(check);

    check = PROCESS_START(BIN_DIR "/hookline-server", "--check-map",
                          write_json("bare.tmj", MAP_OF(GAME_WITH("[1,0,0]"))));
    assert_int_equal(process_await_exit(check), EXIT_FAILED);
    assert_string_equal(process_output(check), "");
    assert_contains(process_log(check), "bare.tmj: layer \"game\": the map has no spawn");
    process_destroy(check);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_world_that_was_drawn),
        cmocka_unit_test(every_finite_encoding_gives_the_same_design),
        cmocka_unit_test(a_layer_inherits_from_its_group_and_hidden_ones_are_left_out),
        cmocka_unit_test(design_tiles_keep_their_image_place_and_flips),
        cmocka_unit_test(image_layers_and_tile_objects_are_drawn),
        cmocka_unit_test(an_image_layer_can_repeat_and_be_put_in_front),
        cmocka_unit_test(signs_and_the_thumbnail_stay_in_place_when_an_infinite_map_is_cropped),
        cmocka_unit_test(a_map_with_only_a_game_layer_uses_a_theme_unless_that_is_none),
        cmocka_unit_test(byte_order_marks_line_ends_and_decimal_points_change_nothing),
        cmocka_unit_test(base64_may_have_line_breaks_and_lack_its_padding),
        cmocka_unit_test(class_serves_as_type_and_objects_follow_their_group_turn_and_tile_size),
        cmocka_unit_test(a_point_of_type_sign_shows_its_text_property),
        cmocka_unit_test(a_rectangle_of_type_effect_is_a_zone_if_it_names_an_aura),
        cmocka_unit_test(what_the_game_leaves_out_is_listed_once),
        cmocka_unit_test(an_object_marks_the_cells_that_it_covers),
        cmocka_unit_test(a_thin_rectangle_marks_its_whole_length),
        cmocka_unit_test(an_angle_may_be_negative_or_over_a_full_turn),
        cmocka_unit_test(painted_marks_turn_with_their_tiles_and_may_lie_over_walls),
        cmocka_unit_test(the_files_that_a_map_is_made_of_are_reported),
        cmocka_unit_test(the_games_tileset_has_a_tile_for_every_mark),
        cmocka_unit_test(the_starter_map_plays_wherever_it_is_copied),
        cmocka_unit_test(check_map_prints_the_counts_or_the_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
