// The real server and real sessions, over imitated links.
#include "lab/busy.h"
#include "lab/trials.h"
#include "sim/arms.h"
#include "sim/mode.h"
#include "sim/sight.h"
#include "support/scene.h"

#include <math.h>

static void check_acrobatics(const CorrectionFigures *figures) {
    assert_true(figures->snapshots > 1600);
    assert_true(figures->jumps > 10 && figures->hooks > 10 && figures->rocket_jumps > 10);
}

TEST(alone_on_a_clean_link_nothing_is_corrected) {
    for (int32_t i = 0; i < 2; i++) {
        const CorrectionFigures figures =
            trial_corrections((Trial){CLEAN_LINK, i == 0 ? 60 : 144, 1}, 0);
        check_acrobatics(&figures);
        assert_int_equal(figures.corrections, 0);
    }
}

TEST(alone_on_a_poor_link_at_most_one_snapshot_in_100_corrects) {
    for (uint32_t seed = 1; seed <= 4; seed++) {
        const CorrectionFigures figures =
            trial_corrections((Trial){POOR_LINK, seed % 2 == 0 ? 60 : 144, seed}, 0);
        check_acrobatics(&figures);
        assert_between(figures.corrections, 0, (double)figures.snapshots / 100);
    }
}

// What is left comes from what the others do next, which no client can know.
TEST(among_16_at_most_one_snapshot_in_50_corrects) {
    const CorrectionFigures figures = trial_corrections((Trial){CLEAN_LINK, 60, 1}, 15);
    assert_between(figures.corrections, 1, (double)figures.snapshots / 50);
}

TEST(remote_tees_are_drawn_smoothly_and_on_their_paths) {
    assert_between(trial_uneven_frames((Trial){CLEAN_LINK, 144, 1}), 0, 0);
    assert_between(trial_uneven_frames((Trial){POOR_LINK, 144, 1}), 0, 0.02);
    assert_between(trial_path_error((Trial){POOR_LINK, 60, 1}), 0.1, 10);
}

TEST(a_laser_hits_what_was_drawn) {
    const Trial trial = {{0.15, 0.01, 0.02}, 60, 1};
    assert_between(trial_laser_hits(trial, true), 95, 100);
    assert_between(trial_laser_hits(trial, false), 0, 20);
}

static double own_x(const Guest *guest) {
    const SeenTee *tee = model_tee(guest->model, guest_player(guest));
    require(tee != NULL);
    return tee->position.x;
}

static Tee *real_tee(Guest *guest) {
    return &party_state(guest->party)->tees[guest_player(guest)];
}

TEST(a_key_shows_in_the_next_frame_at_any_rate) {
    static const double RATES[] = {30, 60, 144, 1000};
    const LinkQuality links[] = {CLEAN_LINK, {0.04, 0.01, 0.02}, POOR_LINK};
    for (int32_t i = 0; i < COUNT_OF(RATES) * COUNT_OF(links); i++) {
        Party *party = ground_party(ground_hall(100), "dm", 0, NULL);
        Guest *guest = ground_guest(party, "a", links[i / COUNT_OF(RATES)]);
        guest->frames_per_second = RATES[i % COUNT_OF(RATES)];
        party_run(party, 1.003);
        const double before = own_x(guest);
        controls_set(guest_controls(guest), CONTROL_RIGHT, true);
        party_run(party, 1 / guest->frames_per_second);
        assert_true(own_x(guest) > before);
        party_destroy(party);
    }
}

typedef struct {
    Listener listener;
    int32_t counts[NOTICE_NAME_COUNT];
} Ear;

static void count_notice(void *context, const Notice *notice) {
    ((Ear *)context)->counts[notice->name]++;
}

static void listen_to(Ear *ear, Guest *guest, int32_t scope) {
    *ear = (Ear){.listener.context = ear};
    for (int32_t name = 0; name < NOTICE_NAME_COUNT; name++) {
        bus_subscribe(session_bus(guest->session), &ear->listener, scope, name, count_notice);
    }
}

static void tap(Guest *guest, Control control) {
    controls_set(guest_controls(guest), control, true);
    controls_set(guest_controls(guest), control, false);
}

TEST(a_tap_between_two_steps_acts_for_one_step) {
    Party *party = ground_party(ground_hall(100), "dm", 0, NULL);
    Guest *guest = ground_guest(party, "a", CLEAN_LINK);
    ground_place(guest, 1000, HALL_STAND);
    party_run(party, 0.5);
    tap(guest, CONTROL_RIGHT);
    party_run(party, 0.5);
    assert_between(units_of(real_tee(guest)->position.x) - 1000, 1, 5);
    tap(guest, CONTROL_JUMP);
    tap(guest, CONTROL_FIRE);
    party_run(party, 0.3);
    assert_true(units_of(real_tee(guest)->position.y) < HALL_STAND - 100);
    assert_int_equal(real_tee(guest)->arms.shots, 1);
    party_destroy(party);
}

TEST(each_shot_is_heard_once_by_everyone_and_at_once_by_its_shooter) {
    Party *party = ground_party(ground_hall(20), "dm", 0, "max_ammo=99 pistol_damage=0");
    const LinkQuality dreadful = {0.15, 0.04, 0.2};
    Guest *shooter = party_invite(party, "a", "", dreadful);
    Guest *witness = party_invite(party, "b", "", dreadful);
    party_run(party, 8);
    Ear own;
    Ear other;
    listen_to(&own, shooter, guest_player(shooter));
    listen_to(&other, witness, guest_player(shooter));
    controls_aim(guest_controls(shooter), TURN / 4);
    for (int32_t shot = 1; shot <= 80; shot++) {
        tap(shooter, CONTROL_FIRE);
        party_run(party, STEP_SECONDS);
        assert_int_equal(own.counts[EVENT_FIRE], shot);
        party_run(party, 0.2);
    }
    party_run(party, 2);
    assert_int_equal(real_tee(shooter)->arms.shots, 80);
    assert_true(own.counts[EVENT_FIRE] == 80 && own.counts[EVENT_IMPACT] == 80);
    assert_true(other.counts[EVENT_FIRE] == 80 && other.counts[EVENT_IMPACT] == 80);
    party_destroy(party);
}

TEST(every_weapon_is_predicted) {
    for (Weapon weapon = WEAPON_HAMMER; weapon < WEAPON_COUNT; weapon++) {
        Party *party = ground_party(ground_hall(40), "dm", 0, NULL);
        Guest *guest = ground_guest(party, "a", (LinkQuality){.round_trip = 0.2});
        ground_place(guest, 640, HALL_STAND);
        arms_give(&real_tee(guest)->arms, guest->model->rules, weapon);
        real_tee(guest)->arms.in_hand = weapon;
        party_run(party, 1);
        Ear ear;
        listen_to(&ear, guest, guest_player(guest));
        controls_aim(guest_controls(guest), angle_toward(1, weapon == WEAPON_GRENADE ? 0.2 : -0.2));
        tap(guest, CONTROL_FIRE);
        party_run(party, 2 * STEP_SECONDS);
        assert_int_equal(ear.counts[EVENT_FIRE], 1);
        assert_int_equal(ear.counts[EVENT_BEAM], weapon_is_beam(weapon));
        assert_int_equal(guest->model->shots.count > 0,
                         weapon_uses_ammo(weapon) && !weapon_is_beam(weapon));
        assert_int_equal(own_x(guest) > 660, weapon == WEAPON_NINJA);
        party_run(party, 2);
        assert_int_equal(ear.counts[EVENT_FIRE], 1);
        assert_int_equal(ear.counts[EVENT_BEAM], weapon_is_beam(weapon) ? 2 : 0);
        assert_int_equal(ear.counts[EVENT_EXPLOSION], weapon == WEAPON_GRENADE);
        assert_int_equal(guest->model->link.corrections, 0);
        party_destroy(party);
    }
}

// How far the picture still is from the truth, `after` the server moved the tee.
static double error_left(double moved, double frames_per_second, Seconds after) {
    Party *party = ground_party(ground_hall(100), "dm", 0, NULL);
    Guest *guest = ground_guest(party, "a", CLEAN_LINK);
    ground_place(guest, 1000, HALL_STAND);
    guest->frames_per_second = frames_per_second;
    party_run(party, 1);
    real_tee(guest)->position.x += (Fixed)(moved * UNIT);
    while (guest->model->link.corrections == 0) {
        party_run(party, 1 / frames_per_second);
    }
    const double first = 1000 + moved - own_x(guest);
    party_run(party, after);
    const double share = first == 0 ? 0 : (1000 + moved - own_x(guest)) / first;
    party_destroy(party);
    return share;
}

TEST(a_correction_fades_at_one_speed_and_a_long_one_snaps) {
    assert_near(error_left(40, 60, 3 * STEP_SECONDS), pow(0.7, 3), 0.001);
    assert_near(error_left(40, 240, 3 * STEP_SECONDS), pow(0.7, 3), 0.001);
    assert_near(error_left(50, 60, 0), 0, 0);
}

static void play_busily(Guest *guest) {
    busy_play(guest->context, guest_controls(guest), guest->party->now);
}

static Guest *busy_guest(Party *party, Busy *hands, LinkQuality quality) {
    Guest *guest = ground_guest(party, "busy", quality);
    guest->context = hands;
    guest->before_frame = play_busily;
    return guest;
}

TEST(play_is_normal_a_second_after_an_outage) {
    Party *party = ground_party(ground_hall(60), "dm", 0, NULL);
    Busy hands = {0};
    Guest *guest = busy_guest(party, &hands, (LinkQuality){0.04, 0.005, 0});
    party_run(party, 5);
    guest->quality.loss = 1;
    party_run(party, 2);
    assert_int_equal(real_tee(guest)->input.move, 0);
    guest->quality.loss = 0;
    party_run(party, 1);
    const LinkFigures before = guest->model->link;
    party_run(party, 10);
    assert_int_equal(guest->model->link.corrections, before.corrections);
    assert_between(guest->model->link.snapshots - before.snapshots, 299, 301);
    assert_between(guest->model->link.delay, 0.045, 0.07);
    party_destroy(party);
}

TEST(a_client_follows_a_server_that_stalled) {
    Party *party = ground_party(ground_hall(60), "dm", 0, NULL);
    Busy hands = {0};
    Guest *guest = busy_guest(party, &hands, CLEAN_LINK);
    party_run(party, 5);
    party->next_tick += 3;
    party_run(party, 3 + 3);
    const int64_t corrections = guest->model->link.corrections;
    party_run(party, 5);
    assert_int_equal(guest->model->link.corrections, corrections);
    assert_between(guest->model->now->step - party_state(party)->step, 0, 10);
    party_destroy(party);
}

TEST(a_clock_that_runs_off_does_not_drift) {
    for (int32_t sign = -1; sign <= 1; sign += 2) {
        Party *party = ground_party(ground_hall(60), "dm", 0, "time_limit=0");
        Busy hands = {0};
        Guest *guest = party_invite(party, "a", "", CLEAN_LINK);
        guest->clock_rate = 1 + sign * 0.001;
        guest->context = &hands;
        guest->before_frame = play_busily;
        party_run(party, 30 * 60);
        assert_int_equal(guest->model->link.corrections, 0);
        assert_between(guest->model->now->step - party_state(party)->step, 0, 5);
        assert_between(party_state(party)->step - guest_controls(guest)->seen_step, 0, 5);
        party_destroy(party);
    }
}

TEST(a_late_press_is_applied_late) {
    Party *party = ground_party(ground_hall(60), "dm", 0, NULL);
    Guest *guest = ground_guest(party, "a", CLEAN_LINK);
    guest->quality.loss = 1;
    tap(guest, CONTROL_FIRE);
    party_run(party, 0.5);
    assert_int_equal(real_tee(guest)->arms.shots, 0);
    guest->quality.loss = 0;
    party_run(party, 0.2);
    assert_int_equal(real_tee(guest)->arms.shots, 1);
    party_destroy(party);
}

// Reads the snapshots that reach a guest as a cheat would: everything that is on the wire.
typedef struct {
    Guest *guest;
    SnapshotReader *reader;
    Box sights[LEDGER_TICKS];
    IdSet carriers[LEDGER_TICKS];
    int32_t seen, carriers_seen_afar, events;
} Spy;

static void note_sight(Party *party) {
    Spy *spy = party->context;
    const State *state = party_state(party);
    const int32_t slot = (int32_t)(state->step / STEPS_PER_TICK % LEDGER_TICKS);
    const Tee *tee = &state->tees[0];
    if (!state->players[0].present) {
        return;
    }
    const Box view = sight_box(tee->position, tee->fov);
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
    const Tick slot = snapshot->ledger->tick % LEDGER_TICKS;
    State *state = NEW(State);
    PlayerId seats[MAX_SEATS];
    require(ledger_to_state(snapshot->ledger, snapshot_reader_schemas(spy->reader),
                            server_world(spy->guest->party->server)->map, state, seats));
    assert_true(state->stage_ids.count == 1 && state->stages[MAIN_STAGE].open);
    FOR_EACH_ID (id, state->player_ids) {
        assert_int_equal(state->players[id].stage, MAIN_STAGE);
        if (id != 0 && state->tees[id].state != TEE_ABSENT) {
            const bool near = box_holds(spy->sights[slot], state->tees[id].position);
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
        const Box sight = spy->sights[(event->step + 1) / STEPS_PER_TICK % LEDGER_TICKS];
        assert_int_equal(event->stage, MAIN_STAGE);
        assert_true((members & WITH_AT) == 0 || box_holds(sight, event->at));
        assert_true((members & WITH_FROM) == 0 || box_holds(sight, event->from));
    }
    free(state);
}

static void overhear(Guest *guest, const Message *message) {
    Spy *spy = guest->context;
    if (message->kind == MESSAGE_SNAPSHOT) {
        require(snapshot_reader_take(spy->reader, &message->snapshot, 0, inspect, spy));
    }
}

TEST(a_client_is_told_nothing_beyond_its_view_or_stage) {
    Map *map = ground_hall(160);
    *LIST_ADD(map->flags) = (Spot){300, HALL_STAND, .team = TEAM_RED};
    *LIST_ADD(map->flags) = (Spot){4800, HALL_STAND, .team = TEAM_BLUE};
    Party *party = ground_party(map, "ctf", 8, "laser_at_spawn=1");
    Spy spy = {.reader = snapshot_reader_create(1)};
    spy.guest = party_invite(party, "spy", "", CLEAN_LINK);
    spy.guest->context = party->context = &spy;
    spy.guest->overhear = overhear;
    party->after_tick = note_sight;
    party_run(party, 0.5);
    assert_int_equal(guest_player(spy.guest), 0);
    Busy hands[2] = {{.random.seed = 1}, {.random.seed = 2}};
    session_say(busy_guest(party, &hands[0], CLEAN_LINK)->session, 0, CHANNEL_ALL, "/open");
    session_say(busy_guest(party, &hands[1], CLEAN_LINK)->session, 0, CHANNEL_ALL, "/stage 1");
    party_run(party, 20);
    // Pausing and asking to look elsewhere gains nothing.
    session_set_gaze(spy.guest->session, 0, (Gaze){GAZE_AT_PLACE, vec_from_units(2500, 400), 0});
    for (int32_t i = 0; i < 10; i++) {
        session_say(spy.guest->session, 0, CHANNEL_ALL, "/pause");
        party_run(party, 2);
    }
    assert_int_equal(party_state(party)->stages[1].phase, PHASE_PLAYING);
    assert_true(spy.seen > 500 && spy.carriers_seen_afar > 50 && spy.events > 100);
    party_destroy(party);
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
        cmocka_unit_test(each_shot_is_heard_once_by_everyone_and_at_once_by_its_shooter),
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
