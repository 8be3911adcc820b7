// Teeworlds' and DDNet's skins: how they are found, named, drawn and tinted.
#include "client/view/entities/effect_instance.h"
#include "client/view/world/tee_views.h"
#include "shared/base/text.h"
#include "shared/replay/profile_json.h"
#include "tests/unit/client/alerts.h"
#include "tests/unit/client/classic_skin_files.h"
#include "tests/unit/client/match_fixture.h"
#include "tests/unit/client/skin_scene.h"

#include <unistd.h>

// The body's block is 77 pixels square. Eyes and a foot cover less than half of it.
#define assert_body(image, rgb) assert_between(pixels_of(image, rgb), 77 * 77 / 2.0, 77 * 77)

static Image still(SkinScene scene, const char *file_name) {
    return skin_scene_draw_still(scene, look_of(file_name));
}

// The mean x of the pixels of that colour. Releases the image.
static float middle_of(Image image, uint32_t rgb) {
    float sum = 0;
    for (int32_t i = 0; i < image.width * image.height; i++) {
        sum += colours_match(image.pixels[i], colour_rgb(rgb)) ? (float)(i % image.width) : 0;
    }
    return sum / (float)pixels_of(image, rgb);
}

TEST(a_sheet_of_any_resolution_shows_each_of_its_parts) {
    static const int32_t WIDTHS[] = {256, 300, 384, 2304};
    for (int32_t i = 0; i < COUNT_OF(WIDTHS); i++) {
        put_sheet("sizes/a.png", WIDTHS[i], BODY_RGB);
        const SkinScene scene = skin_scene_open("sizes");
        const TeeAnimator armed = standing_tee((TeeMotion){.weapon = WEAPON_PISTOL});
        const Image image = skin_scene_draw(scene, look_of("a.png"), TEAM_NONE, &armed);
        assert_between(count_colour(&image, colour_rgb(BODY_OUTLINE_RGB)), 2000, 96 * 96 - 77 * 77);
        assert_between(count_colour(&image, colour_rgb(FOOT_RGB)), 400, 39 * 20);
        assert_between(count_colour(&image, colour_rgb(EYE_RGB)), 250, 2 * 16 * 16);
        assert_between(count_colour(&image, colour_rgb(HAND_RGB)), 100, 28 * 28);
        assert_body(image, BODY_RGB);
        skin_scene_close(scene);
    }
}

TEST(a_sheet_is_animated_by_our_clips_and_shows_each_face) {
    static const uint32_t CELLS[FACE_COUNT] = {
        [FACE_ANGRY] = 1, [FACE_PAIN] = 2, [FACE_HAPPY] = 3, [FACE_SURPRISED] = 5};
    put_sheet("moves/a.png", 256, BODY_RGB);
    const SkinScene scene = skin_scene_open("moves");
    const TeeLook look = look_of("a.png");
    for (Face face = 0; face < FACE_COUNT; face++) {
        TeeAnimator animator = standing_tee((TeeMotion){0});
        tee_animator_show_face(&animator, face, 1);
        const int32_t count = pixels_of(skin_scene_draw(scene, look, TEAM_NONE, &animator),
                                        EYE_RGB + CELLS[face] * EYE_RGB_STEP);
        assert_between(count, face == FACE_BLINK ? 50 : 250, face == FACE_BLINK ? 200 : 520);
    }
    const TeeAnimator left = standing_tee((TeeMotion){.aim = HALF_TURN});
    assert_near(middle_of(still(scene, "a.png"), EYE_RGB), 160 + 16, 2);
    assert_near(middle_of(skin_scene_draw(scene, look, TEAM_NONE, &left), EYE_RGB), 160 - 16, 2);

    TeeAnimator walker = standing_tee((TeeMotion){.velocity = {160, 0}});
    walker.walk_phase = 0;
    const float foot = middle_of(skin_scene_draw(scene, look, TEAM_NONE, &walker), FOOT_RGB);
    walker.walk_phase = 0.5F;
    assert_true(middle_of(skin_scene_draw(scene, look, TEAM_NONE, &walker), FOOT_RGB) > foot + 15);

    const TeeSkin skin = skin_resolve(scene.art, &look, TEAM_NONE);
    tee_draw_debris(scene.art, &SKIN_CAMERA, &skin, &(TeeDebris){.age = 0.08F});
    assert_true(pixels_of(test_display_capture(scene.display), BODY_RGB) > 500);
    skin_scene_close(scene);
}

TEST(a_tint_multiplies_the_sheet_in_grey) {
    put_sheet("tints/a.png", 256, BODY_RGB);
    const SkinScene scene = skin_scene_open("tints");
    TeeLook look = look_of("a.png");
    look.colours[PART_BODY] = colour_rgb(0x00FFFF);
    // The commonest grey becomes 192. The eyes follow the body, and the feet do not.
    assert_body(skin_scene_draw_still(scene, look), 0x00C0C0);
    assert_true(pixels_of(skin_scene_draw_still(scene, look), 0x002020) > 250);
    assert_true(pixels_of(skin_scene_draw_still(scene, look), FOOT_RGB) > 400);
    look.colours[PART_FEET] = colour_rgb(0xFF0000);
    assert_true(pixels_of(skin_scene_draw_still(scene, look), 0x890000) > 400);

    TeeAnimator animator = standing_tee((TeeMotion){0});
    assert_body(skin_scene_draw(scene, look, TEAM_RED, &animator), 0xC03E3E);

    tee_animator_set_auras(&animator, (Auras){.state = AURA_FROZEN});
    animator.since_brief = 10;
    Image frozen = skin_scene_draw(scene, look_of("a.png"), TEAM_NONE, &animator);
    assert_true(image_at(&frozen, 140, 85)->blue > image_at(&frozen, 140, 85)->red);
    image_release(&frozen);
    skin_scene_close(scene);
}

TEST(a_07_skin_takes_its_colours_and_the_nearest_pictures) {
    put_07_body("07/body/round.png", 0x808080);
    put_07_body("07/pack/Body/Round.PNG", BODY_RGB);
    put_text("07/pack/own.json", PLAIN_07_SKIN("round"));
    put_text("07/plain.json", PLAIN_07_SKIN("round"));
    // A lightness of 66 maps to 0.436, and a hue of 85 is green.
    put_text("07/other/green.json", "{\"skin\": {\"body\": {\"filename\": \"round\", \"hue\": 85, "
                                    "\"custom_colors\": \"true\", \"sat\": 255, \"lgt\": 66}}}");
    put_text("07/torn.json", PLAIN_07_SKIN("square"));
    const SkinScene scene = skin_scene_open("07");
    assert_int_equal(take_alerts("torn.json: its picture body/square.png is missing"), 1);
    assert_body(still(scene, "own.json"), BODY_RGB);
    assert_body(still(scene, "plain.json"), 0x808080);
    assert_body(still(scene, "green.json"), 0x007000);
    assert_true(pixels_of(still(scene, "green.json"), BODY_OUTLINE_RGB) > 2000);
    assert_true(skin_find(scene.art, "torn.json") > 0);

    TeeLook mixed = look_of("bunny");
    text_copy(mixed.parts[PART_BODY], SKIN_NAME_SIZE, "own.json");
    assert_true(pixels_of(skin_scene_draw_still(scene, mixed), BODY_RGB) > 2000);
    skin_scene_close(scene);
}

TEST(any_name_gives_a_distinct_id_that_survives_the_wire) {
    static const char *const NAMES[] = {"fox.png",
                                        "Fox.png",
                                        "[ABC] my skin (v2).png",
                                        "猫のスキンとても長い名前その一.png",
                                        "猫のスキンとても長い名前その二.png",
                                        "a name that goes on and on and on, the first.PNG",
                                        "a name that goes on and on and on, the second.png",
                                        "line\nfeed %s \xff.png",
                                        "line\tfeed %s \xfe.png"};
    for (int32_t i = 0; i < COUNT_OF(NAMES); i++) {
        char file[256];
        snprintf(file, sizeof file, "names/%s", NAMES[i]);
        put_sheet(file, 256, 0x108080 + (uint32_t)i * 0x100000);
    }
    put_07_body("names/body/standard.png", BODY_RGB);
    put_text("names/fox.json", "{\"skin\": {}}");
    const SkinScene scene = skin_scene_open("names");
    assert_int_equal(take_alerts(""), 0);
    for (int32_t i = 0; i < COUNT_OF(NAMES); i++) {
        TeeLook sent = {0};
        text_copy(sent.skin, SKIN_SIZE, look_of(NAMES[i]).skin);
        assert_body(skin_scene_draw_still(scene, sent), 0x108080 + (uint32_t)i * 0x100000);
    }
    assert_body(still(scene, "fox.json"), BODY_RGB);
    assert_int_equal(skin_origin(scene.art, skin_find(scene.art, "fox")), SKIN_SHIPPED);
    const int32_t bare =
        skin_find(scene.art, look_of("A name that goes on and on and on, the first").skin);
    assert_string_equal(skin_title(scene.art, bare),
                        "a name that goes on and on and on, the first");
    assert_int_equal(skin_find(scene.art, "../names/fox.png"), -1);
    skin_scene_close(scene);
}

TEST(the_games_folders_for_this_user_are_searched_and_the_players_own_wins) {
    put_sheet("home/data/ddnet/skins/one of mine.png", 256, 0x102030);
    put_sheet("home/data/ddnet/downloadedskins/fetched.png", 256, BODY_RGB);
    put_sheet("home/.teeworlds/skins/older.png", 256, BODY_RGB);
    put_07_body("home/data/teeworlds/skins/body/made-up.png", BODY_RGB);
    put_text("home/data/teeworlds/skins/broken.json", "{");
    put_text("home/own/borrows.json", PLAIN_07_SKIN("made-up"));
    put_sheet("home/own/one of mine.png", 256, 0x405060);
    setenv("HOME", scratch_path("home"), 1);
    setenv("XDG_DATA_HOME", scratch_path("home/data"), 1);
    const SkinScene scene = skin_scene_open("none");
    entity_art_add_installed_skins(scene.art);
    assert_body(still(scene, "one of mine.png"), 0x102030);
    entity_art_add_skins(scene.art, scratch_path("home/own"));
    assert_int_equal(take_alerts(""), 0);
    assert_body(still(scene, "one of mine.png"), 0x405060);
    assert_body(still(scene, "borrows.json"), BODY_RGB);
    assert_int_equal(skin_origin(scene.art, skin_find(scene.art, "fetched.png")), SKIN_FROM_DDNET);
    assert_int_equal(skin_origin(scene.art, skin_find(scene.art, "older.png")),
                     SKIN_FROM_TEEWORLDS);

    const uint32_t revision = skin_revision(scene.art);
    entity_art_add_skins(scene.art, scratch_path("home/own"));
    assert_int_equal(skin_revision(scene.art), revision);
    skin_scene_close(scene);
}

TEST(whoever_lacks_a_skin_sees_its_namesake_or_its_colours) {
    put_sheet("has/rare.png", 256, BODY_RGB);
    SkinScene scene = skin_scene_open("has");
    Profile profile = {.skin_choice.skin = "rare.png"};
    assert_body(still(scene, "rare.png"), BODY_RGB);
    profile_set_fallback_colours(&profile, scene.art);
    skin_scene_close(scene);
    cJSON *stored = cJSON_CreateObject();
    profile_to_json(stored, &profile);
    profile = profile_from_json(stored);
    cJSON_Delete(stored);

    scene = skin_scene_open("lacks");
    const TeeLook look = tee_look_from_profile(&profile);
    const TeeSkin skin = skin_resolve(scene.art, &look, TEAM_NONE);
    assert_int_equal(skin.base, 0);
    assert_true(colours_match(skin.colours[PART_BODY], colour_rgb(BODY_RGB)));
    assert_true(colours_match(skin.colours[PART_FEET], colour_rgb(FOOT_RGB)));
    assert_string_equal(skin_id(scene.art, skin_find(scene.art, "penguin.png")), "penguin");
    skin_scene_close(scene);
}

TEST(an_invisible_body_gives_way_to_the_default) {
    put_image("blank/a.png", image_create(256, 128));
    const SkinScene scene = skin_scene_open("blank");
    assert_int_equal(pixels_of(still(scene, "a.png"), 0), 320 * 180); // the frame that measures it
    assert_true(pixels_of(still(scene, "a.png"), 0) < 320 * 180 - 4000);
    skin_scene_close(scene);
}

TEST(a_sheet_saved_as_a_body_is_worn_as_a_sheet) {
    put_sheet("body/mine/body.png", 256, BODY_RGB);
    put_text("body/mine/skin.json", "{\"version\": 1}");
    const SkinScene scene = skin_scene_open("body");
    LogLine line;
    assert_int_equal(log_recent(&line, 1), 1);
    assert_contains(line.text, "body.png has the shape of a Teeworlds or DDNet sheet");
    assert_body(still(scene, "mine"), BODY_RGB);
    skin_scene_close(scene);
}

TEST(a_bad_file_is_named_with_its_cause) {
    static const struct {
        const char *file, *text, *cause;
    } CASES[] = {
        {"a.png", "a shopping list, and a long one too", "a.png: not a PNG picture"},
        {"a.png", "", "a.png: not a PNG picture"},
        {"a.json", "{\"skin\":", "a.json: line 1"},
        {"a.json", "{\"version\": 1}", "a.json: not a Teeworlds 0.7 skin"},
        {"a.json", PLAIN_07_SKIN("../../secret"), "body: \"filename\" must be the name of a file"},
        {"a.json", "{\"skin\": {\"feet\": {\"custom_colors\": true, \"hue\": 256}}}",
         "feet: \"hue\" is 256"},
        {"a.json", "{\"skin\": {\"eyes\": {\"custom_colors\": 3}}}", "eyes: \"custom_colors\""},
    };
    const SkinScene scene = skin_scene_open("none");
    const int32_t count = skin_count(scene.art);
    char name[64];
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        snprintf(name, sizeof name, "bad/%d/%s", i, CASES[i].file);
        put_text(name, CASES[i].text);
        entity_art_add_skins(scene.art, scratch_path("bad"));
        assert_int_equal(take_alerts(CASES[i].cause), 1);
    }
    put_image("bad/square.png", image_create(64, 64));
    entity_art_add_skins(scene.art, scratch_path("bad"));
    assert_int_equal(take_alerts("64 x 64, but a skin sheet is twice as wide as high"), 1);
    put_image("bad/wide.png", image_create(8200, 2));
    entity_art_add_skins(scene.art, scratch_path("bad"));
    assert_int_equal(take_alerts("8200 x 2, but may be at most 8192 x 4096"), 1);
    assert_int_equal(skin_count(scene.art), count);

    require(truncate(put_sheet("bad/torn.png", 256, BODY_RGB), 100) == 0);
    entity_art_add_skins(scene.art, scratch_path("bad"));
    const Image standard = still(scene, "default");
    assert_int_equal(count_differences(standard, still(scene, "torn.png")), 0);
    assert_int_equal(take_alerts("torn.png: a damaged PNG picture"), 1);
    skin_scene_close(scene);
}

// The colour tells when the file was read.
TEST(sheets_that_are_no_longer_drawn_give_up_their_memory) {
    enum { SHEETS = 140 }; // of half a megabyte each
    const char *first = put_sheet("many/0.png", 512, BODY_RGB);
    char name[32];
    for (int32_t i = 1; i < SHEETS; i++) {
        snprintf(name, sizeof name, "many/%d.png", i);
        require(link(first, scratch_path(name)) == 0);
    }
    const SkinScene scene = skin_scene_open("many");
    assert_body(still(scene, "0.png"), BODY_RGB);
    put_sheet("many/0.png", 512, 0x102030);
    assert_body(still(scene, "0.png"), BODY_RGB);
    for (int32_t i = 1; i < SHEETS; i++) {
        snprintf(name, sizeof name, "%d.png", i);
        const TeeLook look = look_of(name);
        const TeeSkin skin = skin_resolve(scene.art, &look, TEAM_NONE);
        tee_draw_portrait(scene.art, &skin, FACE_NORMAL, (Vec2){-200, 0}, 82);
        entity_art_update(scene.art, 2);
    }
    assert_body(still(scene, "0.png"), 0x102030);
    skin_scene_close(scene);
}

#define GREEN_DISC                                                                                 \
    "{\"version\": 1, \"emitters\": [{\"size\": 200, \"life\": 1, \"envelope\": [{\"colour\": "    \
    "\"#00ff00\"}]}]}"

static void put_skin_with_effects(void) {
    put_text("effects/mine/skin.json", "{\"version\": 1}");
    put_text("effects/mine/Landing.EFF", GREEN_DISC);
    put_text("effects/mine/auras/damage.eff", GREEN_DISC);
    put_text("effects/mine/frozen.eff", GREEN_DISC);
}

TEST(a_skin_overrides_effects_and_auras_for_its_wearer) {
    put_skin_with_effects();
    put_text("effects/typo/skin.json", "{\"version\": 1}");
    put_text("effects/typo/explosoin.eff", GREEN_DISC);
    put_text("effects/typo/death.eff", "{\"version\": 1, \"fade\": 7}");
    const SkinScene scene = skin_scene_open("effects");
    Error alert;
    assert_true(log_take_alert(&alert));
    assert_contains(alert.text, "death.eff: \"fade\"");
    assert_int_equal(take_alerts("the nearest is \"explosion\""), 1);

    const TeeSkin mine = skin_resolve(scene.art, &(TeeLook){.skin = "mine"}, TEAM_NONE);
    const TeeSkin typo = skin_resolve(scene.art, &(TeeLook){.skin = "typo"}, TEAM_NONE);
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        const Effect *shipped = effect_of_kind(scene.art, NULL, kind);
        assert_int_equal(effect_of_kind(scene.art, &mine, kind) != shipped, kind == EFFECT_LANDING);
        assert_ptr_equal(effect_of_kind(scene.art, &typo, kind), shipped);
    }
    assert_ptr_not_equal(effect_of_aura(scene.art, &mine, AURA_DAMAGE),
                         effect_of_aura(scene.art, NULL, AURA_DAMAGE));
    TeeAnimator frozen = standing_tee((TeeMotion){0});
    frozen.auras.state = AURA_FROZEN;
    assert_true(pixels_of(skin_scene_draw(scene, look_of("mine"), TEAM_NONE, &frozen), 0x00FF00) >
                9000);
    assert_int_equal(
        pixels_of(skin_scene_draw(scene, look_of("fox"), TEAM_NONE, &frozen), 0x00FF00), 0);
    skin_scene_close(scene);
}

static int32_t green_after_a_jump(MatchFixture *fixture) {
    test_network_run(fixture->network, 1.5);
    tap_key(SDL_SCANCODE_SPACE);
    test_network_run(fixture->network, 0.1);
    return pixels_of(fixture_draw(fixture), 0x00FF00);
}

TEST(a_skin_that_is_added_during_a_match_shows_with_its_effects) {
    put_skin_with_effects();
    MatchFixture *fixture = match_fixture_open(1);
    const Profile profile = {"Ada",
                             {"mine", .fallback_body = 0x112233FF, .fallback_feet = 0x445566FF}};
    session_set_seat(fixture->client->session, 0, &profile);
    assert_int_equal(green_after_a_jump(fixture), 0);
    const SkinChoice *sent = &fixture->model->profiles[fixture->model->seats[0].player].skin_choice;
    assert_int_equal(sent->fallback_body, 0x112233FF);
    assert_int_equal(sent->fallback_feet, 0x445566FF);

    entity_art_add_skins(fixture->art.entity_art, scratch_path("effects"));
    assert_true(green_after_a_jump(fixture) > 9000);
    match_fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_of_any_resolution_shows_each_of_its_parts),
        cmocka_unit_test(a_sheet_is_animated_by_our_clips_and_shows_each_face),
        cmocka_unit_test(a_tint_multiplies_the_sheet_in_grey),
        cmocka_unit_test(a_07_skin_takes_its_colours_and_the_nearest_pictures),
        cmocka_unit_test(any_name_gives_a_distinct_id_that_survives_the_wire),
        cmocka_unit_test(the_games_folders_for_this_user_are_searched_and_the_players_own_wins),
        cmocka_unit_test(whoever_lacks_a_skin_sees_its_namesake_or_its_colours),
        cmocka_unit_test(an_invisible_body_gives_way_to_the_default),
        cmocka_unit_test(a_sheet_saved_as_a_body_is_worn_as_a_sheet),
        cmocka_unit_test(a_bad_file_is_named_with_its_cause),
        cmocka_unit_test(sheets_that_are_no_longer_drawn_give_up_their_memory),
        cmocka_unit_test(a_skin_overrides_effects_and_auras_for_its_wearer),
        cmocka_unit_test(a_skin_that_is_added_during_a_match_shows_with_its_effects),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
