#include "client/view/hud/tournament_text.h"

#include "shared/base/text.h"

#define APPEND(line, ...) text_append((line).text, sizeof(line).text, __VA_ARGS__)

TournamentText tournament_round_text(const Bracket *bracket, int32_t match) {
    static const char *const LAST_ROUNDS[] = {"Final", "Semi-final", "Quarter-final", "Round of 16",
                                              "Round of 32"};
    const int32_t round = bracket->matches[match].round;
    const int32_t rounds_after = bracket->round_count - 1 - round;
    TournamentText line = {""};
    if (bracket_is_for_third_place(bracket, match)) {
        APPEND(line, "Third place");
    } else if (bracket->format == FORMAT_KNOCKOUT && rounds_after >= 0 &&
               rounds_after < COUNT_OF(LAST_ROUNDS)) {
        APPEND(line, "%s", LAST_ROUNDS[rounds_after]);
    } else {
        APPEND(line, "Round %d", round + 1);
    }
    return line;
}

const char *tournament_hold_text(const TournamentView *view) {
    switch (view->status) {
    case TOURNAMENT_NEEDS_PEOPLE:
        return "On hold until more than half of its people are back";
    case TOURNAMENT_NEEDS_ARENA:
        return "On hold until a fighting mode is played";
    case TOURNAMENT_NEEDS_TEAM_MODE:
        return "On hold until a team mode is played";
    default:
        return "";
    }
}

static TournamentText describe_live(const TournamentView *view, const LiveMatch *live,
                                    int32_t entrant) {
    const BracketMatch *match = &view->bracket.matches[live->match];
    const int32_t side = match_side_of(match, entrant);
    const EntrantName opponent = tournament_entrant_name(view, match->sides[1 - side]);
    TournamentText line = {""};
    if (live->phase == LIVE_WAITING) {
        APPEND(line, "Your match waits %d more seconds for %s", live->seconds_left,
               live->missing_side != side                 ? opponent.text
               : view->entrants[entrant].member_count > 1 ? "your team"
                                                          : "you");
        return line;
    }
    APPEND(line, "%s: you play %s", tournament_round_text(&view->bracket, live->match).text,
           opponent.text);
    if (live->phase == LIVE_CALLED && live->seconds_left > 0) {
        APPEND(line, " in %d", live->seconds_left);
    } else if (view->bracket.best_of > 1) {
        APPEND(line, " · games %d:%d, best of %d", match_games_won(match, side),
               match_games_won(match, 1 - side), view->bracket.best_of);
    }
    return line;
}

static TournamentText describe_next(const TournamentView *view, int32_t index, int32_t entrant) {
    const Bracket *bracket = &view->bracket;
    const BracketMatch *match = &bracket->matches[index];
    const int32_t other = 1 - match_side_of(match, entrant);
    const int32_t source = bracket_source_match(bracket, index, other);
    TournamentText line = {"Next: you play "};
    if (match->sides[other] >= 0) {
        APPEND(line, "%s", tournament_entrant_name(view, match->sides[other]).text);
    } else if (source != NO_MATCH && match_has_both_sides(&bracket->matches[source])) {
        APPEND(line, "%s or %s",
               tournament_entrant_name(view, bracket->matches[source].sides[0]).text,
               tournament_entrant_name(view, bracket->matches[source].sides[1]).text);
    } else {
        APPEND(line, "whoever comes through");
    }
    APPEND(line, " (%s)", tournament_round_text(bracket, index).text);
    return line;
}

TournamentText tournament_player_text(const TournamentView *view, PlayerId id) {
    const int32_t entrant = tournament_entrant_of(view, id);
    if (view->status != TOURNAMENT_RUNNING) {
        return (TournamentText){""};
    }
    if (entrant == NO_ENTRANT) {
        return (TournamentText){"You are watching a tournament, and can play when it is over"};
    }
    const LiveMatch *live = tournament_live_match_of(view, entrant);
    if (live != NULL && match_is_playable(&view->bracket.matches[live->match])) {
        return describe_live(view, live, entrant);
    }
    const int32_t next = bracket_next_match(&view->bracket, entrant);
    return next != NO_MATCH ? describe_next(view, next, entrant)
                            : (TournamentText){"You have no more matches to play"};
}
