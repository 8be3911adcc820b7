#include "server/game/endings.h"

#include "server/game/awards.h"
#include "server/game/kill_replay.h"
#include "server/game/next_match_vote.h"
#include "server/game/results.h"
#include "shared/base/text.h"

#include <string.h>

enum {
    // Results that a host has made shorter than this have no replay and no vote.
    SHORT_RESULTS_STEPS = 4 * STEPS_PER_SECOND,
    // What each adds to the results, where there are people.
    REPLAY_STEPS = 5 * STEPS_PER_SECOND,
    VOTE_STEPS = 12 * STEPS_PER_SECOND,
    MAP_LOAD_STEPS = STEPS_PER_SECOND / 4, // before the end, so that no other match begins
    REPLAY_CHUNKS_PER_TICK = 2,
};

struct Ending {
    uint32_t serial;
    uint64_t match; // as game_match_number
    Tick began;
    PodiumMessage podium;
    uint8_t generations[MAX_PLAYERS]; // of the players that it names
    Bytes replay;                     // its data is NULL until it has been cut
    bool has_vote, is_vote_applied;
    NextMatchVote vote;
};

static void destroy(Ending **ending) {
    if (*ending != NULL) {
        free((*ending)->replay.data);
        free(*ending);
        *ending = NULL;
    }
}

void endings_release(Endings *endings) {
    for (StageId stage = 0; stage < MAX_STAGES; stage++) {
        destroy(&endings->of_stage[stage]);
    }
    map_choices_release(&endings->map_choices);
}

// A client shows one ending at a time: that of its first seat which has one. It may be NULL.
static Ending *ending_shown_to(const Endings *endings, const Client *client) {
    const State *state = game_state(endings->game);
    for (int32_t seat = 0; seat < MAX_SEATS && client->state == CLIENT_PLAYING; seat++) {
        const PlayerId id = client->seats[seat].player;
        if (id != NOBODY && endings->of_stage[state->players[id].stage] != NULL) {
            return endings->of_stage[state->players[id].stage];
        }
    }
    return NULL;
}

// NULL for a bot, and for a seat whose client shows another stage's.
static Ending *ending_of_person(const Endings *endings, PlayerId id) {
    const Client *client = endings->roster->slots[id].client;
    Ending *ending = client != NULL ? ending_shown_to(endings, client) : NULL;
    return ending != NULL && ending->podium.stage == game_state(endings->game)->players[id].stage
               ? ending
               : NULL;
}

static IdList people_at(const Endings *endings, const Ending *ending) {
    IdList people = {0};
    FOR_EACH_ID (id, game_state(endings->game)->player_ids) {
        if (ending_of_person(endings, id) == ending) {
            id_list_append(&people, id);
        }
    }
    return people;
}

static bool allows_vote(const Endings *endings) {
    return endings->config->votes && !endings->game->results_are_managed;
}

static void begin(Endings *endings, StageId stage) {
    Game *game = endings->game;
    const State *state = game_state(game);
    Ending *ending = endings->of_stage[stage] = NEW(Ending);
    ending->serial = ++endings->serial;
    ending->match = game_match_number(game, stage);
    ending->began = game_last_tick(game);
    FOR_EACH_ID (id, state->player_ids) {
        ending->generations[id] = state->players[id].generation;
    }
    Placings placings;
    placings_find(&placings, state, stage);
    ending->podium = (PodiumMessage){.present = true, .stage = stage};
    podium_fill(&ending->podium, &placings, state);
    awards_fill(&ending->podium, &placings, endings->roster);
    standings_add_match(&endings->standings, &placings, endings->roster, state);

    if (game->world->rules.results_time >= SHORT_RESULTS_STEPS &&
        people_at(endings, ending).count > 0) {
        ending->podium.highlight = kill_replay_find(&endings->replication->recent, game, stage);
        ending->has_vote = allows_vote(endings);
        results_set_time_left(game, stage,
                              state->stages[stage].timer +
                                  (ending->podium.highlight.present ? REPLAY_STEPS : 0) +
                                  (ending->has_vote ? VOTE_STEPS : 0));
    }
}

// The rotation moves on by itself.
static void apply_vote(const Endings *endings, const NextMatchMessage *vote) {
    if (vote->winner == vote->default_choice &&
        game_upcoming_map(endings->game, endings->config) >= 0) {
        return;
    }
    results_stay_on_map(endings->game);
    if (vote->winner != CHOICE_REMATCH) {
        char command[CHAT_SIZE] = "";
        text_append(command, sizeof command, "map \"%s\"", vote->maps[vote->winner - 1].name);
        server_event_emit(endings->events,
                          (ServerEvent){SERVER_EVENT_VOTE_PASSED, .text = command});
    }
}

static void update_vote(Endings *endings, Ending *ending) {
    const StageId stage = ending->podium.stage;
    const State *state = game_state(endings->game);
    NextMatchMessage *vote = &ending->vote.message;
    if (!vote->open) {
        if (stage == MAIN_STAGE && !map_choices_prepare(&endings->map_choices)) {
            return;
        }
        *vote = (NextMatchMessage){.open = true, .winner = CHOICE_NONE};
        if (stage == MAIN_STAGE) {
            map_choices_fill(&endings->map_choices, endings->game, endings->config, vote);
        }
    }
    const int32_t timer = state->stages[stage].timer;
    const IdList voters = people_at(endings, ending);
    next_match_vote_count(&ending->vote, state, &voters, timer <= NEXT_MATCH_ANNOUNCE_STEPS);
    if (vote->winner != CHOICE_NONE && timer > NEXT_MATCH_ANNOUNCE_STEPS) {
        results_set_time_left(endings->game, stage, NEXT_MATCH_ANNOUNCE_STEPS);
    }
    if (timer <= MAP_LOAD_STEPS && !ending->is_vote_applied) {
        ending->is_vote_applied = true;
        apply_vote(endings, vote);
    }
}

static void update_stage(Endings *endings, StageId id) {
    const Stage *stage = &game_state(endings->game)->stages[id];
    const bool has_results = stage->open && stage->phase == PHASE_RESULTS;
    Ending **slot = &endings->of_stage[id];
    if (*slot != NULL && (!has_results || (*slot)->match != game_match_number(endings->game, id))) {
        destroy(slot);
    }
    if (!has_results) {
        return;
    }
    if (*slot == NULL) {
        begin(endings, id);
    }
    Ending *ending = *slot;
    const Replication *replication = endings->replication;
    const Highlight *highlight = &ending->podium.highlight;
    if (highlight->present && ending->replay.data == NULL &&
        kill_replay_is_recorded(&replication->recent, highlight)) {
        ending->replay =
            kill_replay_cut(&replication->recent, &replication->snapshot_history->schemas,
                            endings->game, id, highlight);
    }
    ending->has_vote &= allows_vote(endings);
    ending->vote.message.open &= ending->has_vote;
    if (ending->has_vote) {
        update_vote(endings, ending);
    }
}

static bool is_still_here(const Ending *ending, const State *state, PlayerId id) {
    return state->players[id].present && state->players[id].generation == ending->generations[id];
}

// Someone who comes late gets no replay, and hears nothing of players who have gone.
static PodiumMessage podium_for_now(const Ending *ending, const Game *game) {
    const State *state = game_state(game);
    const PodiumMessage *whole = &ending->podium;
    PodiumMessage podium = {.present = true, .stage = whole->stage};
    for (int32_t i = 0; i < whole->count; i++) {
        if (is_still_here(ending, state, whole->entries[i].player)) {
            podium.entries[podium.count++] = whole->entries[i];
        }
    }
    for (int32_t i = 0; i < whole->award_count; i++) {
        if (is_still_here(ending, state, whole->awards[i].player)) {
            podium.awards[podium.award_count++] = whole->awards[i];
        }
    }
    if (game_last_tick(game) == ending->began) {
        podium.highlight = whole->highlight;
    }
    return podium;
}

static void send_replay(const Endings *endings, const Ending *ending, Client *client) {
    EndingChannel *channel = &client->ending;
    const int32_t size = (int32_t)ending->replay.size;
    for (int32_t i = 0; i < REPLAY_CHUNKS_PER_TICK && channel->replay_sent < size; i++) {
        Message message = {.kind = MESSAGE_REPLAY_CHUNK};
        ReplayChunkMessage *chunk = &message.replay_chunk;
        chunk->size = MIN(size - channel->replay_sent, REPLAY_CHUNK_SIZE);
        memcpy(chunk->data, ending->replay.data + channel->replay_sent, (size_t)chunk->size);
        channel->replay_sent += chunk->size;
        chunk->left = size - channel->replay_sent;
        client_table_send(endings->clients, client, &message);
    }
}

static void send_vote(const Endings *endings, const Ending *ending, Client *client) {
    Message message = {MESSAGE_NEXT_MATCH, .next_match = ending->vote.message};
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const PlayerId id = client->seats[seat].player;
        message.next_match.seat_choices[seat] =
            id != NOBODY ? next_match_vote_choice(&ending->vote, game_state(endings->game), id)
                         : CHOICE_NONE;
    }
    Packet packet;
    message_encode(&message, &packet);
    const uint64_t hash =
        message.next_match.open ? hash_bytes(0, packet.data, (size_t)packet.size) | 1 : 0;
    if (hash != client->ending.vote_hash) {
        client->ending.vote_hash = hash;
        client_table_send(endings->clients, client, &message);
    }
}

static void update_client(const Endings *endings, Client *client) {
    const Ending *ending = ending_shown_to(endings, client);
    EndingChannel *channel = &client->ending;
    const uint32_t serial = ending != NULL ? ending->serial : 0;
    if (channel->serial != serial) {
        Message message = {.kind = MESSAGE_PODIUM};
        if (ending != NULL) {
            message.podium = podium_for_now(ending, endings->game);
        }
        *channel = (EndingChannel){.serial = serial,
                                   .gets_replay = message.podium.highlight.present,
                                   .standings = channel->standings};
        client_table_send(endings->clients, client, &message);
    }
    if (ending != NULL) {
        if (channel->gets_replay) {
            send_replay(endings, ending, client);
        }
        send_vote(endings, ending, client);
    }
}

void endings_update(Endings *endings) {
    for (StageId stage = 0; stage < MAX_STAGES; stage++) {
        update_stage(endings, stage);
    }
    for (int32_t i = 0; i < endings->clients->list.count; i++) {
        update_client(endings, endings->clients->list.items[i]);
    }
    standings_update(&endings->standings, endings->clients, endings->roster, endings->clock->now);
}

bool endings_vote(Endings *endings, PlayerId id, int32_t choice, Error *error) {
    Ending *ending = ending_of_person(endings, id);
    if (ending == NULL || !ending->vote.message.open) {
        return FAIL(error, "There is no vote on the next match now.");
    }
    return next_match_vote_cast(&ending->vote, game_state(endings->game), id, choice, error);
}

int32_t endings_find_map(const Endings *endings, PlayerId id, const char *name) {
    const Ending *ending = ending_of_person(endings, id);
    for (int32_t i = 0; ending != NULL && i < ending->vote.message.map_count; i++) {
        if (text_equal_ignoring_case(ending->vote.message.maps[i].name, name)) {
            return i + 1;
        }
    }
    return CHOICE_NONE;
}
