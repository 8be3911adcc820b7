// Loading skins, animations and effects, broken ones included.
#include "shared/base/file_write.h"
#include "shared/base/path.h"
#include "shared/base/system_paths.h"
#include "tests/unit/client/test_display.h"

#include "client/platform/graphics/image_source.h"
#include "client/view/entities/effect.h"
#include "client/view/entities/tee_renderer.h"
#include "shared/base/text.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define SKIN_JSON "{\"version\": 1}"

// A player's skin folder, and what loading it gave.
typedef struct {
    char folder[64];
    Display *display;
    EntityArt *entity_art;
    Bytes log;
} SkinFolder;

static SkinFolder skin_folder_create(void) {
    SkinFolder skins = {.folder = "/tmp/hookline-skins-XXXXXX",
                        .display = test_display_open(100, 100)};
    require(mkdtemp(skins.folder) != NULL);
    return skins;
}

static void path_in_skin(char path[PATH_SIZE], const SkinFolder *skins, const char *file) {
    snprintf(path, PATH_SIZE, "%s/mine", skins->folder);
    mkdir(path, 0700);
    text_append(path, PATH_SIZE, "/%s", file);
}

static void put_file(const SkinFolder *skins, const char *file, const char *text) {
    char path[PATH_SIZE];
    path_in_skin(path, skins, file);
    Error error;
    require(file_write(path, text, strlen(text), &error));
}

static void put_png(const SkinFolder *skins, const char *file, int32_t width, int32_t height) {
    char path[PATH_SIZE];
    path_in_skin(path, skins, file);
    Image image = image_create(width, height);
    for (int32_t i = 0; i < width * height; i++) {
        image.pixels[i] = colour_rgb(0x00FF00);
    }
    Error error;
    require(image_save(&image, path, &error));
    image_release(&image);
}

static void skin_folder_load(SkinFolder *skins) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/.log", skins->folder);
    FILE *log = fopen(path, "w");
    require(log != NULL);
    const int terminal = dup(STDERR_FILENO);
    dup2(fileno(log), STDERR_FILENO);
    Error error;
    skins->entity_art = entity_art_create(display_canvas(skins->display), skins->folder, &error);
    dup2(terminal, STDERR_FILENO);
    close(terminal);
    fclose(log);
    require(skins->entity_art != NULL);
    require(file_read(path, 1 << 20, &skins->log, &error));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void skin_folder_destroy(SkinFolder *skins) {
    free(skins->log.data);
    entity_art_destroy(skins->entity_art);
    display_destroy(skins->display);
    nftw(skins->folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

static bool has_own_skin(const SkinFolder *skins) {
    return skin_resolve(skins->entity_art, &(TeeLook){.skin = "mine"}, TEAM_NONE).base != 0;
}

static Image portrait(SkinFolder *skins, TeeLook look, Team team) {
    const TeeSkin skin = skin_resolve(skins->entity_art, &look, team);
    // A player's images load in the update after they are first drawn.
    for (int32_t frame = 0; frame < 2; frame++) {
        display_present(skins->display);
        entity_art_update(skins->entity_art, 1);
        tee_draw_portrait(skins->entity_art, &skin, FACE_NORMAL, (Vec2){50, 55}, 41);
    }
    return test_display_capture(skins->display);
}

TEST(the_shipped_art_loads_cleanly_with_distinct_skins) {
    SkinFolder skins = skin_folder_create();
    skin_folder_load(&skins);
    assert_string_equal((const char *)skins.log.data, "");
    assert_between(skin_count(skins.entity_art), 12, 100);
    for (int32_t i = 1; i < skin_count(skins.entity_art); i++) {
        TeeLook look = {0};
        text_copy(look.skin, sizeof look.skin, skin_id(skins.entity_art, i));
        const Image standard = portrait(&skins, (TeeLook){0}, TEAM_NONE);
        assert_between(count_differences(standard, portrait(&skins, look, TEAM_NONE)), 500, 5000);
    }
    skin_folder_destroy(&skins);
}

TEST(an_unknown_skin_is_the_default_even_after_a_renderer_reset) {
    SkinFolder skins = skin_folder_create();
    skin_folder_load(&skins);
    const Image standard = portrait(&skins, (TeeLook){0}, TEAM_NONE);
    test_display_reset_renderer(skins.display);
    const TeeLook unknown = {.skin = "../nobody", .parts[PART_EARS] = "nothing"};
    assert_int_equal(count_differences(standard, portrait(&skins, unknown, TEAM_NONE)), 0);
    skin_folder_destroy(&skins);
}

TEST(parts_mix_and_team_colours_win) {
    SkinFolder skins = skin_folder_create();
    skin_folder_load(&skins);
    const TeeLook look = {
        .skin = "fox", .parts[PART_EARS] = "bunny", .colours[PART_BODY] = {1, 2, 3, 255}};
    const TeeSkin skin = skin_resolve(skins.entity_art, &look, TEAM_NONE);
    assert_string_equal(skin_id(skins.entity_art, skin.sources[PART_EARS]), "bunny");
    assert_string_equal(skin_id(skins.entity_art, skin.sources[PART_MARKING]), "fox");
    assert_int_equal(skin.colours[PART_BODY].blue, 3);
    assert_true(colours_match(skin_resolve(skins.entity_art, &look, TEAM_RED).colours[PART_BODY],
                              team_colour(skins.entity_art, TEAM_RED)));
    skin_folder_destroy(&skins);
}

TEST(a_players_png_part_is_drawn_with_the_defaults_other_parts) {
    SkinFolder skins = skin_folder_create();
    put_file(&skins, "skin.json", SKIN_JSON);
    put_png(&skins, "body.png", 256, 256);
    skin_folder_load(&skins);
    Image image = portrait(&skins, (TeeLook){.skin = "mine"}, TEAM_NONE);
    assert_between(count_colour(&image, colour_rgb(0x00FF00)), 5000, 80 * 80 - 200);
    image_release(&image);
    skin_folder_destroy(&skins);
}

static void check_skipped(SkinFolder *skins, const char *file, const char *reason) {
    skin_folder_load(skins);
    assert_contains((const char *)skins->log.data, file);
    assert_contains((const char *)skins->log.data, reason);
    // A broken animation costs only itself.
    assert_int_equal(has_own_skin(skins), strstr(file, ".ani") != NULL);
    skin_folder_destroy(skins);
}

TEST(a_broken_skin_or_animation_is_skipped_naming_file_and_field) {
    static const struct {
        const char *file, *text, *reason;
    } cases[] = {
        {"skin.json", "{\"version\": 2}", "\"version\""},
        {"skin.json", "{\"version\": 1, \"colours\": {\"feet\": \"red\"}}", "\"feet\""},
        {"skin.json", "{\"version\": 1,", "line 1"},
        {"ears.svg", "a shopping list", "not an SVG"},
        {"body.png", "a shopping list, but longer", "not a PNG"},
        {"walk.ani", "{\"version\": 1, \"duration\": 0}", "\"duration\""},
        {"walk.ani", "{\"version\": 1, \"body\": [{\"time\": 0.5}, {\"time\": 0.2}]}",
         "body[1]: \"time\""},
        {"idle.ani",
         "{\"version\": 1, \"eyes\": [{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{},{}]}",
         "\"eyes\" has 17"},
    };
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        SkinFolder skins = skin_folder_create();
        put_file(&skins, "skin.json", SKIN_JSON);
        put_file(&skins, cases[i].file, cases[i].text);
        check_skipped(&skins, cases[i].file, cases[i].reason);
    }
}

TEST(an_oversized_part_is_skipped) {
    SkinFolder wide = skin_folder_create();
    put_file(&wide, "skin.json", SKIN_JSON);
    put_png(&wide, "body.png", IMAGE_SOURCE_MAX_SIDE + 1, 2);
    check_skipped(&wide, "body.png", "2049 x 2");

    SkinFolder heavy = skin_folder_create();
    put_file(&heavy, "skin.json", SKIN_JSON);
    put_file(&heavy, "ears.svg", "");
    char path[PATH_SIZE];
    path_in_skin(path, &heavy, "ears.svg");
    require(truncate(path, IMAGE_SOURCE_MAX_FILE_BYTES + 1) == 0);
    check_skipped(&heavy, "ears.svg", "over the limit");
}

TEST(a_broken_effect_is_left_empty_naming_file_and_field) {
    static const struct {
        const char *text, *reason;
    } cases[] = {
        {"{\"emitters\": []}", "\"version\" is missing"},
        {"{\"version\": 1, \"emitters\": [{}, {\"count\": 100000}]}", "emitters[1]: \"count\""},
        {"{\"version\": 1, \"emitters\": [{\"life\": [2, 1]}]}", "emitters[0]: \"life\""},
        {"{\"version\": 1, \"emitters\": [{\"shape\": \"cube\"}]}", "\"shape\" must be one of"},
        {"{\"version\": 1, \"rim\": {\"duration\": -1}}", "rim: \"duration\""},
        {"{\"version\": 1, \"emitters\": [{}, {}, {}, {}, {}, {}, {}, {}, {}]}", "\"emitters\""},
        {"{\"version\": 1, \"fade\": 2}", "\"fade\""},
        {"{\"version\": 1, \"face\": \"smug\"}", "\"face\" must be one of"},
        {"{\"version\": 1, \"tint\": {\"envelope\": [{\"colour\": 7}]}}",
         "tint: envelope[0]: \"colour\""},
    };
    SkinFolder skins = skin_folder_create();
    char path[PATH_SIZE];
    path_in_skin(path, &skins, "boom.eff");
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        put_file(&skins, "boom.eff", cases[i].text);
        Effect effect;
        Error error;
        assert_false(effect_load(&effect, path, &error));
        assert_contains(error.text, "boom.eff");
        assert_contains(error.text, cases[i].reason);
        assert_int_equal(effect.emitter_count, 0);
    }
    skin_folder_destroy(&skins);
}

// Other skins fall back on it, and a missing file is no error.
TEST(the_default_skin_has_every_clip) {
    for (Clip clip = 0; clip < CLIP_COUNT; clip++) {
        char path[PATH_SIZE];
        path_of_shipped(path, "assets/skins/default/%s.ani", clip_name(clip));
        if (!file_exists(path)) {
            fail_msg("%s is missing", path);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shipped_art_loads_cleanly_with_distinct_skins),
        cmocka_unit_test(an_unknown_skin_is_the_default_even_after_a_renderer_reset),
        cmocka_unit_test(parts_mix_and_team_colours_win),
        cmocka_unit_test(a_players_png_part_is_drawn_with_the_defaults_other_parts),
        cmocka_unit_test(a_broken_skin_or_animation_is_skipped_naming_file_and_field),
        cmocka_unit_test(an_oversized_part_is_skipped),
        cmocka_unit_test(a_broken_effect_is_left_empty_naming_file_and_field),
        cmocka_unit_test(the_default_skin_has_every_clip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
