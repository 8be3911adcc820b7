// The packed form of a map.
#include "shared/base/hash.h"
#include "shared/map/map_load.h"
#include "shared/map/map_pack.h"
#include "shared/map/mark_limits.h"
#include "tests/support/check.h"
#include "tests/support/full_map.h"

#include <math.h>
#include <string.h>

static void assert_packs_to(const Map *map, Bytes expected) {
    const Bytes packed = map_pack(map);
    assert_int_equal(packed.size, expected.size);
    assert_memory_equal(packed.data, expected.data, expected.size);
    free(packed.data);
}

static void assert_unpacking_fails(Map *map, const char *cause) {
    const Bytes packed = map_pack(map);
    Error error = {""};
    assert_null(map_unpack(packed.data, packed.size, &error));
    assert_contains(error.text, cause);
    free(packed.data);
    map_destroy(map);
}

TEST(a_map_survives_packing_and_copying) {
    Map *map = full_map();
    const Bytes packed = map_pack(map);
    const uint64_t hash = map_hash(map);
    Map *copy = map_copy(map);
    map_destroy(map);
    Error error;
    Map *unpacked = map_unpack(packed.data, packed.size, &error);
    require(unpacked != NULL);
    assert_int_equal(map_hash(unpacked), hash);
    assert_true(unpacked->design.envelopes.items[0].points[1].out[2].y == -1);
    assert_int_equal(unpacked->design.layers.items[3].quads.items[0].position.offset_ms, 250);
    assert_string_equal(unpacked->design.signs.items[0].text, "Größe\nzählt");
    assert_int_equal(unpacked->design.zones.items[0].aura, AURA_WET);
    assert_string_equal(unpacked->design.landmarks.items[0].name, "windmill");
    assert_true(unpacked->design.landmarks.items[0].is_mirrored);
    assert_string_equal(map_title(unpacked), "Große Halle");
    assert_int_equal(unpacked->design.animations.items[0].frames[1].duration_ms, 70);
    assert_int_equal(unpacked->design.layers.items[3].quads.items[0].tile.flags, CELL_FILLED);
    assert_int_equal(unpacked->design.background.green, 6);
    assert_string_equal(unpacked->unsupported.items[0].text, "doors");
    assert_packs_to(unpacked, packed);
    assert_packs_to(copy, packed);
    map_destroy(unpacked);
    map_destroy(copy);
    free(packed.data);
}

TEST(every_kind_of_cell_survives_packing) {
    enum { SIDE = 64 };
    Map *map = full_map();
    Error error;
    const int32_t first = map->design.images.count;
    const DesignImage sheet = {DESIGN_IMAGE_DDNET, "sheet", .width = 256, .height = 256,
                               .columns = 256};
    while (map->design.images.count < DESIGN_MAX_IMAGES) {
        require(design_add_image(&map->design, sheet, &error));
    }
    DesignLayer layer = design_layer(LAYER_TILES, "noise");
    layer.tiles.cell_size = (DesignPoint){1, 1};
    require(design_make_cells(&map->design, &layer.tiles, SIDE, SIDE, &error));
    DesignCell cells[SIDE * SIDE] = {0};
    Random random = {.seed = 2};
    for (int32_t i = 0; i < COUNT_OF(cells); i++) {
        const int32_t choice = random_int(&random, 0, 3);
        if (choice == 0) {
            cells[i] =
                (DesignCell){(uint16_t)random_next(&random),
                             (uint8_t)random_int(&random, first, DESIGN_MAX_IMAGES - 1),
                             (uint8_t)(random_int(&random, 0, CELL_ALL_FLAGS) | CELL_FILLED)};
        } else if (choice > 1 && i > 0) {
            cells[i] = cells[i - 1];
        }
        cell_runs_append(&layer.tiles.cells, i, 1, cells[i]);
    }
    assert_true(layer.tiles.cells.count < SIDE * SIDE / 2);
    require(design_add_layer(&map->design, layer, &error));
    const Bytes packed = map_pack(map);
    map_destroy(map);
    map = map_unpack(packed.data, packed.size, &error);
    require(map != NULL);
    const CellRuns *runs = &map->design.layers.items[map->design.layers.count - 1].tiles.cells;
    for (int32_t i = 0; i < COUNT_OF(cells); i++) {
        const DesignCell cell = cell_runs_get(runs, i);
        assert_memory_equal(&cell, &cells[i], sizeof cell);
    }
    free(packed.data);
    map_destroy(map);
}

// Caches hold this form: if it changes, so must the version in it.
TEST(the_packed_form_is_pinned) {
    Map *map = full_map();
    const Bytes packed = map_pack(map);
    assert_int_equal(hash_bytes(0, packed.data, packed.size), 0xcc6570fdd6f5dfbaU);
    free(packed.data);
    map_destroy(map);
}

TEST(a_released_pack_of_version_2_opens) {
    Bytes small;
    Bytes packed;
    Error error;
    require(file_read(TEST_DATA "/released/0.1/player/runs/b06bad811cc8edc4/map.hlmap", 1 << 20,
                      &small, &error));
    require(pack_decompress(small, PACK_MAX_BYTES, &packed, &error));
    assert_int_equal(packed.data[4], 2);
    Map *map = map_unpack(packed.data, packed.size, &error);
    require(map != NULL);
    assert_int_equal(map_hash(map), 0xb06bad811cc8edc4U);
    map_destroy(map);
    free(packed.data);
    free(small.data);
}

TEST(a_stored_map_and_its_pack_keep_their_title_and_landmarks) {
    Error error;
    Bytes file = {0};
    Bytes packed = {0};
    require(file_read(TEST_DATA "/released/0.2-landmarks/mill.hlmap", 1 << 20, &file, &error) &&
            pack_decompress(file, 1 << 20, &packed, &error));
    Map *maps[] = {map_unpack(packed.data, packed.size, &error),
                   map_load(TEST_DATA "/released/0.2-landmarks/mill.tmx", &error)};
    for (int32_t i = 0; i < COUNT_OF(maps); i++) {
        require(maps[i] != NULL && maps[i]->design.landmarks.count == 1);
        const Landmark *landmark = maps[i]->design.landmarks.items;
        assert_string_equal(map_title(maps[i]), "Old Mill");
        assert_string_equal(landmark->name, "watermill");
        assert_true(landmark->is_mirrored && landmark->box.width == 352);
        map_destroy(maps[i]);
    }
    free(file.data);
    free(packed.data);
}

TEST(a_pack_of_any_other_length_is_refused) {
    Map *map = full_map();
    const Bytes packed = map_pack(map);
    for (size_t size = 0; size <= packed.size + 1; size++) {
        Error error;
        Map *unpacked = map_unpack(packed.data, size, &error);
        assert_int_equal(unpacked != NULL, size == packed.size);
        map_destroy(unpacked);
    }
    free(packed.data);
    map_destroy(map);
}

TEST(a_corrupted_pack_is_refused_or_gives_a_valid_map) {
    enum { TRIALS = 20000 };
    Map *map = full_map();
    const Bytes packed = map_pack(map);
    uint8_t *damaged = NEW_ARRAY(uint8_t, packed.size);
    Random random = {.seed = 4};
    int32_t refused = 0;
    for (int32_t trial = 0; trial < TRIALS; trial++) {
        memcpy(damaged, packed.data, packed.size);
        for (int32_t i = random_int(&random, 1, 4); i > 0; i--) {
            damaged[random_next(&random) % packed.size] = (uint8_t)random_next(&random);
        }
        Error error;
        Map *survivor = map_unpack(damaged, packed.size, &error);
        refused += survivor == NULL;
        if (survivor != NULL) {
            const Bytes again = map_pack(survivor);
            Map *twin = map_unpack(again.data, again.size, &error);
            require(twin != NULL);
            assert_packs_to(twin, again);
            free(again.data);
            map_destroy(twin);
            map_destroy(survivor);
        }
    }
    assert_between(refused, 1, TRIALS - 1);
    free(damaged);
    free(packed.data);
    map_destroy(map);
}

TEST(a_pack_is_held_to_the_same_rules_as_a_file) {
    Map *map = full_map();
    map->spawns.count = 0;
    assert_unpacking_fails(map, "no spawn");
    map = full_map();
    map->flags.items[0].x = -1;
    assert_unpacking_fails(map, "outside the map");
    map = full_map();
    map->design.layers.items[1].tiles.cells.items[0].cell = (DesignCell){4, 1, CELL_FILLED};
    assert_unpacking_fails(map, "image 1 has no tile 4");
    map = full_map();
    map->design.layers.items[3].quads.items[0].colour.envelope = 1;
    assert_unpacking_fails(map, "quad 0");
    map = full_map();
    map->design.animations.items[0].frames[1].tile.image = 9;
    assert_unpacking_fails(map, "frame 1 names a missing tile");
    map = full_map();
    map->design.layers.items[3].quads.items[0].tile.index = 999;
    assert_unpacking_fails(map, "quad 0");
    map = full_map();
    map->design.layers.items[0].parallax.x = NAN;
    assert_unpacking_fails(map, "out of range");
    map = full_map();
    map->design.images.items[3].name[5] = '/';
    assert_unpacking_fails(map, "not a plain file name");
    map = full_map();
    map->marks.all.items[MARK_START].cell = map->width * map->height;
    assert_unpacking_fails(map, "a mark lies outside the map");
    map = full_map();
    map->marks.all.items[MARK_WAYPOINT].number++;
    assert_unpacking_fails(map, "from 1 to 30");
    map = full_map();
    map->marks.all.items[MARK_EXIT].number--;
    assert_unpacking_fails(map, "without an exit");
}

TEST(a_packed_theme_cannot_be_a_path) {
    Map *map = full_map();
    const Bytes packed = map_pack(map);
    char *theme = memmem(packed.data, packed.size, "canyon", strlen("canyon"));
    require(theme != NULL);
    theme[0] = '/';
    Error error = {""};
    assert_null(map_unpack(packed.data, packed.size, &error));
    assert_contains(error.text, "not a plain file name");
    free(packed.data);
    map_destroy(map);
}

TEST(compression_round_trips_and_refuses_cut_data_and_bombs) {
    Map *map = full_map();
    const Bytes packed = map_pack(map);
    const Bytes small = pack_compress(packed);
    assert_true(small.size < packed.size);
    Bytes out;
    Error error;
    require(pack_decompress(small, PACK_MAX_BYTES, &out, &error));
    assert_packs_to(map, out);
    free(out.data);
    for (size_t size = 0; size < small.size; size++) {
        assert_false(pack_decompress((Bytes){small.data, size}, PACK_MAX_BYTES, &out, &error));
    }
    uint8_t claims_a_gigabyte[] = {0x28, 0xB5, 0x2F, 0xFD, 0xA0, 0, 0, 0, 0x40, 1, 0, 0};
    assert_false(pack_decompress((Bytes){claims_a_gigabyte, sizeof claims_a_gigabyte},
                                 PACK_MAX_BYTES, &out, &error));
    assert_contains(error.text, "more than 512 MB");
    uint8_t claims_256_mb[] = {0x28, 0xB5, 0x2F, 0xFD, 0xA0, 0, 0, 0, 0x10, 1, 0, 0};
    assert_false(pack_decompress((Bytes){claims_256_mb, sizeof claims_256_mb}, PACK_MAX_BYTES, &out,
                                 &error));
    assert_contains(error.text, "too short");
    const Bytes zeros = {NEW_ARRAY(uint8_t, 16 << 20), 16 << 20};
    const Bytes tiny = pack_compress(zeros);
    require(pack_decompress(tiny, PACK_MAX_BYTES, &out, &error));
    free(out.data);
    free(tiny.data);
    free(zeros.data);
    free(small.data);
    free(packed.data);
    map_destroy(map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_survives_packing_and_copying),
        cmocka_unit_test(every_kind_of_cell_survives_packing),
        cmocka_unit_test(the_packed_form_is_pinned),
        cmocka_unit_test(a_released_pack_of_version_2_opens),
        cmocka_unit_test(a_stored_map_and_its_pack_keep_their_title_and_landmarks),
        cmocka_unit_test(a_pack_of_any_other_length_is_refused),
        cmocka_unit_test(a_corrupted_pack_is_refused_or_gives_a_valid_map),
        cmocka_unit_test(a_pack_is_held_to_the_same_rules_as_a_file),
        cmocka_unit_test(a_packed_theme_cannot_be_a_path),
        cmocka_unit_test(compression_round_trips_and_refuses_cut_data_and_bombs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
