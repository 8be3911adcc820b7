// Tees and particles in motion.
#include "tests/unit/client/art_fixture.h"

#include "client/view/entities/flag_renderer.h"
#include "client/view/entities/particle_system.h"
#include "shared/net/protocol/shipped_skins.h"

TEST(walking_takes_two_steps_every_hundred_units_at_any_frame_rate) {
    for (int32_t rate = 30; rate <= 240; rate *= 2) {
        TeeAnimator animator;
        tee_animator_init(&animator, 1);
        int32_t steps = 0;
        for (int32_t frame = 0; frame < 5 * rate; frame++) {
            const TeeMotion walking = {.velocity = {205, 0}, .grounded = true};
            steps += tee_animator_update(&animator, &walking, 1 / (float)rate).stepped;
        }
        assert_int_equal(steps, 20);
    }
}

TEST(a_landing_is_noticed_once_and_stances_blend) {
    TeeAnimator animator;
    tee_animator_init(&animator, 1);
    const TeeMotion standing = {.grounded = true};
    assert_false(tee_animator_update(&animator, &(TeeMotion){.velocity = {0, 600}}, 0.01F).landed);
    assert_true(tee_animator_update(&animator, &standing, 0.01F).landed);
    assert_between(animator.stances[CLIP_IDLE], 0.05, 0.5);
    assert_near(animator.stances[CLIP_IDLE] + animator.stances[CLIP_JUMP], 1, 0.001);
    assert_false(tee_animator_update(&animator, &standing, 0.01F).landed);
}

TEST(a_hurt_tee_flashes_white_for_a_moment) {
    ArtFixture fixture = art_fixture_open();
    TeeAnimator animator;
    tee_animator_init(&animator, 1);
    tee_animator_trigger(&animator, TRIGGER_HURT);
    tee_animator_update(&animator, &(TeeMotion){.grounded = true}, 0.06F);
    tee_draw(fixture.entity_art, &camera, &fixture.skin, &animator);
    assert_between(count_on_screen(&fixture, COLOUR_WHITE), 1000, 1800);
    tee_animator_update(&animator, &(TeeMotion){.grounded = true}, 0.1F);
    tee_draw(fixture.entity_art, &camera, &fixture.skin, &animator);
    assert_between(count_on_screen(&fixture, COLOUR_WHITE), 0, 30);
    art_fixture_close(&fixture);
}

static Image draw_debris(ArtFixture *fixture, uint32_t seed, float age) {
    tee_draw_debris(fixture->entity_art, &camera, &fixture->skin,
                    &(TeeDebris){.age = age, .seed = seed});
    return test_display_capture(fixture->display);
}

TEST(debris_depends_only_on_its_seed_and_then_disappears) {
    ArtFixture fixture = art_fixture_open();
    assert_int_equal(
        count_differences(draw_debris(&fixture, 1, 0.1F), draw_debris(&fixture, 1, 0.1F)), 0);
    assert_between(
        count_differences(draw_debris(&fixture, 1, 0.1F), draw_debris(&fixture, 2, 0.1F)), 200,
        10000);
    assert_int_equal(count_differences(draw_debris(&fixture, 1, 2), image_create(320, 180)), 0);
    art_fixture_close(&fixture);
}

TEST(every_effect_shows_and_ends) {
    ArtFixture fixture = art_fixture_open();
    ParticleSystem *particles = particle_system_create(1);
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        particle_system_burst(particles, effect_of_kind(fixture.entity_art, NULL, kind),
                              (ParticleBurst){0});
        particle_system_update(particles, 0.05F);
        particle_system_draw(particles, fixture.entity_art, &camera);
        assert_between(count_on_screen(&fixture, colour_rgb(0)), 0, 320 * 180 - 20);
        particle_system_update(particles, 1);
        assert_int_equal(particle_system_count(particles), 0);
    }
    particle_system_destroy(particles);
    art_fixture_close(&fixture);
}

TEST(damage_emits_one_particle_per_point_up_to_the_limit) {
    ArtFixture fixture = art_fixture_open();
    ParticleSystem *particles = particle_system_create(1);
    particle_system_burst(particles, effect_of_kind(fixture.entity_art, NULL, EFFECT_DAMAGE),
                          (ParticleBurst){.amount = 5});
    assert_int_equal(particle_system_count(particles), 5);
    particle_system_burst(particles, effect_of_kind(fixture.entity_art, NULL, EFFECT_DAMAGE),
                          (ParticleBurst){.amount = 1e12F});
    assert_int_equal(particle_system_count(particles), PARTICLES_MAX);
    particle_system_destroy(particles);
    art_fixture_close(&fixture);
}

TEST(a_stream_is_as_dense_at_any_frame_rate) {
    ArtFixture fixture = art_fixture_open();
    ParticleSystem *particles = particle_system_create(1);
    int32_t counts[2];
    for (int32_t i = 0; i < 2; i++) {
        const int32_t rate = i == 0 ? 30 : 500;
        particle_system_clear(particles);
        for (int32_t frame = 0; frame < 20 * rate; frame++) {
            particle_system_stream(particles,
                                   effect_of_kind(fixture.entity_art, NULL, EFFECT_GRENADE_TRAIL),
                                   (Vec2){0}, (Vec2){1, 0}, 1 / (float)rate);
        }
        counts[i] = particle_system_count(particles);
    }
    assert_between(counts[0], 100, PARTICLES_MAX - 1);
    assert_within_percent(counts[1], counts[0], 10);
    particle_system_destroy(particles);
    art_fixture_close(&fixture);
}

TEST(the_server_knows_every_shipped_skin) {
    ArtFixture fixture = art_fixture_open();
    assert_int_equal(skin_shipped_count(fixture.entity_art), SHIPPED_SKIN_COUNT);
    for (int32_t i = 0; i < SHIPPED_SKIN_COUNT; i++) {
        assert_string_equal(skin_id(fixture.entity_art, i), shipped_skin_name(i));
    }
    art_fixture_close(&fixture);
}

static Image render_flag(ArtFixture *fixture, FlagState state, float time_left, Vec2 stand,
                         Vec2 position) {
    const FlagLook flag = {TEAM_RED, team_colour(fixture->entity_art, TEAM_RED),
                           state,    stand,
                           position, .time_left = time_left};
    flag_draw(fixture->entity_art, &camera, &flag, 0);
    flag_draw_stand(fixture->entity_art, &camera, &flag);
    return test_display_capture(fixture->display);
}

TEST(a_flag_and_its_stand_each_show_the_flags_state) {
    ArtFixture fixture = art_fixture_open();
    const Vec2 here = {0, 60};
    const Vec2 away = {2000, 0};
    Image first = render_flag(&fixture, FLAG_HOME, 0, here, away);
    assert_between(count_differences(first, render_flag(&fixture, FLAG_CARRIED, 0, here, away)),
                   400, 4000);
    for (FlagState state = FLAG_HOME; state <= FLAG_DROPPED; state++) {
        first = render_flag(&fixture, state, 1, away, here);
        assert_between(
            count_differences(first, render_flag(&fixture, (state + 1) % 3, 1, away, here)), 2000,
            20000);
    }
    first = render_flag(&fixture, FLAG_DROPPED, 1, away, here);
    assert_between(count_differences(first, render_flag(&fixture, FLAG_DROPPED, 0.5F, away, here)),
                   300, 1500);
    art_fixture_close(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walking_takes_two_steps_every_hundred_units_at_any_frame_rate),
        cmocka_unit_test(a_landing_is_noticed_once_and_stances_blend),
        cmocka_unit_test(a_hurt_tee_flashes_white_for_a_moment),
        cmocka_unit_test(debris_depends_only_on_its_seed_and_then_disappears),
        cmocka_unit_test(every_effect_shows_and_ends),
        cmocka_unit_test(damage_emits_one_particle_per_point_up_to_the_limit),
        cmocka_unit_test(a_stream_is_as_dense_at_any_frame_rate),
        cmocka_unit_test(the_server_knows_every_shipped_skin),
        cmocka_unit_test(a_flag_and_its_stand_each_show_the_flags_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
