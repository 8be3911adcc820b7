// How a map and the files that it refers to are found, and what players learn of their paths.
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "shared/map/map_load.h"
#include "shared/map/map_pack.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

// JSON is written here with single quotes.
#define MAP_OF(tileset, layers)                                                                    \
    "{'width':3,'height':1,'tilewidth':32,'tileheight':32,"                                        \
    "'tilesets':[{'firstgid':1,'source':'" tileset "'}],"                                          \
    "'layers':[{'type':'tilelayer','name':'game','width':3,'height':1,'data':[1,4,0]}" layers "]}"
#define PICTURE(file) ",{'type':'imagelayer','name':'sky','image':'" file "'}"
#define TEMPLATE(file)                                                                             \
    ",{'type':'objectgroup','objects':[{'id':1,'x':80,'y':16,'template':'" file "'}]}"

static const char *write_bytes(const char *name, const void *data, size_t size) {
    const char *path = scratch_path(name);
    char folder[PATH_SIZE];
    path_folder(path, folder);
    Error error;
    require(folder_create(folder, &error) && file_write(path, data, size, &error));
    return path;
}

static const char *write_json(const char *name, const char *text) {
    char json[1024];
    snprintf(json, sizeof json, "%s", text);
    for (char *quote = strchr(json, '\''); quote != NULL; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return write_bytes(name, json, strlen(json));
}

static void copy_file(const char *from, const char *name) {
    Bytes bytes;
    Error error;
    require(file_read(from, 1 << 20, &bytes, &error));
    write_bytes(name, bytes.data, bytes.size);
    free(bytes.data);
}

static Map *load(const char *name_or_path) {
    Error error;
    Map *map = map_load(name_or_path, &error);
    if (map == NULL) {
        print_error("%s\n", error.text);
    }
    require(map != NULL);
    return map;
}

static void assert_loads_as(const char *name_or_path, const char *name) {
    Map *map = load(name_or_path);
    assert_string_equal(map->name, name);
    map_destroy(map);
}

TEST(a_map_is_found_in_any_letter_case) {
    write_json("Own/ARENA.TMJ", MAP_OF("hookline.tsj", ""));
    assert_loads_as(scratch_path("Own/ARENA.TMJ"), "ARENA");
    assert_loads_as(scratch_path("own/arena.tmj"), "ARENA");
    assert_loads_as("Quarry", "quarry");

    write_json("Own/Arena.tmj", MAP_OF("hookline.tsj", ""));
    assert_loads_as(scratch_path("Own/Arena.tmj"), "Arena");
    Error error;
    assert_null(map_load(scratch_path("Own/arena.tmj"), &error));
    assert_contains(error.text, "\"ARENA.TMJ\" or \"Arena.tmj\"");
}

TEST(tilesets_templates_and_images_are_found_in_any_letter_case) {
    char tileset[PATH_SIZE];
    path_of_shipped(tileset, "maps/hookline.tsj");
    copy_file(tileset, "cased/Art/Tiles.TSJ");
    copy_file(TEST_DATA "/maps/art/tree.png", "cased/Art/Tree.PNG");
    write_json("cased/Art/Laser.TJ", "{'type':'template','object':{'type':'laser','point':true}}");
    Map *map = load(write_json(
        "cased/a.tmj", MAP_OF("art/tiles.tsj", PICTURE("ART/tree.png") TEMPLATE("art/laser.tj"))));
    assert_int_equal(map->unsupported.count, 0);
    assert_int_equal(map->design.images.count, 1);
    assert_int_equal(map->pickups.count, 1);
    map_destroy(map);
    assert_loads_as(write_json("cased/b.tmj", MAP_OF("../HOOKLINE.TSJ", "")), "b");
}

TEST(an_exact_name_wins_and_two_others_are_an_error) {
    copy_file(TEST_DATA "/maps/art/tree.png", "twins/Sky.png");
    write_json("twins/SKY.png", "not an image");
    assert_loads_as(write_json("twins/a.tmj", MAP_OF("hookline.tsj", PICTURE("Sky.png"))), "a");
    Error error;
    assert_null(
        map_load(write_json("twins/b.tmj", MAP_OF("hookline.tsj", PICTURE("sky.png"))), &error));
    assert_contains(error.text, "\"SKY.png\" or \"Sky.png\"");
}

TEST(another_case_leads_no_further_out_of_the_folder) {
    copy_file(TEST_DATA "/maps/art/tree.png", "outside.png");
    const char *path = write_json("linked/a.tmj", MAP_OF("hookline.tsj", PICTURE("link.png")));
    require(symlink("../outside.png", scratch_path("linked/LINK.png")) == 0);
    Error error;
    assert_null(map_load(path, &error));
    assert_contains(error.text, "leads out of the map's folder");
}

TEST(a_packed_map_names_no_folder) {
    copy_file(TEST_DATA "/maps/art/tree.png", "secret/secret/tree.png");
    Map *loaded =
        load(write_json("secret/a.tmj", MAP_OF("/home/secret/hookline.tsj",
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
        cmocka_unit_test(a_packed_map_names_no_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
