#include "server/game/demo_recording.h"

#include "server/game/match_stats.h"
#include "shared/base/text.h"

static void start(DemoRecording *demo, const Game *game, const Roster *roster,
                  const ServerConfig *config) {
    DemoLabel label = {.player = NOBODY};
    text_copy(label.map, sizeof label.map, game->world->map->name);
    text_copy(label.mode, sizeof label.mode, game_mode_name(game, MAIN_STAGE));
    text_copy(label.server, sizeof label.server, config->name);
    const DemoDestination destination = {DEMOS_SERVER, (int64_t)config->demo_space << 20};
    demo->writer = demo_writer_create(demo->io, destination, &label, game->world->map,
                                      demo_layout_native(&game->tunings->common));
    demo->laps = NEW(DemoLaps);
    demo->match = game_match_number(game, MAIN_STAGE);
    for (int32_t slot = 0; slot < game->ruleset.mod_count; slot++) {
        demo_writer_add_mod(demo->writer, &game->ruleset.mods[slot]);
    }
    if (ruleset_rules_slot(&game->ruleset) >= 0) {
        demo_recording_add_message(demo, &(Message){MESSAGE_MOD_DATA, .mod_data = game->mod.state});
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (roster->slots[id].taken) {
            const ProfileMessage profile = {id, true, .profile = roster->slots[id].profile};
            demo_recording_add_message(demo, &(Message){MESSAGE_PROFILE, .profile = profile});
        }
    }
}

void demo_recording_stop(DemoRecording *demo) {
    demo_writer_destroy(demo->writer);
    free(demo->laps);
    demo->writer = NULL;
    demo->laps = NULL;
}

void demo_recording_add_message(DemoRecording *demo, const Message *message) {
    if (demo->writer != NULL) {
        demo_writer_message(demo->writer, message);
    }
}

// Each player's row is written once a second, spread over the ticks.
static void add_scoreboard_rows(DemoRecording *demo, const Game *game, const Roster *roster) {
    Message message = {.kind = MESSAGE_STATS};
    FOR_EACH_ID (id, game_state(game)->player_ids) {
        if ((game_last_tick(game) + (Tick)id) % TICKS_PER_SECOND == 0) {
            message.stats.rows[message.stats.count++] = match_stats_row(roster, id);
        }
    }
    demo_recording_add_message(demo, &message);
}

void demo_recording_tick(DemoRecording *demo, const Game *game, const Roster *roster,
                         const ServerConfig *config) {
    const State *state = game_state(game);
    const bool wanted = config->record_demos && demo->io != NULL && state->player_ids.count > 0;
    if (demo->writer != NULL && (!wanted || demo->match != game_match_number(game, MAIN_STAGE) ||
                                 demo_writer_is_full(demo->writer, state))) {
        demo_recording_stop(demo);
    }
    if (!wanted) {
        return;
    }
    if (demo->writer == NULL) {
        start(demo, game, roster, config);
    }
    IdSet everyone = {0};
    FOR_EACH_ID (id, state->player_ids) {
        id_set_add(&everyone, id);
    }
    add_scoreboard_rows(demo, game, roster);
    demo_writer_events(demo->writer, game->events.items, game->events.count);
    if (map_has_course(game->world->map)) {
        demo_laps_update(demo->laps, state, game->events.items, game->events.count);
        demo_writer_laps(demo->writer, demo->laps);
    }
    demo_writer_player_tunings(demo->writer, game->tunings);
    demo_writer_frame(demo->writer, state, &game->world->rules, &everyone);
}
