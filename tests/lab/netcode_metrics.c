#include "tests/lab/netcode_metrics.h"

#include "shared/sim/inventory.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/random_input.h"

#include <math.h>

typedef LIST(double) Samples;

static int by_size(const void *a, const void *b) {
    const double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

static double quantile(Samples *samples, double share) {
    if (samples->count == 0) {
        return 0;
    }
    qsort(samples->items, (size_t)samples->count, sizeof(double), by_size);
    return samples->items[(int32_t)(share * (samples->count - 1))];
}

static TestNetwork *network_for(NetcodeTrial trial, Map *map, const char *tuning) {
    TestNetwork *network = fixture_network(map, "dm", 0, tuning);
    network->random.seed = trial.seed;
    return network;
}

static TestClient *add_client(TestNetwork *network, NetcodeTrial trial, void *context) {
    TestClient *client = test_network_add_client(network, "trial", "", trial.quality);
    client->frames_per_second = trial.frames_per_second;
    client->context = context;
    return client;
}

static void play_randomly(TestClient *client) {
    random_input_play(client->context, test_client_controls(client), client->network->now);
}

// --- Corrections

typedef struct {
    RandomInput random_input; // first, for play_randomly
    Listener listener;
    CorrectionStats stats;
    Samples sizes;
} RocketJumper;

// Every shot goes at its own feet.
static void rocket_jump(TestClient *client) {
    RocketJumper *jumper = client->context;
    InputLatch *latch = test_client_controls(client);
    random_input_play(&jumper->random_input, latch, client->network->now);
    if (latch->input.fire.held) {
        latch->input.aim = latch->latched_aim = TURN / 4;
    }
    latch->input.weapon = WEAPON_GRENADE;
}

static void note_correction(TestClient *client) {
    RocketJumper *jumper = client->context;
    if (client->model->net_stats.corrections > jumper->sizes.count) {
        *LIST_ADD(jumper->sizes) = client->model->net_stats.last_correction;
    }
}

static void count_event(void *context, const ModelEvent *model_event) {
    CorrectionStats *stats = context;
    stats->jumps += model_event->name == EVENT_JUMP;
    stats->hooks += model_event->name == EVENT_HOOK_WALL;
    stats->rocket_jumps +=
        model_event->name == EVENT_HIT && model_event->event.other == model_event->event.tee;
}

CorrectionStats measure_corrections(NetcodeTrial trial, int32_t others) {
    TestNetwork *network = network_for(trial, fixture_arena_map(),
                                       others > 0 ? "score_limit=9999"
                                                  : "grenade_at_spawn=1 max_ammo=99 max_health=99");
    RocketJumper jumper = {.random_input.random.seed = trial.seed};
    jumper.listener.context = &jumper.stats;
    TestClient *client = add_client(network, trial, &jumper);
    client->before_frame = others > 0 ? play_randomly : rocket_jump;
    client->after_frame = note_correction;
    const EventKind kinds[] = {EVENT_JUMP, EVENT_HOOK_WALL, EVENT_HIT};
    for (int32_t i = 0; i < COUNT_OF(kinds); i++) {
        event_bus_subscribe(session_bus(client->session), &jumper.listener, 0, (int32_t)kinds[i],
                            count_event);
    }
    test_network_run(network, 1);
    RandomInput *inputs = NEW_ARRAY(RandomInput, others + 1);
    for (int32_t i = 0; i < others; i++) {
        inputs[i].random.seed = hash_add(trial.seed, (uint64_t)i);
        add_client(network, trial, &inputs[i])->before_frame = play_randomly;
    }
    test_network_run(network, 59);
    CorrectionStats stats = jumper.stats;
    stats.snapshots = client->model->net_stats.snapshots;
    stats.corrections = client->model->net_stats.corrections;
    stats.median = quantile(&jumper.sizes, 0.5);
    stats.p90 = quantile(&jumper.sizes, 0.9);
    test_network_destroy(network);
    free(jumper.sizes.items);
    free(inputs);
    return stats;
}

// --- A remote tee, as drawn

typedef struct {
    PlayerId subject;
    bool has_last;
    Vec2d last;
    int64_t frames, uneven;
    LIST(Tee) truth; // the subject at each tick
    Samples errors;
} Observation;

// The spectator's camera follows the subject, who has a perfect link.
static TestClient *watch_subject(TestNetwork *network, NetcodeTrial trial, Observation *observation,
                                 TestClient **subject) {
    *subject = test_network_add_client(network, "subject", "", (LinkQuality){0});
    TestClient *spectator = add_client(network, trial, observation);
    test_network_run(network, 2);
    observation->subject = test_client_player(*subject);
    session_say(spectator->session, 0, CHANNEL_ALL, "/spectate");
    session_set_spectate_target(
        spectator->session, 0,
        (SpectateTarget){.kind = SPECTATE_PLAYER, .player = observation->subject});
    test_network_run(network, 1);
    return spectator;
}

static void sample_speed(TestClient *client) {
    Observation *observation = client->context;
    const VisibleTee *tee = model_tee(client->model, observation->subject);
    const double speed =
        tee != NULL ? (tee->position.x - observation->last.x) * client->frames_per_second : 0;
    observation->frames += observation->has_last;
    observation->uneven += observation->has_last && fabs(speed - 500) > 50;
    observation->last = tee != NULL ? tee->position : observation->last;
    observation->has_last = true;
}

double measure_uneven_frames(NetcodeTrial trial) {
    TestNetwork *network = network_for(trial, fixture_hall_map(1100), "bench_time=0");
    Observation observation = {0};
    TestClient *runner = NULL;
    TestClient *spectator = watch_subject(network, trial, &observation, &runner);
    fixture_place_tee(runner, 100, HALL_STAND);
    input_latch_set(test_client_controls(runner), CONTROL_RIGHT, true);
    test_network_run(network, 1);
    spectator->after_frame = sample_speed;
    test_network_run(network, 60);
    test_network_destroy(network);
    return (double)observation.uneven / (double)observation.frames;
}

static void record_truth(TestNetwork *network) {
    Observation *observation = network->context;
    const State *state = test_network_state(network);
    const World *world = server_world(network->server);
    LIST_RESERVE(observation->truth, (int32_t)state->step + 1);
    observation->truth.count = (int32_t)state->step + 1;
    observation->truth.items[state->step - 1] = world_previous(world)->tees[observation->subject];
    observation->truth.items[state->step] = state->tees[observation->subject];
}

static void sample_path_error(TestClient *client) {
    Observation *observation = client->context;
    const VisibleTee *tee = model_tee(client->model, observation->subject);
    const double moment = test_client_controls(client)->seen_step;
    if (tee == NULL || tee->core.state != TEE_ALIVE || moment + 1 >= observation->truth.count) {
        return;
    }
    const Tee *before = &observation->truth.items[(int32_t)moment];
    if (before[0].life == before[1].life) {
        const Vec2d real =
            vec2d_lerp(vec2d_from_position(before[0].position),
                       vec2d_from_position(before[1].position), moment - floor(moment));
        *LIST_ADD(observation->errors) = vec2d_distance(real, tee->position);
    }
}

double measure_path_error(NetcodeTrial trial) {
    TestNetwork *network =
        network_for(trial, fixture_arena_map(), "grenade_at_spawn=1 score_limit=9999");
    Observation observation = {0};
    TestClient *fighter = NULL;
    TestClient *spectator = watch_subject(network, trial, &observation, &fighter);
    RandomInput inputs[8] = {0};
    for (int32_t i = 0; i < COUNT_OF(inputs); i++) {
        TestClient *client =
            i == 0 ? fighter : test_network_add_client(network, "foe", "", (LinkQuality){0});
        inputs[i].random.seed = hash_add(trial.seed, (uint64_t)i);
        client->context = &inputs[i];
        client->before_frame = play_randomly;
    }
    network->context = &observation;
    network->after_tick = record_truth;
    test_network_run(network, 1);
    spectator->after_frame = sample_path_error;
    test_network_run(network, 60);
    test_network_destroy(network);
    const double error = quantile(&observation.errors, 0.95);
    free(observation.errors.items);
    free(observation.truth.items);
    return error;
}

// --- Lag compensation

static void count_hit(void *context, const ModelEvent *model_event) {
    *(int32_t *)context += model_event->event.weapon == WEAPON_LASER;
}

// The shooter hangs from a block, and the other runs to and fro below.
int32_t measure_laser_hits(NetcodeTrial trial, bool compensated) {
    Map *map = fixture_hall_map(40);
    map->tiles[9 * map->width + 20] = TILE_SOLID;
    TestNetwork *network =
        network_for(trial, map,
                    compensated ? "laser_damage=0 laser_at_spawn=1 beam_bounces=0"
                                : "laser_damage=0 laser_at_spawn=1 beam_bounces=0 lag_limit=0");
    TestClient *runner = add_client(network, trial, NULL);
    TestClient *shooter = add_client(network, trial, NULL);
    test_network_run(network, 3);
    int32_t hits = 0;
    const Listener listener = {.context = &hits};
    event_bus_subscribe(session_bus(shooter->session), &listener, SCOPE_ANY, EVENT_HIT, count_hit);
    fixture_place_tee(shooter, 20 * TILE_SIZE + 16, 10 * TILE_SIZE + 40);
    input_latch_aim(test_client_controls(shooter), angle_from_direction(0, -1));
    test_network_run(network, 0.1);
    input_latch_set(test_client_controls(shooter), CONTROL_HOOK, true);
    Random random = {.seed = trial.seed};
    for (int32_t shot = 0; shot < 100; shot++) {
        const bool rightward = shot % 2 == 0;
        fixture_place_tee(runner, rightward ? 200 : 1080, HALL_STAND);
        input_latch_set(test_client_controls(runner), CONTROL_RIGHT, rightward);
        input_latch_set(test_client_controls(runner), CONTROL_LEFT, !rightward);
        inventory_give(&test_network_state(network)->tees[test_client_player(shooter)].arms,
                       shooter->model->rules, WEAPON_LASER);
        test_network_run(network, random_real(&random, 0.8, 1.5));

        const VisibleTee *target = model_tee(shooter->model, test_client_player(runner));
        const VisibleTee *own = model_tee(shooter->model, test_client_player(shooter));
        assert(target != NULL && own != NULL);
        const Vec2d aim = vec2d_sub(target->position, own->position);
        input_latch_aim(test_client_controls(shooter), angle_from_direction(aim.x, aim.y));
        input_latch_set(test_client_controls(shooter), CONTROL_FIRE, true);
        input_latch_set(test_client_controls(shooter), CONTROL_FIRE, false);
        test_network_run(network, 0.5);
    }
    test_network_destroy(network);
    return hits;
}
