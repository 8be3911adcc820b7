// Classes and properties in Tiled maps: inheritance, spelling, and the shipped project.
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/map/landmark_list.h"
#include "shared/map/map_load.h"
#include "shared/map/mark_limits.h"
#include "shared/map/tiled/tiled_properties.h"
#include "shared/map/tiled/tiled_types.h"
#include "tests/lab/tiled_project_writer.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/support/tiled_fixture.h"

#include <string.h>

#define P(name, value) "<property name='" name "' value='" value "'/>"
#define WITH(list) "<properties>" list "</properties>"
#define TILE(id, type, list) "<tile id='" #id "' type='" type "'>" WITH(list) "</tile>"
#define OBJECT(keys, list) "<object id='7' x='32' y='16' " keys ">" WITH(list) "</object>"

// Tile 0 is a spawn, and the object layer is last.
static Map *load_parts(const char *map_parts, const char *tiles, const char *objects) {
    char xml[4096] = "";
    text_append(xml, sizeof xml,
                "<map width='3' height='1' tilewidth='32' tileheight='32'>%s"
                "<tileset firstgid='1' name='own' tilewidth='32' tileheight='32' tilecount='9'>"
                "<image source='game.png'/><tile id='0' type='spawn'/>%s</tileset>"
                "<layer name='game' width='3' height='1'><data encoding='csv'>1,0,0</data></layer>"
                "<objectgroup name='things'>%s</objectgroup></map>",
                map_parts, tiles, objects);
    return require_map(scratch_quoted("maps/map.tmx", xml));
}

static void assert_notes(const char *map_parts, const char *tiles, const char *objects,
                         const char *expected) {
    Map *map = load_parts(map_parts, tiles, objects);
    assert_map_notes(map, expected);
    map_destroy(map);
}

static Mark only_mark(const char *tiles, const char *objects) {
    Map *map = load_parts("", tiles, objects);
    require(map->marks.all.count == 1);
    const Mark mark = map->marks.all.items[0];
    assert_map_notes(map, "");
    map_destroy(map);
    return mark;
}

TEST(an_object_takes_properties_from_its_template_and_then_its_tile) {
    scratch_quoted("maps/push.tx", "<template><object>" WITH(
                                       P("limit", "2") P("accel", "2")) "</object></template>");
    const Mark mark =
        only_mark(TILE(1, "speedup", P("degrees", "-1") P("limit", "1") P("accel", "1")),
                  OBJECT("gid='2' template='push.tx'", P("accel", "3")));
    assert_true(mark.kind == MARK_SPEEDUP && mark.degrees == 359);
    assert_true(mark.limit == 2 && mark.accel == 3);

    const char *door = OBJECT("gid='2' class='door'", "");
    assert_int_equal(only_mark(TILE(1, "", P("number", "5")), door).number, 5);
    assert_int_equal(only_mark(TILE(1, "waypoint", P("number", "5")), door).number, 1);
    assert_notes("", TILE(1, "", P("number", "A7")), door,
                 "object 7: its tile's properties, since the door's \"number\" must be a whole "
                 "number from 0 to 255\n");
}

TEST(signs_effects_and_the_thumbnail_may_have_their_class_from_a_tile) {
    Map *map =
        load_parts("",
                   TILE(1, "sign", P("text", "Up")) TILE(2, "effect", P("effect", "wet"))
                       TILE(3, "thumbnail", ""),
                   OBJECT("gid='2' width='32' height='32'", "") OBJECT("gid='2'", P("text", "Down"))
                       OBJECT("gid='3' width='32' height='32'", "") OBJECT("gid='4'", ""));
    require(map->design.signs.count == 2 && map->design.zones.count == 1);
    assert_string_equal(map->design.signs.items[0].text, "Up");
    assert_string_equal(map->design.signs.items[1].text, "Down");
    const DesignBox box = map->design.signs.items[0].box;
    assert_true(box.y + box.height == 16 - 32 && box.x + box.width / 2 == 48);
    assert_int_equal(map->design.zones.items[0].aura, AURA_WET);
    assert_true(map->design.has_thumbnail);
    assert_int_equal(map->design.layers.items[0].quads.count, 3);
    assert_map_notes(map, "");
    map_destroy(map);
}

#define CLASS_VALUE(type, list)                                                                    \
    "<property name='it' type='class' propertytype='" type "'>" WITH(list) "</property>"

TEST(enums_and_classes_are_read_as_tiled_writes_them) {
    assert_int_equal(only_mark("", OBJECT("type='stopper'", P("ways", "left,down"))).ways,
                     WAY_LEFT | WAY_DOWN);
    assert_int_equal(
        only_mark("", OBJECT("type='stopper'", "<property name='ways' type='int' value='5'/>"))
            .ways,
        WAY_LEFT | WAY_UP);
    const Mark mark = only_mark("", OBJECT("type='speedup'",
                                           CLASS_VALUE("speedup", P("limit", "9") P("degrees", "9"))
                                               P("degrees", "4")));
    assert_true(mark.limit == 9 && mark.degrees == 4);
    assert_int_equal(mark.accel, mark_default(MARK_SPEEDUP).accel);
    assert_int_equal(
        only_mark("", OBJECT("type='door'", CLASS_VALUE("sound", P("number", "9")))).number, 1);

    Map *map = require_map(scratch_quoted(
        "class.tmj",
        "{'width':1,'height':1,'tilewidth':32,'tileheight':32,'properties':[{'name':'a',"
        "'type':'class','propertytype':'hookline_map','value':{'theme':'tundra'}}],"
        "'tilesets':[{'firstgid':1,'source':'hookline.tsj'}],"
        "'layers':[{'type':'tilelayer','name':'game','width':1,'height':1,'data':[4]}]}"));
    assert_string_equal(map->design.theme, "tundra");
    map_destroy(map);
}

TEST(a_misspelt_property_is_listed_with_the_nearest_name) {
    scratch_quoted("maps/post.tx",
                   "<template><object type='sign'>" WITH(P("txet", "Up")) "</object></template>");
    assert_notes(
        WITH(P("Theem", "canyon")) "<group name='far'>" WITH(P("repeatEdges", "true")) "</group>",
        TILE(1, "door", P("numbr", "2")),
        OBJECT("type='speedup'", P("acceleration", "5") P("degree", "90"))
            OBJECT("type='flag'", P("colour", "#ff0000"))
                OBJECT("template='post.tx'", P("text", "Up")),
        "the map: there is no property \"Theem\"; the nearest is \"theme\"\n"
        "tile 1 of tileset \"own\": there is no property \"numbr\"; the nearest is \"number\"\n"
        "layer \"far\": there is no property \"repeatEdges\"; the nearest is \"repeat_edges\"\n"
        "layer \"things\": object 7: there is no property \"acceleration\"; the nearest is "
        "\"accel\"\n"
        "layer \"things\": object 7: there is no property \"degree\"; the nearest is \"degrees\"\n"
        "layer \"things\": object 7: there is no property \"colour\"; the nearest is \"color\"\n"
        "template \"post.tx\": there is no property \"txet\"; the nearest is \"text\"\n");
}

TEST(a_misspelt_tune_zone_is_listed_with_its_number) {
    assert_notes(WITH(P("tune_zone_1", "gravity=0") P("tunezone2", "") P("tune_zone_12_entr", "")
                          P("track_1", "")),
                 "", "",
                 "the map: there is no property \"tunezone2\"; the nearest is \"tune_zone_2\"\n"
                 "the map: there is no property \"tune_zone_12_entr\"; the nearest is "
                 "\"tune_zone_12_enter\"\n");
}

TEST(a_makers_own_properties_and_tile_classes_are_not_listed) {
    assert_notes(WITH(P("author", "A") P("music", "") P("time", "") P("theme_song", "") P(
                     "name", "")) "<group>" WITH(P("repeatx", "true") P("z", "") P("collides", "")
                                                     P("shade", "")) "</group>",
                 TILE(1, "tree", P("numbr", "2")) TILE(2, "fish", ""),
                 OBJECT("type='door'", P("Number", "2") P("number2", "") P("note", ""))
                     OBJECT("type='stopper'", P("days", "") P("wave", "")) OBJECT("gid='2'", "")
                         OBJECT("gid='3'", ""),
                 "");
}

TEST(a_misspelt_type_is_listed_with_the_nearest_name) {
    assert_notes(
        "<layer name='race' width='1' height='1'><data encoding='csv'>3</data></layer>",
        TILE(1, "spwan", "") TILE(2, "finnish", ""),
        OBJECT("type='SpeedUp '", "") OBJECT("gid='2'", "") OBJECT("type='lift'", ""),
        "tile 2 (finnish) of tileset \"own\" is in a race layer but is no race mark, and is "
        "left out; the nearest is \"finish\"\n"
        "layer \"things\": objects of type \"SpeedUp \"; the nearest is \"speedup\"\n"
        "layer \"things\": objects of type \"spwan\"; the nearest is \"spawn\"\n"
        "layer \"things\": objects of type \"lift\"\n");
}

#define FORMAT_2 "<property name='hookline' type='int' value='2'/>"

TEST(a_released_map_keeps_its_own_springs_portals_and_landmarks) {
    static const char OWN[] = "<object id='1' type='Portal' x='32' y='0' width='32' height='32'/>"
                              "<object id='2' type='spring' x='64' y='0'><ellipse/></object>"
                              "<object id='3' type='landmark' width='64' height='96'/>"
                              "<object id='4' gid='2' x='64' y='32' width='32' height='32'/>";
    Map *plain = load_parts("", "", "");
    Map *map = load_parts("", TILE(1, "spring", ""), OWN);
    assert_int_equal(map_hash(map), map_hash(plain));
    assert_int_equal(map->design.landmarks.count, 0);
    assert_contains(map->unsupported.items[0].text,
                    "\"Portal\": for the game's, set the map's property");
    map_destroy(map);
    map_destroy(plain);

    map = load_parts(WITH(FORMAT_2), TILE(1, "spring", ""),
                     "<object id='4' gid='2' x='64' y='32' width='32' height='32'/>");
    assert_non_null(mark_span_find(map_marks(map, 2, 0), MARK_SPRING));
    map_destroy(map);
}

#define LANDMARK(list) OBJECT("type='landmark' width='64' height='96'", list)

TEST(a_title_and_landmarks_are_read_and_leave_the_hash_alone) {
    Map *plain = load_parts("", "", "");
    Map *map =
        load_parts(WITH(FORMAT_2 P("title", " Old Mill ")), "",
                   LANDMARK(P("landmark", "Windmill") "<property name='mirrored' type='bool' "
                                                      "value='true'/>") LANDMARK(""));
    assert_string_equal(map_title(plain), "map");
    assert_string_equal(map_title(map), "Old Mill");
    require(map->design.landmarks.count == 2);
    const Landmark *first = map->design.landmarks.items;
    assert_memory_equal(&first->box, &((DesignBox){32, 16, 64, 96}), sizeof first->box);
    assert_true(first->is_mirrored);
    assert_string_equal(landmark_kind_named(first->name)->name, "windmill");
    assert_string_equal(first[1].name, landmark_kind_at(0)->name); // as the project shows it
    assert_true(map_thumbnail_centre(map).y == 64);
    assert_int_equal(map_hash(map), map_hash(plain));
    map_destroy(plain);
    map_destroy(map);
}

TEST(a_landmark_that_cannot_be_drawn_is_listed) {
    assert_notes("", "", LANDMARK(P("landmark", "windmil")),
                 "object 7: the landmark \"windmil\"; the nearest is \"windmill\"\n");
    assert_notes(WITH(FORMAT_2), "", OBJECT("type='landmark'", ""),
                 "object 7: a landmark must be a rectangle of 1 to 4096 units each way\n");
    assert_notes(WITH(FORMAT_2 P("theme", "none")), "", LANDMARK(""),
                 "landmarks in a map whose theme is \"none\"\n");
    char pile[2048] = "";
    for (int32_t i = 0; i < DESIGN_MAX_LANDMARK_OVERLAPS + 2; i++) {
        text_append(pile, sizeof pile, LANDMARK(""));
    }
    assert_notes(WITH(FORMAT_2), "", pile, "object 7: the landmark overlaps more than 8 others\n");
}

TEST(a_default_that_a_project_changes_is_listed_where_it_would_matter) {
    scratch_quoted("maps/my.tiled-project",
                   "{'propertyTypes':[{'name':'door','type':'class',"
                   "'members':[{'name':'number','type':'int','value':4}]}]}");
    assert_notes("", "", OBJECT("type='door'", ""),
                 "the project's default for a door's \"number\": set it on each object, or in a "
                 "template\n");
    assert_notes("", "", OBJECT("type='door'", P("number", "4")), "");
    char shipped[PATH_SIZE];
    path_of_shipped(shipped, "maps/hookline.tiled-project");
    scratch_copy("maps/my.tiled-project", shipped);
    assert_notes("", "", OBJECT("type='door'", "") OBJECT("type='flag'", ""), "");
}

TEST(the_shipped_project_matches_the_tables) {
    char root[PATH_SIZE];
    path_of_shipped(root, ".");
    Error error = {""};
    const bool is_current = tiled_project_update_files(root, TILED_PROJECT_CHECK, &error);
    assert_string_equal(is_current ? "" : error.text, "");
    scratch_quoted("stale/maps/hookline.tiled-project", "{'propertyTypes':[]}");
    assert_false(tiled_project_update_files(scratch_path("stale"), TILED_PROJECT_CHECK, &error));
    assert_contains(error.text, "run hookline-lab tiled-project");
}

// Tiled's "Resolve object types and properties" writes the defaults into a map.
TEST(each_class_default_reads_as_if_it_were_left_out) {
    cJSON *types = tiled_types_create();
    for (int32_t i = 0; placeable_name_at(i) != NULL; i++) {
        const cJSON *class = tiled_find_class(types, placeable_name_at(i));
        cJSON *object = cJSON_CreateObject();
        cJSON_AddItemToObject(object, "properties",
                              cJSON_Duplicate(json_get(class, "members"), true));
        const Placeable plain = placeable_named(placeable_name_at(i));
        Placeable read = plain;
        Error error = {""};
        Map *map = map_create("notes", 1, 1);
        tiled_apply_properties(object, &read, map, &error);
        assert_map_notes(map, "");
        map_destroy(map);
        assert_string_equal(error.text, "");
        assert_true(tiled_is_object_class(class) && plain.kind != PLACEABLE_UNKNOWN);
        assert_int_equal(read.spot.colour, plain.spot.colour);
        for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
            assert_int_equal(mark_get(&read.mark, field), mark_get(&plain.mark, field));
        }
        cJSON_Delete(object);
    }
    cJSON_Delete(types);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_object_takes_properties_from_its_template_and_then_its_tile),
        cmocka_unit_test(signs_effects_and_the_thumbnail_may_have_their_class_from_a_tile),
        cmocka_unit_test(enums_and_classes_are_read_as_tiled_writes_them),
        cmocka_unit_test(a_misspelt_property_is_listed_with_the_nearest_name),
        cmocka_unit_test(a_misspelt_tune_zone_is_listed_with_its_number),
        cmocka_unit_test(a_makers_own_properties_and_tile_classes_are_not_listed),
        cmocka_unit_test(a_misspelt_type_is_listed_with_the_nearest_name),
        cmocka_unit_test(a_released_map_keeps_its_own_springs_portals_and_landmarks),
        cmocka_unit_test(a_title_and_landmarks_are_read_and_leave_the_hash_alone),
        cmocka_unit_test(a_landmark_that_cannot_be_drawn_is_listed),
        cmocka_unit_test(a_default_that_a_project_changes_is_listed_where_it_would_matter),
        cmocka_unit_test(the_shipped_project_matches_the_tables),
        cmocka_unit_test(each_class_default_reads_as_if_it_were_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
