#include "server/tournament/entrants.h"

#include "server/game/bot_fill.h"
#include "shared/base/text.h"
#include "shared/tournament/draw.h"
#include "shared/tournament/ranking.h"

#include <string.h>

static void add_member(Tournament *tournament, int32_t index, PlayerId id) {
    PlayerSlot *slot = &tournament->context.roster->slots[id];
    Entrant *entrant = &tournament->view.entrants[index];
    tournament->record.identities[index][entrant->member_count] =
        slot->client != NULL
            ? (MemberIdentity){slot->client->key, .seat = tournament->context.roster->seat_of[id]}
            : (MemberIdentity){.skill = slot->skill};
    EntrantMember *member = &entrant->members[entrant->member_count++];
    text_copy(member->name, sizeof member->name, slot->profile.name);
    member->player = id;
}

bool entrants_enter(Tournament *tournament, const TournamentSetup *setup, Error *error) {
    int32_t sizes[UINT8_MAX + 1] = {0};
    int32_t teams[UINT8_MAX + 1];
    int32_t count = 0;
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        const int32_t team = setup->teams[id];
        if (team != 0 && sizes[team]++ == 0) {
            teams[count++] = team;
        }
        if (sizes[team] > MAX_TEAM_SIZE) {
            return FAIL(error, "a team has %d players at most", MAX_TEAM_SIZE);
        }
    }
    TournamentView *view = &tournament->view;
    if (!bracket_create(&view->bracket, setup->format, count, setup->best_of, error)) {
        return false;
    }
    draw_shuffle(teams, count, &tournament->context.game->random);
    memset(view->entrants, 0, sizeof view->entrants);
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        tournament->context.roster->slots[id].is_entrant = setup->teams[id] != 0;
        for (int32_t index = 0; index < count; index++) {
            if (setup->teams[id] == teams[index]) {
                add_member(tournament, index, id);
            }
        }
    }
    return true;
}

// Two games on one machine share their key, so the name decides between them.
static PlayerId find_person(const Tournament *tournament, const MemberIdentity *identity,
                            const char *name) {
    PlayerId found = NOBODY;
    for (int32_t i = 0; i < tournament->context.clients->list.count; i++) {
        const Client *client = tournament->context.clients->list.items[i];
        const PlayerId id = client->seats[identity->seat].player;
        if (client_has_joined(client) && id != NOBODY && keys_equal(client->key, identity->key) &&
            !tournament->context.roster->slots[id].is_entrant &&
            (found == NOBODY || text_equal(roster_name(tournament->context.roster, id), name))) {
            found = id;
        }
    }
    return found;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the names are declared here
#define FOR_EACH_MEMBER(tournament, index, at)                                                     \
    for (int32_t index = 0; index < (tournament)->view.bracket.entrant_count; index++)             \
        for (int32_t at = 0; at < (tournament)->view.entrants[index].member_count; at++)
// NOLINTEND(bugprone-macro-parentheses)

static void bind(Tournament *tournament, EntrantMember *member, PlayerId id) {
    member->player = id;
    if (id != NOBODY) {
        tournament->context.roster->slots[id].is_entrant = true;
        memcpy(member->name, roster_name(tournament->context.roster, id), sizeof member->name);
    }
}

void entrants_find_players(Tournament *tournament) {
    // A slot that has been given up is no entrant's, even if someone else has it by now.
    FOR_EACH_MEMBER (tournament, index, at) {
        EntrantMember *member = &tournament->view.entrants[index].members[at];
        const bool stays = member->player != NOBODY &&
                           tournament->context.roster->slots[member->player].is_entrant;
        bind(tournament, member, stays ? member->player : NOBODY);
    }
    FOR_EACH_MEMBER (tournament, index, at) {
        EntrantMember *member = &tournament->view.entrants[index].members[at];
        const MemberIdentity *identity = &tournament->record.identities[index][at];
        if (member->player == NOBODY && !key_is_zero(identity->key)) {
            bind(tournament, member, find_person(tournament, identity, member->name));
        }
    }
}

void entrants_add_bots(Tournament *tournament) {
    FOR_EACH_MEMBER (tournament, index, at) {
        EntrantMember *member = &tournament->view.entrants[index].members[at];
        const MemberIdentity *identity = &tournament->record.identities[index][at];
        if (member->player == NOBODY && key_is_zero(identity->key)) {
            bind(tournament, member,
                 bot_fill_add(tournament->context.roster, tournament->context.game,
                              tournament->context.config, member->name, identity->skill));
        }
    }
}

void entrants_update_honours(Tournament *tournament) {
    static const Aura AURAS[TOURNAMENT_PLACES] = {AURA_WINNER, AURA_SECOND, AURA_THIRD};
    const TournamentView *view = &tournament->view;
    Aura worn[MAX_PLAYERS] = {AURA_NONE};
    for (int32_t place = 0; view->status == TOURNAMENT_FINISHED && place < TOURNAMENT_PLACES;
         place++) {
        const Entrant *entrant = &view->entrants[ranking_podium(&view->bracket, place)];
        for (int32_t at = 0; at < entrant->member_count; at++) {
            if (entrant->members[at].player != NOBODY) {
                worn[entrant->members[at].player] = AURAS[place];
            }
        }
    }
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        roster_set_podium_aura(tournament->context.roster, tournament->context.game, id, worn[id]);
    }
}

PeopleCount entrants_count_people(const Tournament *tournament) {
    const TournamentView *view = &tournament->view;
    PeopleCount count = {0};
    FOR_EACH_MEMBER (tournament, index, at) {
        if (!key_is_zero(tournament->record.identities[index][at].key) &&
            bracket_next_match(&view->bracket, index) != NO_MATCH) {
            count.all++;
            count.present += view->entrants[index].members[at].player != NOBODY;
        }
    }
    return count;
}

bool entrants_are_teams(const Tournament *tournament) {
    for (int32_t index = 0; index < tournament->view.bracket.entrant_count; index++) {
        if (tournament->view.entrants[index].member_count > 1) {
            return true;
        }
    }
    return false;
}
