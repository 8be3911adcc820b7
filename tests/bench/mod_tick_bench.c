// What each shipped mod adds to a server's tick with 64 players, in simulated time.
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/random_input.h"

#include <math.h>
#include <stdio.h>

enum { PLAYERS = 64, SEED = 1, REPEATS = 3, TICKS = 30 * TICKS_PER_SECOND };

typedef struct {
    Seconds began;
    int32_t tick;
    Seconds *least; // of each tick, over the repeats
} Meter;

static void before_tick(TestNetwork *network) {
    ((Meter *)network->context)->began = clock_now();
}

static void after_tick(TestNetwork *network) {
    Meter *meter = network->context;
    const Seconds time = clock_now() - meter->began;
    if (meter->tick < TICKS) {
        Seconds *least = &meter->least[meter->tick++];
        *least = *least > 0 ? fmin(*least, time) : time;
    }
}

static void play(TestClient *client) {
    random_input_play(client->context, test_client_controls(client), client->network->now);
}

static TestNetwork *open_match(const char *rules) {
    ServerConfig config = config_default();
    config.start.seed = SEED;
    config.bots = PLAYERS;
    config.max_players = PLAYERS;
    config.tunings = fixture_tunings("score_limit=9999");
    text_copy(config.map, sizeof config.map, "colossus");
    Rotation maps;
    Error error;
    const Mode *mode = mode_named(rules);
    config.mode = mode != NULL ? mode->id : config.mode;
    if ((mode == NULL && !name_list_add(&config.mods, rules, &error)) ||
        !rotation_load(&maps, &config, &error)) {
        log_error("%s", error.text);
        exit(EXIT_FAILED);
    }
    return test_network_create(&config, &maps, (ServerServices){0});
}

static void play_match(const char *rules, int32_t clients, Meter meter) {
    TestNetwork *network = open_match(rules);
    RandomInput inputs[PLAYERS];
    for (int32_t i = 0; i < clients; i++) {
        TestClient *client = test_network_add_client(network, "Player", "", CLEAN_LINK);
        inputs[i] = (RandomInput){.random.seed = (uint64_t)i};
        client->context = &inputs[i];
        client->before_frame = play;
        client->frames_per_second = TICKS_PER_SECOND;
    }
    test_network_run(network, 5);
    network->context = &meter;
    network->before_tick = before_tick;
    network->after_tick = after_tick;
    test_network_run(network, TICKS * TICK_SECONDS + 0.1);
    test_network_destroy(network);
}

// Each mod follows the mode that it builds on.
static const char *const RULES[] = {"dm", "gungame", "hill", "weather", "tdm", "infection"};

// A match is the same each time, so a tick's least time is free of other programs' work.
static void measure(int32_t clients) {
    Seconds(*least)[TICKS] = memory_new(COUNT_OF(RULES), sizeof *least);
    for (int32_t i = 0; i < REPEATS * COUNT_OF(RULES); i++) {
        play_match(RULES[i % COUNT_OF(RULES)], clients,
                   (Meter){.least = least[i % COUNT_OF(RULES)]});
    }
    double without = 0;
    for (int32_t i = 0; i < COUNT_OF(RULES); i++) {
        double mean_ms = 0;
        for (int32_t tick = 0; tick < TICKS; tick++) {
            mean_ms += 1e3 * least[i][tick] / TICKS;
        }
        if (mode_named(RULES[i]) != NULL) {
            without = mean_ms;
        } else {
            printf("%-8s %-10s %8.3f %8.3f %+6.1f%%\n", clients > 0 ? "clients" : "bots", RULES[i],
                   without, mean_ms, 100 * (mean_ms / without - 1));
        }
    }
    free(least);
}

int main(void) {
    log_set_level(LOG_ERROR);
    printf("Milliseconds for a tick with %d players on colossus\n", PLAYERS);
    printf("%-8s %-10s %8s %8s %7s\n", "players", "mod", "without", "with", "added");
    measure(0);
    measure(PLAYERS);
    return EXIT_DONE;
}
