// Properties of brackets of every size, under random results and corrections.
#include "server/tournament/tournament_json.h"
#include "shared/tournament/draw.h"
#include "shared/tournament/ranking.h"
#include "tests/support/check.h"

static Error error;

static Bracket *create(BracketFormat format, int32_t entrants, int32_t best_of) {
    Bracket *bracket = NEW(Bracket);
    require(bracket_create(bracket, format, entrants, best_of, &error));
    return bracket;
}

static int32_t random_playable_match(const Bracket *bracket, Random *random) {
    const int32_t first = random_int(random, 0, bracket->match_count - 1);
    for (int32_t i = 0; i < bracket->match_count; i++) {
        if (match_is_playable(&bracket->matches[(first + i) % bracket->match_count])) {
            return (first + i) % bracket->match_count;
        }
    }
    return NO_MATCH;
}

static void win_game(Bracket *bracket, int32_t match, int32_t side, int32_t loser_score) {
    GameResult game = {.winner = (int16_t)side};
    game.scores[side] = 10;
    game.scores[1 - side] = (int16_t)loser_score;
    require(bracket_add_game(bracket, match, game, &error));
}

static void play_out(Bracket *bracket, Random *random, bool better_seed_wins) {
    while (!bracket_is_finished(bracket)) {
        assert_int_equal(ranking_podium(bracket, 0), NO_ENTRANT);
        const int32_t match = random_playable_match(bracket, random);
        require(match != NO_MATCH);
        const int32_t *sides = bracket->matches[match].sides;
        win_game(bracket, match, better_seed_wins ? sides[1] < sides[0] : random_int(random, 0, 1),
                 random_int(random, 0, 9));
    }
}

static void check_podium(const Bracket *bracket) {
    int32_t places[TOURNAMENT_PLACES];
    for (int32_t place = 0; place < TOURNAMENT_PLACES; place++) {
        places[place] = ranking_podium(bracket, place);
        assert_between(places[place], 0, bracket->entrant_count - 1);
    }
    assert_true(places[0] != places[1] && places[0] != places[2] && places[1] != places[2]);
}

static void check_nobody_is_twice_in_a_round(const Bracket *bracket) {
    bool seen[MAX_ENTRANTS][MAX_ENTRANTS] = {{false}};
    for (int32_t i = 0; i < 2 * bracket->match_count; i++) {
        const BracketMatch *match = &bracket->matches[i / 2];
        if (match->sides[i % 2] >= 0) {
            require(!seen[match->round][match->sides[i % 2]]);
            seen[match->round][match->sides[i % 2]] = true;
        }
    }
}

TEST(a_knockout_gives_its_byes_to_the_best_seeds_and_one_each) {
    for (int32_t size = MIN_ENTRANTS; size <= MAX_ENTRANTS; size++) {
        Bracket *bracket = create(FORMAT_KNOCKOUT, size, 1);
        const int32_t byes = bracket->match_count - size;
        int32_t upper_byes = 0;
        uint64_t seen = 0;
        for (int32_t i = 0; i < bracket->match_count / 2; i++) {
            const int32_t *sides = bracket->matches[i].sides;
            assert_int_equal(sides[1] == BYE, sides[0] < byes);
            seen |= (uint64_t)1 << sides[0] | (sides[1] == BYE ? 0 : (uint64_t)1 << sides[1]);
            upper_byes += sides[1] == BYE && i < bracket->match_count / 4;
        }
        assert_int_equal(seen, ((uint64_t)1 << size) - 1);
        assert_between(2 * upper_byes - byes, -1, 1);
        free(bracket);
    }
}

TEST(if_the_better_seed_always_wins_the_podium_is_the_first_three_seeds) {
    Random random = {.seed = 1};
    for (int32_t i = 2 * MIN_ENTRANTS; i <= 2 * MAX_ENTRANTS + 1; i++) {
        Bracket *bracket = create((BracketFormat)(i % 2), i / 2, 1);
        play_out(bracket, &random, true);
        for (int32_t place = 0; place < TOURNAMENT_PLACES; place++) {
            assert_int_equal(ranking_podium(bracket, place), place);
        }
        free(bracket);
    }
}

TEST(in_a_knockout_only_the_champion_never_loses_and_third_place_is_played_for) {
    Random random = {.seed = 2};
    for (int32_t i = 4 * MIN_ENTRANTS; i < 4 * (MAX_ENTRANTS + 1); i++) {
        const int32_t size = i / 4;
        Bracket *bracket = create(FORMAT_KNOCKOUT, size, 2 * (i % 4) + 1);
        play_out(bracket, &random, false);
        check_podium(bracket);
        check_nobody_is_twice_in_a_round(bracket);
        int32_t losses[MAX_ENTRANTS] = {0};
        for (int32_t index = 0; index < bracket->match_count; index++) {
            const BracketMatch *match = &bracket->matches[index];
            if (match->outcome == OUTCOME_PLAYED) {
                losses[match_loser(match)] += !bracket_is_for_third_place(bracket, index);
                assert_int_equal(match_games_won(match, match->winner), i % 4 + 1);
                assert_true(match_games_won(match, 1 - match->winner) <= i % 4);
            }
        }
        for (int32_t entrant = 0; entrant < size; entrant++) {
            assert_int_equal(losses[entrant], entrant != ranking_podium(bracket, 0));
        }
        assert_int_equal(bracket->matches[bracket->match_count - 2].outcome,
                         size == 3 ? OUTCOME_BYE : OUTCOME_PLAYED);
        free(bracket);
    }
}

TEST(in_a_round_robin_all_meet_once_and_the_table_follows_the_wins) {
    Random random = {.seed = 3};
    for (int32_t size = MIN_ENTRANTS; size <= MAX_ENTRANTS; size++) {
        Bracket *bracket = create(FORMAT_ROUND_ROBIN, size, 1);
        assert_int_equal(bracket->match_count, size * (size - 1) / 2);
        check_nobody_is_twice_in_a_round(bracket);
        bool have_met[MAX_ENTRANTS][MAX_ENTRANTS] = {{false}};
        int32_t first_sides[MAX_ENTRANTS] = {0};
        for (int32_t i = 0; i < bracket->match_count; i++) {
            const int32_t *sides = bracket->matches[i].sides;
            require(sides[0] != sides[1] && !have_met[sides[0]][sides[1]]);
            have_met[sides[0]][sides[1]] = have_met[sides[1]][sides[0]] = true;
            first_sides[sides[0]]++;
        }
        play_out(bracket, &random, false);
        check_podium(bracket);
        TableRow rows[MAX_ENTRANTS];
        ranking_table(bracket, rows);
        for (int32_t i = 0; i < size; i++) {
            assert_between(2 * first_sides[i] - (size - 1), -1, 1);
            assert_int_equal(rows[i].wins + rows[i].losses, size - 1);
            assert_true(i == 0 || rows[i - 1].wins >= rows[i].wins);
        }
        free(bracket);
    }
}

static void beat(Bracket *bracket, int32_t winner, int32_t loser, int32_t loser_score) {
    int32_t index = 0;
    while (match_side_of(&bracket->matches[index], winner) == NO_SIDE ||
           match_side_of(&bracket->matches[index], loser) == NO_SIDE) {
        index++;
    }
    win_game(bracket, index, match_side_of(&bracket->matches[index], winner), loser_score);
}

static void expect_podium(Bracket *bracket, int32_t first, int32_t second, int32_t third) {
    assert_int_equal(ranking_podium(bracket, 0), first);
    assert_int_equal(ranking_podium(bracket, 1), second);
    assert_int_equal(ranking_podium(bracket, 2), third);
    free(bracket);
}

TEST(ties_go_by_head_to_head_then_games_then_score_then_seed) {
    Bracket *bracket = create(FORMAT_ROUND_ROBIN, 4, 1);
    static const int32_t RESULTS[][3] = {{3, 0, 9}, {3, 1, 9}, {2, 3, 0},
                                         {0, 1, 0}, {0, 2, 0}, {1, 2, 9}};
    for (int32_t i = 0; i < COUNT_OF(RESULTS); i++) {
        beat(bracket, RESULTS[i][0], RESULTS[i][1], RESULTS[i][2]);
    }
    expect_podium(bracket, 3, 0, 1);

    bracket = create(FORMAT_ROUND_ROBIN, 3, 3);
    beat(bracket, 1, 0, 0);
    for (int32_t i = 0; i < 6; i++) {
        beat(bracket, i % 3, (i + 1) % 3, i % 3 == 0 ? 0 : 9);
    }
    expect_podium(bracket, 1, 2, 0);

    for (int32_t margin = 0; margin < 2; margin++) {
        bracket = create(FORMAT_ROUND_ROBIN, 3, 1);
        for (int32_t i = 0; i < 3; i++) {
            beat(bracket, i, (i + 1) % 3, i == 2 ? 5 - margin : 5);
        }
        expect_podium(bracket, 2 * margin, 1, 2 - 2 * margin);
    }
}

TEST(another_winner_clears_only_the_matches_that_follow_from_it) {
    Random random = {.seed = 4};
    Bracket *bracket = create(FORMAT_KNOCKOUT, 8, 1);
    play_out(bracket, &random, true);
    require(bracket_award(bracket, 0, 0, OUTCOME_AWARDED, &error));
    assert_true(bracket_is_finished(bracket));
    require(bracket_award(bracket, 0, 1, OUTCOME_AWARDED, &error));
    for (int32_t i = 1; i < bracket->match_count; i++) {
        assert_int_equal(bracket->matches[i].outcome == OUTCOME_OPEN, i == 4 || i >= 6);
    }
    assert_int_equal(bracket->matches[4].sides[0], 7);
    assert_int_equal(bracket->matches[7].sides[0], NO_ENTRANT);
    free(bracket);
}

static void change_at_random(Bracket *bracket, Random *random) {
    const int32_t match = random_int(random, -1, bracket->match_count);
    const int32_t entrant = random_int(random, -1, bracket->entrant_count);
    const int32_t side = random_int(random, 0, 1);
    const int32_t kind = random_int(random, 0, 11);
    const uint64_t before =
        hash_bytes(0, bracket->matches, sizeof(BracketMatch) * (size_t)bracket->match_count);
    const bool is_done = kind == 0   ? bracket_award(bracket, match, side, OUTCOME_AWARDED, &error)
                         : kind == 1 ? bracket_undo(bracket, match, &error)
                         : kind == 2 ? bracket_replay(bracket, match, &error)
                         : kind == 3 ? bracket_withdraw(bracket, entrant, &error)
                         : kind <= 5
                             ? bracket_reinstate(bracket, entrant, &error)
                             : bracket_add_game(bracket, random_playable_match(bracket, random),
                                                (GameResult){(int16_t)side, {3, -2}}, &error);
    assert_true(is_done ||
                before == hash_bytes(0, bracket->matches,
                                     sizeof(BracketMatch) * (size_t)bracket->match_count));
}

static void check_consistency(const Bracket *bracket) {
    check_nobody_is_twice_in_a_round(bracket);
    for (int32_t i = 0; i < bracket->match_count; i++) {
        const BracketMatch *match = &bracket->matches[i];
        const int32_t most = MAX(match_games_won(match, 0), match_games_won(match, 1));
        require((most == bracket_games_to_win(bracket)) == (match->outcome == OUTCOME_PLAYED));
        require(match_has_both_sides(match) || match->game_count == 0);
        require(!match_is_playable(match) ||
                (!bracket->withdrawn[match->sides[0]] && !bracket->withdrawn[match->sides[1]]));
    }
}

static void expect_same_matches(const Bracket *a, const Bracket *b) {
    require(a->match_count == b->match_count);
    for (int32_t i = 0; i < a->match_count; i++) {
        const BracketMatch *one = &a->matches[i];
        const BracketMatch *other = &b->matches[i];
        require(one->outcome == other->outcome && match_winner(one) == match_winner(other) &&
                match_loser(one) == match_loser(other) && one->game_count == other->game_count);
        assert_memory_equal(one->games, other->games, sizeof(GameResult) * (size_t)one->game_count);
    }
    assert_memory_equal(a->withdrawn, b->withdrawn, sizeof a->withdrawn);
}

static void check_stored_form(const Bracket *bracket) {
    TournamentView *views = NEW_ARRAY(TournamentView, 2);
    TournamentRecord record = {.wait_seconds = 1};
    views[0].bracket = *bracket;
    for (int32_t i = 0; i < bracket->entrant_count; i++) {
        views[0].entrants[i] = (Entrant){1, {{.name = "Bot"}}};
    }
    cJSON *json = tournament_to_json(5, &views[0], &record);
    int64_t saved = 0;
    assert_string_equal(
        tournament_from_json(json, &views[1], &record, &saved, &error) ? "" : error.text, "");
    expect_same_matches(bracket, &views[1].bracket);
    cJSON_Delete(json);
    free(views);
}

TEST(any_corrections_leave_a_bracket_that_can_be_stored_and_finished) {
    Random random = {.seed = 5};
    for (int32_t i = 2 * MIN_ENTRANTS; i <= 2 * MAX_ENTRANTS + 1; i++) {
        Bracket *bracket = create((BracketFormat)(i % 2), i / 2, i % 3 == 0 ? 3 : 1);
        for (int32_t change = 1; change <= 120; change++) {
            change_at_random(bracket, &random);
            check_consistency(bracket);
            if (change % (bracket->format == FORMAT_KNOCKOUT ? 10 : 60) == 0) {
                check_stored_form(bracket);
            }
        }
        play_out(bracket, &random, false);
        check_podium(bracket);
        free(bracket);
    }
}

TEST(drawn_teams_differ_in_size_by_one_at_most) {
    Random random = {.seed = 6};
    for (int32_t players = 1; players <= 40; players++) {
        for (int32_t size = 1; size <= MAX_TEAM_SIZE; size++) {
            int32_t teams[40];
            int32_t sizes[40] = {0};
            draw_teams(teams, players, size, &random);
            for (int32_t i = 0; i < players; i++) {
                sizes[teams[i]]++;
            }
            for (int32_t team = 0; team < draw_team_count(players, size); team++) {
                assert_between(sizes[team], MAX(sizes[0] - 1, 1), MIN(sizes[0], size));
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_knockout_gives_its_byes_to_the_best_seeds_and_one_each),
        cmocka_unit_test(if_the_better_seed_always_wins_the_podium_is_the_first_three_seeds),
        cmocka_unit_test(in_a_knockout_only_the_champion_never_loses_and_third_place_is_played_for),
        cmocka_unit_test(in_a_round_robin_all_meet_once_and_the_table_follows_the_wins),
        cmocka_unit_test(ties_go_by_head_to_head_then_games_then_score_then_seed),
        cmocka_unit_test(another_winner_clears_only_the_matches_that_follow_from_it),
        cmocka_unit_test(any_corrections_leave_a_bracket_that_can_be_stored_and_finished),
        cmocka_unit_test(drawn_teams_differ_in_size_by_one_at_most),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
