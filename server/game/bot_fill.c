#include "server/game/bot_fill.h"

#include "shared/base/text.h"
#include "shared/sim/flag.h"
#include "shared/sim/mode.h"

static const char *const NAMES[] = {
    "Bobbin", "Cleat",   "Davit",  "Eyelet", "Ferrule", "Gimbal", "Hitch",   "Jib",
    "Kedge",  "Lanyard", "Marlin", "Noggin", "Oakum",   "Pulley", "Quoit",   "Rivet",
    "Swivel", "Toggle",  "Umbo",   "Vang",   "Winch",   "Yarn",   "Zipline", "Anchor",
};

// People who are still loading count, so that no bot is added just for that time.
static int32_t count_main_stage_players(const Roster *roster, const Game *game) {
    int32_t count = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const Player *player = &game_state(game)->players[id];
        count += roster_is_playing(roster, game, id) &&
                 (!player->present || player->stage == MAIN_STAGE);
    }
    return count;
}

PlayerId bot_fill_add(Roster *roster, Game *game, const ServerConfig *config, const char *name,
                      Skill skill) {
    if (roster_count(roster) >= config_max_players(config)) {
        return NOBODY;
    }
    Profile profile = {0};
    text_copy(profile.name, sizeof profile.name, name);
    const PlayerId id = roster_add(roster, NULL, NO_SEAT, &profile);
    roster->slots[id].skill = skill;
    roster_enter_world(roster, game, id);
    return id;
}

static bool add_bot(Roster *roster, Game *game, const ServerConfig *config) {
    int32_t bots = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        bots += roster_is_bot(roster, id);
    }
    const uint32_t turn = config->start.seed % COUNT_OF(NAMES) + game->bots_added++;
    // The mix starts with the easier ones, since a newcomer's first match has only a few bots.
    static const Skill MIX[] = {SKILL_EASY, SKILL_NORMAL, SKILL_EASY, SKILL_NORMAL, SKILL_HARD};
    const int32_t skill = config->skill;
    return bot_fill_add(roster, game, config, NAMES[turn * 7 % COUNT_OF(NAMES)],
                        skill == SKILL_MIXED ? MIX[bots % COUNT_OF(MIX)] : (Skill)skill) != NOBODY;
}

// Prefers a bot that is not on a tournament's podium, then one of the larger team, then one without
// a flag, then the highest id.
bool bot_fill_remove_one(Roster *roster, Game *game) {
    const State *state = game_state(game);
    int32_t team_sizes[TEAM_COUNT] = {0};
    FOR_EACH_ID (id, state->player_ids) {
        team_sizes[state->players[id].team] += state->players[id].stage == MAIN_STAGE;
    }
    PlayerId chosen = NOBODY;
    int32_t best = -1;
    FOR_EACH_ID (id, state->player_ids) {
        const PlayerSlot *slot = &roster->slots[id];
        const int32_t priority = 4 * MAX_PLAYERS * (slot->podium_aura == AURA_NONE) +
                                 2 * team_sizes[state->players[id].team] +
                                 (flag_carried_by(state, game->world->map, id) == NO_FLAG);
        if (roster_is_bot(roster, id) && !(game->has_tournament && slot->is_entrant) &&
            priority >= best) {
            chosen = id;
            best = priority;
        }
    }
    if (chosen != NOBODY) {
        roster_remove(roster, game, chosen);
    }
    return chosen != NOBODY;
}

// The tutorial has one bot, its target, and no other mode has that one.
static void update_target(Roster *roster, Game *game, const ServerConfig *config) {
    const bool is_tutorial = game->ruleset.mode->tutorial;
    bool has_target = false;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (roster_is_bot(roster, id) && roster->slots[id].is_target != is_tutorial) {
            roster_remove(roster, game, id);
        }
        has_target |= roster->slots[id].is_target;
    }
    const PlayerId id = is_tutorial && !has_target
                            ? bot_fill_add(roster, game, config, "Target", SKILL_EASY)
                            : NOBODY;
    if (id != NOBODY) {
        roster->slots[id].is_target = true;
        game->inputs[id].aim = TURN / 2; // toward the players
    }
}

void bot_fill_update(Roster *roster, Game *game, const ServerConfig *config) {
    while (roster_count(roster) > config_max_players(config) && bot_fill_remove_one(roster, game)) {
    }
    update_target(roster, game, config);
    if (game->ruleset.mode->tutorial) {
        return;
    }
    // Bots cannot race, and a tournament has its own.
    const int32_t wanted = game->ruleset.mode->race || game->has_tournament ? 0 : config->bots;
    int32_t count = count_main_stage_players(roster, game);
    while (count > wanted && bot_fill_remove_one(roster, game)) {
        count--;
    }
    while (count < wanted && add_bot(roster, game, config)) {
        count++;
    }
}
