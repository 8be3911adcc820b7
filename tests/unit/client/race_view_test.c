// What a racer sees in a real session: machines, zones' texts, abilities and other stages.
#include "client/view/hud/ability_list.h"
#include "client/view/hud/message_log.h"
#include "client/view/hud/race_feedback.h"
#include "client/view/hud/ranking.h"
#include "client/view/world/tee_views.h"
#include "shared/map/mark_limits.h"
#include "shared/sim/abilities.h"
#include "tests/unit/client/match_fixture.h"

static Map *course(void) {
    Map *map = fixture_hall_map(60);
    map->spawns.count = 1;
    fixture_add_mark(map, 40, 1, 40, 18, mark_default(MARK_START));
    fixture_add_mark(map, 55, 1, 55, 18, mark_default(MARK_FINISH));
    return map;
}

static MatchFixture *open_on(Map *map, const char *mode) {
    return match_fixture_open_on(test_display_open(320, 180), fixture_network(map, mode, 0, NULL),
                                 "Ada", 1);
}

// The first frames ask for the sprites.
static Image draw_settled(const MatchFixture *fixture) {
    Image image = {0};
    for (int32_t frame = 0; frame < 4; frame++) {
        image_release(&image);
        image = fixture_draw(fixture);
    }
    return image;
}

static Image draw_with_removers(const char *mode, bool has_removers) {
    Map *map = course();
    if (has_removers) {
        fixture_add_mark(map, 6, 14, 9, 14, mark_default(MARK_WEAPON_REMOVER));
    }
    MatchFixture *fixture = open_on(map, mode);
    Image image = draw_settled(fixture);
    const Image middle = image_crop(&image, (PixelRect){180, 50, 30, 20});
    image_release(&image);
    match_fixture_close(fixture);
    return middle;
}

TEST(machines_show_in_a_race_and_in_no_other_mode) {
    assert_between(
        count_differences(draw_with_removers("race", true), draw_with_removers("race", false)), 150,
        1000);
    assert_int_equal(
        count_differences(draw_with_removers("dm", true), draw_with_removers("dm", false)), 0);
}

TEST(a_racer_sees_machines_ahead_of_the_server_and_a_spectator_behind_it) {
    TestNetwork *network = fixture_network(course(), "race", 0, NULL);
    TestClient *client = fixture_client(network, "Ada", POOR_LINK);
    test_network_run(network, 2);
    SeatContext seat_context;
    require(seat_context_get(client->model, 0, &seat_context));
    Moment moment = seat_context_moment(&seat_context);
    assert_between(moment.step - test_network_state(network)->step, 2, 15);
    assert_between(moment.step - moment.state->step, 0, 1);

    session_say(client->session, 0, CHANNEL_ALL, "/spectate");
    test_network_run(network, 2);
    require(seat_context_get(client->model, 0, &seat_context));
    moment = seat_context_moment(&seat_context);
    assert_between(moment.step - test_network_state(network)->step, -20, -2);
    assert_between(moment.step - moment.state->step, 0, 8);
    test_network_destroy(network);
}

typedef struct {
    const Model *model;
    int32_t count;
} Blasts;

static void on_blast(void *context, const ModelEvent *model_event) {
    Blasts *blasts = context;
    SeatContext seat_context;
    require(seat_context_get(blasts->model, 0, &seat_context));
    assert_between(seat_context_moment(&seat_context).step - model_event->event.step, 0, 3);
    blasts->count++;
}

TEST(a_freeze_bullets_blast_shows_once_and_when_the_bullet_is_drawn_at_the_wall) {
    Map *map = course();
    // It bounces twice a second between the floor and a block.
    map->tiles[map_cell(map, 12, 12)] = TILE_SOLID;
    fixture_add_mark(
        map, 12, 15, 12, 15,
        (Mark){
            .kind = MARK_FREEZE_BULLET, .degrees = 90, .speed = 12 * TILE_SIZE, .explodes = true});
    TestNetwork *network = fixture_network(map, "race", 0, NULL);
    TestClient *client = fixture_client(network, "Ada", POOR_LINK);
    test_network_run(network, 2);
    Blasts blasts = {.model = client->model};
    const Listener listener = {.context = &blasts};
    event_bus_subscribe(session_bus(client->session), &listener, SCOPE_ANY, EVENT_MACHINE_BLAST,
                        on_blast);
    test_network_run(network, 5);
    assert_int_equal(blasts.count, 10);
    test_network_destroy(network);
}

TEST(a_zones_lines_reach_only_its_tee_and_do_not_pile_up) {
    Map *map = course();
    fixture_add_mark(map, 5, 1, 30, 18, mark_default(MARK_TUNE_ZONE));
    TuneZone *zone = map_settings_edit_zone(&map->settings, 1);
    tune_zone_set_text(zone->enter, "100%s\n/kill");
    tune_zone_set_text(zone->leave, "Bye");
    TestNetwork *network = fixture_network(map, "race", 0, NULL);
    TestClient *clients[] = {fixture_client(network, "Ada", CLEAN_LINK),
                             fixture_client(network, "Bob", CLEAN_LINK)};
    test_network_run(network, 1);
    MessageLog *logs = NEW_ARRAY(MessageLog, 2);
    const KnownPlayers muted = {0};
    for (int32_t i = 0; i < 2; i++) {
        message_log_init(&logs[i], clients[i]->model, 0, &muted, NULL,
                         session_bus(clients[i]->session), NULL);
    }
    fixture_place_tee(clients[1], 1500, HALL_STAND);
    fixture_place_tee(clients[0], 5 * TILE_SIZE - 40, HALL_STAND);
    test_network_run(network, 0.5);
    for (int32_t turn = 0; turn < 7; turn++) {
        const Control control = turn % 2 == 0 ? CONTROL_RIGHT : CONTROL_LEFT;
        input_latch_set(test_client_controls(clients[0]), control, true);
        test_network_run(network, 0.25);
        input_latch_set(test_client_controls(clients[0]), control, false);
        test_network_run(network, 0.2);
    }
    assert_int_equal(logs[0].chat_count, 3);
    assert_string_equal(logs[0].chat[2].text, "Bye");
    assert_string_equal(logs[0].chat[1].text, "100%s");
    assert_string_equal(logs[0].chat[0].text, "/kill");
    assert_int_equal(logs[1].chat_count, 0);
    test_network_destroy(network);
    free(logs);
}

static void check_other_stage(bool show_others) {
    Map *map = course();
    map->settings.show_others = show_others;
    MatchFixture *fixture = open_on(map, "race");
    TestClient *bob = fixture_client(fixture->network, "Bob", CLEAN_LINK);
    session_say(bob->session, 0, CHANNEL_ALL, "/open");
    test_network_run(fixture->network, 1);
    fixture_place_tee(bob, 300, HALL_STAND);
    test_network_run(fixture->network, 1);
    const PlayerId id = test_client_player(bob);
    assert_int_not_equal(test_network_state(fixture->network)->players[id].stage, MAIN_STAGE);

    SeatContext seat_context;
    require(seat_context_get(fixture->model, 0, &seat_context));
    TeeViews *tee_views = NEW(TeeViews);
    EventBus *bus = event_bus_create();
    tee_views_init(tee_views, fixture->model, bus, NULL, fixture->art.entity_art);
    tee_views_update(tee_views, &seat_context, 0.1F);
    const TeeView *drawn = tee_views_find_drawn(tee_views, id);
    assert_int_equal(drawn != NULL && drawn->alive && drawn->animator.fade > 0.5F, show_others);
    assert_null(tee_views_find(tee_views, id));
    assert_int_equal(ranking_of(&seat_context, TEAM_NONE).count, 1);
    assert_false(seat_context_is_contestant(&seat_context, id));
    event_bus_destroy(bus);
    free(tee_views);
    match_fixture_close(fixture);
}

TEST(a_tee_on_another_stage_is_only_drawn_and_only_if_the_map_says_so) {
    check_other_stage(true);
    check_other_stage(false);
}

static void touch(VisibleTee *tee, Mark mark) {
    abilities_apply_mark(&tee->core.abilities, &mark);
}

static int32_t jumps_shown(Mark mark, bool grounded, int32_t used) {
    VisibleTee tee = {.grounded = grounded};
    mark.kind = MARK_JUMP_COUNT;
    touch(&tee, mark);
    tee_set_air_jumps_used(&tee.core, used);
    const AbilityList list = ability_list_of(&tee);
    return list.count > 0 ? list.items[0].jumps : -1;
}

TEST(jumps_left_are_listed_unless_their_count_is_the_usual) {
    assert_int_equal(jumps_shown((Mark){.jumps = 2}, true, 0), -1);
    assert_int_equal(jumps_shown((Mark){.jumps = 5}, true, 0), 5);
    assert_int_equal(jumps_shown((Mark){.jumps = 5}, false, 3), 1);
    assert_int_equal(jumps_shown((Mark){.jumps = 1}, true, 0), 1);
    assert_int_equal(jumps_shown((Mark){.jumps = 1}, false, 1), 0);
    assert_int_equal(jumps_shown((Mark){.jumps = 0}, true, 0), 0);
    assert_int_equal(jumps_shown((Mark){.jumps = 1, .ground_only = true}, true, 0), 1);
    assert_int_equal(jumps_shown((Mark){.jumps = 1, .ground_only = true}, false, 0), 0);
}

TEST(each_ability_is_listed_as_the_mark_that_gave_it) {
    int32_t listed = 0;
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        VisibleTee tee = {0};
        const Mark mark = mark_default(kind);
        touch(&tee, mark);
        const AbilityList list = ability_list_of(&tee);
        assert_int_equal(list.count,
                         memcmp(&tee.core.abilities, &(Abilities){0}, sizeof(Abilities)) != 0);
        if (list.count > 0) {
            listed++;
            assert_true(list.items[0].kind == kind && list.items[0].weapon == mark.weapon);
            assert_string_not_equal(ability_label(kind), mark_name(kind));
        }
    }
    assert_between(listed, 8, MARK_KIND_COUNT);
}

static void expect_after(RaceFeedback *feedback, Lap lap, Seconds passed, const char *text) {
    race_feedback_update(feedback, &(VisibleTee){.core.lap = lap}, passed);
    const TimeChangeText change = race_feedback_time_change(feedback);
    assert_string_equal(change.text, text);
}

TEST(a_change_to_the_clock_shows_briefly_and_a_restart_is_none) {
    RaceFeedback feedback = {0};
    expect_after(&feedback, (Lap){LAP_RUNNING, .clock = 10, .added = 60}, 0.1, "");
    expect_after(&feedback, (Lap){LAP_RUNNING, .clock = 20, .added = 360}, 0.1, "+0:05");
    expect_after(&feedback, (Lap){LAP_RUNNING, .clock = 30, .added = 3960}, 0.1, "+1:05");
    expect_after(&feedback, (Lap){LAP_RUNNING, .clock = 300, .added = 3960}, 4, "");
    expect_after(&feedback, (Lap){LAP_RUNNING, .clock = 310, .added = 3840}, 0.1, "−0:02");
    expect_after(&feedback, (Lap){LAP_RUNNING, .clock = 1}, 0.1, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(machines_show_in_a_race_and_in_no_other_mode),
        cmocka_unit_test(a_racer_sees_machines_ahead_of_the_server_and_a_spectator_behind_it),
        cmocka_unit_test(
            a_freeze_bullets_blast_shows_once_and_when_the_bullet_is_drawn_at_the_wall),
        cmocka_unit_test(a_zones_lines_reach_only_its_tee_and_do_not_pile_up),
        cmocka_unit_test(a_tee_on_another_stage_is_only_drawn_and_only_if_the_map_says_so),
        cmocka_unit_test(jumps_left_are_listed_unless_their_count_is_the_usual),
        cmocka_unit_test(each_ability_is_listed_as_the_mark_that_gave_it),
        cmocka_unit_test(a_change_to_the_clock_shows_briefly_and_a_restart_is_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
