// Roles, bans, votes, the queue, coming back, whispers, pages and settings, through real sessions.
#include "base/clock.h"
#include "base/log.h"
#include "base/text.h"
#include "sim/mode.h"
#include "support/process.h"
#include "support/scene.h"
#include "support/transcript.h"

#include <stdio.h>
#include <string.h>

enum { HOME = 0x0702000A, ELSEWHERE = 0x0802000A }; // two addresses, neither loopback

static Party *open_party(const char *mode) {
    return ground_party(ground_arena(), mode, 0, "team_balance=0");
}

static void command(Party *party, const char *line) {
    server_command(party->server, line);
    party_run(party, 0.6);
}

static Guest *arrive(Party *party, const char *name, Identity identity, uint32_t host,
                     ResumeToken resume) {
    SessionSetup setup = {.join.resume = resume, .identity = identity};
    text_copy(setup.join.profile.name, NAME_SIZE, name);
    Guest *guest = party_invite_as(party, setup, host, CLEAN_LINK);
    party_run(party, 1.1);
    return guest;
}

static Guest *newcomer(Party *party, const char *name, uint32_t host) {
    return arrive(party, name, identity_create(), host, (ResumeToken){{0}});
}

static Guest *reconnect(Guest *guest, const char *name) {
    party_leave(guest);
    return arrive(guest->party, name, guest->identity, 0, (ResumeToken){{0}});
}

static void expect_answer(Guest *guest, const char *said, const char *answer) {
    Transcript transcript;
    transcript_follow(&transcript, guest);
    guest_say(guest, said);
    bus_detach(session_bus(guest->session), &transcript.listener);
    assert_contains(transcript.text, answer);
}

static Player *real_player(const Guest *guest) {
    return &party_state(guest->party)->players[guest_player(guest)];
}

TEST(a_command_needs_its_role) {
    Party *party = open_party("dm");
    Guest *ada = newcomer(party, "Ada", 0);
    Guest *bo = newcomer(party, "Bo Peep", 0);
    expect_answer(ada, "/kick Bo", "staff only");
    expect_answer(ada, "/role Ada admin", "admins only");
    command(party, "role Ada moderator");
    assert_int_equal(bo->model->roles[guest_player(ada)], ROLE_MODERATOR);
    assert_true(auras_have(bo->model->now->players[guest_player(ada)].granted, AURA_MODERATOR));
    expect_answer(ada, "/shutdown", "admins only");
    expect_answer(ada, "/status", "#1 Bo Peep");
    command(party, "role #1 moderator");
    expect_answer(ada, "/kick Bo", "do not outrank");
    command(party, "role \"Bo Peep\" player");
    session_say(ada->session, 0, CHANNEL_CONSOLE, "kick \"bo peep\" too loud");
    party_run(party, 0.2);
    assert_string_equal(bo->model->reason, "kicked: too loud");
    assert_false(server_wants_to_stop(party->server));
    party_destroy(party);
}

TEST(a_ban_follows_the_key_and_the_address_until_it_is_lifted) {
    Party *party = open_party("dm");
    const Guest *sibling = newcomer(party, "Sibling", HOME);
    Guest *pest = newcomer(party, "Pest", HOME);
    command(party, "ban Pest 2 spam");
    assert_contains(pest->model->reason, "banned for 2 minutes: spam");
    assert_int_equal(sibling->model->state, CONNECTION_PLAYING);
    assert_contains(
        arrive(party, "Other", pest->identity, ELSEWHERE, (ResumeToken){{0}})->model->reason,
        "banned");
    assert_contains(newcomer(party, "Fresh", HOME)->model->reason, "banned");
    assert_int_equal(newcomer(party, "Stranger", ELSEWHERE)->model->state, CONNECTION_PLAYING);
    command(party, "unban pest");
    pest = reconnect(pest, "Pest");
    command(party, "ban Pest 1");
    party_run(party, 60);
    assert_int_equal(reconnect(pest, "Pest")->model->state, CONNECTION_PLAYING);
    party_destroy(party);
}

TEST(reconnecting_dodges_neither_a_mute_nor_a_vote_cooldown) {
    Party *party = open_party("dm");
    Guest *other = newcomer(party, "Other", 0);
    Guest *pest = newcomer(party, "Pest", 0);
    guest_say(pest, "/vote restart");
    guest_say(other, "/no");
    command(party, "mute Pest");
    pest = reconnect(pest, "Angel");
    expect_answer(pest, "hello", "You are muted");
    expect_answer(pest, "/vote restart", "before calling another");
    party_run(party, 60);
    command(party, "unmute Pest");
    expect_answer(pest, "hello", "hello");
    guest_say(pest, "/vote restart");
    assert_true(other->model->vote.open);
    party_destroy(party);
}

TEST(a_majority_of_keys_carries_a_vote) {
    Party *party = open_party("dm");
    Guest *ada = newcomer(party, "Ada", 0);
    Guest *twin = arrive(party, "Twin", ada->identity, 0, (ResumeToken){{0}});
    Guest *bo = newcomer(party, "Bo", 0);
    Guest *cy = newcomer(party, "Cy", 0);
    expect_answer(ada, "/vote map ../secret", "no map");
    expect_answer(ada, "/vote", "you can vote for");
    guest_say(ada, "/vote mode tdm");
    guest_say(twin, "/yes");
    assert_true(cy->model->vote.open && cy->model->vote.yes == 1 && cy->model->vote.voters == 3);
    assert_string_equal(cy->model->vote.question, "Play Team deathmatch");
    expect_answer(bo, "/vote restart", "still open");
    guest_say(bo, "/yes");
    assert_false(cy->model->vote.open);
    assert_string_equal(stage_mode(&cy->model->now->stages[MAIN_STAGE])->name, "tdm");

    guest_say(bo, "/vote kick Cy");
    party_run(party, 26);
    assert_true(!bo->model->vote.open && cy->model->state == CONNECTION_PLAYING);
    party_run(party, 40);
    guest_say(bo, "/vote kick Cy");
    party_leave(cy);
    guest_say(ada, "/yes");
    assert_contains(reconnect(cy, "Cy")->model->reason, "voted out");
    party_destroy(party);
}

TEST(a_team_or_a_stage_votes_by_itself) {
    Party *party = open_party("tdm");
    Guest *guests[5];
    for (int32_t i = 0; i < COUNT_OF(guests); i++) {
        guests[i] = newcomer(party, (const char[]){(char)('A' + i), '\0'}, 0);
        guest_say(guests[i], i < 3 ? "/team red" : i == 3 ? "/team blue" : "/open");
    }
    guest_say(guests[0], "/vote bench C");
    assert_true(guests[1]->model->vote.scope == VOTE_TEAM && guests[1]->model->vote.voters == 3);
    assert_false(guests[3]->model->vote.open);
    expect_answer(guests[4], "/vote restart", "The vote passed");
    guest_say(guests[1], "/yes");
    assert_int_equal(real_player(guests[2])->team, TEAM_SPECTATORS);
    assert_int_equal(party_state(party)->stages[MAIN_STAGE].phase, PHASE_PLAYING);
    party_destroy(party);
}

TEST(the_host_s_own_option_retunes_server_and_clients) {
    Party *party = open_party("dm");
    command(party, "set vote-option Moon=tune gravity 200");
    command(party, "set welcome Be kind.");
    Guest *guest = newcomer(party, "Ada", 0);
    const ServerPage *page = &guest->model->page;
    assert_string_equal(page->name, "welcome");
    assert_string_equal(page->items.items[0].text, "Be kind.");
    assert_int_equal(page->items.items[2].kind, PAGE_BUTTON);
    const Fixed gravity = guest->model->rules->gravity;
    guest_say(guest, page->items.items[2].command);
    assert_near(guest->model->rules->gravity, gravity * 200.0 / 1250, 1);
    assert_int_equal(server_world(party->server)->rules.gravity, guest->model->rules->gravity);
    party_destroy(party);
}

TEST(a_full_server_queues_in_order) {
    Party *party = open_party("dm");
    command(party, "set max_players 1");
    Guest *guests[4];
    for (int32_t i = 0; i < COUNT_OF(guests); i++) {
        guests[i] = newcomer(party, "Guest", 0);
        assert_int_equal(guests[i]->model->queue_place, i);
    }
    party_leave(guests[2]);
    party_leave(guests[0]);
    party_run(party, 100);
    assert_true(guests[1]->model->state == CONNECTION_PLAYING &&
                guests[1]->model->queue_place == 0);
    assert_int_equal(guests[3]->model->queue_place, 1);
    party_destroy(party);
}

TEST(a_resume_token_replaces_the_old_connection_and_restores_team_and_score) {
    Party *party = open_party("tdm");
    Guest *old = newcomer(party, "Ada", 0);
    const Team team = real_player(old)->team == TEAM_RED ? TEAM_BLUE : TEAM_RED;
    guest_say(old, team == TEAM_RED ? "/team red" : "/team blue");
    real_player(old)->score = 7;
    const ResumeToken token = old->model->resume;

    const Guest *thief = arrive(party, "Thief", identity_create(), 0, token);
    const Guest *twin = arrive(party, "Twin", old->identity, 0, (ResumeToken){{0}});
    assert_true(real_player(thief)->score == 0 && real_player(twin)->score == 0);
    assert_int_equal(old->model->state, CONNECTION_PLAYING);

    Guest *back = arrive(party, "Ada", old->identity, 0, token);
    assert_contains(old->model->reason, "another connection");
    assert_string_equal(model_name(back->model, guest_player(back)), "Ada");
    assert_true(real_player(back)->score == 7 && real_player(back)->team == team);

    const ResumeToken next = back->model->resume;
    party_leave(back);
    party_run(party, 30);
    assert_int_equal(real_player(arrive(party, "Ada", old->identity, 0, token))->score, 0);
    assert_int_equal(real_player(arrive(party, "Ada", old->identity, 0, next))->score, 7);
    party_destroy(party);
}

static void search_for_secret(Party *party, const Message *message) {
    assert_null(memmem(message, sizeof *message, "treasure", 8));
    *(int32_t *)party->context += message->kind == MESSAGE_WHISPER;
}

TEST(a_whisper_s_text_never_reaches_the_server) {
    Party *party = open_party("dm");
    Guest *guests[3];
    Transcript heard[3];
    for (int32_t i = 0; i < 3; i++) {
        guests[i] = newcomer(party, "Guest", 0);
        transcript_follow(&heard[i], guests[i]);
    }
    int32_t whispers = 0;
    party->context = &whispers;
    party->overhear = search_for_secret;
    session_whisper(guests[0]->session, 0, guest_player(guests[1]), "the treasure is here");
    party_run(party, 0.2);
    assert_int_equal(whispers, 1);
    assert_contains(heard[0].text, "the treasure is here");
    assert_contains(heard[1].text, "the treasure is here");
    assert_null(strstr(heard[2].text, "treasure"));
    party_destroy(party);
}

TEST(a_flood_of_requests_ends_the_connection) {
    Party *party = open_party("dm");
    Guest *guest = newcomer(party, "Ada", 0);
    for (int32_t i = 0; i < 250; i++) {
        session_say(guest->session, 0, CHANNEL_ALL, "/help");
    }
    party_run(party, 0.2);
    assert_contains(guest->model->reason, "too many messages");
    party_destroy(party);
}

TEST(a_muted_moderator_can_neither_unmute_nor_speak_through_names) {
    Party *party = open_party("dm");
    Guest *other = newcomer(party, "Other", 0);
    Guest *pest = newcomer(party, "Pest", 0);
    command(party, "role Pest moderator");
    command(party, "mute Pest");
    expect_answer(pest, "/unmute Pest", "cannot lift your own");
    Transcript heard;
    transcript_follow(&heard, other);
    session_set_seat(pest->session, 1, &(Profile){.name = "rude words"});
    party_run(party, 0.5);
    assert_int_equal(party_state(party)->player_ids.count, 3);
    assert_string_equal(heard.text, "");
    party_destroy(party);
}

// Runs right on every seat, and sends a second's inputs in each frame.
static void cheat(Guest *guest) {
    for (Tick ahead = 0; ahead < 30; ahead += 6) {
        Message message = {MESSAGE_INPUTS,
                           .inputs = {party_state(guest->party)->step / STEPS_PER_TICK + 7 + ahead,
                                      -1, .step_count = 16, .taken = {true, true, true, true}}};
        for (int32_t i = 0; i < MAX_SENT_INPUTS; i++) {
            message.inputs.inputs[i].move = 1;
        }
        party_forge(guest, &message);
    }
}

TEST(a_client_moves_only_its_own_tee_and_only_at_the_clock_s_pace) {
    Party *party = ground_party(ground_hall(200), "dm", 0, NULL);
    Guest *honest = newcomer(party, "Honest", 0);
    Guest *cheater = newcomer(party, "Cheater", 0);
    ground_place(honest, 100, HALL_STAND);
    ground_place(cheater, 1000, HALL_STAND);
    cheater->after_frame = cheat;
    party_run(party, 4);
    assert_near(units_of(party_state(party)->tees[guest_player(honest)].position.x), 100, 0);
    assert_between(units_of(party_state(party)->tees[guest_player(cheater)].position.x) - 1000,
                   1000, 4 * 500);
    party_destroy(party);
}

static void await_page(Guest *guest, const char *name) {
    char request[32];
    snprintf(request, sizeof request, "/page %s", name);
    guest_say(guest, request);
    for (const Seconds end = clock_now() + 60; !text_equal(guest->model->page.name, name);) {
        require(clock_now() < end);
        clock_sleep_until(clock_now() + 0.01);
        party_run(guest->party, 0.05);
    }
}

TEST(a_finished_match_shows_on_the_server_s_pages) {
    ServerServices services = {0};
    Error error;
    services.store =
        store_open(scratch_path("pages.db"), 0, &services.grants, &services.sanctions, &error);
    const ServerConfig config = config_default();
    Party *party =
        party_create(&config, &(Rotation){.maps = {ground_arena()}, .count = 1}, services);
    Guest *ada = newcomer(party, "Ada", 0);
    const Guest *bo = newcomer(party, "Bo", 0);
    real_player(bo)->score = 20;
    party_run(party, 0.1);
    await_page(ada, "match");
    const PageItem *items = ada->model->page.items.items;
    assert_true(items[1].kind == PAGE_COLUMNS && items[2].kind == PAGE_ROW);
    assert_string_equal(items[2].cells[0], "Bo");
    assert_string_equal(items[2].cells[1], "20");
    await_page(ada, "leaderboard");
    items = ada->model->page.items.items;
    assert_string_equal(items[text_equal(items[1].cells[0], "Bo") ? 1 : 2].cells[1], "1");
    party_destroy(party);
    store_close(services.store);
}

TEST(the_server_puts_effects_on_a_tee_beside_those_of_the_rules) {
    Party *party = open_party("dm");
    Guest *guest = newcomer(party, "Ada", 0);
    real_player(guest)->streak = 11;
    command(party, "effect Ada burning");
    command(party, "effect Ada winner");
    command(party, "effect Ada wet");
    const SeenTee *tee = model_tee(guest->model, guest_player(guest));
    const Auras auras = state_auras(&tee->player, &tee->core);
    assert_true(auras_have(auras, AURA_WINNER) && auras.state == AURA_WET &&
                auras.status == AURA_RAMPAGE);
    guest = reconnect(guest, "Ada");
    assert_true(auras_have(real_player(guest)->granted, AURA_WINNER) &&
                real_player(guest)->granted.state == AURA_NONE);
    party_destroy(party);
}

TEST(maps_may_change_faster_than_clients_can_follow) {
    Party *party = open_party("dm");
    const Guest *guest = ground_guest(party, "Ada", POOR_LINK);
    for (int32_t i = 0; i < 60; i++) {
        server_command(party->server, i % 2 == 0 ? "mode tdm" : "mode dm");
        party_run(party, i % 12 * TICK_SECONDS);
    }
    party_run(party, 3);
    assert_int_equal(guest->model->state, CONNECTION_PLAYING);
    assert_string_equal(stage_mode(&guest->model->now->stages[MAIN_STAGE])->name, "dm");
    party_destroy(party);
}

TEST(a_ban_reaches_those_in_the_queue) {
    Party *party = open_party("dm");
    command(party, "set max_players 1");
    const Guest *pest = newcomer(party, "Pest", 0);
    const Guest *spare = arrive(party, "Spare", pest->identity, 0, (ResumeToken){{0}});
    assert_int_equal(spare->model->queue_place, 1);
    command(party, "ban Pest 5");
    assert_contains(spare->model->reason, "banned");
    party_destroy(party);
}

TEST(someone_who_is_loading_is_within_the_staff_s_reach) {
    Party *party = open_party("dm");
    Guest *slow = newcomer(party, "Slow", 0);
    Guest *ada = newcomer(party, "Ada", 0);
    command(party, "role Ada admin");
    slow->next_frame += 10;
    command(party, "mode tdm");
    expect_answer(ada, "/status", "#0 Slow: loading");
    expect_answer(ada, "/effect Slow none", "still loading");
    expect_answer(ada, "/bench Slow", "made a spectator");
    command(party, "role Slow moderator");
    assert_int_equal(ada->model->roles[0], ROLE_MODERATOR);
    party_run(party, 10);
    assert_int_equal(real_player(slow)->team, TEAM_SPECTATORS);

    server_command(party->server, "mode dm");
    command(party, "kick Slow");
    assert_contains(slow->model->reason, "kicked");
    party_destroy(party);
}

TEST(a_score_from_before_a_restart_does_not_come_back) {
    Party *party = open_party("dm");
    newcomer(party, "Bo", 0);
    Guest *ada = newcomer(party, "Ada", 0);
    real_player(ada)->score = 19;
    const ResumeToken token = ada->model->resume;
    party_leave(ada);
    party_run(party, 0.2);
    command(party, "restart");
    assert_int_equal(real_player(arrive(party, "Ada", ada->identity, 0, token))->score, 0);
    party_destroy(party);
}

TEST(no_vote_is_held_on_a_mode_that_the_host_s_maps_cannot_play) {
    Party *party = open_party("dm");
    command(party, "set rotation quarry");
    expect_answer(newcomer(party, "Ada", 0), "/vote mode ctf",
                  "No vote: quarry lacks a red and a blue flag");
    party_destroy(party);
}

TEST(without_a_rotation_map_and_mode_follow_each_other) {
    static const char *const VOTES[][3] = {
        {"/vote map quarry", "quarry", "tdm"}, {"/vote map tandem", "tandem", "race"},
        {"/vote mode lms", "quarry", "lms"},   {"/vote mode ctf", "ravine", "ctf"},
        {"/vote mode dm", "ravine", "dm"},     {"/vote mode race", "brook", "race"},
        {"/vote map anvil", "anvil", "dm"},
    };
    Party *party = open_party("ctf");
    Guest *guest = newcomer(party, "Ada", 0);
    for (int32_t i = 0; i < COUNT_OF(VOTES); i++) {
        guest_say(guest, VOTES[i][0]);
        party_run(party, 0.5);
        assert_string_equal(server_billboard(party->server).map, VOTES[i][1]);
        assert_string_equal(server_billboard(party->server).mode, VOTES[i][2]);
    }
    party_destroy(party);
}

TEST(a_lower_player_limit_holds_against_newcomers) {
    Party *party = open_party("dm");
    command(party, "bots 6");
    command(party, "set max_players 2");
    assert_int_equal(server_billboard(party->server).players, 2);
    newcomer(party, "Ada", 0);
    newcomer(party, "Bo", 0);
    assert_int_equal(newcomer(party, "Cy", 0)->model->queue_place, 1);
    party_destroy(party);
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
