// Game commands, sent as typed messages and as chat lines.
#include "shared/net/protocol/game_command.h"
#include "shared/sim/mode.h"
#include "tests/lab/fixtures.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

#include <string.h>

typedef struct {
    TestNetwork *network;
    TestClient *client;
    Transcript transcript;
} Fixture;

static void begin(Fixture *fixture) {
    fixture->network = fixture_network(fixture_arena_map(), "tdm", 0, "team_balance=0");
    fixture->client = test_network_add_client(fixture->network, "Ada", "", CLEAN_LINK);
    test_network_run(fixture->network, 1.1);
    transcript_follow(&fixture->transcript, fixture->client);
}

static const Player *player_of(const Fixture *fixture) {
    return &test_network_state(fixture->network)->players[test_client_player(fixture->client)];
}

TEST(a_message_and_its_chat_line_do_the_same) {
    const struct {
        const char *line;
        GameCommand command;
    } cases[] = {
        {"/team blue", {GAME_COMMAND_TEAM, .team = TEAM_BLUE}},
        {"/open lms", {GAME_COMMAND_OPEN, .number = mode_named("lms")->id}},
        {"/stage", {GAME_COMMAND_STAGE, .number = LIST_STAGES}},
        {"/stage 77", {GAME_COMMAND_STAGE, .number = 77}},
        {"/stage 0", {GAME_COMMAND_STAGE, .number = MAIN_STAGE}},
        {"/spectate", {.kind = GAME_COMMAND_SPECTATE}},
        {"/emote 3", {GAME_COMMAND_EMOTE, .emote = 2}},
        {"/vote restart", game_command_vote(VOTE_KIND_RESTART, "")},
        {"/vote nonsense", game_command_vote(VOTE_KIND_OPTION, "nonsense")},
    };
    Fixture typed, sent;
    begin(&typed);
    begin(&sent);
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        test_client_say(typed.client, cases[i].line);
        test_client_command(sent.client, cases[i].command);
        assert_int_equal(player_of(&typed)->team, player_of(&sent)->team);
        assert_int_equal(player_of(&typed)->stage, player_of(&sent)->stage);
        assert_string_equal(typed.transcript.text, sent.transcript.text);
    }
    assert_contains(sent.transcript.text, "Stage 1 (Last tee standing): Ada");
    assert_contains(sent.transcript.text, "The vote passed: Restart the match");
    test_network_destroy(typed.network);
    test_network_destroy(sent.network);
}

TEST(a_message_is_checked_and_limited_as_a_chat_command_is) {
    Fixture fixture;
    begin(&fixture);
    test_client_command(fixture.client, (GameCommand){GAME_COMMAND_OPEN, .number = 999});
    assert_contains(fixture.transcript.text, "no such mode");
    server_command(fixture.network->server, "mute Ada 5");
    test_network_run(fixture.network, 0.6);
    test_client_command(fixture.client, (GameCommand){.kind = GAME_COMMAND_SPECTATE});
    assert_int_equal(player_of(&fixture)->team, TEAM_SPECTATORS);
    server_command(fixture.network->server, "bench Ada");
    test_network_run(fixture.network, 0.6);
    const GameCommand play = {.kind = GAME_COMMAND_PLAY};
    session_send_command(fixture.client->session, 1, &play); // nobody has that seat
    for (int32_t i = 0; i < 30; i++) {
        session_send_command(fixture.client->session, 0, &play);
    }
    test_network_run(fixture.network, 0.6);
    assert_contains(fixture.transcript.text, "You were benched");
    assert_contains(fixture.transcript.text, "Not so fast");
    test_network_destroy(fixture.network);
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
        cmocka_unit_test(a_message_and_its_chat_line_do_the_same),
        cmocka_unit_test(a_message_is_checked_and_limited_as_a_chat_command_is),
        cmocka_unit_test(every_command_and_vote_has_a_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
