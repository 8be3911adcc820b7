#include "shared/tournament/bracket.h"

#include <string.h>

const char *const FORMAT_NAMES[FORMAT_COUNT] = {"knockout", "round-robin"};
const char *const OUTCOME_NAMES[OUTCOME_COUNT] = {"open",    "played",   "awarded",
                                                  "forfeit", "walkover", "bye"};

static void add_match(Bracket *bracket, int32_t round, int32_t first, int32_t second) {
    BracketMatch *match = &bracket->matches[bracket->match_count++];
    match->round = round;
    match->sides[0] = first;
    match->sides[1] = second;
}

// The usual order, in which the seeds of each first match add up to the same number and the best
// two can meet only in the final.
static int32_t seed_at(int32_t position, int32_t round_count) {
    int32_t seed = 0;
    for (int32_t round = 1; round <= round_count; round++) {
        if ((position >> (round_count - round) & 1) != 0) {
            seed = (1 << round) - 1 - seed;
        }
    }
    return seed;
}

static void lay_out_knockout(Bracket *bracket) {
    while (1 << bracket->round_count < bracket->entrant_count) {
        bracket->round_count++;
    }
    const int32_t size = 1 << bracket->round_count;
    for (int32_t position = 0; position < size; position += 2) {
        const int32_t second = seed_at(position + 1, bracket->round_count);
        add_match(bracket, 0, seed_at(position, bracket->round_count),
                  second < bracket->entrant_count ? second : BYE);
    }
    for (int32_t round = 1; round < bracket->round_count; round++) {
        for (int32_t i = 0; i < MAX(size >> (round + 1), 2); i++) {
            add_match(bracket, round, NO_ENTRANT, NO_ENTRANT);
        }
    }
}

// The circle method. Of an odd number, one rests in each round.
static void lay_out_round_robin(Bracket *bracket) {
    const int32_t rounds = bracket->round_count = (bracket->entrant_count - 1) | 1;
    for (int32_t round = 0; round < rounds; round++) {
        for (int32_t i = 0; i <= rounds / 2; i++) {
            const int32_t one = (round + i) % rounds;
            const int32_t other = i == 0 ? rounds : (round + rounds - i) % rounds;
            // Sides alternate, since a map may favour red or blue.
            const bool swaps = (i == 0 ? round : i) % 2 != 0;
            if (other < bracket->entrant_count) {
                add_match(bracket, round, swaps ? other : one, swaps ? one : other);
            }
        }
    }
}

int32_t bracket_source_match(const Bracket *bracket, int32_t match, int32_t side) {
    const int32_t first_round = bracket->match_count / 2;
    if (bracket->format != FORMAT_KNOCKOUT || match < first_round) {
        return NO_MATCH;
    }
    return 2 * (match - first_round - bracket_is_final(bracket, match)) + side;
}

static void decide(BracketMatch *match, int32_t side, Outcome outcome) {
    match->winner = side;
    match->outcome = outcome;
}

static void clear_result(BracketMatch *match) {
    decide(match, 0, OUTCOME_OPEN);
    match->game_count = 0;
}

static void fill_side(Bracket *bracket, int32_t index, int32_t side) {
    const int32_t source = bracket_source_match(bracket, index, side);
    if (source == NO_MATCH) {
        return;
    }
    BracketMatch *match = &bracket->matches[index];
    const int32_t entrant = bracket_is_for_third_place(bracket, index)
                                ? match_loser(&bracket->matches[source])
                                : match_winner(&bracket->matches[source]);
    if (entrant != match->sides[side]) {
        match->sides[side] = entrant;
        clear_result(match);
    }
}

// Carries winners forward, and decides byes and walkovers. Returns true, for its callers to return.
static bool propagate(Bracket *bracket) {
    for (int32_t index = 0; index < bracket->match_count; index++) {
        fill_side(bracket, index, 0);
        fill_side(bracket, index, 1);
        BracketMatch *match = &bracket->matches[index];
        const int32_t bye = match_side_of(match, BYE);
        if (bye != NO_SIDE && match->sides[1 - bye] >= 0) {
            decide(match, 1 - bye, OUTCOME_BYE);
        } else if (match_is_playable(match) && bracket->withdrawn[match->sides[1]]) {
            decide(match, 0, OUTCOME_WALKOVER);
        } else if (match_is_playable(match) && bracket->withdrawn[match->sides[0]]) {
            decide(match, 1, OUTCOME_WALKOVER);
        }
    }
    return true;
}

bool bracket_create(Bracket *bracket, BracketFormat format, int32_t entrant_count, int32_t best_of,
                    Error *error) {
    if (entrant_count < MIN_ENTRANTS || entrant_count > MAX_ENTRANTS) {
        return FAIL(error, "a tournament needs %d to %d players or teams, and this one has %d",
                    MIN_ENTRANTS, MAX_ENTRANTS, entrant_count);
    }
    if (best_of < 1 || best_of > MAX_BEST_OF || best_of % 2 == 0) {
        return FAIL(error, "a match is the best of an odd number of games, from 1 to %d",
                    MAX_BEST_OF);
    }
    memset(bracket, 0, sizeof *bracket);
    bracket->format = format;
    bracket->entrant_count = entrant_count;
    bracket->best_of = best_of;
    if (format == FORMAT_KNOCKOUT) {
        lay_out_knockout(bracket);
    } else {
        lay_out_round_robin(bracket);
    }
    return propagate(bracket);
}

int32_t match_games_won(const BracketMatch *match, int32_t side) {
    int32_t won = 0;
    for (int32_t i = 0; i < match->game_count; i++) {
        won += match->games[i].winner == side;
    }
    return won;
}

// Users count matches from 1.
static bool check_match(const Bracket *bracket, int32_t index, Error *error) {
    if (index < 0 || index >= bracket->match_count) {
        return FAIL(error, "the matches are numbered from 1 to %d", bracket->match_count);
    }
    const BracketMatch *match = &bracket->matches[index];
    return match_has_both_sides(match) ||
           FAIL(error, "match %d %s", index + 1,
                match_side_of(match, BYE) != NO_SIDE ? "is a bye" : "waits for an earlier match");
}

bool bracket_add_game(Bracket *bracket, int32_t index, GameResult game, Error *error) {
    if (!check_match(bracket, index, error)) {
        return false;
    }
    BracketMatch *match = &bracket->matches[index];
    if (match->outcome != OUTCOME_OPEN) {
        return FAIL(error, "match %d is decided already", index + 1);
    }
    match->games[match->game_count++] = game;
    if (match_games_won(match, game.winner) == bracket_games_to_win(bracket)) {
        decide(match, game.winner, OUTCOME_PLAYED);
    }
    return propagate(bracket);
}

bool bracket_award(Bracket *bracket, int32_t index, int32_t side, Outcome outcome, Error *error) {
    if (!check_match(bracket, index, error)) {
        return false;
    }
    BracketMatch *match = &bracket->matches[index];
    if (bracket->withdrawn[match->sides[side]]) {
        return FAIL(error, "the winner has withdrawn: reinstate them first");
    }
    // The deciding game goes, so that the games never contradict the result.
    match->game_count -= match->outcome == OUTCOME_PLAYED;
    decide(match, side, outcome);
    return propagate(bracket);
}

static bool check_reopening(const Bracket *bracket, int32_t index, Error *error) {
    if (!check_match(bracket, index, error)) {
        return false;
    }
    const int32_t *sides = bracket->matches[index].sides;
    return (!bracket->withdrawn[sides[0]] && !bracket->withdrawn[sides[1]]) ||
           FAIL(error, "one side of match %d has withdrawn: reinstate them first", index + 1);
}

bool bracket_undo(Bracket *bracket, int32_t index, Error *error) {
    if (!check_reopening(bracket, index, error)) {
        return false;
    }
    BracketMatch *match = &bracket->matches[index];
    if (match->outcome == OUTCOME_OPEN && match->game_count == 0) {
        return FAIL(error, "match %d has no result yet", index + 1);
    }
    match->game_count -= match->outcome == OUTCOME_OPEN || match->outcome == OUTCOME_PLAYED;
    decide(match, 0, OUTCOME_OPEN);
    return propagate(bracket);
}

bool bracket_replay(Bracket *bracket, int32_t index, Error *error) {
    if (!check_reopening(bracket, index, error)) {
        return false;
    }
    clear_result(&bracket->matches[index]);
    return propagate(bracket);
}

static bool set_withdrawn(Bracket *bracket, int32_t entrant, bool withdrawn, Error *error) {
    if (entrant < 0 || entrant >= bracket->entrant_count) {
        return FAIL(error, "there is no such entrant");
    }
    if (bracket->withdrawn[entrant] == withdrawn) {
        return FAIL(error, "that entrant has %s",
                    withdrawn ? "withdrawn already" : "not withdrawn");
    }
    bracket->withdrawn[entrant] = withdrawn;
    return true;
}

bool bracket_withdraw(Bracket *bracket, int32_t entrant, Error *error) {
    return set_withdrawn(bracket, entrant, true, error) && propagate(bracket);
}

bool bracket_reinstate(Bracket *bracket, int32_t entrant, Error *error) {
    if (!set_withdrawn(bracket, entrant, false, error)) {
        return false;
    }
    for (int32_t i = 0; i < bracket->match_count; i++) {
        BracketMatch *match = &bracket->matches[i];
        if (match->outcome == OUTCOME_WALKOVER && match_loser(match) == entrant) {
            decide(match, 0, OUTCOME_OPEN);
        }
    }
    return propagate(bracket);
}

bool bracket_is_finished(const Bracket *bracket) {
    for (int32_t i = 0; i < bracket->match_count; i++) {
        if (bracket->matches[i].outcome == OUTCOME_OPEN) {
            return false;
        }
    }
    return true;
}

int32_t bracket_next_match(const Bracket *bracket, int32_t entrant) {
    for (int32_t i = 0; i < bracket->match_count; i++) {
        const BracketMatch *match = &bracket->matches[i];
        if (match->outcome == OUTCOME_OPEN && match_side_of(match, entrant) != NO_SIDE) {
            return i;
        }
    }
    return NO_MATCH;
}
