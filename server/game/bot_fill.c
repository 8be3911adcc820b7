// Bots make up the numbers on the main stage, and give way to people.
#include "server/core.h"

#include "shared/base/text.h"
#include "shared/sim/flag.h"
#include "shared/sim/mode.h"

static const char *const NAMES[] = {
    "Bobbin", "Cleat",   "Davit",  "Eyelet", "Ferrule", "Gimbal", "Hitch",   "Jib",
    "Kedge",  "Lanyard", "Marlin", "Noggin", "Oakum",   "Pulley", "Quoit",   "Rivet",
    "Swivel", "Toggle",  "Umbo",   "Vang",   "Winch",   "Yarn",   "Zipline", "Anchor",
};

static bool is_bot(const Server *server, PlayerId id) {
    return server->members[id].taken && server->members[id].client == NULL;
}

// People who are still loading count, so that no bot comes and goes for them.
static int32_t count_contestants(const Server *server) {
    int32_t count = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const Player *player = &server_state(server)->players[id];
        count += player->present ? player->stage == MAIN_STAGE && player->team != TEAM_SPECTATORS
                                 : server->members[id].taken && !server->members[id].watching;
    }
    return count;
}

static bool add_bot(Server *server) {
    int32_t bots = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        bots += is_bot(server, id);
    }
    Profile profile = {0};
    const uint32_t turn = server->config.start.seed % COUNT_OF(NAMES) + server->bots_added++;
    text_copy(profile.name, sizeof profile.name, NAMES[turn * 7 % COUNT_OF(NAMES)]);
    const PlayerId id = roster_add(server, NULL, NO_SEAT, &profile);
    if (id == NOBODY) {
        return false;
    }
    // A mix starts gently, since a newcomer's first match has only the first few.
    static const Skill MIX[] = {SKILL_EASY, SKILL_NORMAL, SKILL_EASY, SKILL_NORMAL, SKILL_HARD};
    const int32_t skill = server->config.skill;
    server->members[id].skill = skill == SKILL_MIXED ? MIX[bots % COUNT_OF(MIX)] : (Skill)skill;
    roster_enter_world(server, id);
    return true;
}

// The one that will be missed least: of the larger team, without a flag, and the latest to come.
bool fill_dismiss_bot(Server *server) {
    const State *state = server_state(server);
    int32_t team_sizes[TEAM_COUNT] = {0};
    FOR_EACH_ID (id, state->player_ids) {
        team_sizes[state->players[id].team] += state->players[id].stage == MAIN_STAGE;
    }
    PlayerId chosen = NOBODY;
    int32_t best = -1;
    FOR_EACH_ID (id, state->player_ids) {
        const int32_t spare = 2 * team_sizes[state->players[id].team] +
                              (flag_carried_by(state, server->world->map, id) == NO_FLAG);
        if (is_bot(server, id) && spare >= best) {
            chosen = id;
            best = spare;
        }
    }
    if (chosen != NOBODY) {
        roster_remove(server, chosen);
    }
    return chosen != NOBODY;
}

void fill_with_bots(Server *server) {
    while (roster_count(server) > config_max_players(&server->config) && fill_dismiss_bot(server)) {
    }
    // Bots fight, and cannot race.
    const int32_t wanted = mode_with_id(server->config.mode)->race ? 0 : server->config.bots;
    int32_t count = count_contestants(server);
    while (count > wanted && fill_dismiss_bot(server)) {
        count--;
    }
    while (count < wanted && add_bot(server)) {
        count++;
    }
}
