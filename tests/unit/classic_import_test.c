// Importing a classic map into Tiled, and the images that it names.
#include "shared/base/folder.h"
#include "shared/map/classic/classic_art.h"
#include "shared/map/tiled/tiled_write.h"
#include "tests/unit/classic_fixture.h"

#include <string.h>
#include <unistd.h>

static MapBuilder with_external_image(const char *name) {
    MapBuilder builder = playable(4);
    const int32_t image[] = {1, 1024, 1024, 1, add_block(&builder, name, strlen(name) + 1), -1};
    memcpy(add_item(&builder, ITEM_IMAGE), image, sizeof image);
    add_row(&builder, DECORATION, (uint8_t[]){1, 1, 1, 1})[13] = 0;
    return builder;
}

TEST(an_image_name_is_never_a_path) {
    const MapBuilder builder = with_external_image("../game");
    Error error;
    Map *map = map_load(save(&builder), &error);
    require(map != NULL);
    assert_true(map->design.images.count == 0 && map->design.uses_theme);
    map_destroy(map);
    Bytes png;
    assert_false(
        classic_art_read(&(DesignImage){DESIGN_IMAGE_DDNET, .name = "../game"}, &png, &error));
}

TEST(an_import_that_lacks_an_image_uses_a_theme) {
    const MapBuilder builder = with_external_image("no_game_has_this");
    Error error;
    require(tiled_write_from_classic(save(&builder), scratch_path("out.tmj"), EXISTING_REFUSED,
                                     &error));
    Map *map = map_load(scratch_path("out.tmj"), &error);
    require(map != NULL);
    assert_true(map->design.uses_theme);
    assert_int_equal(map->design.layers.count, 0);
    map_destroy(map);
}

TEST(an_import_never_replaces_a_classic_map) {
    const MapBuilder builder = playable(4);
    const char *path = save(&builder);
    Error error;
    assert_false(tiled_write_from_classic(path, path, EXISTING_REPLACED, &error));
    assert_contains(error.text, "not overwritten");
}

static void count_file(const char *name, void *count) {
    (void)name;
    ++*(int32_t *)count;
}

static int32_t files_in(const char *folder) {
    int32_t count = 0;
    folder_visit(scratch_path(folder), count_file, &count);
    return count;
}

static bool starts_with(const char *path, const char *text) {
    Bytes bytes;
    Error error;
    require(file_read(path, MAP_MAX_FILE_BYTES, &bytes, &error));
    const bool found = strncmp((const char *)bytes.data, text, strlen(text)) == 0;
    free(bytes.data);
    return found;
}

static void assert_import_needs_force(const char *name) {
    const MapBuilder builder = playable(4);
    const char *in = save(&builder);
    const char *out = scratch_path("force/mine.tmj");
    const char *program = BIN_DIR "/hookline-server";
    Error error;
    require(folder_create(scratch_path("force"), &error));
    const char *mine = scratch_file(name, "my work");
    Process *import = PROCESS_START(program, "--import-map", in, out);
    assert_int_equal(process_await_exit(import), EXIT_FAILED);
    assert_contains(process_log(import), mine);
    assert_contains(process_log(import), "--force");
    process_destroy(import);
    assert_true(starts_with(mine, "my work") && files_in("force") == 1);

    import = PROCESS_START(program, "--import-map", in, out, "--force");
    assert_int_equal(process_await_exit(import), EXIT_DONE);
    process_destroy(import);
    assert_true(!starts_with(mine, "my work") && files_in("force") == 2);
    require(file_remove(out, &error) && file_remove(scratch_path("force/mine.0.game.png"), &error));
}

TEST(an_import_replaces_a_map_or_an_image_only_with_force) {
    assert_import_needs_force("force/mine.tmj");
    assert_import_needs_force("force/mine.0.game.png");
}

TEST(an_import_that_fails_leaves_no_files) {
    const MapBuilder builder = playable(4);
    Error error;
    const char *out = scratch_path("failed/link.tmj");
    require(folder_create(scratch_path("failed"), &error) && symlink("gone/x.tmj", out) == 0);
    assert_false(tiled_write_from_classic(save(&builder), out, EXISTING_REFUSED, &error));
    assert_int_equal(files_in("failed"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_image_name_is_never_a_path),
        cmocka_unit_test(an_import_that_lacks_an_image_uses_a_theme),
        cmocka_unit_test(an_import_never_replaces_a_classic_map),
        cmocka_unit_test(an_import_replaces_a_map_or_an_image_only_with_force),
        cmocka_unit_test(an_import_that_fails_leaves_no_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
