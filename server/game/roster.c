#include "server/game/roster.h"

#include "server/game/bot_skins.h"
#include "shared/base/name.h"
#include "shared/base/text.h"
#include "shared/net/protocol/player_list.h"

#include <stdio.h>
#include <string.h>

static bool looks_like_any(const char *name, const Skeleton *others, int32_t count) {
    Skeleton skeleton;
    skeleton_make(&skeleton, name);
    for (int32_t i = 0; i < count; i++) {
        if (skeletons_look_alike(&skeleton, &others[i])) {
            return true;
        }
    }
    return false;
}

// The name is cut between characters to make room for the number.
static void make_name_unique(const Roster *roster, PlayerId id, char name[NAME_SIZE]) {
    Skeleton *others = NEW_ARRAY(Skeleton, roster_count(roster));
    int32_t count = 0;
    for (PlayerId other = 0; other < MAX_PLAYERS; other++) {
        if (other != id && roster->slots[other].taken) {
            skeleton_make(&others[count++], roster_name(roster, other));
        }
    }
    char wanted[NAME_SIZE];
    text_copy(wanted, sizeof wanted, name_is_blank(name) ? "Tee" : name);
    text_trim(wanted);
    text_copy(name, NAME_SIZE, wanted);
    for (int32_t number = 2; looks_like_any(name, others, count); number++) {
        char suffix[16];
        const int length = snprintf(suffix, sizeof suffix, " (%d)", number);
        text_copy(name, (size_t)(NAME_SIZE - length), wanted);
        text_append(name, NAME_SIZE, "%s", suffix);
    }
    free(others);
}

static Message profile_message(const Roster *roster, PlayerId id) {
    const PlayerSlot *slot = &roster->slots[id];
    Message message = {MESSAGE_PROFILE, .profile = {id, slot->taken, .profile = slot->profile}};
    if (slot->client != NULL) {
        message.profile.key = slot->client->key;
        message.profile.role = permissions_role(roster->permissions, slot->client->key);
        message.profile.is_registered = slot->client->account_name[0] != '\0' &&
                                        names_equal(slot->profile.name, slot->client->account_name);
    }
    return message;
}

static void broadcast_profile(const Roster *roster, PlayerId id) {
    const Message message = profile_message(roster, id);
    client_table_broadcast(roster->clients, &message);
}

// Returns whether it changed.
static bool update_bot_skin(Roster *roster, PlayerId bot) {
    const Profile *profiles[MAX_PLAYERS];
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        profiles[id] = roster->slots[id].taken ? &roster->slots[id].profile : NULL;
    }
    const char *skin = bot_skin_choose(profiles, bot);
    char *worn = roster->slots[bot].profile.skin_choice.skin;
    const bool changes = !text_equal(worn, skin);
    text_copy(worn, SKIN_SIZE, skin);
    return changes;
}

static void update_bot_skins(Roster *roster) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (roster_is_bot(roster, id) && update_bot_skin(roster, id)) {
            broadcast_profile(roster, id);
        }
    }
}

void roster_change_profile(Roster *roster, PlayerId id, const Profile *profile) {
    Profile unique = *profile;
    make_name_unique(roster, id, unique.name);
    roster->slots[id].profile = unique;
    if (roster_is_bot(roster, id)) {
        update_bot_skin(roster, id);
    }
    broadcast_profile(roster, id);
    update_bot_skins(roster);
}

int32_t roster_count(const Roster *roster) {
    int32_t count = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        count += roster->slots[id].taken;
    }
    return count;
}

PlayerId roster_add(Roster *roster, Client *client, int32_t seat, const Profile *profile) {
    assert(roster_count(roster) < MAX_PLAYERS);
    PlayerId id = 0;
    while (roster->slots[id].taken) {
        id++;
    }
    roster->slots[id] = (PlayerSlot){.taken = true, .client = client};
    roster->seat_of[id] = (int8_t)seat;
    roster->stats[id] = (PlayerStats){0};
    roster_change_profile(roster, id, profile);
    return id;
}

void roster_remove(Roster *roster, Game *game, PlayerId id) {
    if (game_state(game)->players[id].present) {
        game_apply(game, COMMAND_LEAVE, id, 0);
    }
    roster->slots[id] = (PlayerSlot){0};
    broadcast_profile(roster, id);
    update_bot_skins(roster);
}

static void grant_auras(const Roster *roster, Game *game, PlayerId id) {
    if (roster->slots[id].podium_aura != AURA_NONE) {
        game_apply(game, COMMAND_GRANT_AURA, id, (int32_t)roster->slots[id].podium_aura);
    }
    const Client *client = roster->slots[id].client;
    if (client == NULL) {
        return;
    }
    const KeyPermissions entry = permissions_of_key(roster->permissions, client->key);
    for (Aura aura = AURA_WINNER; aura <= AURA_MODERATOR; aura++) {
        if (auras_have((Auras){.honours = entry.honours}, aura) ||
            (aura == AURA_MODERATOR && entry.role != ROLE_PLAYER)) {
            game_apply(game, COMMAND_GRANT_AURA, id, (int32_t)aura);
        }
    }
}

static void refresh_auras(const Roster *roster, Game *game, PlayerId id) {
    if (game_state(game)->players[id].present) {
        game_apply(game, COMMAND_GRANT_AURA, id, AURA_NONE);
        grant_auras(roster, game, id);
    }
}

void roster_set_podium_aura(Roster *roster, Game *game, PlayerId id, Aura aura) {
    if (roster->slots[id].podium_aura != aura) {
        roster->slots[id].podium_aura = aura;
        refresh_auras(roster, game, id);
    }
}

bool roster_is_playing(const Roster *roster, const Game *game, PlayerId id) {
    const Player *player = &game_state(game)->players[id];
    return player->present ? player->team != TEAM_SPECTATORS
                           : roster->slots[id].taken && !roster->slots[id].spectating;
}

void roster_refresh_permissions(Roster *roster, Game *game, PublicKey key) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const PlayerSlot *slot = &roster->slots[id];
        if (slot->client != NULL && keys_equal(slot->client->key, key)) {
            refresh_auras(roster, game, id);
            roster_change_profile(roster, id, &slot->profile);
        }
    }
}

bool roster_next_unknown_player(const Roster *roster, PublicKey *key) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const Client *client = roster->slots[id].client;
        if (client != NULL && !client->is_account_known) {
            *key = client->key;
            return true;
        }
    }
    return false;
}

void roster_set_account_name(Roster *roster, PublicKey key, const char *name) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        Client *client = roster->slots[id].client;
        if (client != NULL && keys_equal(client->key, key)) {
            client->is_account_known = true;
            text_copy(client->account_name, sizeof client->account_name, name);
            broadcast_profile(roster, id);
        }
    }
}

void roster_discard_unsaved_stats(Roster *roster, PlayerId id) {
    PlayerStats *saved = &roster->slots[id].saved_stats;
    const PlayerStats before = *saved;
    *saved = roster->stats[id];
    memcpy(saved->steps, before.steps, sizeof before.steps);
}

void roster_reset_match_stats(Roster *roster, const State *state, PlayerId id) {
    PlayerSlot *slot = &roster->slots[id];
    slot->stage = state->players[id].stage;
    slot->in_match = false;
    slot->stats_before = roster->stats[id];
    slot->best_streak = 0;
    roster_discard_unsaved_stats(roster, id);
}

ResumeState roster_resume_state(const Roster *roster, const Game *game, PlayerId id) {
    const PlayerSlot *slot = &roster->slots[id];
    const State *state = game_state(game);
    const Player *player = &state->players[id];
    const Stage *stage = &state->stages[player->stage];
    bool reopens = player->stage != MAIN_STAGE && stage->practice != PRACTICE_OWN_CLOCKS &&
                   stage->lock != STAGE_LOCKED_BY_SERVER;
    FOR_EACH_ID (other, state->player_ids) {
        reopens &= state->players[other].stage != player->stage ||
                   roster->slots[other].client == slot->client;
    }
    const bool sits_out = slot->is_unplugged && player->team == TEAM_SPECTATORS;
    return (ResumeState){.valid = true,
                         .match = game_match_number(game, player->stage),
                         .stage = player->stage,
                         .stage_generation = stage->generation,
                         .visitor = player->visitor,
                         .team = sits_out ? slot->team_before_unplugging : player->team,
                         .score = player->score,
                         .mode = stage->mode,
                         .reopens = reopens};
}

// It was theirs, so it may leave the teams uneven. If the mode has changed, they get any team.
static void return_to_team(Game *game, PlayerId id, Team team) {
    const bool is_pinned = game_state(game)->players[id].pinned;
    if (game_apply(game, is_pinned ? COMMAND_PIN_TEAM : COMMAND_ASSIGN_TEAM, id, (int32_t)team) ==
        REFUSED_NO_TEAMS) {
        game_apply(game, COMMAND_TEAM, id, TEAM_NONE);
    }
}

// False if the stage has closed since. If its race team is under way, the player has to watch.
static bool return_to_stage(Game *game, PlayerId id, const ResumeState *resume) {
    const Stage *stage = &game_state(game)->stages[resume->stage];
    if (!stage->open || stage->generation != resume->stage_generation ||
        resume->match >> 32 != game->first_tick) {
        return false;
    }
    const CommandKind enter = resume->visitor ? COMMAND_ENTER_STAGE : COMMAND_ADMIT_TO_STAGE;
    if (resume->visitor || game_apply(game, enter, id, resume->stage) != COMMAND_DONE) {
        game_apply(game, COMMAND_TEAM, id, TEAM_SPECTATORS);
        game_apply(game, enter, id, resume->stage);
    }
    return true;
}

static void resume_player(Game *game, PlayerId id, const ResumeState *resume) {
    const bool is_back = resume->stage == MAIN_STAGE || return_to_stage(game, id, resume);
    const bool has_reopened =
        !is_back && resume->reopens && resume->match >> 32 == game->first_tick &&
        game_apply(game, COMMAND_OPEN_STAGE, id, resume->mode) == COMMAND_DONE;
    if (is_back || has_reopened || resume->team == TEAM_SPECTATORS) {
        return_to_team(game, id, resume->team);
    }
    if (is_back && resume->match == game_match_number(game, resume->stage)) {
        game_apply(game, COMMAND_SET_SCORE, id, resume->score);
    }
}

static bool plays_alone(const State *state, PlayerId id) {
    bool is_alone = true;
    FOR_EACH_ID (other, state->player_ids) {
        is_alone &= other == id || state->players[other].stage != state->players[id].stage ||
                    state->players[other].team == TEAM_SPECTATORS;
    }
    return is_alone;
}

void roster_set_unplugged(Roster *roster, Game *game, PlayerId id, bool is_unplugged) {
    PlayerSlot *slot = &roster->slots[id];
    const Player *player = &game_state(game)->players[id];
    if (slot->is_unplugged == is_unplugged) {
        return;
    }
    slot->is_unplugged = is_unplugged;
    if (!player->present) {
        if (is_unplugged) {
            slot->team_before_unplugging = slot->spectating ? TEAM_SPECTATORS : TEAM_NONE;
        }
        slot->spectating = is_unplugged || slot->team_before_unplugging == TEAM_SPECTATORS;
    } else if (is_unplugged) {
        slot->team_before_unplugging = player->team;
        // The last one stays, since a match that nobody plays loses its scores.
        if (!plays_alone(game_state(game), id)) {
            game_apply(game, COMMAND_TEAM, id, TEAM_SPECTATORS);
        }
    } else if (player->team == TEAM_SPECTATORS) {
        return_to_team(game, id, slot->team_before_unplugging);
    }
}

void roster_enter_world(Roster *roster, Game *game, PlayerId id) {
    PlayerSlot *slot = &roster->slots[id];
    game->inputs[id] = (Input){0};
    game_apply(game, COMMAND_JOIN, id, slot->client == NULL);
    roster_reset_match_stats(roster, game_state(game), id);
    grant_auras(roster, game, id);
    if (slot->kept_team != TEAM_NONE && !game->mod.locks_teams) {
        game_apply(game, slot->was_pinned ? COMMAND_PIN_TEAM : COMMAND_ASSIGN_TEAM, id,
                   (int32_t)slot->kept_team);
    }
    slot->kept_team = TEAM_NONE;
    if (slot->client == NULL) {
        bots_add(game->bots, id, slot->skill);
    } else if (slot->resume_state.valid) {
        resume_player(game, id, &slot->resume_state);
        slot->resume_state.valid = false;
    } else if (slot->spectating) {
        game_apply(game, COMMAND_TEAM, id, TEAM_SPECTATORS);
    }
}

void roster_force_spectator(Roster *roster, PlayerId id) {
    roster->slots[id].spectating = true;
    roster->slots[id].resume_state.team = TEAM_SPECTATORS;
    roster->slots[id].team_before_unplugging = TEAM_SPECTATORS;
}

void roster_leave_world(Roster *roster, const Game *game) {
    const State *state = game_state(game);
    FOR_EACH_ID (id, state->player_ids) {
        roster->slots[id].spectating = state->players[id].team == TEAM_SPECTATORS;
        const Player *player = &state->players[id];
        const bool keeps_team = player->stage == MAIN_STAGE && player->team != TEAM_SPECTATORS &&
                                !game->mod.locks_teams && (player->pinned || game->teams_locked);
        roster->slots[id].kept_team = keeps_team ? player->team : TEAM_NONE;
        roster->slots[id].was_pinned = player->pinned;
        roster_reset_match_stats(roster, state, id);
    }
}

void roster_send_profiles(const Roster *roster, const Client *client) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (roster->slots[id].taken) {
            const Message message = profile_message(roster, id);
            client_table_send(roster->clients, client, &message);
        }
    }
}

static void list_players(const Roster *roster, PlayerList *list) {
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const PlayerSlot *slot = &roster->slots[id];
        text_copy(list->names[id], NAME_SIZE, slot->taken ? slot->profile.name : "");
        list->keys[id] = slot->client != NULL ? slot->client->key : (PublicKey){0};
    }
}

PlayerId roster_take_player(const Roster *roster, const char **line, Error *error) {
    PlayerList list;
    list_players(roster, &list);
    return player_list_take(&list, line, error).id;
}

PlayerId roster_find_player(const Roster *roster, const char *text, Error *error) {
    PlayerList list;
    list_players(roster, &list);
    return player_list_find(&list, text, error).id;
}
