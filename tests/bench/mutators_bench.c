// What each mutator does to a deathmatch of bots: how fast it is, and how often they die by their
// own hand or by the map.
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/sim/mutator.h"
#include "tests/lab/fixtures.h"

#include <stdio.h>

enum { BOTS = 8, MINUTES = 4 };

static void measure(const char *mutator) {
    Error error;
    Map *map = map_load("quarry", &error);
    assert(map != NULL);
    TestNetwork *network = fixture_network(map, "dm", BOTS, "score_limit=10000");
    char line[CHAT_SIZE] = "";
    text_append(line, sizeof line, "set mutator %s", mutator);
    server_command(network->server, line);
    test_network_run(network, MINUTES * 60);
    const State *state = test_network_state(network);
    int32_t points = 0;
    FOR_EACH_ID (id, state->player_ids) {
        points += state->players[id].score;
    }
    // A kill is worth a point, and any other death costs one.
    const double deaths = (double)server_totals(network->server).kills;
    printf("%-14s %5.1f deaths a minute, %2.0f%% of them with no killer\n", mutator,
           deaths / MINUTES, 50 * (deaths - points) / deaths);
    test_network_destroy(network);
}

int main(void) {
    measure("none");
    for (int32_t i = 0; mutator_at(i) != NULL; i++) {
        measure(mutator_at(i)->name);
    }
    return 0;
}
