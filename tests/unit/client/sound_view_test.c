// Which cues a real session produces.
#include "client/view/sound/sound_view.h"
#include "tests/lab/fixtures.h"
#include "tests/support/check.h"

#include <string.h>

// Listens from a client's tee, and from any positions that a test adds after that one.
typedef struct {
    TestClient *client;
    SoundView *sound_view;
    ListenerPositions listeners;
    int32_t counts[SOUND_COUNT];
    SoundCue last[SOUND_COUNT];
} CueRecorder;

static void record_cue(void *context, SoundCue cue) {
    CueRecorder *recorder = context;
    recorder->counts[cue.sound]++;
    recorder->last[cue.sound] = cue;
}

static void update_sound_view(TestClient *client) {
    CueRecorder *recorder = client->context;
    const VisibleTee *tee = model_tee(client->model, test_client_player(client));
    if (tee != NULL) {
        recorder->listeners.items[0] = tee->position;
    }
    sound_view_update(recorder->sound_view, &recorder->listeners, client->network->now);
}

static void recorder_init(CueRecorder *recorder, TestClient *client) {
    *recorder = (CueRecorder){.client = client, .listeners.count = 1};
    recorder->sound_view = sound_view_create(client->model, session_bus(client->session),
                                             (CueSink){record_cue, .context = recorder});
    client->context = recorder;
    client->after_frame = update_sound_view;
}

typedef struct {
    TestNetwork *network;
    CueRecorder ann, bob;
} Duel;

static void duel_init(Duel *duel, Map *map, const char *mode, const char *tuning) {
    duel->network = fixture_network(map, mode, 0, tuning);
    recorder_init(&duel->ann, fixture_client(duel->network, "ann", POOR_LINK));
    recorder_init(&duel->bob, test_network_add_client(duel->network, "bob", "", CLEAN_LINK));
}

static void duel_release(Duel *duel) {
    sound_view_destroy(duel->ann.sound_view);
    sound_view_destroy(duel->bob.sound_view);
    test_network_destroy(duel->network);
}

// Ann stands at 2000, and aims to the right.
static void set_up_duel(Duel *duel, double bob_x, const char *tuning) {
    duel_init(duel, fixture_hall_map(200), "dm", tuning);
    test_network_run(duel->network, 5);
    fixture_place_tee(duel->ann.client, 2000, HALL_STAND);
    fixture_place_tee(duel->bob.client, bob_x, HALL_STAND);
    test_network_run(duel->network, 1);
    memset(duel->ann.counts, 0, sizeof duel->ann.counts);
    memset(duel->bob.counts, 0, sizeof duel->bob.counts);
}

static void hold(const CueRecorder *recorder, Control control, Seconds held, Seconds after) {
    input_latch_set(test_client_controls(recorder->client), control, true);
    test_network_run(recorder->client->network, held);
    input_latch_set(test_client_controls(recorder->client), control, false);
    test_network_run(recorder->client->network, after);
}

static SoundCue bobs_shot_from(Duel *duel, double x) {
    duel->ann.last[SOUND_PISTOL_FIRE] = (SoundCue){0};
    fixture_place_tee(duel->bob.client, x, HALL_STAND);
    test_network_run(duel->network, 1);
    hold(&duel->bob, CONTROL_FIRE, 0.02, 1);
    return duel->ann.last[SOUND_PISTOL_FIRE];
}

TEST(a_shot_is_panned_to_its_side_and_fainter_with_distance) {
    Duel duel;
    set_up_duel(&duel, 2300, NULL);
    const SoundCue near_right = bobs_shot_from(&duel, 2300);
    const SoundCue far_left = bobs_shot_from(&duel, 1300);
    assert_between(near_right.pan, 0.2, 0.5);
    assert_between(far_left.pan, -0.9, -0.7);
    assert_between(far_left.gain, 0.2, near_right.gain * 0.7F);
    assert_between(bobs_shot_from(&duel, 5000).gain, 0, 0);
    duel_release(&duel);
}

TEST(with_two_listeners_a_shot_is_heard_once_by_the_nearer) {
    Duel duel;
    set_up_duel(&duel, 2600, NULL);
    duel.ann.listeners.items[duel.ann.listeners.count++] = (Vec2d){2700, HALL_STAND};
    const SoundCue cue = bobs_shot_from(&duel, 2600);
    assert_int_equal(duel.ann.counts[SOUND_PISTOL_FIRE], 1);
    assert_between(cue.gain, 1, 1);
    assert_true(cue.pan < 0);
    duel_release(&duel);
}

TEST(feet_and_hook_are_heard_and_standing_still_is_not) {
    Duel duel;
    set_up_duel(&duel, 500, NULL);
    const int32_t *counts = duel.ann.counts;
    test_network_run(duel.network, 1);
    assert_int_equal(counts[SOUND_STEP], 0);
    input_latch_set(test_client_controls(duel.ann.client), CONTROL_RIGHT, true);
    test_network_run(duel.network, 1);
    assert_between(counts[SOUND_STEP], 4, 9);
    input_latch_set(test_client_controls(duel.ann.client), CONTROL_RIGHT, false);
    hold(&duel.ann, CONTROL_LEFT, 0.1, 1);
    hold(&duel.ann, CONTROL_JUMP, 0.1, 0.2);
    hold(&duel.ann, CONTROL_JUMP, 0.1, 2);
    input_latch_aim(test_client_controls(duel.ann.client), angle_from_direction(0, 1));
    hold(&duel.ann, CONTROL_HOOK, 0.3, 1);
    static const Sound ONCE[] = {SOUND_SKID, SOUND_JUMP,      SOUND_AIR_JUMP,
                                 SOUND_LAND, SOUND_HOOK_FIRE, SOUND_HOOK_WALL};
    for (int32_t i = 0; i < COUNT_OF(ONCE); i++) {
        assert_int_equal(counts[ONCE[i]], 1);
    }
    duel_release(&duel);
}

TEST(the_attacker_hears_confirmations_and_everyone_the_victims_voice) {
    Duel duel;
    set_up_duel(&duel, 2150, "pistol_damage=6 score_limit=1");
    hold(&duel.ann, CONTROL_FIRE, 0.02, 1);
    hold(&duel.ann, CONTROL_FIRE, 0.02, 1);
    const CueRecorder *ann = &duel.ann;
    const CueRecorder *bob = &duel.bob;
    assert_int_equal(ann->counts[SOUND_HIT_CONFIRM], 2);
    assert_int_equal(ann->counts[SOUND_KILL_CONFIRM], 1);
    assert_int_equal(bob->counts[SOUND_HIT_CONFIRM] + bob->counts[SOUND_KILL_CONFIRM], 0);
    assert_true(ann->counts[SOUND_AGONY] == 1 && bob->counts[SOUND_AGONY] == 1);
    assert_true(ann->counts[SOUND_DEATH] == 1 && bob->counts[SOUND_DEATH] == 1);
    const float voice = bob->last[SOUND_DEATH].semitones;
    assert_true(voice != 0 && ann->last[SOUND_AGONY].semitones == voice);
    assert_true(ann->counts[SOUND_VICTORY] == 1 && ann->counts[SOUND_DEFEAT] == 0);
    assert_true(bob->counts[SOUND_VICTORY] == 0 && bob->counts[SOUND_DEFEAT] == 1);
    duel_release(&duel);
}

TEST(a_streak_and_match_point_sound_once_and_differ_by_side) {
    Duel duel;
    set_up_duel(&duel, 2150, "pistol_damage=30 score_limit=2");
    test_network_state(duel.network)->players[test_client_player(duel.ann.client)].streak = 3;
    hold(&duel.ann, CONTROL_FIRE, 0.02, 1);
    const int32_t *ann = duel.ann.counts;
    const int32_t *bob = duel.bob.counts;
    assert_true(ann[SOUND_STREAK] == 1 && ann[SOUND_KILL_CONFIRM] == 0 && bob[SOUND_STREAK] == 0);
    assert_true(ann[SOUND_MATCH_POINT_OURS] == 1 && ann[SOUND_MATCH_POINT_THEIRS] == 0);
    assert_true(bob[SOUND_MATCH_POINT_OURS] == 0 && bob[SOUND_MATCH_POINT_THEIRS] == 1);
    duel_release(&duel);
}

TEST(the_countdown_ticks_each_second_and_a_latecomer_hears_no_start) {
    Duel duel;
    duel_init(&duel, fixture_hall_map(40), "dm", "warmup_time=2");
    test_network_run(duel.network, 6);
    assert_int_equal(duel.ann.counts[SOUND_COUNTDOWN], 3);
    assert_int_equal(duel.ann.counts[SOUND_START], 1);
    CueRecorder late;
    recorder_init(&late, test_network_add_client(duel.network, "cat", "", CLEAN_LINK));
    test_network_run(duel.network, 2);
    assert_int_equal(late.client->model->state, CONNECTION_PLAYING);
    assert_int_equal(late.counts[SOUND_START], 0);
    sound_view_destroy(late.sound_view);
    duel_release(&duel);
}

static void visit_flag(const CueRecorder *recorder, bool own) {
    const Model *model = recorder->client->model;
    const Team team = model->now->players[test_client_player(recorder->client)].team;
    for (int32_t i = 0; i < model->map->flags.count; i++) {
        const Spot *flag = &model->map->flags.items[i];
        if (flag->team != TEAM_NONE && (flag->team == team) == own) {
            fixture_place_tee(recorder->client, flag->x, flag->y);
        }
    }
    test_network_run(recorder->client->network, 1);
}

TEST(the_two_teams_hear_a_capture_differently) {
    Duel duel;
    duel_init(&duel, fixture_arena_map(), "ctf", NULL);
    test_network_run(duel.network, 5);
    visit_flag(&duel.ann, false);
    visit_flag(&duel.ann, true);
    const int32_t *ann = duel.ann.counts;
    const int32_t *bob = duel.bob.counts;
    assert_true(ann[SOUND_WE_TOOK_FLAG] == 1 && ann[SOUND_THEY_TOOK_FLAG] == 0);
    assert_true(bob[SOUND_WE_TOOK_FLAG] == 0 && bob[SOUND_THEY_TOOK_FLAG] == 1);
    assert_true(ann[SOUND_WE_CAPTURED] == 1 && ann[SOUND_THEY_CAPTURED] == 0);
    assert_true(bob[SOUND_WE_CAPTURED] == 0 && bob[SOUND_THEY_CAPTURED] == 1);
    duel_release(&duel);
}

TEST(chat_is_heard_at_the_interface_volume) {
    Duel duel;
    set_up_duel(&duel, 5000, NULL);
    session_say(duel.bob.client->session, 0, CHANNEL_ALL, "hello");
    test_network_run(duel.network, 1);
    assert_int_equal(duel.ann.counts[SOUND_CHAT], 1);
    assert_int_equal(duel.ann.last[SOUND_CHAT].group, VOLUME_GROUP_INTERFACE);
    duel_release(&duel);
}

// A race in which Ann stands at 2000, and Bob at 2300.
static void set_up_race(Duel *duel, Map *map) {
    fixture_add_mark(map, 150, 1, 150, 18, (Mark){.kind = MARK_START});
    fixture_add_mark(map, 160, 1, 160, 18, (Mark){.kind = MARK_FINISH});
    duel_init(duel, map, "race", NULL);
    test_network_run(duel->network, 2);
    fixture_place_tee(duel->ann.client, 2000, HALL_STAND);
    fixture_place_tee(duel->bob.client, 2300, HALL_STAND);
    test_network_run(duel->network, 1);
    memset(duel->ann.counts, 0, sizeof duel->ann.counts);
    memset(duel->bob.counts, 0, sizeof duel->bob.counts);
}

TEST(a_bullets_blasts_and_losing_a_weapon_are_heard) {
    Map *map = fixture_hall_map(200);
    // It crosses the hall's 18 tiles once a second.
    fixture_add_mark(
        map, 54, 10, 54, 10,
        (Mark){
            .kind = MARK_FREEZE_BULLET, .degrees = 90, .speed = 18 * TILE_SIZE, .explodes = true});
    fixture_add_mark(map, 62, 18, 62, 18,
                     (Mark){.kind = MARK_WEAPON_REMOVER, .weapon = WEAPON_LASER});
    Duel duel;
    set_up_race(&duel, map);
    test_network_state(duel.network)->tees[test_client_player(duel.ann.client)].arms.owned |=
        1 << WEAPON_LASER;
    test_network_run(duel.network, 4);
    assert_int_equal(duel.ann.counts[SOUND_GRENADE_IMPACT], 4);
    assert_int_equal(duel.ann.counts[SOUND_PICKUP_WEAPON], 1);
    assert_true(duel.ann.last[SOUND_PICKUP_WEAPON].semitones < 0);
    assert_int_equal(duel.bob.counts[SOUND_PICKUP_WEAPON], 0);
    duel_release(&duel);
}

TEST(each_shot_of_a_turret_is_heard_once_from_its_side) {
    Map *map = fixture_hall_map(200);
    // Only Ann is in its range.
    fixture_add_mark(map, 50, 14, 50, 14, (Mark){.kind = MARK_TURRET, .range = 600, .thaws = true});
    Duel duel;
    set_up_race(&duel, map);
    const Tee *target =
        &test_network_state(duel.network)->tees[test_client_player(duel.ann.client)];
    const int32_t earlier = target->turret_shots;
    test_network_run(duel.network, 3.2);
    assert_int_equal(target->turret_shots - earlier, 10);
    assert_int_equal(duel.ann.counts[SOUND_TURRET_FIRE], 10);
    assert_between(duel.ann.last[SOUND_TURRET_FIRE].pan, -0.6, -0.3);
    assert_int_equal(duel.bob.counts[SOUND_TURRET_FIRE], 10);
    assert_true(duel.bob.last[SOUND_TURRET_FIRE].gain < duel.ann.last[SOUND_TURRET_FIRE].gain);
    duel_release(&duel);
}

TEST(a_racer_who_is_shown_from_another_stage_is_not_heard) {
    Map *map = fixture_hall_map(200);
    map->settings.show_others = 1;
    Duel duel;
    set_up_race(&duel, map);
    session_say(duel.bob.client->session, 0, CHANNEL_ALL, "/open");
    test_network_run(duel.network, 1);
    assert_between(bobs_shot_from(&duel, 2300).gain, 0, 0);
    hold(&duel.bob, CONTROL_RIGHT, 0.6, 0.5);
    assert_non_null(model_tee(duel.ann.client->model, test_client_player(duel.bob.client)));
    assert_between(duel.bob.counts[SOUND_STEP], 2, 9);
    assert_int_equal(duel.ann.counts[SOUND_STEP], 0);
    duel_release(&duel);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shot_is_panned_to_its_side_and_fainter_with_distance),
        cmocka_unit_test(with_two_listeners_a_shot_is_heard_once_by_the_nearer),
        cmocka_unit_test(feet_and_hook_are_heard_and_standing_still_is_not),
        cmocka_unit_test(the_attacker_hears_confirmations_and_everyone_the_victims_voice),
        cmocka_unit_test(a_streak_and_match_point_sound_once_and_differ_by_side),
        cmocka_unit_test(the_countdown_ticks_each_second_and_a_latecomer_hears_no_start),
        cmocka_unit_test(the_two_teams_hear_a_capture_differently),
        cmocka_unit_test(chat_is_heard_at_the_interface_volume),
        cmocka_unit_test(a_bullets_blasts_and_losing_a_weapon_are_heard),
        cmocka_unit_test(each_shot_of_a_turret_is_heard_once_from_its_side),
        cmocka_unit_test(a_racer_who_is_shown_from_another_stage_is_not_heard),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
