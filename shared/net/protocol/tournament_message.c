#include "shared/net/protocol/tournament_message.h"

#include "shared/base/text.h"
#include "shared/net/transport/bit_stream_members.h"

#include <string.h>

_Static_assert(MAX_BRACKET_MATCHES % MATCHES_PER_MESSAGE == 0, "the last group must be whole");

static void code_best_of(BitStream *stream, int32_t *best_of) {
    *best_of = 2 * bit_stream_int(stream, *best_of / 2, 0, MAX_BEST_OF / 2) + 1;
}

static void code_entrant(BitStream *stream, Entrant *entrant) {
    CODE(int, entrant->member_count, 0, MAX_TEAM_SIZE);
    for (int32_t i = 0; i < entrant->member_count; i++) {
        CODE_TEXT(entrant->members[i].name);
        CODE(int, entrant->members[i].player, NOBODY, MAX_PLAYERS - 1);
    }
}

static void code_match(BitStream *stream, BracketMatch *match) {
    CODE_ENUM(Outcome, match->outcome, OUTCOME_COUNT - 1);
    CODE(int, match->winner, 0, 1);
    CODE(int, match->round, 0, MAX_ENTRANTS - 1);
    CODE(int, match->sides[0], BYE, MAX_ENTRANTS - 1);
    CODE(int, match->sides[1], BYE, MAX_ENTRANTS - 1);
    CODE(int, match->game_count, 0, MAX_BEST_OF);
    for (GameResult *game = match->games; game < match->games + match->game_count; game++) {
        game->winner = (int16_t)bit_stream_int(stream, game->winner, 0, 1);
        for (int32_t side = 0; side < 2; side++) {
            game->scores[side] =
                (int16_t)bit_stream_int(stream, game->scores[side], INT16_MIN, INT16_MAX);
        }
    }
}

static void code_live(BitStream *stream, LiveMatches *matches) {
    CODE(int, matches->count, 0, MAX_LIVE_MATCHES);
    for (LiveMatch *live = matches->items; live < matches->items + matches->count; live++) {
        CODE(int, live->match, 0, MAX_BRACKET_MATCHES - 1);
        CODE_ENUM(LivePhase, live->phase, LIVE_GAME_OVER);
        CODE(int, live->stage, 0, MAX_STAGES - 1);
        CODE(int, live->seconds_left, 0, MAX_WAIT_SECONDS);
        CODE(int, live->missing_side, 0, 1);
        CODE(int, live->scores[0], INT16_MIN, INT16_MAX);
        CODE(int, live->scores[1], INT16_MIN, INT16_MAX);
    }
}

void tournament_message_code(BitStream *stream, TournamentMessage *message) {
    switch (CODE_ENUM(TournamentPart, message->part, TOURNAMENT_PART_STATUS)) {
    case TOURNAMENT_PART_LAYOUT:
        CODE_ENUM(BracketFormat, message->layout.format, FORMAT_COUNT - 1);
        CODE(int, message->layout.entrant_count, MIN_ENTRANTS, MAX_ENTRANTS);
        code_best_of(stream, &message->layout.best_of);
        break;
    case TOURNAMENT_PART_ENTRANT:
        CODE(int, message->index, 0, MAX_ENTRANTS - 1);
        code_entrant(stream, &message->entrant);
        CODE_BOOL(message->withdrawn);
        break;
    case TOURNAMENT_PART_MATCHES:
        CODE(int, message->index, 0, MAX_BRACKET_MATCHES / MATCHES_PER_MESSAGE - 1);
        for (int32_t i = 0; i < MATCHES_PER_MESSAGE; i++) {
            code_match(stream, &message->matches[i]);
        }
        break;
    case TOURNAMENT_PART_LIVE:
        code_live(stream, &message->live);
        break;
    case TOURNAMENT_PART_STATUS:
        CODE_ENUM(TournamentStatus, message->status, TOURNAMENT_NEEDS_TEAM_MODE);
        break;
    }
}

void tournament_setup_code(BitStream *stream, TournamentSetup *setup) {
    CODE_ENUM(BracketFormat, setup->format, FORMAT_COUNT - 1);
    code_best_of(stream, &setup->best_of);
    CODE(int, setup->wait_seconds, 0, MAX_WAIT_SECONDS);
    bit_stream_data(stream, setup->teams, MAX_PLAYERS);
}

TournamentMessage tournament_view_part(const TournamentView *view, TournamentPart part,
                                       int32_t index) {
    const Bracket *bracket = &view->bracket;
    TournamentMessage message = {part, .index = index};
    switch (part) {
    case TOURNAMENT_PART_LAYOUT:
        message.layout.format = bracket->format;
        message.layout.entrant_count = bracket->entrant_count;
        message.layout.best_of = bracket->best_of;
        break;
    case TOURNAMENT_PART_ENTRANT:
        message.entrant = view->entrants[index];
        message.withdrawn = bracket->withdrawn[index];
        break;
    case TOURNAMENT_PART_MATCHES:
        memcpy(message.matches, &bracket->matches[(ptrdiff_t)index * MATCHES_PER_MESSAGE],
               sizeof message.matches);
        break;
    case TOURNAMENT_PART_LIVE:
        message.live = view->live;
        break;
    case TOURNAMENT_PART_STATUS:
        message.status = view->status;
        break;
    }
    return message;
}

void tournament_view_apply(TournamentView *view, const TournamentMessage *message) {
    Bracket *bracket = &view->bracket;
    Error error;
    switch (message->part) {
    case TOURNAMENT_PART_LAYOUT:
        memset(view, 0, sizeof *view);
        bracket_create(bracket, message->layout.format, message->layout.entrant_count,
                       message->layout.best_of, &error);
        break;
    case TOURNAMENT_PART_ENTRANT:
        view->entrants[message->index] = message->entrant;
        bracket->withdrawn[message->index] = message->withdrawn;
        break;
    case TOURNAMENT_PART_MATCHES:
        memcpy(&bracket->matches[(ptrdiff_t)message->index * MATCHES_PER_MESSAGE], message->matches,
               sizeof message->matches);
        break;
    case TOURNAMENT_PART_LIVE:
        view->live = message->live;
        break;
    case TOURNAMENT_PART_STATUS:
        view->status = bracket->match_count > 0 ? message->status : TOURNAMENT_NONE;
        break;
    }
}

int32_t tournament_entrant_of(const TournamentView *view, PlayerId id) {
    for (int32_t entrant = 0; id != NOBODY && entrant < view->bracket.entrant_count; entrant++) {
        for (int32_t i = 0; i < view->entrants[entrant].member_count; i++) {
            if (view->entrants[entrant].members[i].player == id) {
                return entrant;
            }
        }
    }
    return NO_ENTRANT;
}

const LiveMatch *tournament_live_match(const TournamentView *view, int32_t match) {
    for (int32_t i = 0; i < view->live.count; i++) {
        if (view->live.items[i].match == match) {
            return &view->live.items[i];
        }
    }
    return NULL;
}

const LiveMatch *tournament_live_match_of(const TournamentView *view, int32_t entrant) {
    for (int32_t i = 0; entrant >= 0 && i < view->live.count; i++) {
        if (match_side_of(&view->bracket.matches[view->live.items[i].match], entrant) != NO_SIDE) {
            return &view->live.items[i];
        }
    }
    return NULL;
}

EntrantName tournament_entrant_name(const TournamentView *view, int32_t entrant) {
    EntrantName name = {""};
    for (int32_t i = 0; entrant >= 0 && i < view->entrants[entrant].member_count; i++) {
        text_append(name.text, sizeof name.text, "%s%s", i > 0 ? " & " : "",
                    view->entrants[entrant].members[i].name);
    }
    return name;
}
