// Records each match as a demo, if the host wants that.
#include "server/core.h"

#include "shared/base/text.h"
#include "shared/sim/mode.h"

static void start(Server *server) {
    const ServerConfig *config = &server->config;
    DemoLabel label = {.player = NOBODY};
    text_copy(label.map, sizeof label.map, server->world->map->name);
    text_copy(label.mode, sizeof label.mode, mode_with_id(config->mode)->name);
    text_copy(label.server, sizeof label.server, config->name);
    const DemoDestination destination = {DEMOS_SERVER, (int64_t)config->demo_space << 20};
    server->demo = demo_writer_create(server->services.demos, destination, &label,
                                      server->world->map, demo_layout_native(&config->tunings));
    server->demo_match = server_match_number(server);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (server->members[id].taken) {
            const ProfileMessage profile = {id, true, .profile = server->members[id].profile};
            demos_hear(server, &(Message){MESSAGE_PROFILE, .profile = profile});
        }
    }
}

void demos_stop(Server *server) {
    demo_writer_destroy(server->demo);
    server->demo = NULL;
}

void demos_hear(Server *server, const Message *message) {
    if (server->demo != NULL) {
        demo_writer_message(server->demo, message);
    }
}

// The counters take turns, so that no tick has them all.
static void take_counters(Server *server) {
    Message message = {.kind = MESSAGE_STATS};
    FOR_EACH_ID (id, server_state(server)->player_ids) {
        if ((server_last_tick(server) + (Tick)id) % TICKS_PER_SECOND == 0) {
            message.stats.rows[message.stats.count++] = statistics_row(server, id);
        }
    }
    demos_hear(server, &message);
}

void demos_tick(Server *server) {
    const State *state = server_state(server);
    const bool wanted = server->config.record_demos && server->services.demos != NULL &&
                        state->player_ids.count > 0;
    if (server->demo != NULL && (!wanted || server->demo_match != server_match_number(server) ||
                                 demo_writer_is_full(server->demo, state))) {
        demos_stop(server);
    }
    if (!wanted) {
        return;
    }
    if (server->demo == NULL) {
        start(server);
    }
    IdSet everyone = {0};
    FOR_EACH_ID (id, state->player_ids) {
        id_set_add(&everyone, id);
    }
    take_counters(server);
    demo_writer_events(server->demo, server->events.items, server->events.count);
    demo_writer_frame(server->demo, state, &server->world->rules, &everyone);
}
