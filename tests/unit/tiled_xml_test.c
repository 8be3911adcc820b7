// Tiled's XML files. The .tmx and .tsx files in tests/data/maps were written by Tiled 1.8.2.
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/map/map_pack.h"
#include "shared/map/tiled/tiled_xml.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/support/tiled_fixture.h"

#include <stdio.h>
#include <string.h>

#define HEAD "<map width='3' height='1' tilewidth='32' tileheight='32'>"
#define TILESET "<tileset firstgid='1' source='hookline.tsj'/>"
#define GAME_WITH(data) "<layer name='game' width='3' height='1'>" data "</layer>"
#define GAME GAME_WITH("<data encoding='csv'>1,4,0</data>")
#define MAP_OF(layers) HEAD TILESET layers "</map>"
#define OBJECTS(list) "<objectgroup name='things'>" list "</objectgroup>"
#define SIGN_MAP(text) MAP_OF(GAME OBJECTS("<object><text>" text "</text></object>"))

static void assert_same_map(const char *path, const char *expected_path) {
    Map *map = require_map(path);
    Map *expected = require_map(expected_path);
    text_copy(map->name, sizeof map->name, expected->name);
    const Bytes packed = map_pack(map);
    const Bytes expected_packed = map_pack(expected);
    assert_int_equal(packed.size, expected_packed.size);
    assert_memory_equal(packed.data, expected_packed.data, packed.size);
    assert_map_notes(map, "");
    free(packed.data);
    free(expected_packed.data);
    map_destroy(map);
    map_destroy(expected);
}

static void assert_refused(const char *xml, const char *cause) {
    assert_map_refused(scratch_quoted("map.tmx", xml), cause);
}

// Both are written with single quotes.
static void assert_converts(const char *xml, const char *json) {
    Bytes text;
    Error error = {""};
    require(file_read(scratch_quoted("part.xml", xml), MAP_MAX_FILE_BYTES, &text, &error));
    int32_t values_left = 1000;
    cJSON *tree = tiled_parse_xml(text, &values_left, &error);
    cJSON *expected = json_load(scratch_quoted("part.json", json), MAP_MAX_FILE_BYTES, &error);
    assert_string_equal(error.text, "");
    char *printed = cJSON_PrintUnformatted(tree);
    assert_string_equal(cJSON_Compare(tree, expected, true) ? json : printed, json);
    free(printed);
    free(text.data);
    cJSON_Delete(tree);
    cJSON_Delete(expected);
}

TEST(every_encoding_gives_the_same_map_as_json) {
    static const char *const FILES[] = {"csv", "base64", "zlib", "gzip", "zstd", "elements"};
    for (int32_t i = 0; i < COUNT_OF(FILES); i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, TEST_DATA "/maps/%s.tmx", FILES[i]);
        assert_same_map(path, TEST_DATA "/maps/csv.tmj");
    }
    assert_same_map(TEST_DATA "/maps/infinite_csv.tmx", TEST_DATA "/maps/infinite_csv.tmj");
    assert_same_map(TEST_DATA "/maps/infinite_zstd.tmx", TEST_DATA "/maps/infinite_zstd.tmj");
    assert_same_map(TEST_DATA "/maps/project/maps/room.tmx",
                    TEST_DATA "/maps/project/maps/room.tmj");
}

TEST(a_chunk_may_hold_tile_elements_and_csv_may_end_in_a_comma) {
    assert_same_map(
        scratch_quoted("comma.tmx",
                       MAP_OF(GAME_WITH("<data encoding='csv'>\r\n1, 4,0,\r\n</data>"))),
        scratch_quoted("plain.tmx", MAP_OF(GAME)));
    assert_same_map(
        scratch_quoted("chunks.tmx",
                       "<map infinite='1' tilewidth='32' tileheight='32'>" TILESET
                       "<layer name='empty'><data/></layer><layer name='game'><data>"
                       "<chunk x='-2' y='-1' width='2' height='1'><tile/><tile gid='1'/></chunk>"
                       "<chunk x='0' y='-1' width='2' height='1'> <tile gid='4'/> <tile gid='1'/> "
                       "</chunk></data></layer></map>"),
        scratch_quoted("walls.tmx", MAP_OF(GAME_WITH("<data encoding='csv'>1,4,1</data>"))));
}

TEST(a_json_map_may_use_xml_tilesets_and_templates) {
    scratch_quoted("mix/sets/own.tsx", "<tileset tilecount='2'><tile id='0' type='spawn'/>"
                                       "<tile id='1' class='laser'/></tileset>");
    scratch_quoted("mix/templates/gun.tx",
                   "<template><tileset firstgid='1' source='../sets/own.tsx'/>"
                   "<object gid='2' width='32' height='32'/></template>");
    Map *map = require_map(scratch_quoted(
        "mix/maps/a.tmj",
        "{'width':2,'height':1,'tilewidth':32,'tileheight':32,"
        "'tilesets':[{'firstgid':7,'source':'../sets/own.tsx'}],'layers':["
        "{'type':'tilelayer','name':'game','width':2,'height':1,'data':[7,0]},"
        "{'type':'objectgroup','objects':[{'x':32,'y':32,'template':'../templates/gun.tx'}]}]}"));
    require(map->spawns.count == 1 && map->pickups.count == 1);
    assert_int_equal(map->pickups.items[0].weapon, WEAPON_LASER);
    assert_int_equal(map->pickups.items[0].x, 48);
    map_destroy(map);
}

TEST(properties_get_the_values_that_they_have_in_json) {
    assert_converts(
        "<template><object><properties>"
        "<property name='a' value='7'/><property name='b' type='int' value='-7'/>"
        "<property name='c' type='bool' value='true'/><property name='d'>one\r\n &lt;two</property>"
        "<property name='e' type='float' value='0,5'/>"
        "<property name='f' type='class' propertytype='outer'><properties>"
        "<property name='g' type='float' value='0.5'/><property name='h' type='class'>"
        "<properties><property name='i' value='x'/></properties></property></properties></property>"
        "<property name='j' type='class' propertytype='unset'/>"
        "<property name='k' type='list'><item type='int' value='1'/></property>"
        "</properties></object></template>",
        "{'type':'template','object':{'properties':["
        "{'name':'a','value':'7'},{'name':'b','type':'int','value':-7},"
        "{'name':'c','type':'bool','value':true},{'name':'d','value':'one\\n <two'},"
        "{'name':'e','type':'float','value':'0,5'},"
        "{'name':'f','type':'class','propertytype':'outer','value':{'g':0.5,'h':{'i':'x'}}},"
        "{'name':'j','type':'class','propertytype':'unset','value':{}},"
        "{'name':'k','type':'list','value':[]}]}}");
}

TEST(shapes_and_animations_are_kept_and_what_only_the_editor_uses_is_not) {
    assert_converts("<map><editorsettings><export target='x'/></editorsettings><group visible='0'>"
                    "<objectgroup><object><polygon points='0,0 3.5,-2'/></object>"
                    "<object rotation='-90'><ellipse/></object></objectgroup></group></map>",
                    "{'type':'map','layers':[{'type':'group','visible':false,'layers':["
                    "{'type':'objectgroup','objects':[{'polygon':[{'x':0,'y':0},{'x':3.5,'y':-2}]},"
                    "{'rotation':-90,'ellipse':true}]}]}]}");
    assert_converts("<tileset><tileoffset x='1' y='2'/><image source='a.png' trans='ff00ff'/>"
                    "<tile id='3'><objectgroup><object/></objectgroup><animation>"
                    "<frame tileid='4' duration='50'/></animation></tile>"
                    "<wangsets><wangset><properties/></wangset></wangsets></tileset>",
                    "{'type':'tileset','tileoffset':{'x':1,'y':2},'image':'a.png',"
                    "'transparentcolor':'ff00ff',"
                    "'tiles':[{'id':3,'animation':[{'tileid':4,'duration':50}]}]}");
}

#define EMBEDDED(base64)                                                                           \
    MAP_OF(GAME "<imagelayer name='sky'><image format='png'><data encoding='base64'>\n" base64     \
                "\n</data></image></imagelayer>")

TEST(an_embedded_image_is_read) {
    Map *map = require_map(scratch_quoted(
        "map.tmx",
        EMBEDDED("iVBORw0KGgoAAAANSUhEUgAAAAIAAAABCAAAAADRSSBWAAAAC0lEQVR4nGP4/x8AAwAB//wl"
                 "3FEAAAAASUVORK5CYII=")));
    require(map->design.images.count == 1 && map->design.layers.count == 1);
    assert_true(map->design.images.items[0].width == 2 && map->design.images.items[0].height == 1);
    map_destroy(map);
    assert_refused(EMBEDDED("!"), "layer \"sky\": image \"embedded\": it is not valid base64");
}

static void assert_sign_reads(const char *path, const char *expected) {
    Map *map = require_map(path);
    assert_string_equal(map->design.signs.items[0].text, expected);
    map_destroy(map);
}

TEST(text_is_read_in_the_encoding_that_is_marked_or_declared) {
    assert_sign_reads(scratch_quoted("map.tmx",
                                     "<?xml version='1.0' encoding='ISO-8859-1'?>\r\n"
                                     "<!DOCTYPE map SYSTEM 'map.dtd'>" SIGN_MAP("\xE4\r\n!")),
                      "ä\n!");
    assert_sign_reads(scratch_quoted("map.tmx", "\xEF\xBB\xBF" SIGN_MAP("ä")), "ä");
    static const char NARROW[] = "<?xml version='1.0' encoding='UTF-8'?>" SIGN_MAP("\xE4");
    uint8_t wide[2 * sizeof NARROW] = {0xFF, 0xFE};
    for (size_t i = 0; NARROW[i] != '\0'; i++) {
        wide[2 * i + 2] = (uint8_t)NARROW[i];
    }
    assert_sign_reads(scratch_bytes("map.tmx", wide, sizeof wide), "ä");
    assert_refused("<?xml version='1.0' encoding='KOI8-R'?><map/>", "save it as UTF-8");
}

TEST(an_error_names_the_file_and_the_line) {
    assert_refused("<map>\n<layer>\n</map>", "line 3, column 3: not valid XML: mismatched tag");
    assert_refused("<map>\n<layer", "line 2, column 1: the XML ends too early");
    assert_refused("<map>\n <layer offsetx='1,5'/></map>",
                   "line 2, column 2: offsetx=\"1,5\" is not a number");
    assert_refused("<svg/>", "not a Tiled file: it starts with <svg>");
    assert_refused("<tileset/>", "not a Tiled map");
    assert_refused(MAP_OF(GAME_WITH("<data encoding='hex'/>")), "\"hex\" is not csv or base64");
    assert_refused(MAP_OF(GAME_WITH("<data><tile gid='1,4'/><tile/></data>")), "not a tile number");
    assert_refused(MAP_OF(GAME_WITH("<data encoding='csv'>1,x,0</data>")),
                   "layer \"game\": column 1, row 0: not a tile number");
    assert_refused(MAP_OF(GAME_WITH("<data/>")), "it has 0 tiles, too few");
    assert_refused(MAP_OF(OBJECTS("<object><polyline points='1 2'/></object>")), "the points");
    scratch_quoted("torn.tsx", "<tileset>\n\n<tile id=0/>");
    assert_refused(HEAD "<tileset firstgid='1' source='torn.tsx'/></map>",
                   "tileset \"torn.tsx\": line 3, column 10");
}

static void assert_repeat_refused(const char *start, const char *part, int32_t times,
                                  const char *cause) {
    char *text = NEW_ARRAY(char, strlen(start) + strlen(part) * (size_t)times + 1);
    char *end = stpcpy(text, start);
    for (int32_t i = 0; i < times; i++) {
        end = stpcpy(end, part);
    }
    assert_refused(text, cause);
    free(text);
}

TEST(entities_deep_nesting_and_great_size_are_refused) {
    assert_refused("<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;&a;'>]><map name='&b;'/>",
                   "a DOCTYPE with declarations");
    assert_refused("<!DOCTYPE map [<!ENTITY a SYSTEM 'torn.tsx'>]>" SIGN_MAP("&a;"),
                   "a DOCTYPE with declarations");
    assert_repeat_refused("<map>", "<group>", 64, "nested more than 64 deep");
    assert_repeat_refused("<map>", "<a b='' c='' d=''/>", 400000, "elements and attributes");
    assert_repeat_refused("<map><a b='", "01234567", 400000, "a tag or comment of more than");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_encoding_gives_the_same_map_as_json),
        cmocka_unit_test(a_chunk_may_hold_tile_elements_and_csv_may_end_in_a_comma),
        cmocka_unit_test(a_json_map_may_use_xml_tilesets_and_templates),
        cmocka_unit_test(properties_get_the_values_that_they_have_in_json),
        cmocka_unit_test(shapes_and_animations_are_kept_and_what_only_the_editor_uses_is_not),
        cmocka_unit_test(an_embedded_image_is_read),
        cmocka_unit_test(text_is_read_in_the_encoding_that_is_marked_or_declared),
        cmocka_unit_test(an_error_names_the_file_and_the_line),
        cmocka_unit_test(entities_deep_nesting_and_great_size_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
