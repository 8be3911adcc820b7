// Seeded random testing: clients join, leave and chat while the host changes settings. Besides the
// checks here, the assertions of server and session must hold. CHAOS_SEEDS=FIRST,LAST runs others.
#include "shared/base/text.h"
#include "shared/sim/mode.h"
#include "tests/lab/random_input.h"
#include "tests/support/scene.h"

#include <stdio.h>
#include <string.h>

enum { CLIENTS = 5, TURNS = 150 };

typedef struct {
    TestClient *client; // may be NULL
    RandomInput random_input[MAX_SEATS];
    bool forges; // sends invalid messages, and so may be dropped
} ChaosClient;

typedef struct {
    TestNetwork *network;
    Random random;
    ChaosClient players[CLIENTS];
} Chaos;

static const char *const ALL_WEAPONS =
    "shotgun_at_spawn=1 grenade_at_spawn=1 laser_at_spawn=1 puller_at_spawn=1 ninja_return=2";

static const char *const CHAT_LINES[] = {
    "hello",          "/team red",
    "/team blue",     "/spectate",
    "/play",          "/play",
    "/pause",         "/spec",
    "/open",          "/open ctf",
    "/open lms",      "/open tdm",
    "/stage",         "/stage 0",
    "/stage 1",       "/stage #%d",
    "/kill",          "/emote %d",
    "/stats #%d",     "/top",
    "/page match",    "/vote restart",
    "/vote mode tdm", "/yes",
    "/yes",           "/no",
    "/vote kick #%d", "/vote bench #%d",
    "/kick #%d",      "/ban #%d 1",
    "/mode ctf",      "/restart %d",
    "/status",        "/role #%d player",
};

static const char *const CONSOLE_LINES[] = {
    "mode dm",
    "mode tdm",
    "mode ctf",
    "mode lms",
    "mode instagib",
    "bots %d",
    "restart",
    "restart %d",
    "kick #%d",
    "bench #%d",
    "mute #%d",
    "ban #%d 1",
    "role #%d admin",
    "effect #%d none",
    "effect #%d winner",
    "set max-players 1%d",
    "set max-players %d",
    "set bot-skill hard",
    "set bot-skill easy",
    "set score-limit %d",
    "set time-limit %d",
    "set warmup %d",
    "tune results_time 0.2",
    "tune countdown_time 0.2",
};

static int32_t random_below(Chaos *chaos, int32_t choices) {
    return random_int(&chaos->random, 0, choices - 1);
}

// Puts a small number in place of %d.
static void pick(Chaos *chaos, const char *const *lines, int32_t count, char line[CHAT_SIZE]) {
    const char *pattern = lines[random_below(chaos, count)];
    const size_t length = strcspn(pattern, "%");
    snprintf(line, CHAT_SIZE, "%.*s", (int)length, pattern);
    if (pattern[length] != '\0') {
        text_append(line, CHAT_SIZE, "%d%s", random_below(chaos, 7), pattern + length + 2);
    }
}

static void play(TestClient *client) {
    ChaosClient *player = client->context;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        random_input_play(&player->random_input[seat], session_input_latch(client->session, seat),
                          client->network->now);
    }
}

static void reconnect(Chaos *chaos, ChaosClient *player) {
    SessionSetup setup = {.identity = identity_create(), .join.profile.name = "Tee"};
    TestClient *earlier = player->client;
    if (earlier != NULL && random_below(chaos, 2) == 0) {
        setup.identity = earlier->identity;
        setup.join.resume = earlier->model->resume;
    }
    if (earlier != NULL) {
        test_client_leave(earlier);
    }
    const LinkQuality links[] = {CLEAN_LINK, POOR_LINK, {0.3, 0.15, 0.2}};
    *player = (ChaosClient){.client = test_network_add_client_with(chaos->network, setup, 0,
                                                                   links[random_below(chaos, 3)]),
                            .forges = random_below(chaos, 4) == 0};
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        player->random_input[seat].random.seed = random_next(&chaos->random);
    }
    player->client->context = player;
    player->client->before_frame = play;
    player->client->frames_per_second = 20;
}

static void retune(Chaos *chaos) {
    const TuningInfo *info = tuning_info((TuningId)random_below(chaos, TUNING_COUNT));
    const int32_t values[] = {info->min, info->max, info->max, info->default_value};
    char line[CHAT_SIZE];
    snprintf(line, sizeof line, "tune %s %.3f", info->name,
             (double)values[random_below(chaos, COUNT_OF(values))] / TUNING_SCALE);
    server_command(chaos->network->server, line);
}

static void forge_inputs(Chaos *chaos, TestClient *client) {
    Message message = {.kind = MESSAGE_INPUTS};
    InputsMessage *inputs = &message.inputs;
    inputs->tick = test_network_state(chaos->network)->step / STEPS_PER_TICK +
                   (Tick)random_below(chaos, 200) - 50;
    inputs->acked_ago = random_below(chaos, 200) - 1;
    inputs->next_event = random_below(chaos, EVENT_CYCLE);
    inputs->step_count = random_below(chaos, MAX_SENT_INPUTS / MAX_SEATS + 1);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        inputs->taken[seat] = random_below(chaos, 2) == 0;
        inputs->spectate_targets[seat] =
            (SpectateTarget){(SpectateKind)random_below(chaos, 3),
                             {random_below(chaos, INT32_MAX), random_below(chaos, INT32_MAX)},
                             random_below(chaos, MAX_PLAYERS)};
    }
    for (int32_t i = 0; i < MAX_SENT_INPUTS; i++) {
        inputs->inputs[i] = (Input){.aim = random_below(chaos, TURN),
                                    .lag = random_below(chaos, LAG_MAX + 1),
                                    .fire.presses = (uint8_t)random_below(chaos, PRESS_CYCLE),
                                    .weapon = (Weapon)random_below(chaos, WEAPON_COUNT),
                                    .weapon_presses = (uint8_t)random_below(chaos, PRESS_CYCLE)};
    }
    test_client_send(client, &message);
}

static void forge(Chaos *chaos, TestClient *client) {
    const Message messages[] = {
        {MESSAGE_READY, .ready = {(Tick)random_below(chaos, 100)}},
        {MESSAGE_DOWNLOAD_REQUEST,
         .download_request = {(Tick)random_below(chaos, 100), random_below(chaos, MAX_MAP_DOWNLOAD),
                              random_below(chaos, MAX_MODS + 1) + DOWNLOAD_MAP}},
        {MESSAGE_SEAT, .seat = {.seat = random_below(chaos, MAX_SEATS)}},
        {MESSAGE_WHISPER,
         .whisper = {random_below(chaos, 8), random_below(chaos, 8), .size = SEAL_OVERHEAD}},
        {.kind = MESSAGE_ASK_STATS},
        {.kind = MESSAGE_JOIN},
    };
    test_client_send(client, &messages[random_below(chaos, COUNT_OF(messages))]);
}

static void act(Chaos *chaos, ChaosClient *player) {
    Session *session = player->client->session;
    const int32_t seat = random_below(chaos, 3) == 0 ? random_below(chaos, MAX_SEATS) : 0;
    char line[CHAT_SIZE];
    switch (random_below(chaos, 12)) {
    case 0:
        session_set_seat(session, seat,
                         seat == 0 || random_below(chaos, 3) > 0 ? &(Profile){.name = "Tee"}
                                                                 : NULL);
        break;
    case 1:
        session_cycle_weapon(session, seat, 1);
        session_set_spectate_target(
            session, seat, (SpectateTarget){SPECTATE_PLAYER, .player = random_below(chaos, 8)});
        break;
    case 2:
        session_whisper(session, seat, random_below(chaos, 8), "psst");
        break;
    case 3:
    case 4:
        if (player->forges) {
            (random_below(chaos, 4) == 0 ? forge : forge_inputs)(chaos, player->client);
        }
        break;
    default:
        pick(chaos, CHAT_LINES, COUNT_OF(CHAT_LINES), line);
        session_say(session, seat, (ChatChannel)random_below(chaos, 2), line);
    }
}

static void take_turn(Chaos *chaos) {
    ChaosClient *player = &chaos->players[random_below(chaos, CLIENTS)];
    const Model *model = player->client != NULL ? player->client->model : NULL;
    const bool closed = model != NULL && model->state == CONNECTION_CLOSED;
    if (closed && !player->forges && strncmp(model->reason, "kicked", 6) != 0) {
        assert_contains(model->reason, "banned");
    }
    const int32_t choice = random_below(chaos, 100);
    char line[CHAT_SIZE];
    if (model == NULL || closed || choice < 3) {
        reconnect(chaos, player);
    } else if (choice < 4) {
        server_replace_map(chaos->network->server, 0, fixture_arena_map());
    } else if (choice < 14) {
        pick(chaos, CONSOLE_LINES, COUNT_OF(CONSOLE_LINES), line);
        server_command(chaos->network->server, line);
    } else if (choice < 24) {
        retune(chaos);
    } else {
        act(chaos, player);
    }
}

static void check_state(TestNetwork *network) {
    const State *state = test_network_state(network);
    FOR_EACH_ID (id, state->player_ids) {
        const Player *player = &state->players[id];
        const Stage *stage = &state->stages[player->stage];
        const Mode *mode = stage_mode(stage);
        require(player->present && stage->open);
        require(player->team == TEAM_SPECTATORS ? state->tees[id].state == TEE_ABSENT
                                                : mode->teams == (player->team != TEAM_NONE));
        require(player->stance != STANCE_GHOST || mode->allows_ghosts ||
                !phase_is_in_play(stage->phase));
    }
    FOR_EACH_ID (stage, state->stage_ids) {
        for (int32_t i = 0; i < server_world(network->server)->map->flags.count; i++) {
            const Flag *flag = &state->flags[stage][i];
            require(flag->state != FLAG_CARRIED || (state_is_solid(state, flag->carrier) &&
                                                    state->players[flag->carrier].stage == stage));
        }
    }
}

static void run_chaos(uint64_t seed) {
    Chaos chaos = {.network = fixture_network(fixture_arena_map(), "ctf", 0, ALL_WEAPONS),
                   .random.seed = seed};
    chaos.network->after_tick = check_state;
    for (int32_t turn = 0; turn < TURNS; turn++) {
        for (int32_t actions = 1 + random_below(&chaos, 5); actions > 0; actions--) {
            take_turn(&chaos);
        }
        test_network_run(chaos.network, random_real(&chaos.random, 0, 0.25));
    }
    test_network_destroy(chaos.network);
}

// Hands the session a damaged copy of a snapshot ahead of the real one.
static void corrupt_snapshot(TestClient *client, const Message *message) {
    Random *random = &client->network->random;
    if (message->kind != MESSAGE_SNAPSHOT || random_int(random, 0, 2) > 0) {
        return;
    }
    ReceivedMessage received = {client->peer, client->network->now, client->quality.round_trip,
                                *message};
    SnapshotMessage *snapshot = &received.message.snapshot;
    const int32_t bit = random_int(random, 0, snapshot->body_bits - 1);
    snapshot->body[bit / 8] ^= (uint8_t)(1U << bit % 8);
    session_receive(client->session, &received);
}

static void run_corrupted(uint64_t seed) {
    Chaos chaos = {.network = fixture_network(fixture_arena_map(), "ctf", 6, ALL_WEAPONS),
                   .random.seed = seed};
    chaos.network->random.seed = seed;
    ChaosClient *player = &chaos.players[0];
    for (int32_t turn = 0; turn < TURNS / 2; turn++) {
        if (player->client == NULL || player->client->model->state == CONNECTION_CLOSED) {
            reconnect(&chaos, player);
            player->client->quality = CLEAN_LINK;
            player->client->on_message = corrupt_snapshot;
        }
        test_network_run(chaos.network, 0.2);
    }
    test_network_destroy(chaos.network);
}

static void for_each_seed(void (*run)(uint64_t seed)) {
    const char *range = getenv("CHAOS_SEEDS");
    char *rest = NULL;
    const uint64_t first = strtoull(range != NULL ? range : "1,3", &rest, 10);
    const uint64_t last = *rest == ',' ? strtoull(rest + 1, NULL, 10) : first;
    for (uint64_t seed = first; seed <= last; seed++) {
        print_message("seed %llu\n", (unsigned long long)seed);
        run(seed);
    }
}

TEST(no_order_of_events_breaks_a_server_or_its_clients) {
    for_each_seed(run_chaos);
}

TEST(a_corrupt_snapshot_at_worst_ends_the_connection) {
    for_each_seed(run_corrupted);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_order_of_events_breaks_a_server_or_its_clients),
        cmocka_unit_test(a_corrupt_snapshot_at_worst_ends_the_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
