// The team palettes: how far apart they look with each kind of colour blindness, and that a match
// follows them.
#include "client/platform/graphics/shapes.h"
#include "client/view/world/seat_context.h"
#include "tests/unit/client/classic_skin_files.h"
#include "tests/unit/client/match_fixture.h"
#include "tests/unit/client/skin_scene.h"

typedef struct {
    double values[3];
} Triple;

typedef enum { PROTANOPIA, DEUTERANOPIA, TRITANOPIA, DEFICIENCY_COUNT } Deficiency;

// For linear RGB, at full severity: Machado, Oliveira and Fernandes (2009).
static const double SIMULATIONS[DEFICIENCY_COUNT][3][3] = {{{0.152286, 1.052583, -0.204868},
                                                            {0.114503, 0.786281, 0.099216},
                                                            {-0.003882, -0.048116, 1.051998}},
                                                           {{0.367322, 0.860646, -0.227968},
                                                            {0.280085, 0.672501, 0.047413},
                                                            {-0.011820, 0.042940, 0.968881}},
                                                           {{1.255528, -0.076749, -0.178779},
                                                            {-0.078411, 0.930809, 0.147602},
                                                            {0.004733, 0.691367, 0.303900}}};

static Triple multiply(const double matrix[3][3], Triple vector) {
    Triple result = {{0}};
    for (int32_t row = 0; row < 3; row++) {
        for (int32_t column = 0; column < 3; column++) {
            result.values[row] += matrix[row][column] * vector.values[column];
        }
        result.values[row] = CLAMP(result.values[row], 0, 1);
    }
    return result;
}

static Triple linear_of(Colour colour) {
    Triple result = {{colour.red / 255.0, colour.green / 255.0, colour.blue / 255.0}};
    for (double *value = result.values; value < result.values + 3; value++) {
        *value = *value <= 0.04045 ? *value / 12.92 : pow((*value + 0.055) / 1.055, 2.4);
    }
    return result;
}

// In CIELAB.
static Triple seen_with(Deficiency deficiency, Triple linear) {
    static const double TO_XYZ_OVER_WHITE[3][3] = {
        {0.4339, 0.3762, 0.1899}, {0.2126, 0.7152, 0.0722}, {0.0177, 0.1095, 0.8728}};
    Triple xyz = multiply(TO_XYZ_OVER_WHITE, multiply(SIMULATIONS[deficiency], linear));
    double *f = xyz.values;
    for (int32_t i = 0; i < 3; i++) {
        f[i] = f[i] > 0.008856 ? cbrt(f[i]) : 7.787 * f[i] + 16.0 / 116;
    }
    return (Triple){{116 * f[1] - 16, 500 * (f[0] - f[1]), 200 * (f[1] - f[2])}};
}

// The CIE76 difference. About 2 is just noticeable.
static double difference(Deficiency deficiency, const Triple teams[2]) {
    const Triple a = seen_with(deficiency, teams[0]);
    const Triple b = seen_with(deficiency, teams[1]);
    return hypot(a.values[0] - b.values[0],
                 hypot(a.values[1] - b.values[1], a.values[2] - b.values[2]));
}

static double lightness_difference(Deficiency deficiency, const Triple teams[2]) {
    return fabs(seen_with(deficiency, teams[0]).values[0] -
                seen_with(deficiency, teams[1]).values[0]);
}

// The mean of all that is drawn on the black screen, outline and eyes included.
static Triple mean_colour(Image image) {
    Triple sum = {{0}};
    int32_t count = 0;
    for (const Colour *pixel = image.pixels;
         pixel < image.pixels + (ptrdiff_t)image.width * image.height; pixel++) {
        if (pixel->red + pixel->green + pixel->blue > 0) {
            const Triple linear = linear_of(*pixel);
            for (int32_t i = 0; i < 3; i++) {
                sum.values[i] += linear.values[i];
            }
            count++;
        }
    }
    image_release(&image);
    require(count > 1000);
    return (Triple){{sum.values[0] / count, sum.values[1] / count, sum.values[2] / count}};
}

static void use_palette(EntityArt *art, const char *name) {
    entity_art_set_team_palette(art, team_palette_at(team_palette_index(name)));
}

static void measure_tees(SkinScene scene, TeeLook look, const char *palette, Triple teams[2]) {
    const TeeAnimator animator = standing_tee((TeeMotion){0});
    use_palette(scene.art, palette);
    teams[0] = mean_colour(skin_scene_draw(scene, look, TEAM_RED, &animator));
    teams[1] = mean_colour(skin_scene_draw(scene, look, TEAM_BLUE, &animator));
}

static void check_skin(SkinScene scene, TeeLook look) {
    static const char *const MEANT_FOR[DEFICIENCY_COUNT] = {"orange-blue", "orange-blue",
                                                            "red-cyan"};
    Triple usual[2];
    Triple light_and_dark[2];
    measure_tees(scene, look, "", usual);
    measure_tees(scene, look, "yellow-purple", light_and_dark);
    for (Deficiency deficiency = 0; deficiency < DEFICIENCY_COUNT; deficiency++) {
        Triple teams[2];
        measure_tees(scene, look, MEANT_FOR[deficiency], teams);
        assert_true(difference(deficiency, teams) > 40);
        assert_true(difference(deficiency, teams) > difference(deficiency, usual));
        assert_true(lightness_difference(deficiency, light_and_dark) > 15);
    }
}

TEST(each_palette_sets_the_drawn_tees_apart_for_those_it_is_meant_for) {
    put_sheet("skins/classic.png", 256, BODY_RGB);
    const SkinScene scene = skin_scene_open("skins");
    require(skin_count(scene.art) > skin_shipped_count(scene.art));
    for (int32_t i = 0; i < skin_count(scene.art); i++) {
        check_skin(scene, look_of(skin_id(scene.art, i)));
    }
    skin_scene_close(scene);
}

TEST(names_are_apart_in_every_palette_with_every_deficiency) {
    const SkinScene scene = skin_scene_open("none");
    for (int32_t i = 0; i < TEAM_PALETTE_COUNT; i++) {
        entity_art_set_team_palette(scene.art, team_palette_at(i));
        const Triple names[] = {linear_of(team_name_colour(scene.art, TEAM_RED)),
                                linear_of(team_name_colour(scene.art, TEAM_BLUE))};
        for (Deficiency deficiency = 0; deficiency < DEFICIENCY_COUNT; deficiency++) {
            assert_true(difference(deficiency, names) > 25);
        }
    }
    assert_int_equal(team_palette_index("from-a-later-version"), 0);
    skin_scene_close(scene);
}

// As WCAG defines it, from 1 to 21.
static double contrast(Colour a, Colour b) {
    const Triple colours[] = {linear_of(a), linear_of(b)};
    double levels[2];
    for (int32_t i = 0; i < 2; i++) {
        levels[i] = 0.2126 * colours[i].values[0] + 0.7152 * colours[i].values[1] +
                    0.0722 * colours[i].values[2] + 0.05;
    }
    return fmax(levels[0] / levels[1], levels[1] / levels[0]);
}

static Image draw_player_on(SkinScene scene, TeeLook look, Team team, Colour background) {
    const TeeSkin skin = skin_resolve(scene.art, &look, team);
    const TeeAnimator animator = standing_tee((TeeMotion){0});
    entity_art_update(scene.art, 2);
    shape_rect(display_canvas(scene.display), SKIN_CAMERA.viewport, background);
    tee_draw_player(scene.art, &SKIN_CAMERA, &skin, &animator);
    return test_display_capture(scene.display);
}

// The tee has the background's colour, so only its edge can show.
TEST(a_players_edge_stands_out_from_any_grey) {
    put_sheet("skins/classic.png", 256, BODY_RGB);
    const SkinScene scene = skin_scene_open("skins");
    for (int32_t i = 0; i < 2 * 6 * 3; i++) {
        const Colour grey = colour_rgb(0x333333U * (uint32_t)(i / 3 % 6));
        TeeLook look = look_of(i < 18 ? "default" : "classic.png");
        look.colours[PART_BODY] = grey;
        Image image = draw_player_on(scene, look, (Team)(i % 3), grey);
        double best = 1;
        for (int32_t x = image.width / 2 + 32; x < image.width; x++) {
            best = fmax(best, contrast(*image_at(&image, x, image.height / 2 - 12), grey));
        }
        image_release(&image);
        assert_true(best > 4);
    }
    skin_scene_close(scene);
}

TEST(the_teams_have_different_silhouettes) {
    const SkinScene scene = skin_scene_open("none");
    const int32_t red =
        pixels_of(draw_player_on(scene, (TeeLook){0}, TEAM_RED, colour_rgb(0x00FF00)), 0x00FF00);
    const int32_t blue =
        pixels_of(draw_player_on(scene, (TeeLook){0}, TEAM_BLUE, colour_rgb(0x00FF00)), 0x00FF00);
    assert_between(blue - red, 1000, 6000);
    skin_scene_close(scene);
}

static int32_t count_team_pixels(const Image *image, uint32_t rgb) {
    const Colour colour = colour_rgb(rgb);
    return count_colour(image, colour) +
           count_colour(image, colour_mix(colour, COLOUR_OUTLINE, 0.2F));
}

static const char *last_chat_line(const MatchFixture *fixture) {
    return player_view_message_log(fixture->match->players.items[0].view)->chat[0].text;
}

TEST(a_running_match_takes_a_new_palette_and_its_words) {
    MatchFixture *fixture =
        match_fixture_open_on(test_display_open(640, 360),
                              fixture_network(fixture_hall_map(60), "tdm", 0, NULL), "Ada", 1);
    EntityArt *art = fixture->art.entity_art;
    const TeamPalette *usual = team_palette_at(0);
    const TeamPalette *chosen = team_palette_at(team_palette_index("yellow-purple"));
    fixture_say(fixture, SDL_SCANCODE_T, "/team red");
    Image image = fixture_draw(fixture);
    assert_true(count_team_pixels(&image, usual->red.rgb) > 500);
    assert_true(count_team_pixels(&image, usual->blue.rgb) > 500);
    image_release(&image);

    entity_art_set_team_palette(art, chosen);
    image = fixture_draw(fixture);
    assert_int_equal(count_team_pixels(&image, usual->red.rgb), 0);
    assert_int_equal(count_team_pixels(&image, usual->blue.rgb), 0);
    assert_true(count_team_pixels(&image, chosen->red.rgb) > 500);
    assert_true(count_team_pixels(&image, chosen->blue.rgb) > 500);
    image_release(&image);

    SeatContext seat_context;
    require(seat_context_get(fixture->model, 0, &seat_context));
    assert_int_equal(seat_context.player->team, TEAM_RED);
    assert_string_equal(seat_context_team_name(&seat_context, art, TEAM_RED), "Yellow");
    fixture_say(fixture, SDL_SCANCODE_T, "/team green");
    assert_string_equal(last_chat_line(fixture),
                        "Type /team yellow, /team purple or /team spectators.");
    test_network_run(fixture->network, 5);
    fixture_say(fixture, SDL_SCANCODE_T, "/team Purple");
    require(seat_context_get(fixture->model, 0, &seat_context));
    assert_int_equal(seat_context.player->team, TEAM_BLUE);
    match_fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_palette_sets_the_drawn_tees_apart_for_those_it_is_meant_for),
        cmocka_unit_test(names_are_apart_in_every_palette_with_every_deficiency),
        cmocka_unit_test(a_players_edge_stands_out_from_any_grey),
        cmocka_unit_test(the_teams_have_different_silhouettes),
        cmocka_unit_test(a_running_match_takes_a_new_palette_and_its_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
