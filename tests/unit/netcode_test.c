// The real server and real sessions, over emulated links.
#include "shared/net/snapshot/snapshot_reader.h"
#include "shared/sim/inventory.h"
#include "shared/sim/mode.h"
#include "shared/sim/view_range.h"
#include "tests/lab/netcode_metrics.h"
#include "tests/lab/random_input.h"
#include "tests/support/scene.h"

#include <math.h>

static void check_moves(const CorrectionStats *stats) {
    assert_true(stats->snapshots > 1600);
    assert_true(stats->jumps > 10 && stats->hooks > 10 && stats->rocket_jumps > 10);
}

TEST(alone_on_a_clean_link_nothing_is_corrected) {
    for (int32_t i = 0; i < 2; i++) {
        const CorrectionStats stats =
            measure_corrections((NetcodeTrial){CLEAN_LINK, i == 0 ? 60 : 144, 1}, 0);
        check_moves(&stats);
        assert_int_equal(stats.corrections, 0);
    }
}

TEST(alone_on_a_poor_link_at_most_one_snapshot_in_100_corrects) {
    for (uint32_t seed = 1; seed <= 4; seed++) {
        const CorrectionStats stats =
            measure_corrections((NetcodeTrial){POOR_LINK, seed % 2 == 0 ? 60 : 144, seed}, 0);
        check_moves(&stats);
        assert_between(stats.corrections, 0, (double)stats.snapshots / 100);
    }
}

// The remaining corrections come from other players' next inputs, which no client can know.
TEST(among_16_at_most_one_snapshot_in_50_corrects) {
    const CorrectionStats stats = measure_corrections((NetcodeTrial){CLEAN_LINK, 60, 1}, 15);
    assert_between(stats.corrections, 1, (double)stats.snapshots / 50);
}

TEST(remote_tees_are_drawn_smoothly_and_on_their_paths) {
    assert_between(measure_uneven_frames((NetcodeTrial){CLEAN_LINK, 144, 1}), 0, 0);
    assert_between(measure_uneven_frames((NetcodeTrial){POOR_LINK, 144, 1}), 0, 0.02);
    assert_between(measure_path_error((NetcodeTrial){POOR_LINK, 60, 1}), 0.1, 10);
}

TEST(a_laser_hits_what_was_drawn) {
    const NetcodeTrial trial = {{0.15, 0.01, 0.02}, 60, 1};
    assert_between(measure_laser_hits(trial, true), 95, 100);
    assert_between(measure_laser_hits(trial, false), 0, 20);
}

static double own_x(const TestClient *client) {
    const VisibleTee *tee = model_tee(client->model, test_client_player(client));
    require(tee != NULL);
    return tee->position.x;
}

static Tee *real_tee(TestClient *client) {
    return &test_network_state(client->network)->tees[test_client_player(client)];
}

TEST(a_key_shows_in_the_next_frame_at_any_rate) {
    static const double RATES[] = {30, 60, 144, 1000};
    const LinkQuality links[] = {CLEAN_LINK, {0.04, 0.01, 0.02}, POOR_LINK};
    for (int32_t i = 0; i < COUNT_OF(RATES) * COUNT_OF(links); i++) {
        TestNetwork *network = fixture_network(fixture_hall_map(100), "dm", 0, NULL);
        TestClient *client = fixture_client(network, "a", links[i / COUNT_OF(RATES)]);
        client->frames_per_second = RATES[i % COUNT_OF(RATES)];
        test_network_run(network, 1.003);
        const double before = own_x(client);
        input_latch_set(test_client_controls(client), CONTROL_RIGHT, true);
        test_network_run(network, 1 / client->frames_per_second);
        assert_true(own_x(client) > before);
        test_network_destroy(network);
    }
}

typedef struct {
    Listener listener;
    int32_t counts[MODEL_EVENT_NAME_COUNT];
} EventCounter;

static void count_event(void *context, const ModelEvent *model_event) {
    ((EventCounter *)context)->counts[model_event->name]++;
}

static void listen_to(EventCounter *counter, TestClient *client, int32_t scope) {
    *counter = (EventCounter){.listener.context = counter};
    for (int32_t name = 0; name < MODEL_EVENT_NAME_COUNT; name++) {
        event_bus_subscribe(session_bus(client->session), &counter->listener, scope, name,
                            count_event);
    }
}

static void tap(TestClient *client, Control control) {
    input_latch_set(test_client_controls(client), control, true);
    input_latch_set(test_client_controls(client), control, false);
}

TEST(a_tap_between_two_steps_acts_for_one_step) {
    TestNetwork *network = fixture_network(fixture_hall_map(100), "dm", 0, NULL);
    TestClient *client = fixture_client(network, "a", CLEAN_LINK);
    fixture_place_tee(client, 1000, HALL_STAND);
    test_network_run(network, 0.5);
    tap(client, CONTROL_RIGHT);
    test_network_run(network, 0.5);
    assert_between(fixed_to_units(real_tee(client)->position.x) - 1000, 1, 5);
    tap(client, CONTROL_JUMP);
    tap(client, CONTROL_FIRE);
    test_network_run(network, 0.3);
    assert_true(fixed_to_units(real_tee(client)->position.y) < HALL_STAND - 100);
    assert_int_equal(real_tee(client)->arms.shots, 1);
    test_network_destroy(network);
}

TEST(each_shot_event_reaches_everyone_once_and_its_shooter_at_once) {
    TestNetwork *network =
        fixture_network(fixture_hall_map(20), "dm", 0, "max_ammo=99 pistol_damage=0");
    const LinkQuality dreadful = {0.15, 0.04, 0.2};
    TestClient *shooter = test_network_add_client(network, "a", "", dreadful);
    TestClient *witness = test_network_add_client(network, "b", "", dreadful);
    test_network_run(network, 8);
    EventCounter own;
    EventCounter other;
    listen_to(&own, shooter, test_client_player(shooter));
    listen_to(&other, witness, test_client_player(shooter));
    input_latch_aim(test_client_controls(shooter), TURN / 4);
    for (int32_t shot = 1; shot <= 80; shot++) {
        tap(shooter, CONTROL_FIRE);
        test_network_run(network, STEP_SECONDS);
        assert_int_equal(own.counts[EVENT_FIRE], shot);
        test_network_run(network, 0.2);
    }
    test_network_run(network, 2);
    assert_int_equal(real_tee(shooter)->arms.shots, 80);
    assert_true(own.counts[EVENT_FIRE] == 80 && own.counts[EVENT_IMPACT] == 80);
    assert_true(other.counts[EVENT_FIRE] == 80 && other.counts[EVENT_IMPACT] == 80);
    test_network_destroy(network);
}

TEST(every_weapon_is_predicted) {
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        TestNetwork *network = fixture_network(fixture_hall_map(40), "dm", 0, NULL);
        TestClient *client = fixture_client(network, "a", (LinkQuality){.round_trip = 0.2});
        fixture_place_tee(client, 640, HALL_STAND);
        inventory_give(&real_tee(client)->arms, client->model->rules, weapon);
        real_tee(client)->arms.in_hand = weapon;
        test_network_run(network, 1);
        EventCounter counter;
        listen_to(&counter, client, test_client_player(client));
        input_latch_aim(test_client_controls(client),
                        angle_from_direction(1, weapon == WEAPON_GRENADE ? 0.2 : -0.2));
        tap(client, CONTROL_FIRE);
        test_network_run(network, 2 * STEP_SECONDS);
        assert_int_equal(counter.counts[EVENT_FIRE], 1);
        assert_int_equal(counter.counts[EVENT_BEAM], weapon_is_beam(weapon));
        assert_int_equal(client->model->shots.count > 0,
                         weapon_uses_ammo(weapon) && !weapon_is_beam(weapon));
        assert_int_equal(own_x(client) > 660, weapon == WEAPON_NINJA);
        test_network_run(network, 2);
        assert_int_equal(counter.counts[EVENT_FIRE], 1);
        assert_int_equal(counter.counts[EVENT_BEAM], weapon_is_beam(weapon) ? 2 : 0);
        assert_int_equal(counter.counts[EVENT_EXPLOSION], weapon == WEAPON_GRENADE);
        assert_int_equal(client->model->net_stats.corrections, 0);
        test_network_destroy(network);
    }
}

// How far the drawn position still is from the true one, `after` the server moved the tee.
static double error_left(double moved, double frames_per_second, Seconds after) {
    TestNetwork *network = fixture_network(fixture_hall_map(100), "dm", 0, NULL);
    TestClient *client = fixture_client(network, "a", CLEAN_LINK);
    fixture_place_tee(client, 1000, HALL_STAND);
    client->frames_per_second = frames_per_second;
    test_network_run(network, 1);
    real_tee(client)->position.x += (Fixed)(moved * UNIT);
    while (client->model->net_stats.corrections == 0) {
        test_network_run(network, 1 / frames_per_second);
    }
    const double first = 1000 + moved - own_x(client);
    test_network_run(network, after);
    const double share = first == 0 ? 0 : (1000 + moved - own_x(client)) / first;
    test_network_destroy(network);
    return share;
}

TEST(a_correction_fades_at_one_speed_and_a_long_one_snaps) {
    assert_near(error_left(40, 60, 3 * STEP_SECONDS), pow(0.7, 3), 0.001);
    assert_near(error_left(40, 240, 3 * STEP_SECONDS), pow(0.7, 3), 0.001);
    assert_near(error_left(50, 60, 0), 0, 0);
}

static void play_randomly(TestClient *client) {
    random_input_play(client->context, test_client_controls(client), client->network->now);
}

static TestClient *random_client(TestNetwork *network, RandomInput *random_input,
                                 LinkQuality quality) {
    TestClient *client = fixture_client(network, "busy", quality);
    client->context = random_input;
    client->before_frame = play_randomly;
    return client;
}

TEST(play_is_normal_a_second_after_an_outage) {
    TestNetwork *network = fixture_network(fixture_hall_map(60), "dm", 0, NULL);
    RandomInput random_input = {0};
    TestClient *client = random_client(network, &random_input, (LinkQuality){0.04, 0.005, 0});
    test_network_run(network, 5);
    client->quality.loss = 1;
    test_network_run(network, 2);
    assert_int_equal(real_tee(client)->input.move, 0);
    client->quality.loss = 0;
    test_network_run(network, 1);
    const NetStats before = client->model->net_stats;
    test_network_run(network, 10);
    assert_int_equal(client->model->net_stats.corrections, before.corrections);
    assert_between(client->model->net_stats.snapshots - before.snapshots, 299, 301);
    assert_between(client->model->net_stats.delay, 0.045, 0.07);
    test_network_destroy(network);
}

TEST(a_client_follows_a_server_that_stalled) {
    TestNetwork *network = fixture_network(fixture_hall_map(60), "dm", 0, NULL);
    RandomInput random_input = {0};
    TestClient *client = random_client(network, &random_input, CLEAN_LINK);
    test_network_run(network, 5);
    network->next_tick += 3;
    test_network_run(network, 3 + 3);
    const int64_t corrections = client->model->net_stats.corrections;
    test_network_run(network, 5);
    assert_int_equal(client->model->net_stats.corrections, corrections);
    assert_between(client->model->now->step - test_network_state(network)->step, 0, 10);
    test_network_destroy(network);
}

TEST(a_clock_that_runs_off_does_not_drift) {
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        TestNetwork *network = fixture_network(fixture_hall_map(60), "dm", 0, "time_limit=0");
        RandomInput random_input = {0};
        TestClient *client = test_network_add_client(network, "a", "", CLEAN_LINK);
        client->clock_rate = 1 + sign * 0.001;
        client->context = &random_input;
        client->before_frame = play_randomly;
        test_network_run(network, 30 * 60);
        assert_int_equal(client->model->net_stats.corrections, 0);
        assert_between(client->model->now->step - test_network_state(network)->step, 0, 5);
        assert_between(test_network_state(network)->step - test_client_controls(client)->seen_step,
                       0, 5);
        test_network_destroy(network);
    }
}

TEST(a_late_press_is_applied_late) {
    TestNetwork *network = fixture_network(fixture_hall_map(60), "dm", 0, NULL);
    TestClient *client = fixture_client(network, "a", CLEAN_LINK);
    client->quality.loss = 1;
    tap(client, CONTROL_FIRE);
    test_network_run(network, 0.5);
    assert_int_equal(real_tee(client)->arms.shots, 0);
    client->quality.loss = 0;
    test_network_run(network, 0.2);
    assert_int_equal(real_tee(client)->arms.shots, 1);
    test_network_destroy(network);
}

// Reads the snapshots that reach a client as a cheat would: everything that is on the wire.
typedef struct {
    TestClient *client;
    SnapshotReader *reader;
    Box sights[SNAPSHOT_HISTORY_TICKS];
    IdSet carriers[SNAPSHOT_HISTORY_TICKS];
    int32_t seen, carriers_seen_afar, events;
} Spy;

static void note_visible(TestNetwork *network) {
    Spy *spy = network->context;
    const State *state = test_network_state(network);
    const int32_t slot = (int32_t)(state->step / STEPS_PER_TICK % SNAPSHOT_HISTORY_TICKS);
    const Tee *tee = &state->tees[0];
    if (!state->players[0].present) {
        return;
    }
    const Box view = view_range_box(tee->position, tee->fov);
    spy->sights[slot] = box_around(view.low, view.high, (160 + 300 + 1) * UNIT);
    spy->carriers[slot] = (IdSet){0};
    for (int32_t i = 0; i < MAP_MAX_FLAGS; i++) {
        if (state->flags[MAIN_STAGE][i].state == FLAG_CARRIED) {
            id_set_add(&spy->carriers[slot], state->flags[MAIN_STAGE][i].carrier);
        }
    }
}

static void inspect(void *context, const Snapshot *snapshot) {
    Spy *spy = context;
    const Tick slot = snapshot->records->tick % SNAPSHOT_HISTORY_TICKS;
    State *state = NEW(State);
    PlayerId seats[MAX_SEATS];
    require(snapshot_frame_to_state(snapshot->records, snapshot_reader_schemas(spy->reader),
                                    server_world(spy->client->network->server)->map, state, seats));
    assert_true(state->stage_ids.count == 1 && state->stages[MAIN_STAGE].open);
    FOR_EACH_ID (id, state->player_ids) {
        assert_int_equal(state->players[id].stage, MAIN_STAGE);
        if (id != 0 && state->tees[id].state != TEE_ABSENT) {
            const bool near = box_contains(spy->sights[slot], state->tees[id].position);
            assert_true(near || id_set_has(&spy->carriers[slot], id));
            assert_int_equal(state->tees[id].health, 0);
            spy->seen++;
            spy->carriers_seen_afar += !near;
        }
    }
    for (int32_t i = 0; i < state->projectile_count; i++) {
        assert_int_equal(state->projectiles[i].stage, MAIN_STAGE);
    }
    for (const Event *event = snapshot->events; event < snapshot->events + snapshot->event_count;
         event++, spy->events++) {
        const uint32_t members = event_info(event->kind)->members;
        const Box sight = spy->sights[(event->step + 1) / STEPS_PER_TICK % SNAPSHOT_HISTORY_TICKS];
        assert_int_equal(event->stage, MAIN_STAGE);
        assert_true((members & WITH_AT) == 0 || box_contains(sight, event->at));
        assert_true((members & WITH_FROM) == 0 || box_contains(sight, event->from));
    }
    free(state);
}

static void on_message(TestClient *client, const Message *message) {
    Spy *spy = client->context;
    if (message->kind == MESSAGE_SNAPSHOT) {
        require(snapshot_reader_take(spy->reader, &message->snapshot, 0, inspect, spy));
    }
}

TEST(a_client_is_told_nothing_beyond_its_view_or_stage) {
    Map *map = fixture_hall_map(160);
    *LIST_ADD(map->flags) = (Spot){300, HALL_STAND, .team = TEAM_RED};
    *LIST_ADD(map->flags) = (Spot){4800, HALL_STAND, .team = TEAM_BLUE};
    TestNetwork *network = fixture_network(map, "ctf", 8, "laser_at_spawn=1");
    Spy spy = {.reader = snapshot_reader_create(1)};
    spy.client = test_network_add_client(network, "spy", "", CLEAN_LINK);
    spy.client->context = network->context = &spy;
    spy.client->on_message = on_message;
    network->after_tick = note_visible;
    test_network_run(network, 0.5);
    assert_int_equal(test_client_player(spy.client), 0);
    RandomInput random_input[2] = {{.random.seed = 1}, {.random.seed = 2}};
    session_say(random_client(network, &random_input[0], CLEAN_LINK)->session, 0, CHANNEL_ALL,
                "/open");
    session_say(random_client(network, &random_input[1], CLEAN_LINK)->session, 0, CHANNEL_ALL,
                "/stage 1");
    test_network_run(network, 20);
    // Pausing and asking to look elsewhere gains nothing.
    session_set_spectate_target(spy.client->session, 0,
                                (SpectateTarget){SPECTATE_POSITION, vec_from_units(2500, 400), 0});
    for (int32_t i = 0; i < 10; i++) {
        session_say(spy.client->session, 0, CHANNEL_ALL, "/pause");
        test_network_run(network, 2);
    }
    assert_int_equal(test_network_state(network)->stages[1].phase, PHASE_PLAYING);
    assert_true(spy.seen > 500 && spy.carriers_seen_afar > 50 && spy.events > 100);
    test_network_destroy(network);
    snapshot_reader_destroy(spy.reader);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(alone_on_a_clean_link_nothing_is_corrected),
        cmocka_unit_test(alone_on_a_poor_link_at_most_one_snapshot_in_100_corrects),
        cmocka_unit_test(among_16_at_most_one_snapshot_in_50_corrects),
        cmocka_unit_test(remote_tees_are_drawn_smoothly_and_on_their_paths),
        cmocka_unit_test(a_laser_hits_what_was_drawn),
        cmocka_unit_test(a_key_shows_in_the_next_frame_at_any_rate),
        cmocka_unit_test(a_tap_between_two_steps_acts_for_one_step),
        cmocka_unit_test(each_shot_event_reaches_everyone_once_and_its_shooter_at_once),
        cmocka_unit_test(every_weapon_is_predicted),
        cmocka_unit_test(a_correction_fades_at_one_speed_and_a_long_one_snaps),
        cmocka_unit_test(play_is_normal_a_second_after_an_outage),
        cmocka_unit_test(a_client_follows_a_server_that_stalled),
        cmocka_unit_test(a_clock_that_runs_off_does_not_drift),
        cmocka_unit_test(a_late_press_is_applied_late),
        cmocka_unit_test(a_client_is_told_nothing_beyond_its_view_or_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
