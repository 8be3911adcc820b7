// How a map and the files that it refers to are found, and what players learn of their paths.
#include "shared/base/system_paths.h"
#include "shared/map/map_load.h"
#include "shared/map/map_pack.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/support/tiled_fixture.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// JSON is written here with single quotes.
#define MAP_OF(tileset, layers)                                                                    \
    "{'width':3,'height':1,'tilewidth':32,'tileheight':32,"                                        \
    "'tilesets':[{'firstgid':1,'source':'" tileset "'}],"                                          \
    "'layers':[{'type':'tilelayer','name':'game','width':3,'height':1,'data':[1,4,0]}" layers "]}"
#define PICTURE(file) ",{'type':'imagelayer','name':'sky','image':'" file "'}"
#define TEMPLATE(file)                                                                             \
    ",{'type':'objectgroup','objects':[{'id':1,'x':80,'y':16,'template':'" file "'}]}"

static void assert_loads_as(const char *name_or_path, const char *name) {
    Map *map = require_map(name_or_path);
    assert_string_equal(map->name, name);
    map_destroy(map);
}

TEST(a_map_is_found_in_any_letter_case) {
    scratch_quoted("Own/ARENA.TMJ", MAP_OF("hookline.tsj", ""));
    assert_loads_as(scratch_path("Own/ARENA.TMJ"), "ARENA");
    assert_loads_as(scratch_path("own/arena.tmj"), "ARENA");
    assert_loads_as("Quarry", "quarry");

    scratch_quoted("Own/Arena.tmj", MAP_OF("hookline.tsj", ""));
    assert_loads_as(scratch_path("Own/Arena.tmj"), "Arena");
    Error error;
    assert_null(map_load(scratch_path("Own/arena.tmj"), &error));
    assert_contains(error.text, "\"ARENA.TMJ\" or \"Arena.tmj\"");
}

TEST(tilesets_templates_and_images_are_found_in_any_letter_case) {
    char tileset[PATH_SIZE];
    path_of_shipped(tileset, "maps/hookline.tsj");
    scratch_copy("cased/Art/Tiles.TSJ", tileset);
    scratch_copy("cased/Art/Tree.PNG", TEST_DATA "/maps/art/tree.png");
    scratch_quoted("cased/Art/Laser.TJ",
                   "{'type':'template','object':{'type':'laser','point':true}}");
    Map *map = require_map(scratch_quoted(
        "cased/a.tmj", MAP_OF("art/tiles.tsj", PICTURE("ART/tree.png") TEMPLATE("art/laser.tj"))));
    assert_int_equal(map->unsupported.count, 0);
    assert_int_equal(map->design.images.count, 1);
    assert_int_equal(map->pickups.count, 1);
    map_destroy(map);
    assert_loads_as(scratch_quoted("cased/b.tmj", MAP_OF("../HOOKLINE.TSJ", "")), "b");
}

TEST(an_exact_name_wins_and_two_others_are_an_error) {
    scratch_copy("twins/Sky.png", TEST_DATA "/maps/art/tree.png");
    scratch_quoted("twins/SKY.png", "not an image");
    assert_loads_as(scratch_quoted("twins/a.tmj", MAP_OF("hookline.tsj", PICTURE("Sky.png"))), "a");
    Error error;
    assert_null(map_load(scratch_quoted("twins/b.tmj", MAP_OF("hookline.tsj", PICTURE("sky.png"))),
                         &error));
    assert_contains(error.text, "\"SKY.png\" or \"Sky.png\"");
}

TEST(another_case_leads_no_further_out_of_the_folder) {
    scratch_copy("outside.png", TEST_DATA "/maps/art/tree.png");
    const char *path = scratch_quoted("linked/a.tmj", MAP_OF("hookline.tsj", PICTURE("link.png")));
    require(symlink("../outside.png", scratch_path("linked/LINK.png")) == 0);
    Error error;
    assert_null(map_load(path, &error));
    assert_contains(error.text, "leads out of the map's folder");
}

#define TREE TEST_DATA "/maps/art/tree.png"
#define OUTSIDE "it is outside the folder of the file that names it"
#define ADVICE "or keep it and the map in the folders of a Tiled project"

// Writes a map that draws the one tile of a tileset, which it writes too. `source` leads from the
// first to the second.
static const char *write_drawing(const char *map, const char *source, const char *tileset,
                                 const char *image) {
    char text[1024];
    snprintf(text, sizeof text, "<tileset><tile id='0'><image source='%s'/></tile></tileset>",
             image);
    scratch_quoted(tileset, text);
    snprintf(text, sizeof text,
             "<map width='1' height='1' tilewidth='32' tileheight='32'>"
             "<tileset firstgid='1' source='%s'/>"
             "<layer name='game' width='1' height='1'><data><tile/></data></layer>"
             "<objectgroup><object type='spawn'/><object gid='1'/></objectgroup></map>",
             source);
    return scratch_quoted(map, text);
}

static void assert_has_image(const char *path) {
    Map *map = require_map(path);
    assert_int_equal(map->design.images.count, 1);
    map_destroy(map);
}

static const char *write_with_sibling(const char *image) {
    return write_drawing("plain/maps/a.tmx", "../sets/a.tsx", "plain/sets/a.tsx", image);
}

TEST(an_image_lies_under_the_folder_of_the_file_that_names_it_or_of_the_map) {
    scratch_copy("plain/sets/art/tree.png", TREE);
    scratch_copy("plain/maps/tree.png", TREE);
    scratch_copy("plain/sets2/tree.png", TREE);
    assert_has_image(write_with_sibling("art/tree.png"));
    assert_has_image(write_with_sibling("../maps/tree.png"));
    assert_map_refused(write_with_sibling("../sets2/tree.png"),
                       "image \"../sets2/tree.png\": " OUTSIDE
                       ": move it into that folder, " ADVICE);
    assert_map_refused(write_with_sibling("art/./../../gone.png"), OUTSIDE);
    assert_map_refused(write_with_sibling(TREE), "the path is absolute");
    assert_map_refused(write_with_sibling("C:/art/tree.png"), "the path is absolute");
    assert_map_refused(
        scratch_quoted("plain/maps/b.tmj", MAP_OF("hookline.tsj", PICTURE("../sets/art/tree.png"))),
        OUTSIDE);
    assert_map_refused(scratch_quoted("plain/maps/b.tmj", MAP_OF("../sets/art/tree.png", "")),
                       "its name must end in .tsx");
}

TEST(a_tileset_above_the_map_gets_only_the_images_beside_it) {
    scratch_copy("high/tree.png", TREE);
    scratch_copy("high/private/tree.png", TREE);
    assert_has_image(write_drawing("high/a/b/a.tmx", "../../a.tsx", "high/a.tsx", "tree.png"));
    assert_map_refused(
        write_drawing("high/a/b/a.tmx", "../../a.tsx", "high/a.tsx", "private/tree.png"),
        "its tileset is in a folder above the map: move the image beside the tileset");
}

TEST(a_project_opens_its_folders_but_none_above_its_file) {
    scratch_copy("work/game/art/tree.png", TREE);
    scratch_copy("work/private/tree.png", TREE);
    const char *inside = scratch_quoted("work/game/maps/one/a.tmj",
                                        MAP_OF("hookline.tsj", PICTURE("../../ART/tree.png")));
    const char *outside = scratch_quoted("work/game/maps/b.tmj",
                                         MAP_OF("hookline.tsj", PICTURE("../../private/tree.png")));
    assert_map_refused(inside, ADVICE);
    static const char *const OPEN[] = {"{}", "{'folders':['.']}", "{'folders':['maps','art']}",
                                       "{'folders':['..','../private','/']}"};
    for (int32_t i = 0; i < COUNT_OF(OPEN); i++) {
        scratch_quoted("work/game/my.tiled-project", OPEN[i]);
        assert_has_image(inside);
        assert_map_refused(outside, OUTSIDE);
    }
    scratch_quoted("work/game/my.tiled-project", "{'folders':['maps','ar']}");
    assert_map_refused(inside, OUTSIDE);
    scratch_quoted("work/game/my.tiled-project", "{'folders':");
    assert_map_refused(inside, "my.tiled-project: line 1");
}

TEST(no_symbolic_link_leads_to_other_pictures) {
    scratch_copy("links/private/tree.png", TREE);
    scratch_quoted("links/game/my.tiled-project", "{'folders':['.','art']}");
    require(symlink("../private", scratch_path("links/game/art")) == 0);
    assert_map_refused(
        scratch_quoted("links/game/maps/a.tmj", MAP_OF("hookline.tsj", PICTURE("../art/tree.png"))),
        "a symbolic link leads out");
    assert_map_refused(
        write_drawing("links/game/maps/a.tmx", "../art/a.tsx", "links/private/a.tsx", "tree.png"),
        "tileset \"../art/a.tsx\": a symbolic link leads out");

    const char *path =
        write_drawing("links/maps/a.tmx", "../sets/a.tsx", "links/sets/a.tsx", "l.png");
    require(symlink("../private/tree.png", scratch_path("links/sets/l.png")) == 0);
    assert_map_refused(path, "a symbolic link leads out");
    scratch_copy("links/sets/tree.png", TREE);
    require(unlink(scratch_path("links/sets/l.png")) == 0 &&
            symlink("tree.png", scratch_path("links/sets/l.png")) == 0);
    assert_has_image(path);
}

TEST(a_tileset_or_project_in_a_general_purpose_folder_opens_nothing) {
    static const char *const FOLDERS[] = {"", "/..", "/Pictures", "/Bilder", "/shared"};
    scratch_file("user-dirs.dirs", "# Folders\nXDG_PICTURES_DIR=\"$HOME/Bilder\"\n");
    setenv("XDG_CONFIG_HOME", scratch_path(""), true);
    setenv("HOME", scratch_path("users/me"), true);
    scratch_copy("users/me/shared/tree.png", TREE);
    require(chmod(scratch_path("users/me/shared"), 01777) == 0);
    for (int32_t i = 0; i < COUNT_OF(FOLDERS); i++) {
        char names[4][64];
        snprintf(names[0], sizeof names[0], "users/me%s/tree.png", FOLDERS[i]);
        snprintf(names[1], sizeof names[1], "users/me%s/my.tiled-project", FOLDERS[i]);
        snprintf(names[2], sizeof names[2], "users/me%s/maps/a.tmx", FOLDERS[i]);
        snprintf(names[3], sizeof names[3], "users/me%s/a.tsx", FOLDERS[i]);
        scratch_copy(names[0], TREE);
        scratch_quoted(names[1], "{}");
        assert_map_refused(write_drawing(names[2], "../a.tsx", names[3], "tree.png"),
                           "move both into a folder of their own");
    }
    scratch_copy("users/me/game/tree.png", TREE);
    assert_has_image(
        write_drawing("users/me/game/maps/a.tmx", "../a.tsx", "users/me/game/a.tsx", "tree.png"));
}

TEST(a_template_may_name_another_copy_of_the_games_tileset) {
    char tileset[PATH_SIZE];
    path_of_shipped(tileset, "maps/hookline.tsj");
    scratch_copy("copies/hookline.tsj", tileset);
    scratch_quoted("copies/maps/gun.tj",
                   "{'tileset':{'firstgid':1,'source':'../hookline.tsj'},'object':{'gid':16}}");
    Map *map = require_map(
        scratch_quoted("copies/maps/a.tmj", MAP_OF("hookline.tsj", TEMPLATE("gun.tj"))));
    assert_int_equal(map->pickups.count, 1);
    map_destroy(map);
}

TEST(a_packed_map_names_no_folder) {
    scratch_copy("secret/secret/tree.png", TEST_DATA "/maps/art/tree.png");
    Map *loaded = require_map(
        scratch_quoted("secret/a.tmj", MAP_OF("/home/secret/hookline.tsj",
                                              PICTURE("secret/tree.png") PICTURE("secret/gone.png")
                                                  PICTURE("..\\\\Users\\\\secret\\\\lost.png"))));
    Error error;
    const Bytes packed = map_pack(loaded);
    Map *map = map_unpack(packed.data, packed.size, &error);
    require(map != NULL && map->unsupported.count == 2 && map->design.images.count == 1);
    assert_string_equal(map->name, "a");
    assert_string_equal(map->design.images.items[0].name, "tree.png");
    assert_string_equal(map->unsupported.items[0].text,
                        "image \"gone.png\" is missing, and is not drawn");
    assert_string_equal(map->unsupported.items[1].text,
                        "image \"lost.png\" is missing, and is not drawn");
    free(packed.data);
    map_destroy(map);
    map_destroy(loaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_is_found_in_any_letter_case),
        cmocka_unit_test(tilesets_templates_and_images_are_found_in_any_letter_case),
        cmocka_unit_test(an_exact_name_wins_and_two_others_are_an_error),
        cmocka_unit_test(another_case_leads_no_further_out_of_the_folder),
        cmocka_unit_test(an_image_lies_under_the_folder_of_the_file_that_names_it_or_of_the_map),
        cmocka_unit_test(a_tileset_above_the_map_gets_only_the_images_beside_it),
        cmocka_unit_test(a_project_opens_its_folders_but_none_above_its_file),
        cmocka_unit_test(no_symbolic_link_leads_to_other_pictures),
        cmocka_unit_test(a_tileset_or_project_in_a_general_purpose_folder_opens_nothing),
        cmocka_unit_test(a_template_may_name_another_copy_of_the_games_tileset),
        cmocka_unit_test(a_packed_map_names_no_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
