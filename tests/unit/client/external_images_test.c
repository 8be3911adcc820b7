// A classic map's external images, from the host's folders to a player's screen.
#include "client/view/map/thumbnail.h"
#include "shared/base/folder.h"
#include "shared/map/tiled/tiled_write_encode.h"
#include "shared/net/protocol/map_package.h"
#include "tests/unit/classic_fixture.h"
#include "tests/unit/client/alerts.h"
#include "tests/unit/client/test_display.h"

#define NAME "no_game_has_this"
#define BESIDE "mapres/" NAME ".png"
#define IN_USER_DATA "home/.local/share/ddnet/mapres/" NAME ".png"
#define IN_STEAM "home/.steam/steam/steamapps/common/DDraceNetwork/ddnet/data/mapres/" NAME ".png"
#define RED colour_rgb(0xFF0000)
#define GREEN colour_rgb(0x00FF00)

enum { SIDE = 32, VIEW = 40 };

// Starts with no copy of the image anywhere, and returns the path of a map that is all one tile.
static const char *set_up(void) {
    setenv("HOME", scratch_path("home"), 1);
    unsetenv("XDG_DATA_HOME");
    free(PROCESS_RUN("rm", "-rf", scratch_path("home"), scratch_path("mapres")));
    MapBuilder builder = playable(4);
    const int32_t image[] = {1, 1024, 1024, 1, add_block(&builder, NAME, sizeof NAME), -1};
    memcpy(add_item(&builder, ITEM_IMAGE), image, sizeof image);
    add_row(&builder, DECORATION, (uint8_t[]){255, 255, 255, 255})[13] = 0;
    return save(&builder);
}

static void write_image(const char *name, Colour colour) {
    DesignColour pixels[SIDE * SIDE];
    for (int32_t i = 0; i < COUNT_OF(pixels); i++) {
        pixels[i] = (DesignColour){colour.red, colour.green, colour.blue, 255};
    }
    const Bytes png = encode_png(pixels, SIDE, SIDE);
    char folder[PATH_SIZE];
    path_folder(scratch_path(name), folder);
    Error error;
    require(folder_create(folder, &error) &&
            file_write(scratch_path(name), png.data, png.size, &error));
    free(png.data);
}

static Map *download(const char *path) {
    Error error;
    Map *hosted = map_load(path, &error);
    require(hosted != NULL);
    assert_int_equal(hosted->unsupported.count, 0);
    const Package package = map_package_make(hosted);
    map_destroy(hosted);
    Map *map = map_package_open(&package, &error);
    require(map != NULL);
    free(package.data.data);
    return map;
}

// Destroys the map.
static void assert_drawn_in(Map *map, Colour colour) {
    Image image;
    Error error;
    require(thumbnail_render(map, VIEW, VIEW, &image, &error));
    assert_int_equal(count_colour(&image, colour), VIEW * VIEW);
    assert_int_equal(take_alerts(""), 0);
    image_release(&image);
    map_destroy(map);
}

static void assert_not_sent(const char *path) {
    Map *map = download(path);
    assert_int_equal(map->design.images.items[0].bytes.size, 0);
    map_destroy(map);
}

TEST(the_hosts_image_reaches_a_player_who_has_none) {
    static const char *const PLACES[] = {BESIDE, "mapres/NO_GAME_has_this.PNG", IN_USER_DATA,
                                         IN_STEAM};
    for (int32_t i = 0; i < COUNT_OF(PLACES); i++) {
        const char *path = set_up();
        write_image(PLACES[i], RED);
        Map *map = download(path);
        set_up();
        assert_drawn_in(map, RED);
    }
}

TEST(the_image_beside_the_map_wins_over_the_hosts_game_and_the_players) {
    const char *path = set_up();
    write_image(BESIDE, RED);
    write_image(IN_USER_DATA, GREEN);
    assert_drawn_in(download(path), RED);
    scratch_file(BESIDE, "");
    assert_drawn_in(download(path), GREEN);
}

TEST(a_player_uses_their_own_if_the_hosts_is_missing_or_damaged) {
    const char *path = set_up();
    Map *missing = download(path);
    write_image(BESIDE, RED);
    require(truncate(scratch_path(BESIDE), 40) == 0);
    Map *damaged = download(path);
    assert_int_equal(damaged->design.images.items[0].bytes.size, 40);
    write_image(IN_USER_DATA, GREEN);
    assert_drawn_in(missing, GREEN);
    assert_drawn_in(damaged, GREEN);
}

TEST(an_image_changes_the_digest_and_not_the_hash) {
    const char *path = set_up();
    Map *maps[3] = {download(path)};
    write_image(BESIDE, RED);
    maps[1] = download(path);
    write_image(BESIDE, GREEN);
    maps[2] = download(path);
    for (int32_t i = 0; i < COUNT_OF(maps); i++) {
        const Map *next = maps[(i + 1) % COUNT_OF(maps)];
        assert_int_equal(map_hash(maps[i]), map_hash(next));
        assert_false(digests_equal(map_digest(maps[i]), map_digest(next)));
    }
    for (int32_t i = 0; i < COUNT_OF(maps); i++) {
        map_destroy(maps[i]);
    }
}

TEST(only_an_image_that_really_lies_in_mapres_is_sent) {
    const char *path = set_up();
    write_image("home/" NAME ".png", RED);
    require(symlink("home", scratch_path("mapres")) == 0);
    assert_not_sent(path);
    Error error;
    require(unlink(scratch_path("mapres")) == 0 && folder_create(scratch_path("mapres"), &error));
    require(symlink("../home/" NAME ".png", scratch_path(BESIDE)) == 0);
    assert_not_sent(path);
    require(unlink(scratch_path(BESIDE)) == 0);
    scratch_file(BESIDE, "a password");
    assert_not_sent(path);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hosts_image_reaches_a_player_who_has_none),
        cmocka_unit_test(the_image_beside_the_map_wins_over_the_hosts_game_and_the_players),
        cmocka_unit_test(a_player_uses_their_own_if_the_hosts_is_missing_or_damaged),
        cmocka_unit_test(an_image_changes_the_digest_and_not_the_hash),
        cmocka_unit_test(only_an_image_that_really_lies_in_mapres_is_sent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
