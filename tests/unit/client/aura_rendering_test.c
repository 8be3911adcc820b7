// Auras, emotes and the gallery that shows them.
#include "tests/unit/client/art_fixture.h"

#include "client/screens/pages/art_gallery.h"
#include "client/view/entities/emote.h"
#include "client/view/hud/selection_wheel.h"
#include "client/view/world/effect_zones.h"
#include "client/view/world/name_plates.h"

static const TeeMotion standing = {.grounded = true, .weapon = WEAPON_PISTOL};

static TeeAnimator tee_with_aura(Aura aura) {
    TeeAnimator animator;
    tee_animator_init(&animator, 1);
    auras_add(&animator.auras, aura);
    tee_animator_play_aura(&animator, aura);
    tee_animator_update(&animator, &standing, 0.1F);
    return animator;
}

static Image render(ArtFixture *fixture, TeeAnimator animator) {
    tee_draw_player(fixture->entity_art, &camera, &fixture->skin, &animator);
    return test_display_capture(fixture->display);
}

static int32_t difference(ArtFixture *fixture, TeeAnimator first, TeeAnimator second) {
    const Image image = render(fixture, first);
    return count_differences(image, render(fixture, second));
}

TEST(no_two_auras_look_alike) {
    ArtFixture fixture = art_fixture_open();
    for (Aura aura = AURA_WINNER; aura < AURA_COUNT; aura++) {
        for (Aura other = AURA_NONE; other < aura; other++) {
            assert_between(difference(&fixture, tee_with_aura(aura), tee_with_aura(other)), 150,
                           20000);
        }
    }
    art_fixture_close(&fixture);
}

TEST(a_brief_aura_ends_and_a_lasting_one_does_not) {
    ArtFixture fixture = art_fixture_open();
    for (Aura aura = AURA_WINNER; aura < AURA_COUNT; aura++) {
        TeeAnimator plain = tee_with_aura(AURA_NONE);
        TeeAnimator with_aura = tee_with_aura(aura);
        tee_animator_update(&plain, &standing, 2);
        tee_animator_update(&with_aura, &standing, 2);
        assert_int_equal(difference(&fixture, plain, with_aura) == 0,
                         aura_group(aura) == AURAS_BRIEF);
    }
    art_fixture_close(&fixture);
}

TEST(every_honour_shows_beside_the_others_and_one_of_each_group) {
    ArtFixture fixture = art_fixture_open();
    TeeAnimator all = tee_with_aura(AURA_FAINTING);
    all.auras = (Auras){ALL_HONOURS, AURA_WET, AURA_RAMPAGE};
    for (int32_t bit = 1; bit < ALL_HONOURS; bit <<= 1) {
        TeeAnimator fewer = all;
        fewer.auras.honours &= ~bit;
        assert_between(difference(&fixture, all, fewer), 20, 2000);
    }
    art_fixture_close(&fixture);
}

TEST(an_invisible_tee_hides_its_weapon_and_its_other_auras) {
    ArtFixture fixture = art_fixture_open();
    TeeAnimator hidden = tee_with_aura(AURA_INVISIBLE);
    hidden.auras = (Auras){ALL_HONOURS, AURA_INVISIBLE, AURA_GODLIKE};
    assert_true(tee_visibility(fixture.entity_art, &fixture.skin, &hidden) == 0);
    assert_between(count_differences(render(&fixture, hidden), image_create(320, 180)), 0, 100);
    art_fixture_close(&fixture);
}

TEST(a_faded_tee_has_no_rim) {
    ArtFixture fixture = art_fixture_open();
    fixture.skin = skin_resolve(fixture.entity_art, &(TeeLook){0}, TEAM_RED);
    TeeAnimator tees[] = {tee_with_aura(AURA_NONE), tee_with_aura(AURA_NONE),
                          tee_with_aura(AURA_TRANSPARENT), tee_with_aura(AURA_INVISIBLE)};
    tees[1].fade = 0.5F;
    for (int32_t i = 0; i < COUNT_OF(tees); i++) {
        tees[i].motion.weapon = WEAPON_NONE;
        tee_draw(fixture.entity_art, &camera, &fixture.skin, &tees[i]);
        const Image without_rim = test_display_capture(fixture.display);
        assert_int_equal(count_differences(without_rim, render(&fixture, tees[i])) > 0, i == 0);
    }
    art_fixture_close(&fixture);
}

TEST(a_change_plays_its_brief_aura_unless_the_tee_has_just_come_into_view) {
    TeeAnimator animator;
    tee_animator_init(&animator, 1);
    tee_animator_set_auras(&animator, (Auras){.state = AURA_FROZEN});
    assert_int_equal(animator.brief_aura, AURA_NONE);
    tee_animator_update(&animator, &standing, 0.1F);
    tee_animator_set_auras(&animator, (Auras){0});
    assert_int_equal(animator.brief_aura, AURA_UNFREEZE);
}

TEST(a_zone_gives_its_aura_only_to_tees_inside_it) {
    Design design = {0};
    Error error;
    require(design_add_zone(&design, (Zone){{0, 0, 64, 64}, AURA_WET}, &error) &&
            design_add_zone(&design, (Zone){{32, 0, 64, 64}, AURA_FAINTING}, &error));
    Auras auras = {0};
    assert_int_equal(effect_zones_apply(&design, (Vec2){80, 10}, &auras), AURA_FAINTING);
    assert_int_equal(auras.state, AURA_NONE);
    assert_int_equal(effect_zones_apply(&design, (Vec2){10, 10}, &auras), AURA_NONE);
    assert_int_equal(auras.state, AURA_WET);
    design_release(&design);
}

TEST(overlapping_names_stack_up_to_a_limit) {
    Rect placed[16];
    int32_t count = 0;
    for (int32_t i = 0; i < COUNT_OF(placed); i++) {
        placed[count] = (Rect){(float)i, 100, 60, 20};
        count += name_plates_avoid_overlap(&placed[count], placed, count);
    }
    assert_int_equal(count, 5);
    for (int32_t i = 1; i < count; i++) {
        assert_true(placed[i].y + placed[i].height <= placed[i - 1].y);
    }
    Rect apart = {200, 100, 60, 20};
    assert_true(name_plates_avoid_overlap(&apart, placed, count) && apart.y == 100);
}

TEST(the_wheel_highlights_the_emote_that_is_pointed_at) {
    ArtFixture fixture = art_fixture_open();
    assert_int_equal(selection_wheel_pick(WHEEL_EMOTES, (Vec2){3, 3}, 80), NO_EMOTE);
    for (int32_t hour = 0; hour < EMOTE_COUNT; hour++) {
        const Vec2 toward = vec2_from_angle((float)(hour - 3) * FULL_TURN / EMOTE_COUNT);
        const int32_t picked = selection_wheel_pick(WHEEL_EMOTES, vec2_scale(toward, 50), 80);
        assert_int_equal(picked, hour);
        emote_wheel_draw(fixture.entity_art, (Vec2){160, 90}, 80, picked);
        Image image = test_display_capture(fixture.display);
        const Vec2 rim = vec2_add_scaled((Vec2){160, 90}, toward, 77);
        Image patch =
            image_crop(&image, (PixelRect){round_to_int(rim.x) - 4, round_to_int(rim.y) - 4, 8, 8});
        assert_between(count_colour(&patch, colour_rgb(0xFFD23F)), 1, 64);
        image_release(&patch);
        image_release(&image);
    }
    art_fixture_close(&fixture);
}

TEST(the_gallery_scrolls_to_the_height_that_it_reports) {
    ArtFixture fixture = art_fixture_open();
    Error error;
    Font *font = font_create(display_canvas(fixture.display), &error);
    require(font != NULL);
    font_update(font);
    const float height = art_gallery_height(fixture.entity_art, camera.viewport.width);
    art_gallery_draw(fixture.entity_art, font, camera.viewport, 1, 0);
    assert_between(count_on_screen(&fixture, colour_rgb(0)), 0, 30000);
    art_gallery_draw(fixture.entity_art, font, camera.viewport, 1, height - 20);
    assert_between(count_on_screen(&fixture, colour_rgb(0)), 320 * 160, 320 * 180 - 1000);
    art_gallery_draw(fixture.entity_art, font, camera.viewport, 1, height + 1);
    assert_int_equal(count_on_screen(&fixture, colour_rgb(0)), 320 * 180);
    font_destroy(font);
    art_fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_two_auras_look_alike),
        cmocka_unit_test(a_brief_aura_ends_and_a_lasting_one_does_not),
        cmocka_unit_test(every_honour_shows_beside_the_others_and_one_of_each_group),
        cmocka_unit_test(an_invisible_tee_hides_its_weapon_and_its_other_auras),
        cmocka_unit_test(a_faded_tee_has_no_rim),
        cmocka_unit_test(a_change_plays_its_brief_aura_unless_the_tee_has_just_come_into_view),
        cmocka_unit_test(a_zone_gives_its_aura_only_to_tees_inside_it),
        cmocka_unit_test(overlapping_names_stack_up_to_a_limit),
        cmocka_unit_test(the_wheel_highlights_the_emote_that_is_pointed_at),
        cmocka_unit_test(the_gallery_scrolls_to_the_height_that_it_reports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
