// Joining, leaving, bots, chat and map changes, through real sessions.
#include "base/log.h"
#include "base/text.h"
#include "sim/mode.h"
#include "support/scene.h"
#include "support/transcript.h"

#include <string.h>

static int32_t count_bots(Party *party) {
    int32_t bots = 0;
    FOR_EACH_ID (id, party_state(party)->player_ids) {
        bots += party_state(party)->players[id].bot;
    }
    return bots;
}

static Party *party_with(void (*adjust)(ServerConfig *config)) {
    ServerConfig config = config_default();
    config.start.seed = 1;
    adjust(&config);
    log_set_level(LOG_ERROR);
    return party_create(&config, &(Rotation){.maps = {ground_arena(), ground_hall(30)}, .count = 2},
                        (ServerServices){0});
}

TEST(someone_joining_late_gets_names_and_scores) {
    Party *party = ground_party(ground_arena(), "dm", 6, "score_limit=999");
    party_run(party, 40);
    assert_true(server_totals(party->server).kills > 3);
    const Guest *guest = ground_guest(party, "late", POOR_LINK);
    party->next_tick += 0.3;
    party_run(party, 0.25);
    assert_int_equal(guest->model->now->player_ids.count, 6);
    FOR_EACH_ID (id, party_state(party)->player_ids) {
        assert_int_equal(guest->model->now->players[id].score,
                         party_state(party)->players[id].score);
        assert_true(guest->model->known[id] && model_name(guest->model, id)[0] != '\0');
    }
    party_destroy(party);
}

TEST(bots_give_way_to_people_and_come_back) {
    Party *party = ground_party(ground_arena(), "tdm", 4, NULL);
    Guest *first = ground_guest(party, "a", CLEAN_LINK);
    Guest *second = ground_guest(party, "b", CLEAN_LINK);
    assert_int_equal(count_bots(party), 2);
    assert_int_equal(server_totals(party->server).peak_players, 4);
    guest_say(second, "/spectate");
    assert_int_equal(count_bots(party), 3);
    party_leave(first);
    party_run(party, 0.2);
    assert_int_equal(count_bots(party), 4);
    party_destroy(party);
}

static void make_private(ServerConfig *config) {
    text_copy(config->password, sizeof config->password, "sesame");
    config->max_players = config->bots = 1;
}

TEST(refusals_say_why) {
    Party *party = party_with(make_private);
    party_run(party, 0.5);
    const Guest *guests[] = {party_invite(party, "a", "", CLEAN_LINK),
                             party_invite(party, "b", "open", CLEAN_LINK),
                             party_invite(party, "c", "sesame", (LinkQuality){0}),
                             party_invite(party, "d", "sesame", POOR_LINK)};
    party_run(party, 2);
    assert_string_equal(guests[0]->model->reason, "this server needs a password");
    assert_string_equal(guests[1]->model->reason, "wrong password");
    assert_int_equal(guests[2]->model->state, CONNECTION_PLAYING);
    assert_int_equal(guests[1]->model->parting, PARTING_PASSWORD);
    assert_int_equal(guests[3]->model->queue_place, 1);
    party_destroy(party);
}

TEST(two_longest_cyrillic_names_are_made_distinct) {
    static const char NAME[] = "ЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ";
    _Static_assert(sizeof NAME == NAME_SIZE, "it fills a name");
    Party *party = ground_party(ground_hall(30), "dm", 0, NULL);
    const Guest *first = ground_guest(party, NAME, CLEAN_LINK);
    const Guest *second = ground_guest(party, NAME, CLEAN_LINK);
    assert_string_equal(model_name(first->model, guest_player(first)), NAME);
    assert_string_equal(model_name(first->model, guest_player(second)),
                        "ЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖЖ (2)");
    party_destroy(party);
}

TEST(one_connection_controls_several_players_on_different_stages) {
    Party *party = ground_party(ground_hall(100), "dm", 0, NULL);
    Guest *guest = ground_guest(party, "a", POOR_LINK);
    session_set_seat(guest->session, 2, &(Profile){.name = "twin"});
    party_run(party, 1.5);
    const PlayerId twin = guest->model->seats[2].player;
    assert_string_equal(model_name(guest->model, twin), "twin");
    session_say(guest->session, 2, CHANNEL_ALL, "/open");
    party_run(party, 1.5);
    assert_int_equal(guest->model->now->stage_ids.count, 2);

    controls_set(session_controls(guest->session, 2), CONTROL_JUMP, true);
    party_run(party, 0.5);
    assert_true(units_of(party_state(party)->tees[twin].position.y) < HALL_STAND - 100);
    assert_true(model_tee(guest->model, twin)->position.y < HALL_STAND - 100);
    assert_near(model_tee(guest->model, guest_player(guest))->position.y, HALL_STAND, 0);

    session_set_seat(guest->session, 2, NULL);
    party_run(party, 1);
    assert_int_equal(guest->model->seats[2].player, NOBODY);
    assert_int_equal(party_state(party)->player_ids.count, 1);
    party_destroy(party);
}

static void make_short(ServerConfig *config) {
    config->bots = 3;
    config->tunings = ground_tunings("score_limit=1 results_time=1");
}

TEST(maps_rotate_and_spectators_stay_spectators) {
    Party *party = party_with(make_short);
    Guest *player = ground_guest(party, "a", POOR_LINK);
    Guest *spectator = ground_guest(party, "b", CLEAN_LINK);
    guest_say(spectator, "/spectate");
    static const char *const ORDER[] = {"hall", "sketch"};
    for (int32_t i = 0; i < COUNT_OF(ORDER); i++) {
        for (int32_t waited = 0; !text_equal(player->model->map->name, ORDER[i]); waited++) {
            require(waited < 1200);
            party_run(party, 0.1);
        }
        party_run(party, 0.9);
        assert_int_equal(player->model->state, CONNECTION_PLAYING);
        assert_true(spectator->model->seats[0].free_sight);
        assert_int_equal(count_bots(party), 2);
    }
    party_destroy(party);
}

TEST(chat_reaches_all_or_the_team) {
    Party *party = ground_party(ground_arena(), "tdm", 0, "team_balance=0");
    Guest *guests[3];
    Transcript heard[3];
    for (int32_t i = 0; i < 3; i++) {
        guests[i] = ground_guest(party, "a", CLEAN_LINK);
        guest_say(guests[i], i < 2 ? "/team red" : "/team BLUE");
        transcript_follow(&heard[i], guests[i]);
    }
    guest_say(guests[0], "100%s of you");
    session_say(guests[0]->session, 0, CHANNEL_TEAM, "go left");
    party_run(party, 0.2);
    assert_contains(heard[1].text, "100%s of you\ngo left");
    assert_contains(heard[2].text, "100%s of you");
    assert_null(strstr(heard[2].text, "go left"));
    for (int32_t i = 0; i < 10; i++) {
        session_say(guests[0]->session, 0, CHANNEL_ALL, "spam");
    }
    party_run(party, 0.2);
    assert_contains(heard[0].text, "Not so fast");
    party_destroy(party);
}

TEST(a_server_stops_before_its_clock_wraps) {
    Party *party = ground_party(ground_arena(), "dm", 0, NULL);
    party_state(party)->step = (LAST_TICK - TICKS_PER_SECOND) * STEPS_PER_TICK;
    party_run(party, 0.9);
    assert_false(server_wants_to_stop(party->server));
    party_run(party, 0.2);
    assert_true(server_wants_to_stop(party->server));
    party_destroy(party);
}

TEST(the_scoreboard_counts_deaths_in_the_present_match) {
    const char *const new_matches[] = {"restart", "mode tdm"};
    Party *party = ground_party(ground_arena(), "dm", 0, NULL);
    Guest *guest = ground_guest(party, "Ada", CLEAN_LINK);
    session_want_statistics(guest->session, true);
    for (int32_t i = 0; i < COUNT_OF(new_matches); i++) {
        guest_say(guest, "/kill");
        party_run(party, 2);
        assert_int_equal(guest->model->statistics[0].deaths, 1);
        server_command(party->server, new_matches[i]);
        party_run(party, 4);
        assert_int_equal(guest->model->statistics[0].deaths, 0);
    }
    party_destroy(party);
}

TEST(commands_answer) {
    static const char *const EXCHANGES[][2] = {
        {"/help", "/team /play"},
        {"/help /stage", "0 is the main one"},
        {"/dance", "no command /dance"},
        {"/team red", "has no teams"},
        {"/team green", "/team red,"},
        {"/open ctf", "no flags"},
        {"/open chess", "no mode"},
        {"/stage 7", "no such stage"},
        {"/open lms", "Type /stage 1"},
        {"/stage", "Stage 1 (lms): Ada"},
        {"/stage 0", "Ada went to stage 0"},
        {"/emote 99", "from 1 to 12"},
        {"/stats ad", "Ada: 0 kills"},
        {"/stats Bo", "Nobody here"},
        {"/play", "already playing"},
    };
    Party *party = ground_party(ground_hall(30), "dm", 0, NULL);
    Guest *guest = ground_guest(party, "Ada", CLEAN_LINK);
    Transcript transcript;
    transcript_follow(&transcript, guest);
    for (int32_t i = 0; i < COUNT_OF(EXCHANGES); i++) {
        transcript.text[0] = '\0';
        guest_say(guest, EXCHANGES[i][0]);
        assert_contains(transcript.text, EXCHANGES[i][1]);
    }
    party_destroy(party);
}

TEST(a_spectator_sees_where_it_looks_and_is_shown_the_action) {
    Party *party = ground_party(ground_hall(400), "dm", 0, "pistol_damage=0");
    Guest *loner = ground_guest(party, "loner", CLEAN_LINK);
    Guest *shooter = ground_guest(party, "shooter", CLEAN_LINK);
    Guest *victim = ground_guest(party, "victim", CLEAN_LINK);
    Guest *spectator = ground_guest(party, "spectator", CLEAN_LINK);
    ground_place(loner, 3000, HALL_STAND);
    ground_place(shooter, 9000, HALL_STAND);
    ground_place(victim, 9200, HALL_STAND);
    session_set_gaze(spectator->session, 0, (Gaze){GAZE_AT_PLACE, vec_from_units(3900, 300), 0});
    guest_say(spectator, "/spectate");
    assert_int_equal(spectator->model->tees.count, 1);
    assert_non_null(model_tee(spectator->model, guest_player(loner)));
    for (int32_t i = 0; i < 20; i++) {
        controls_set(guest_controls(shooter), CONTROL_FIRE, i % 2 == 0);
        party_run(party, 0.25);
    }
    const PlayerId spotlight = spectator->model->seats[0].spotlight;
    assert_int_equal(spotlight, guest_player(shooter));
    session_set_gaze(spectator->session, 0, (Gaze){.kind = GAZE_AT_PLAYER, .player = spotlight});
    party_run(party, 0.3);
    assert_int_equal(spectator->model->tees.count, 2);
    party_destroy(party);
}

TEST(a_client_that_speaks_out_of_turn_is_dropped) {
    Party *party = ground_party(ground_hall(30), "dm", 0, NULL);
    Guest *guest = ground_guest(party, "a", CLEAN_LINK);
    party_forge(guest, &(Message){.kind = MESSAGE_CHAT});
    party_run(party, 0.2);
    assert_contains(guest->model->reason, "out of turn");
    assert_int_equal(party_state(party)->player_ids.count, 0);
    party_destroy(party);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(someone_joining_late_gets_names_and_scores),
        cmocka_unit_test(bots_give_way_to_people_and_come_back),
        cmocka_unit_test(refusals_say_why),
        cmocka_unit_test(two_longest_cyrillic_names_are_made_distinct),
        cmocka_unit_test(one_connection_controls_several_players_on_different_stages),
        cmocka_unit_test(maps_rotate_and_spectators_stay_spectators),
        cmocka_unit_test(chat_reaches_all_or_the_team),
        cmocka_unit_test(a_server_stops_before_its_clock_wraps),
        cmocka_unit_test(the_scoreboard_counts_deaths_in_the_present_match),
        cmocka_unit_test(commands_answer),
        cmocka_unit_test(a_spectator_sees_where_it_looks_and_is_shown_the_action),
        cmocka_unit_test(a_client_that_speaks_out_of_turn_is_dropped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
