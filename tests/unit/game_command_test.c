// The chat lines that game commands are sent as.
#include "shared/net/protocol/game_command.h"
#include "tests/support/check.h"

static void expect_text(GameCommand command, const char *text) {
    const GameCommandText line = game_command_text(&command);
    assert_string_equal(line.text, text);
}

TEST(a_command_is_spelled_as_a_player_would_type_it) {
    expect_text((GameCommand){.kind = GAME_COMMAND_KILL}, "/kill");
    expect_text((GameCommand){GAME_COMMAND_TEAM, .team = TEAM_BLUE}, "/team blue");
    expect_text((GameCommand){GAME_COMMAND_EMOTE, .emote = 0}, "/emote 1");
    expect_text(game_command_with(GAME_COMMAND_PAGE, "match"), "/page match");
    expect_text(game_command_vote(VOTE_KIND_MAP, "quarry"), "/vote map quarry");
}

TEST(every_command_and_vote_has_a_name) {
    for (GameCommandKind kind = 0; kind < GAME_COMMAND_COUNT; kind++) {
        assert_non_null(game_command_name(kind));
    }
    for (VoteKind vote = 0; vote < VOTE_KIND_COUNT; vote++) {
        assert_non_null(vote_kind_name(vote));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_is_spelled_as_a_player_would_type_it),
        cmocka_unit_test(every_command_and_vote_has_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
