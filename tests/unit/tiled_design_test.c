// How a Tiled map looks: background colour, parallax origin, animated tiles and opacity.
#include "shared/base/text.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/support/tiled_fixture.h"

#define ROW(keys, gids)                                                                            \
    "<layer width='3' height='1' " keys "><data encoding='csv'>" gids "</data></layer>"
#define FRAME(id, ms) "<frame tileid='" #id "' duration='" #ms "'/>"
#define ANIMATED(frames) "<tile id='1'><animation>" frames "</animation></tile>"
#define SHEET "<image source='game.png'/>"

// The map's tiles are 16 pixels, so a pixel is 2 units.
static Map *load_parts(const char *map_keys, const char *tileset, const char *layers) {
    char xml[4096] = "";
    text_append(xml, sizeof xml,
                "<map width='3' height='1' tilewidth='16' tileheight='16' %s>"
                "<tileset firstgid='1' name='own' tilewidth='32' tileheight='32' tilecount='9'>"
                "<tile id='0' type='spawn'/>%s</tileset>%s" ROW("name='game'", "1,0,0") "</map>",
                map_keys, tileset, layers);
    return require_map(scratch_quoted("maps/map.tmx", xml));
}

static void assert_background(const char *keys, DesignColour expected, const char *notes) {
    Map *map = load_parts(keys, "", "");
    assert_memory_equal(&map->design.background, &expected, sizeof expected);
    assert_map_notes(map, notes);
    map_destroy(map);
}

TEST(the_background_colour_is_read_with_or_without_alpha) {
    assert_background("", (DesignColour){0}, "");
    assert_background("backgroundcolor='#102030'", (DesignColour){16, 32, 48, 255}, "");
    assert_background("backgroundcolor='#80102030'", (DesignColour){16, 32, 48, 128}, "");
    assert_background("backgroundcolor='blue'", (DesignColour){0},
                      "the background: the color \"blue\" is not like #RRGGBB\n");
}

TEST(parallax_moves_nothing_while_the_view_is_centred_on_its_origin) {
    Map *map = load_parts("parallaxoriginx='100' parallaxoriginy='-40'", SHEET,
                          ROW("parallaxx='0.25' parallaxy='0.5' offsetx='3'", "2,0,0"));
    const DesignLayer *layer = map->design.layers.items;
    assert_true(layer->offset.x + (1 - layer->parallax.x) * 200 == 6);
    assert_true(layer->offset.y + (1 - layer->parallax.y) * -80 == 0);
    map_destroy(map);
}

TEST(an_animated_tile_loops_in_layers_and_as_an_object) {
    Map *map = load_parts("", SHEET ANIMATED(FRAME(4, 100) FRAME(5, 50)),
                          ROW("", "2,0,0") "<objectgroup><object gid='2147483650' opacity='0.5'/>"
                                           "</objectgroup>");
    const Design *design = &map->design;
    require(design->animations.count == 1 && design->layers.count == 2);
    const DesignQuad *quad = design->layers.items[1].quads.items;
    assert_int_equal(quad->tile.index, 1);
    assert_int_equal(design_cell_at_time(design, quad->tile, 99).index, 4);
    assert_int_equal(design_cell_at_time(design, quad->tile, 120).index, 5);
    assert_int_equal(design_cell_at_time(design, quad->tile, 160).index, 4);
    assert_true(quad->texture[0].x == 1 && quad->texture[0].y == 0 && quad->texture[3].y == 1);
    assert_int_equal(quad->colours[0].alpha, 128);
    assert_map_notes(map, "");
    map_destroy(map);
}

#define COLLECTION(second_image)                                                                   \
    "<tile id='1'><image source='game.png'/><animation>" FRAME(1, 10)                              \
        FRAME(2, 10) "</animation></tile><tile id='2'><image source='" second_image "'/></tile>"

TEST(a_collections_frames_bring_their_images) {
    scratch_copy("maps/tree.png", TEST_DATA "/maps/art/tree.png");
    Map *map = load_parts("", COLLECTION("tree.png"), ROW("", "2,0,0"));
    require(map->design.animations.count == 1);
    const DesignCell second = map->design.animations.items[0].frames[1].tile;
    assert_string_equal(map->design.images.items[second.image].name, "tree.png");
    map_destroy(map);
}

static void assert_drawn_still(const char *tileset, const char *why) {
    Map *map = load_parts("", tileset, ROW("", "2,0,0"));
    assert_true(map->design.animations.count == 0 && map->design.images.count == 1);
    assert_contains(map->unsupported.items[0].text, why);
    map_destroy(map);
}

TEST(a_tile_whose_frames_cannot_be_read_is_drawn_still) {
    scratch_copy("tree.png", TEST_DATA "/maps/art/tree.png");
    assert_drawn_still(SHEET ANIMATED(FRAME(9, 10)),
                       "tile 1 of tileset \"own\" is drawn still: there is no tile 9");
    assert_drawn_still(SHEET ANIMATED(FRAME(2, -1)), "\"duration\" is -1");
    assert_drawn_still(COLLECTION("../tree.png"), "tree.png\": it is outside the folder");
}

TEST(a_blend_mode_is_listed) {
    Map *map = load_parts("", SHEET, ROW("name='glow' mode='add'", "2,0,0"));
    assert_map_notes(map, "layer \"glow\": the blend mode \"add\"\n");
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_background_colour_is_read_with_or_without_alpha),
        cmocka_unit_test(parallax_moves_nothing_while_the_view_is_centred_on_its_origin),
        cmocka_unit_test(an_animated_tile_loops_in_layers_and_as_an_object),
        cmocka_unit_test(a_collections_frames_bring_their_images),
        cmocka_unit_test(a_tile_whose_frames_cannot_be_read_is_drawn_still),
        cmocka_unit_test(a_blend_mode_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
