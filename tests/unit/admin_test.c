// Roles, bans, votes, the queue, reconnecting, whispers, pages and settings, through real sessions.
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"

#include <stdio.h>
#include <string.h>

enum { HOME = 0x0702000A, ELSEWHERE = 0x0802000A }; // two addresses, neither loopback

static TestNetwork *open_network(const char *mode) {
    return fixture_network(fixture_arena_map(), mode, 0, "team_balance=0");
}

static void command(TestNetwork *network, const char *line) {
    server_command(network->server, line);
    test_network_run(network, 0.6);
}

static TestClient *join_as(TestNetwork *network, const char *name, Identity identity, uint32_t host,
                           ResumeToken resume) {
    SessionSetup setup = {.join.resume = resume, .identity = identity};
    text_copy(setup.join.profile.name, NAME_SIZE, name);
    TestClient *client = test_network_add_client_with(network, setup, host, CLEAN_LINK);
    test_network_run(network, 1.1);
    return client;
}

static TestClient *join_new(TestNetwork *network, const char *name, uint32_t host) {
    return join_as(network, name, identity_create(), host, (ResumeToken){{0}});
}

static TestClient *reconnect(TestClient *client, const char *name) {
    test_client_leave(client);
    return join_as(client->network, name, client->identity, 0, (ResumeToken){{0}});
}

static void expect_answer(TestClient *client, const char *said, const char *answer) {
    Transcript transcript;
    transcript_follow(&transcript, client);
    test_client_say(client, said);
    event_bus_detach(session_bus(client->session), &transcript.listener);
    assert_contains(transcript.text, answer);
}

static Player *server_player(const TestClient *client) {
    return &test_network_state(client->network)->players[test_client_player(client)];
}

TEST(a_command_needs_its_role) {
    TestNetwork *network = open_network("dm");
    TestClient *ada = join_new(network, "Ada", 0);
    TestClient *bo = join_new(network, "Bo Peep", 0);
    expect_answer(ada, "/kick Bo", "staff only");
    expect_answer(ada, "/role Ada admin", "admins only");
    command(network, "role Ada moderator");
    assert_int_equal(bo->model->roles[test_client_player(ada)], ROLE_MODERATOR);
    assert_true(
        auras_have(bo->model->now->players[test_client_player(ada)].granted, AURA_MODERATOR));
    expect_answer(ada, "/shutdown", "admins only");
    expect_answer(ada, "/status", "#1 Bo Peep");
    command(network, "role #1 moderator");
    expect_answer(ada, "/kick Bo", "do not outrank");
    command(network, "role \"Bo Peep\" player");
    session_say(ada->session, 0, CHANNEL_CONSOLE, "kick \"bo peep\" too loud");
    test_network_run(network, 0.2);
    assert_string_equal(bo->model->reason, "kicked: too loud");
    assert_false(server_wants_to_stop(network->server));
    test_network_destroy(network);
}

TEST(a_ban_follows_the_key_and_the_address_until_it_is_lifted) {
    TestNetwork *network = open_network("dm");
    const TestClient *sibling = join_new(network, "Sibling", HOME);
    TestClient *pest = join_new(network, "Pest", HOME);
    command(network, "ban Pest 2 spam");
    assert_contains(pest->model->reason, "banned for 2 minutes: spam");
    assert_int_equal(sibling->model->state, CONNECTION_PLAYING);
    assert_contains(
        join_as(network, "Other", pest->identity, ELSEWHERE, (ResumeToken){{0}})->model->reason,
        "banned");
    assert_contains(join_new(network, "Fresh", HOME)->model->reason, "banned");
    assert_int_equal(join_new(network, "Stranger", ELSEWHERE)->model->state, CONNECTION_PLAYING);
    command(network, "unban pest");
    pest = reconnect(pest, "Pest");
    command(network, "ban Pest 1");
    test_network_run(network, 60);
    assert_int_equal(reconnect(pest, "Pest")->model->state, CONNECTION_PLAYING);
    test_network_destroy(network);
}

TEST(reconnecting_dodges_neither_a_mute_nor_a_vote_cooldown) {
    TestNetwork *network = open_network("dm");
    TestClient *other = join_new(network, "Other", 0);
    TestClient *pest = join_new(network, "Pest", 0);
    test_client_say(pest, "/vote restart");
    test_client_say(other, "/no");
    command(network, "mute Pest");
    pest = reconnect(pest, "Angel");
    expect_answer(pest, "hello", "You are muted");
    expect_answer(pest, "/vote restart", "before calling another");
    test_network_run(network, 60);
    command(network, "unmute Pest");
    expect_answer(pest, "hello", "hello");
    test_client_say(pest, "/vote restart");
    assert_true(other->model->vote.open);
    test_network_destroy(network);
}

TEST(a_majority_of_keys_carries_a_vote) {
    TestNetwork *network = open_network("dm");
    TestClient *ada = join_new(network, "Ada", 0);
    TestClient *twin = join_as(network, "Twin", ada->identity, 0, (ResumeToken){{0}});
    TestClient *bo = join_new(network, "Bo", 0);
    TestClient *cy = join_new(network, "Cy", 0);
    expect_answer(ada, "/vote map ../secret", "no map");
    expect_answer(ada, "/vote", "you can vote for");
    test_client_say(ada, "/vote mode tdm");
    test_client_say(twin, "/yes");
    assert_true(cy->model->vote.open && cy->model->vote.yes == 1 && cy->model->vote.voters == 3);
    assert_string_equal(cy->model->vote.question, "Play Team deathmatch");
    expect_answer(bo, "/vote restart", "still open");
    test_client_say(bo, "/yes");
    assert_false(cy->model->vote.open);
    assert_string_equal(stage_mode(&cy->model->now->stages[MAIN_STAGE])->name, "tdm");

    test_client_say(bo, "/vote kick Cy");
    test_network_run(network, 26);
    assert_true(!bo->model->vote.open && cy->model->state == CONNECTION_PLAYING);
    test_network_run(network, 40);
    test_client_say(bo, "/vote kick Cy");
    test_client_leave(cy);
    test_client_say(ada, "/yes");
    assert_contains(reconnect(cy, "Cy")->model->reason, "voted out");
    test_network_destroy(network);
}

TEST(a_team_or_a_stage_votes_by_itself) {
    TestNetwork *network = open_network("tdm");
    TestClient *clients[5];
    for (int32_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = join_new(network, (const char[]){(char)('A' + i), '\0'}, 0);
        test_client_say(clients[i], i < 3 ? "/team red" : i == 3 ? "/team blue" : "/open");
    }
    test_client_say(clients[0], "/vote bench C");
    assert_true(clients[1]->model->vote.scope == VOTE_TEAM && clients[1]->model->vote.voters == 3);
    assert_false(clients[3]->model->vote.open);
    expect_answer(clients[4], "/vote restart", "The vote passed");
    test_client_say(clients[1], "/yes");
    assert_int_equal(server_player(clients[2])->team, TEAM_SPECTATORS);
    assert_int_equal(test_network_state(network)->stages[MAIN_STAGE].phase, PHASE_PLAYING);
    test_network_destroy(network);
}

TEST(the_host_s_own_option_retunes_server_and_clients) {
    TestNetwork *network = open_network("dm");
    command(network, "set vote-option Moon=tune gravity 200");
    command(network, "set welcome Be kind.");
    TestClient *client = join_new(network, "Ada", 0);
    const ServerPage *page = &client->model->page;
    assert_string_equal(page->name, "welcome");
    assert_string_equal(page->items.items[0].text, "Be kind.");
    assert_int_equal(page->items.items[2].kind, PAGE_BUTTON);
    const Fixed gravity = client->model->rules->gravity;
    test_client_command(client, page->items.items[2].command);
    assert_near(client->model->rules->gravity, gravity * 200.0 / 1250, 1);
    assert_int_equal(server_world(network->server)->rules.gravity, client->model->rules->gravity);
    test_network_destroy(network);
}

TEST(a_full_server_queues_in_order) {
    TestNetwork *network = open_network("dm");
    command(network, "set max_players 1");
    TestClient *clients[4];
    for (int32_t i = 0; i < COUNT_OF(clients); i++) {
        clients[i] = join_new(network, "Guest", 0);
        assert_int_equal(clients[i]->model->queue_place, i);
    }
    test_client_leave(clients[2]);
    test_client_leave(clients[0]);
    test_network_run(network, 100);
    assert_true(clients[1]->model->state == CONNECTION_PLAYING &&
                clients[1]->model->queue_place == 0);
    assert_int_equal(clients[3]->model->queue_place, 1);
    test_network_destroy(network);
}

TEST(a_resume_token_replaces_the_old_connection_and_restores_team_and_score) {
    TestNetwork *network = open_network("tdm");
    TestClient *old = join_new(network, "Ada", 0);
    const Team team = server_player(old)->team == TEAM_RED ? TEAM_BLUE : TEAM_RED;
    test_client_say(old, team == TEAM_RED ? "/team red" : "/team blue");
    server_player(old)->score = 7;
    const ResumeToken token = old->model->resume;

    const TestClient *thief = join_as(network, "Thief", identity_create(), 0, token);
    const TestClient *twin = join_as(network, "Twin", old->identity, 0, (ResumeToken){{0}});
    assert_true(server_player(thief)->score == 0 && server_player(twin)->score == 0);
    assert_int_equal(old->model->state, CONNECTION_PLAYING);

    TestClient *back = join_as(network, "Ada", old->identity, 0, token);
    assert_contains(old->model->reason, "another connection");
    assert_string_equal(model_name(back->model, test_client_player(back)), "Ada");
    assert_true(server_player(back)->score == 7 && server_player(back)->team == team);

    const ResumeToken next = back->model->resume;
    test_client_leave(back);
    test_network_run(network, 30);
    assert_int_equal(server_player(join_as(network, "Ada", old->identity, 0, token))->score, 0);
    assert_int_equal(server_player(join_as(network, "Ada", old->identity, 0, next))->score, 7);
    test_network_destroy(network);
}

static void search_for_secret(TestNetwork *network, const Message *message) {
    assert_null(memmem(message, sizeof *message, "treasure", 8));
    *(int32_t *)network->context += message->kind == MESSAGE_WHISPER;
}

TEST(a_whisper_s_text_never_reaches_the_server) {
    TestNetwork *network = open_network("dm");
    TestClient *clients[3];
    Transcript heard[3];
    for (int32_t i = 0; i < 3; i++) {
        clients[i] = join_new(network, "Guest", 0);
        transcript_follow(&heard[i], clients[i]);
    }
    int32_t whispers = 0;
    network->context = &whispers;
    network->on_message = search_for_secret;
    session_whisper(clients[0]->session, 0, test_client_player(clients[1]), "the treasure is here");
    test_network_run(network, 0.2);
    assert_int_equal(whispers, 1);
    assert_contains(heard[0].text, "the treasure is here");
    assert_contains(heard[1].text, "the treasure is here");
    assert_null(strstr(heard[2].text, "treasure"));
    test_network_destroy(network);
}

TEST(a_flood_of_requests_ends_the_connection) {
    TestNetwork *network = open_network("dm");
    TestClient *client = join_new(network, "Ada", 0);
    for (int32_t i = 0; i < 250; i++) {
        session_say(client->session, 0, CHANNEL_ALL, "/help");
    }
    test_network_run(network, 0.2);
    assert_contains(client->model->reason, "too many messages");
    test_network_destroy(network);
}

TEST(a_muted_moderator_can_neither_unmute_nor_speak_through_names) {
    TestNetwork *network = open_network("dm");
    TestClient *other = join_new(network, "Other", 0);
    TestClient *pest = join_new(network, "Pest", 0);
    command(network, "role Pest moderator");
    command(network, "mute Pest");
    expect_answer(pest, "/unmute Pest", "cannot lift your own");
    Transcript heard;
    transcript_follow(&heard, other);
    session_set_seat(pest->session, 1, &(Profile){.name = "rude words"});
    test_network_run(network, 0.5);
    assert_int_equal(test_network_state(network)->player_ids.count, 3);
    assert_string_equal(heard.text, "");
    test_network_destroy(network);
}

// Runs right on every seat, and sends a second's inputs in each frame.
static void cheat(TestClient *client) {
    for (Tick ahead = 0; ahead < 30; ahead += 6) {
        Message message = {
            MESSAGE_INPUTS,
            .inputs = {test_network_state(client->network)->step / STEPS_PER_TICK + 7 + ahead, -1,
                       .step_count = 16, .taken = {true, true, true, true}}};
        for (int32_t i = 0; i < MAX_SENT_INPUTS; i++) {
            message.inputs.inputs[i].move = 1;
        }
        test_client_send(client, &message);
    }
}

TEST(a_client_moves_only_its_own_tee_and_only_at_the_clock_s_pace) {
    TestNetwork *network = fixture_network(fixture_hall_map(200), "dm", 0, NULL);
    TestClient *honest = join_new(network, "Honest", 0);
    TestClient *cheater = join_new(network, "Cheater", 0);
    fixture_place_tee(honest, 100, HALL_STAND);
    fixture_place_tee(cheater, 1000, HALL_STAND);
    cheater->after_frame = cheat;
    test_network_run(network, 4);
    assert_near(
        fixed_to_units(test_network_state(network)->tees[test_client_player(honest)].position.x),
        100, 0);
    assert_between(
        fixed_to_units(test_network_state(network)->tees[test_client_player(cheater)].position.x) -
            1000,
        1000, 4 * 500);
    test_network_destroy(network);
}

static void await_page(TestClient *client, const char *name) {
    char request[32];
    snprintf(request, sizeof request, "/page %s", name);
    test_client_say(client, request);
    for (const Seconds end = clock_now() + 60; !text_equal(client->model->page.name, name);) {
        require(clock_now() < end);
        clock_sleep_until(clock_now() + 0.01);
        test_network_run(client->network, 0.05);
    }
}

TEST(a_finished_match_shows_on_the_server_s_pages) {
    ServerServices services = {0};
    Error error;
    services.store =
        store_open(scratch_path("pages.db"), 0, &services.grants, &services.sanctions, &error);
    const ServerConfig config = config_default();
    TestNetwork *network = test_network_create(
        &config, &(Rotation){.maps = {fixture_arena_map()}, .count = 1}, services);
    TestClient *ada = join_new(network, "Ada", 0);
    const TestClient *bo = join_new(network, "Bo", 0);
    server_player(bo)->score = 20;
    test_network_run(network, 0.1);
    await_page(ada, "match");
    const PageItem *items = ada->model->page.items.items;
    assert_true(items[1].kind == PAGE_COLUMNS && items[2].kind == PAGE_ROW);
    assert_string_equal(items[2].cells[0], "Bo");
    assert_string_equal(items[2].cells[1], "20");
    await_page(ada, "leaderboard");
    items = ada->model->page.items.items;
    assert_string_equal(items[text_equal(items[1].cells[0], "Bo") ? 1 : 2].cells[1], "1");
    test_network_destroy(network);
    store_close(services.store);
}

TEST(the_server_puts_effects_on_a_tee_beside_those_of_the_rules) {
    TestNetwork *network = open_network("dm");
    TestClient *client = join_new(network, "Ada", 0);
    server_player(client)->streak = 11;
    command(network, "effect Ada burning");
    command(network, "effect Ada winner");
    command(network, "effect Ada wet");
    const VisibleTee *tee = model_tee(client->model, test_client_player(client));
    const Auras auras = state_auras(&tee->player, &tee->core);
    assert_true(auras_have(auras, AURA_WINNER) && auras.state == AURA_WET &&
                auras.status == AURA_RAMPAGE);
    client = reconnect(client, "Ada");
    assert_true(auras_have(server_player(client)->granted, AURA_WINNER) &&
                server_player(client)->granted.state == AURA_NONE);
    test_network_destroy(network);
}

TEST(maps_may_change_faster_than_clients_can_follow) {
    TestNetwork *network = open_network("dm");
    const TestClient *client = fixture_client(network, "Ada", POOR_LINK);
    for (int32_t i = 0; i < 60; i++) {
        server_command(network->server, i % 2 == 0 ? "mode tdm" : "mode dm");
        test_network_run(network, i % 12 * TICK_SECONDS);
    }
    test_network_run(network, 3);
    assert_int_equal(client->model->state, CONNECTION_PLAYING);
    assert_string_equal(stage_mode(&client->model->now->stages[MAIN_STAGE])->name, "dm");
    test_network_destroy(network);
}

TEST(a_ban_reaches_those_in_the_queue) {
    TestNetwork *network = open_network("dm");
    command(network, "set max_players 1");
    const TestClient *pest = join_new(network, "Pest", 0);
    const TestClient *spare = join_as(network, "Spare", pest->identity, 0, (ResumeToken){{0}});
    assert_int_equal(spare->model->queue_place, 1);
    command(network, "ban Pest 5");
    assert_contains(spare->model->reason, "banned");
    test_network_destroy(network);
}

TEST(someone_who_is_loading_is_within_the_staff_s_reach) {
    TestNetwork *network = open_network("dm");
    TestClient *slow = join_new(network, "Slow", 0);
    TestClient *ada = join_new(network, "Ada", 0);
    command(network, "role Ada admin");
    slow->next_frame += 10;
    command(network, "mode tdm");
    expect_answer(ada, "/status", "#0 Slow: loading");
    expect_answer(ada, "/effect Slow none", "still loading");
    expect_answer(ada, "/bench Slow", "made a spectator");
    command(network, "role Slow moderator");
    assert_int_equal(ada->model->roles[0], ROLE_MODERATOR);
    test_network_run(network, 10);
    assert_int_equal(server_player(slow)->team, TEAM_SPECTATORS);

    server_command(network->server, "mode dm");
    command(network, "kick Slow");
    assert_contains(slow->model->reason, "kicked");
    test_network_destroy(network);
}

TEST(a_score_from_before_a_restart_does_not_come_back) {
    TestNetwork *network = open_network("dm");
    join_new(network, "Bo", 0);
    TestClient *ada = join_new(network, "Ada", 0);
    server_player(ada)->score = 19;
    const ResumeToken token = ada->model->resume;
    test_client_leave(ada);
    test_network_run(network, 0.2);
    command(network, "restart");
    assert_int_equal(server_player(join_as(network, "Ada", ada->identity, 0, token))->score, 0);
    test_network_destroy(network);
}

TEST(no_vote_is_held_on_a_mode_that_the_host_s_maps_cannot_play) {
    TestNetwork *network = open_network("dm");
    command(network, "set rotation quarry");
    expect_answer(join_new(network, "Ada", 0), "/vote mode ctf",
                  "No vote: quarry: Capture the flag needs a red and a blue flag");
    test_network_destroy(network);
}

TEST(without_a_rotation_map_and_mode_follow_each_other) {
    static const char *const VOTES[][3] = {
        {"/vote map quarry", "quarry", "tdm"}, {"/vote map tandem", "tandem", "race"},
        {"/vote mode lms", "quarry", "lms"},   {"/vote mode ctf", "ravine", "ctf"},
        {"/vote mode dm", "ravine", "dm"},     {"/vote mode race", "brook", "race"},
        {"/vote map anvil", "anvil", "dm"},
    };
    TestNetwork *network = open_network("ctf");
    TestClient *client = join_new(network, "Ada", 0);
    for (int32_t i = 0; i < COUNT_OF(VOTES); i++) {
        test_client_say(client, VOTES[i][0]);
        test_network_run(network, 0.5);
        assert_string_equal(server_info(network->server).map, VOTES[i][1]);
        assert_string_equal(server_info(network->server).mode, VOTES[i][2]);
    }
    test_network_destroy(network);
}

TEST(a_lower_player_limit_holds_against_newcomers) {
    TestNetwork *network = open_network("dm");
    command(network, "bots 6");
    command(network, "set max_players 2");
    assert_int_equal(server_info(network->server).players, 2);
    join_new(network, "Ada", 0);
    join_new(network, "Bo", 0);
    assert_int_equal(join_new(network, "Cy", 0)->model->queue_place, 1);
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_command_needs_its_role),
        cmocka_unit_test(a_ban_follows_the_key_and_the_address_until_it_is_lifted),
        cmocka_unit_test(reconnecting_dodges_neither_a_mute_nor_a_vote_cooldown),
        cmocka_unit_test(a_majority_of_keys_carries_a_vote),
        cmocka_unit_test(a_team_or_a_stage_votes_by_itself),
        cmocka_unit_test(the_host_s_own_option_retunes_server_and_clients),
        cmocka_unit_test(a_full_server_queues_in_order),
        cmocka_unit_test(a_resume_token_replaces_the_old_connection_and_restores_team_and_score),
        cmocka_unit_test(a_whisper_s_text_never_reaches_the_server),
        cmocka_unit_test(a_flood_of_requests_ends_the_connection),
        cmocka_unit_test(a_muted_moderator_can_neither_unmute_nor_speak_through_names),
        cmocka_unit_test(a_client_moves_only_its_own_tee_and_only_at_the_clock_s_pace),
        cmocka_unit_test(a_finished_match_shows_on_the_server_s_pages),
        cmocka_unit_test(the_server_puts_effects_on_a_tee_beside_those_of_the_rules),
        cmocka_unit_test(maps_may_change_faster_than_clients_can_follow),
        cmocka_unit_test(a_ban_reaches_those_in_the_queue),
        cmocka_unit_test(someone_who_is_loading_is_within_the_staff_s_reach),
        cmocka_unit_test(a_score_from_before_a_restart_does_not_come_back),
        cmocka_unit_test(no_vote_is_held_on_a_mode_that_the_host_s_maps_cannot_play),
        cmocka_unit_test(without_a_rotation_map_and_mode_follow_each_other),
        cmocka_unit_test(a_lower_player_limit_holds_against_newcomers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
