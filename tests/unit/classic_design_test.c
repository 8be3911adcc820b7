// A classic map opens whatever state its decoration is in. Only its container and its game layers
// can have it refused.
#include "shared/map/classic/classic_layer.h"
#include "shared/map/design_pixels.h"
#include "shared/map/map_pack.h"
#include "tests/unit/classic_fixture.h"

enum { LAYER_VERSION = 3, LAYER_WIDTH, LAYER_HEIGHT, LAYER_ENVELOPE = 11, LAYER_IMAGE = 13 };
enum { QUAD_WORDS = 38 };

static const uint8_t ONES[WIDTH] = {1, 1, 1, 1};

// As a client gets it.
static Map *load(const MapBuilder *builder) {
    Error error = {""};
    Map *map = map_load(save(builder), &error);
    assert_string_equal(error.text, "");
    require(map != NULL);
    assert_int_equal(map->unsupported.count, 0);
    const Bytes packed = map_pack(map);
    map_destroy(map);
    map = map_unpack(packed.data, packed.size, &error);
    require(map != NULL);
    free(packed.data);
    return map;
}

static void assert_design(const MapBuilder *builder, int32_t layers, bool uses_theme) {
    Map *map = load(builder);
    assert_int_equal(map->design.layers.count, layers);
    assert_int_equal(map->design.uses_theme, uses_theme);
    map_destroy(map);
}

static void add_image(MapBuilder *builder, int32_t width, int32_t height, size_t bytes) {
    uint8_t *pixels = NEW_ARRAY(uint8_t, bytes);
    const int32_t image[] = {1, width, height, 0, -1, add_block(builder, pixels, bytes)};
    memcpy(add_item(builder, ITEM_IMAGE), image, sizeof image);
    free(pixels);
}

static int32_t *add_quads(MapBuilder *builder, int32_t claimed, int32_t stored) {
    const int32_t quads[2][QUAD_WORDS] = {0};
    const int32_t block = add_block(builder, quads, (size_t)stored * sizeof quads[0]);
    const int32_t words[] = {0, 3, 0, 2, claimed, block, -1};
    builder->items[ITEM_GROUP][0][6]++;
    return memcpy(add_item(builder, ITEM_LAYER), words, sizeof words);
}

TEST(an_unused_image_is_left_out_and_later_ones_keep_their_layers) {
    MapBuilder builder = playable(4);
    add_image(&builder, 0, 0, 0);
    add_image(&builder, 16, 16, 1024);
    add_image(&builder, 32, 16, 2048);
    add_row(&builder, DECORATION, ONES)[LAYER_IMAGE] = 2;
    Map *map = load(&builder);
    require(map->design.images.count == 1);
    assert_int_equal(map->design.images.items[0].width, 32);
    assert_int_equal(cell_runs_get(&map->design.layers.items[0].tiles.cells, 3).image, 0);
    assert_false(map->design.uses_theme);
    map_destroy(map);
}

TEST(a_layer_without_its_image_is_left_out_and_a_theme_shows_the_walls) {
    const int32_t sizes[][3] = {{0, 0, 0}, {-1, 16, 64}, {16, 16, 768}, {INT32_MAX, INT32_MAX, 4}};
    for (int32_t i = 0; i < COUNT_OF(sizes); i++) {
        MapBuilder builder = playable(4);
        add_image(&builder, sizes[i][0], sizes[i][1], (size_t)sizes[i][2]);
        add_row(&builder, DECORATION, ONES);
        add_quads(&builder, 1, 1)[6] = 0;
        assert_design(&builder, 1, false);
        add_row(&builder, DECORATION, ONES)[LAYER_IMAGE] = 0;
        assert_design(&builder, 1, true);
    }
}

TEST(a_tile_sheet_may_have_any_size_and_surplus_bytes) {
    for (int32_t version = 3; version <= 4; version++) {
        MapBuilder builder = playable(version);
        add_image(&builder, 40, 4, 1000);
        add_row(&builder, DECORATION, (uint8_t[]){255, 0, 0, 0})[LAYER_IMAGE] = 0;
        Map *map = load(&builder);
        require(map->design.layers.count == 1);
        const DesignBox last = design_tile_box(&map->design.images.items[0], 255);
        assert_true(last.x + last.width == 40 && last.y + last.height == 4);
        Error error;
        DesignColour *pixels = design_image_pixels(&map->design.images.items[0], &error);
        assert_non_null(pixels);
        free(pixels);
        map_destroy(map);
    }
}

TEST(a_layer_with_too_few_cells_is_left_out) {
    const int32_t sides[][2] = {{WIDTH + 1, 1}, {WIDTH, 0}, {-1, -1}, {INT32_MAX, INT32_MAX}};
    for (int32_t i = 0; i < COUNT_OF(sides); i++) {
        MapBuilder builder = playable(4);
        add_row(&builder, DECORATION, ONES);
        memcpy(&add_row(&builder, DECORATION, ONES)[LAYER_WIDTH], sides[i], sizeof sides[i]);
        assert_design(&builder, 1, false);
    }
}

TEST(surplus_cells_are_never_inflated) {
    enum { BOMB_BYTES = 8 << 20 };
    MapBuilder builder = playable(4);
    uint8_t *cells = NEW_ARRAY(uint8_t, BOMB_BYTES);
    cells[0] = 7;
    add_layer(&builder, DECORATION, cells, BOMB_BYTES);
    free(cells);
    builder.blocks[builder.block_starts[2] - 1] ^= 1; // the checksum
    assert_design(&builder, 1, false);
    builder.block_sizes[1] = 16;
    assert_design(&builder, 0, true);
}

TEST(a_damaged_game_layer_is_refused) {
    MapBuilder builder = playable(4);
    builder.blocks[builder.block_starts[1] - 1] ^= 1;
    assert_refused(&builder, "layer 0 \"game\"", "block 0 is damaged");
    builder.block_starts[0] = -1;
    assert_refused(&builder, "layer 0 \"game\"", "block 0");
}

TEST(a_layer_past_the_limit_on_cells_is_left_out) {
    MapBuilder builder = playable(4);
    int32_t *layer = add_row(&builder, DECORATION, ONES);
    layer[LAYER_VERSION] = 4;
    layer[LAYER_WIDTH] = layer[LAYER_HEIGHT] = DESIGN_MAX_LAYER_SIDE;
    add_row(&builder, DECORATION, ONES);
    assert_design(&builder, 1, true);
}

TEST(numbers_out_of_range_are_clamped_or_ignored) {
    MapBuilder builder = playable(4);
    int32_t *layer = add_row(&builder, DECORATION, ONES);
    layer[LAYER_IMAGE] = 77;
    layer[LAYER_ENVELOPE] = 1;
    add_quads(&builder, INT32_MAX, 2);
    add_quads(&builder, -1, 1);
    builder.items[ITEM_GROUP][0][6] = 1;
    const int32_t low = INT32_MIN;
    const int32_t high = INT32_MAX;
    const int32_t group[] = {2, low, high, high, low, 1, high, 1, low, low, high, high};
    memcpy(add_item(&builder, ITEM_GROUP), group, sizeof group);
    memcpy(add_item(&builder, ITEM_ENVELOPE), (int32_t[]){2, 4, high, -5}, sizeof(int32_t[4]));
    memcpy(add_item(&builder, ITEM_ENVELOPE), (int32_t[]){2, 4, 1, high}, sizeof(int32_t[4]));
    add_item(&builder, ITEM_POINTS);
    Map *map = load(&builder);
    const Design *design = &map->design;
    require(design->layers.count == 2 && design->envelopes.count == 2);
    assert_string_equal(design->images.items[0].name, "white");
    assert_true(design->layers.items[0].offset.x == DESIGN_MAX_NUMBER);
    assert_int_equal(design->layers.items[0].tint_envelope.envelope, 1);
    assert_int_equal(design->layers.items[1].quads.count, 2);
    assert_int_equal(design->envelopes.items[0].point_count, 0);
    assert_int_equal(design->envelopes.items[1].point_count, 3);
    map_destroy(map);
}

TEST(a_layer_in_two_groups_is_drawn_twice) {
    MapBuilder builder = playable(4);
    add_row(&builder, DECORATION, ONES);
    int32_t *group = add_item(&builder, ITEM_GROUP);
    group[5] = group[6] = 1;
    assert_design(&builder, 2, false);
}

TEST(a_wide_layer_keeps_every_cell_across_the_pieces_that_it_is_read_in) {
    enum { SIDE = 100000 };
    uint8_t(*cells)[4] = memory_new(SIDE, sizeof *cells);
    for (int32_t i = 0; i < SIDE; i++) {
        cells[i][0] = (uint8_t)(i / (1 + i / 10000) % 3);
    }
    MapBuilder builder = playable(4);
    add_layer(&builder, DECORATION, cells, SIDE * sizeof *cells)[LAYER_WIDTH] = SIDE;
    Map *map = load(&builder);
    require(map->design.layers.count == 1);
    for (int32_t i = 0; i < SIDE; i++) {
        const DesignCell cell = cell_runs_get(&map->design.layers.items[0].tiles.cells, i);
        require(cell.index == cells[i][0] && cell_is_filled(cell) == (cells[i][0] != 0));
    }
    free(cells);
    map_destroy(map);
}

TEST(a_map_of_over_142_million_design_tiles_keeps_them_all) {
    enum { SIDE = 6144, LAYERS = 4, RUN = 256, STORED = SIDE * SIDE / RUN };
    uint8_t(*cells)[4] = memory_new(STORED, sizeof *cells);
    for (int32_t i = 0; i < STORED; i++) {
        memcpy(cells[i], (uint8_t[]){(uint8_t)(i % 3), 0, RUN - 1, 0}, sizeof *cells);
    }
    MapBuilder builder = playable(4);
    for (int32_t i = 0; i < LAYERS; i++) {
        int32_t *layer = add_layer(&builder, DECORATION, cells, STORED * sizeof *cells);
        layer[LAYER_VERSION] = 4;
        layer[LAYER_WIDTH] = layer[LAYER_HEIGHT] = SIDE;
    }
    free(cells);
    Map *map = load(&builder);
    require(map->design.layers.count == LAYERS);
    const CellRuns *last = &map->design.layers.items[LAYERS - 1].tiles.cells;
    assert_int_equal(cell_runs_get(last, SIDE * SIDE - 1).index, 2);
    assert_int_equal(cell_runs_get(last, SIDE * SIDE - 1 - RUN).index, 1);
    map_destroy(map);
}

TEST(too_few_cells_are_told_from_damage) {
    MapBuilder builder = playable(4);
    add_layer(&builder, SPEEDUP, (uint8_t[24]){0}, 24);
    add_layer(&builder, SPEEDUP, (uint8_t[24]){0}, 23);
    add_layer(&builder, TELE, (uint8_t[8]){0}, 8)[15] = -1;
    builder.blocks[builder.block_starts[2] - 1] ^= 1;
    Bytes bytes;
    ClassicFile file;
    ClassicLayers layers = {0};
    Error error;
    require(file_read(save(&builder), 1 << 20, &bytes, &error) &&
            classic_file_open(&file, bytes.data, bytes.size, &error) &&
            classic_layers_list(&file, &layers, &error) && layers.count == 4);
    for (int32_t i = 0; i < layers.count; i++) {
        assert_int_equal(classic_layer_has_too_few_cells(&file, &layers.items[i]), i >= 2);
    }
    free(layers.items);
    free(bytes.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unused_image_is_left_out_and_later_ones_keep_their_layers),
        cmocka_unit_test(a_layer_without_its_image_is_left_out_and_a_theme_shows_the_walls),
        cmocka_unit_test(a_tile_sheet_may_have_any_size_and_surplus_bytes),
        cmocka_unit_test(a_layer_with_too_few_cells_is_left_out),
        cmocka_unit_test(surplus_cells_are_never_inflated),
        cmocka_unit_test(a_damaged_game_layer_is_refused),
        cmocka_unit_test(a_layer_past_the_limit_on_cells_is_left_out),
        cmocka_unit_test(numbers_out_of_range_are_clamped_or_ignored),
        cmocka_unit_test(a_layer_in_two_groups_is_drawn_twice),
        cmocka_unit_test(a_wide_layer_keeps_every_cell_across_the_pieces_that_it_is_read_in),
        cmocka_unit_test(a_map_of_over_142_million_design_tiles_keeps_them_all),
        cmocka_unit_test(too_few_cells_are_told_from_damage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
