// Tiled maps that the game must refuse, and what it says of them.
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/support/tiled_fixture.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// JSON is written here with single quotes.
#define HEAD "'width':3,'height':1,'tilewidth':32,'tileheight':32,"
#define TILESET "{'firstgid':1,'source':'hookline.tsj'}"
#define GAME_WITH(keys) "{'type':'tilelayer','name':'game','width':3,'height':1," keys "}"
#define GAME GAME_WITH("'data':[1,4,0]")
#define PACKED(method, base64) GAME_WITH("'compression':'" method "','data':'" base64 "'")
#define OBJECT(keys) "{'type':'objectgroup','name':'things','objects':[{'id':7," keys "}]}"
#define PICTURE(file) "{'type':'imagelayer','name':'sky','image':'" file "'}"
#define MAP_OF(layers) "{" HEAD "'tilesets':[" TILESET "],'layers':[" layers "]}"
#define MAP_USING(file) "{" HEAD "'tilesets':[{'firstgid':1,'source':'" file "'}],'layers':[]}"
#define CHUNKS(list)                                                                               \
    "{'infinite':true," HEAD "'tilesets':[" TILESET                                                \
    "],'layers':[" GAME_WITH("'chunks':[" list "]") "]}"
#define CHUNK(x) "{'x':" #x ",'y':0,'width':1,'height':1,'data':[4]}"

// A '*' in the text stands for `times` copies of `part`.
static const char *write_repeating(const char *name, const char *text, const char *part,
                                   int32_t times) {
    const char *path = scratch_path(name);
    FILE *file = fopen(path, "w");
    require(file != NULL);
    for (; *text != '\0'; text++) {
        for (int32_t i = 0; *text == '*' && i < times; i++) {
            for (const char *at = part; *at != '\0'; at++) {
                fputc(*at == '\'' ? '"' : *at, file);
            }
        }
        if (*text != '*') {
            fputc(*text == '\'' ? '"' : *text, file);
        }
    }
    fclose(file);
    return path;
}

static const char *write_json(const char *name, const char *text) {
    return write_repeating(name, text, "", 0);
}

static void assert_refused(const char *json, const char *cause) {
    assert_map_refused(write_json("map.tmj", json), cause);
}

TEST(other_kinds_of_file_are_explained) {
    assert_refused("", "the file is empty");
    assert_refused("[1]", "not a Tiled map");
    assert_refused("{'orientation':'isometric','layers':[]}", "set Orientation to Orthogonal");
    assert_refused("{'properties':[{'name':'hookline','value':3}],'layers':[]}", "update Hookline");
    assert_map_refused(scratch_bytes("wide.tmj", "\xFF\xFE{\0}\0", 6), "save it as UTF-8");
}

TEST(a_map_needs_one_game_layer_with_a_free_spawn) {
    assert_refused(MAP_OF(""), "needs a tile layer named \"game\"");
    assert_refused(MAP_OF(GAME "," GAME), "a map has just one");
    assert_refused(MAP_OF(GAME_WITH("'data':[1,0,0]")), "layer \"game\": the map has no spawn");
    assert_refused(CHUNKS(""), "layer \"game\": the map has no spawn");
    assert_refused(MAP_OF(GAME "," OBJECT("'type':'spawn','x':5,'y':5")), "inside a solid tile");
    assert_refused(MAP_OF(GAME "," OBJECT("'type':'laser','x':1e300")),
                   "layer \"things\": object 7: it lies outside the map");
}

#define MARK_WITH(type, name, value)                                                               \
    MAP_OF(GAME                                                                                    \
           "," OBJECT("'type':'" type "','properties':[{'name':'" name "','value':" value "}]"))

TEST(a_faulty_mark_is_placed_and_explained) {
    assert_refused(MARK_WITH("waypoint", "number", "31"),
                   "layer \"things\": object 7: the waypoint's \"number\" must be a whole number "
                   "from 1 to 30");
    assert_refused(MARK_WITH("speedup", "degrees", "'north'"), "from 0 to 359");
    assert_refused(MARK_WITH("switch_on", "seconds", "0.5"), "from 0 to 255");
    assert_refused(MARK_WITH("stopper", "ways", "'left back'"), "some of \"left right up down\"");
    assert_refused(MARK_WITH("exit", "number", "3"), "exit 3 at column 0, row 0 is inside a wall");
    assert_refused(MARK_WITH("teleport", "number", "3"), "is without an exit of that number");
    assert_refused(MAP_OF(GAME "," OBJECT("'type':'start','x':1e300")),
                   "object 7: a mark lies outside the map");
    assert_refused(MAP_OF(GAME "," OBJECT("'type':'door','polyline':[]")), "must be a rectangle");
}

TEST(bad_tile_numbers_are_placed) {
    assert_refused(MAP_OF(GAME_WITH("'data':[1,4]")), "layer \"game\": it has 2 tiles, too few");
    assert_refused(MAP_OF(GAME_WITH("'data':[1,4,0,0]")), "more tiles than 3 x 1");
    assert_refused(MAP_OF(GAME_WITH("'data':[1,-4,0]")), "column 1, row 0: not a tile number");
    assert_refused(MAP_OF(GAME_WITH("'data':[1,4,4294967296]")), "column 2, row 0");
    assert_refused(MAP_OF(GAME_WITH("'data':[1,4.5,0]")), "column 1, row 0");
    assert_refused(MAP_OF(GAME_WITH("'data':[1 4 0]")), "column 1, row 0");
    assert_refused(MAP_OF(GAME_WITH("'data':[1,4,null]")), "must be an array of tile numbers");
    assert_refused(MAP_OF(GAME_WITH("'data':1e9")), "must be an array of tile numbers");
}

TEST(damaged_data_and_bombs_are_refused) {
    assert_refused(MAP_OF(PACKED("", "AQAA!")), "layer \"game\": its tiles are not valid base64");
    assert_refused(MAP_OF(PACKED("", "AQAAAAQAAAAAAAé")), "not valid base64");
    assert_refused(MAP_OF(PACKED("", "AQAAAA==")), "exactly 3 tiles");
    assert_refused(MAP_OF(PACKED("lzma", "AQAA")), "\"lzma\" is not zlib, gzip or zstd");
    assert_refused(MAP_OF(PACKED("zlib", "eJxjZGBgYAFiEAAA")), "its zlib data is damaged");
    // Each of these two unpacks to many zeros.
    assert_refused(
        MAP_OF(PACKED("zlib", "eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB")),
        "exactly 3 tiles");
    assert_refused(
        MAP_OF(
            PACKED("zstd", "KLUv/aAAABAAVAAAEAAAAQD7/znAAgIAEAACABAAAgAQAAIAEAACABAAAgAQAAMAEAA=")),
        "exactly 3 tiles");
}

TEST(a_file_cut_anywhere_is_refused) {
    Bytes text;
    Error error;
    require(file_read(TEST_DATA "/maps/csv.tmj", MAP_MAX_FILE_BYTES, &text, &error));
    for (size_t size = text.size - 2; size > 11; size -= 11) {
        text.data[size] = '\0';
        assert_map_refused(scratch_file("cut.tmj", (const char *)text.data), "line 1, column");
    }
    free(text.data);
    assert_refused("{'data':[1,\n2,\n3],\n  oops}", "line 4, column");
}

TEST(impossible_sizes_are_refused_before_any_tile_is_read) {
    assert_refused(MAP_OF("{'type':'tilelayer','name':'game','width':8193,'height':1}"),
                   "layer \"game\": it spans 8193 x 1 tiles, over the limit of 8192");
    assert_refused(MAP_OF("{'type':'tilelayer','name':'game','width':8192,'height':4097}"),
                   "8192 x 4097 tiles, which is more than 33554432 in all");
    assert_refused(MAP_OF("{'type':'tilelayer','name':'game','width':-1}"), "\"width\" is -1");
    assert_refused(MAP_OF("{'type':'tilelayer','name':'game','width':2,'height':1}"),
                   "but the map is 3 x 1");
    assert_refused(MAP_OF("{'type':'tilelayer','name':'fog','width':9000,'height':9000}"),
                   "layer \"fog\": it spans 9000 x 9000 tiles");
    assert_refused(CHUNKS(CHUNK(-4000) "," CHUNK(4192)), "it spans 8193 x 1 tiles");
    assert_refused(CHUNKS(CHUNK(-200000) "," CHUNK(200000)), "over the limit");
    assert_refused(CHUNKS(CHUNK(0) "," CHUNK(0)), "its chunks overlap");
    const char *huge = write_json("huge.tmj", MAP_OF(GAME));
    require(truncate(huge, MAP_MAX_FILE_BYTES + 1) == 0);
    assert_map_refused(huge, "over the limit");
}

TEST(too_many_parts_are_refused) {
    static const struct {
        const char *json, *part;
        int32_t times;
        const char *cause;
    } CASES[] = {
        {MAP_OF(GAME ",{'type':'objectgroup','name':'crowd','objects':[*{}]}"),
         "{'type':'spawn','x':40},", 3000, "layer \"crowd\": more than 1024 spawns"},
        {MAP_OF("{'type':'objectgroup','objects':[*{}]}"), "{'text':{'text':'Hi'}},", 257,
         "more than 256 signs"},
        {MAP_OF("*" GAME), "{'type':'tilelayer','width':1,'height':1,'data':[0]},", 4097,
         "more than 4096 design layers"},
        {"{" HEAD "'tilesets':[*{}],'layers':[]}", "{'firstgid':1},", 256,
         "more than 256 tilesets"},
        {MAP_OF("{'type':'objectgroup','objects':[*{}]}"), "{},", 100000, "100000 objects"},
        {"[*0]", "0,", 1 << 21, "JSON values"},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_map_refused(write_repeating("map.tmj", CASES[i].json, CASES[i].part, CASES[i].times),
                           CASES[i].cause);
    }
    char closing[256] = "*";
    for (int32_t i = 0; i < 33; i++) {
        text_append(closing, sizeof closing, "]}");
    }
    char nested[512];
    snprintf(nested, sizeof nested, MAP_OF("%s"), closing);
    assert_map_refused(write_repeating("map.tmj", nested, "{'type':'group','layers':[", 33),
                       "nested more than 32 deep");
}

TEST(parts_that_refer_to_themselves_are_refused) {
    write_json("loop.tsj", "{'source':'loop.tsj'}");
    write_json("loop.tj", "{'object':{'template':'loop.tj'}}");
    assert_refused(MAP_USING("map.tmj"), "tileset \"map.tmj\": that file is not a tileset");
    assert_refused(MAP_USING("loop.tsj"), "not a tileset");
    assert_refused(MAP_OF(OBJECT("'template':'loop.tj'")), "refers to a template itself");
}

TEST(a_theme_is_no_path_and_a_tileset_must_exist) {
    assert_refused("{" HEAD "'properties':[{'name':'theme','value':'../x'}],'layers':[]}",
                   "not a plain name");
    assert_refused(MAP_USING("gone.tsj"), "gone.tsj: No such file");
}

TEST(only_pictures_of_a_sane_size_are_taken_as_images) {
    static const char PNG[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR\0\1\0\0\0\0\0\2";
    static const char JPEG[] = "\xFF\xD8\xFF\xE0\0\4..\xFF\xC2\0\x11\x08\x40\0\0\3";
    scratch_bytes("vast.png", PNG, sizeof PNG);
    scratch_bytes("vast.jpg", JPEG, sizeof JPEG);
    write_json("diary.txt", "Dear diary");
    assert_refused(MAP_OF(PICTURE("vast.png")),
                   "layer \"sky\": image \"vast.png\": it is 65536 x 2 pixels");
    assert_refused(MAP_OF(PICTURE("vast.jpg")), "it is 3 x 16384 pixels");
    assert_refused(MAP_OF(PICTURE("diary.txt")), "neither PNG nor JPEG");
}

TEST(bad_layer_settings_are_named) {
    assert_refused(MAP_OF("{'name':'fog','tintcolor':'red'}"), "layer \"fog\": the color \"red\"");
    assert_refused(MAP_OF("{'name':'fog','properties':[{'name':'scale','value':'0,5'}]}"),
                   "layer \"fog\": \"scale\" must be a number");
    assert_refused(MAP_OF("{'type':'tilelayer','width':1,'height':1,'data':[0],'offsetx':1e300}"),
                   "out of range");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(other_kinds_of_file_are_explained),
        cmocka_unit_test(a_map_needs_one_game_layer_with_a_free_spawn),
        cmocka_unit_test(a_faulty_mark_is_placed_and_explained),
        cmocka_unit_test(bad_tile_numbers_are_placed),
        cmocka_unit_test(damaged_data_and_bombs_are_refused),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(impossible_sizes_are_refused_before_any_tile_is_read),
        cmocka_unit_test(too_many_parts_are_refused),
        cmocka_unit_test(parts_that_refer_to_themselves_are_refused),
        cmocka_unit_test(a_theme_is_no_path_and_a_tileset_must_exist),
        cmocka_unit_test(only_pictures_of_a_sane_size_are_taken_as_images),
        cmocka_unit_test(bad_layer_settings_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
