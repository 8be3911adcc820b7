// A match draws the HUD as the player has set it, and tells them of kills.
#include "client/view/hud/hud_items.h"
#include "tests/unit/client/match_fixture.h"

static MatchFixture *open_match(void) {
    return match_fixture_open_on(test_display_open(800, 480),
                                 fixture_network(fixture_hall_map(60), "tdm", 0, NULL), "Ada", 1);
}

// In the second of two frames, since the first requests the sprites at their size.
static int32_t count_drawn(const MatchFixture *fixture, Colour colour) {
    Image image = fixture_draw(fixture);
    image_release(&image);
    entity_art_update(fixture->art.entity_art, 1);
    image = fixture_draw(fixture);
    const int32_t count = count_colour(&image, colour);
    image_release(&image);
    return count;
}

TEST(an_item_is_drawn_at_its_size_and_not_at_all_when_hidden) {
    MatchFixture *fixture = open_match();
    const Colour score_box =
        colour_mix(team_colour(fixture->art.entity_art, TEAM_BLUE), COLOUR_OUTLINE, 0.2F);
    const int32_t usual = count_drawn(fixture, score_box);
    hud_item_resize(&fixture->prefs, HUD_SCORE, 150);
    assert_near(count_drawn(fixture, score_box) / (double)usual, 1.5 * 1.5, 0.2);
    hud_item_show(&fixture->prefs, HUD_SCORE, false);
    assert_int_equal(count_drawn(fixture, score_box), 0);
    match_fixture_close(fixture);
}

TEST(hidden_chat_shows_while_typing) {
    MatchFixture *fixture = open_match();
    hud_item_show(&fixture->prefs, HUD_CHAT, false);
    const int32_t closed = count_drawn(fixture, COLOUR_OUTLINE);
    tap_key(SDL_SCANCODE_Y);
    fixture_settle(fixture);
    assert_true(count_drawn(fixture, COLOUR_OUTLINE) > closed + 3000);
    match_fixture_close(fixture);
}

TEST(the_crosshair_has_the_chosen_colour_and_size) {
    MatchFixture *fixture = open_match();
    const Colour magenta = colour_rgb(0xFF00FF);
    move_mouse(500, 260);
    fixture_settle(fixture);
    assert_int_equal(count_drawn(fixture, magenta), 0);
    fixture->prefs.crosshair = (CrosshairPrefs){150, 0xFF00FFFF};
    const int32_t smaller = count_drawn(fixture, magenta);
    fixture->prefs.crosshair.size = 250;
    assert_between(smaller, 1, 1000);
    assert_between(count_drawn(fixture, magenta), 2 * smaller, 10000);
    match_fixture_close(fixture);
}

static bool shows(const MatchFixture *fixture, const char *text) {
    return find_text(fixture_hud_list(fixture, 0), text) != NULL;
}

// Ada stands at 600 and the others to her right, with pistols that kill at once.
static MatchFixture *open_fight(const char *mode, const char *tuning, TestClient *others[2]) {
    char all[128] = "";
    text_append(all, sizeof all, "pistol_damage=30 %s", tuning);
    MatchFixture *fixture = match_fixture_open_on(
        test_display_open(320, 192), fixture_network(fixture_hall_map(60), mode, 0, all), "Ada", 1);
    others[0] = fixture_client(fixture->network, "Bo", CLEAN_LINK);
    others[1] = fixture_client(fixture->network, "Cy", CLEAN_LINK);
    fixture_settle(fixture);
    fixture_place_tee(fixture->client, 600, HALL_STAND);
    fixture_place_tee(others[0], 700, HALL_STAND);
    fixture_place_tee(others[1], 800, HALL_STAND);
    move_mouse(310, 96);
    fixture_settle(fixture);
    fixture_load_views(fixture);
    return fixture;
}

static Player *server_player(const TestClient *client) {
    return &test_network_state(client->network)->players[test_client_player(client)];
}

static void shoot(const MatchFixture *fixture, TestClient *shooter) {
    input_latch_set(test_client_controls(shooter), CONTROL_FIRE, true);
    input_latch_set(test_client_controls(shooter), CONTROL_FIRE, false);
    test_network_run(fixture->network, 0.5);
}

TEST(a_killer_is_told_of_victims_doubles_streaks_and_match_point) {
    TestClient *others[2];
    MatchFixture *fixture = open_fight("dm", "score_limit=3", others);
    server_player(fixture->client)->streak = 1;
    server_player(others[1])->streak = 4;
    shoot(fixture, fixture->client);
    assert_true(shows(fixture, "You got Bo") && !shows(fixture, "Your match point"));
    shoot(fixture, fixture->client);
    assert_true(shows(fixture, "Double kill!"));
    assert_true(shows(fixture, "You got Cy · 3 in a row · Ended their streak of 4"));
    test_network_run(fixture->network, 2.2);
    assert_true(shows(fixture, "Your match point") && shows(fixture, "One more kill wins"));
    match_fixture_close(fixture);
}

static void keep_kill(void *context, const ModelEvent *model_event) {
    *(Event *)context = model_event->event;
}

TEST(only_the_victim_learns_the_killers_health) {
    TestClient *others[2];
    MatchFixture *fixture = open_fight("dm", "", others);
    Event seen = {0};
    const Listener onlooker = {.context = &seen};
    event_bus_subscribe(session_bus(others[1]->session), &onlooker, SCOPE_ANY, EVENT_KILL,
                        keep_kill);
    fixture_place_tee(others[0], 500, HALL_STAND);
    Tee *killer = &test_network_state(fixture->network)->tees[test_client_player(others[0])];
    killer->health = 7;
    killer->armor = 4;
    fixture_settle(fixture);
    shoot(fixture, others[0]);
    assert_true(shows(fixture, "Killed by Bo") && shows(fixture, "7") && shows(fixture, "4"));
    assert_true(seen.kind == EVENT_KILL && seen.kill.streak == 1);
    assert_true(!seen.kill.has_health && seen.kill.health == 0 && seen.kill.armor == 0);
    event_bus_detach(session_bus(others[1]->session), &onlooker);
    match_fixture_close(fixture);
}

TEST(a_player_is_told_their_team_and_of_a_team_kill_and_a_self_kill) {
    TestClient *others[2];
    MatchFixture *fixture = open_fight("tdm", "friendly_fire=1", others);
    server_player(fixture->client)->team = server_player(others[0])->team = TEAM_BLUE;
    server_player(others[1])->team = TEAM_RED;
    shoot(fixture, fixture->client);
    assert_true(shows(fixture, "Blue team") && !shows(fixture, "Red team"));
    assert_true(shows(fixture, "Team kill: Bo") && shows(fixture, "Team kill"));
    fixture_say(fixture, SDL_SCANCODE_T, "/kill");
    assert_true(shows(fixture, "Self-kill") && !shows(fixture, "Team kill: Bo"));
    match_fixture_close(fixture);
}

// That of the item which has that text.
static float opacity_of(const MatchFixture *fixture, const char *text) {
    const DrawCommand *command = find_text(fixture_hud_list(fixture, 0), text);
    require(command != NULL);
    while (command->kind != DRAW_PUSH_OPACITY) {
        command--;
    }
    return command->opacity;
}

TEST(an_item_fades_while_a_tee_is_behind_it) {
    TestClient *others[2];
    MatchFixture *fixture = open_fight("dm", "", others);
    const Rect area = player_view_painter(fixture->match->players.items[0].view).area;
    const Camera *camera = local_match_camera(fixture->match);
    const Vec2 pixel = camera_world_to_pixel(camera, (Vec2){1000, HALL_STAND});
    hud_item_move(&fixture->prefs, HUD_SCORE, area,
                  vec2_scale(pixel, area.width / camera->viewport.width));
    fixture_place_tee(others[1], 500, HALL_STAND);
    test_network_run(fixture->network, 1.5);
    assert_near(opacity_of(fixture, "First to 20"), 1, 0);
    fixture_place_tee(others[1], 1000, HALL_STAND);
    test_network_run(fixture->network, 0.5);
    assert_between(opacity_of(fixture, "First to 20"), 0.25, 0.35);
    fixture_place_tee(others[1], 500, HALL_STAND);
    test_network_run(fixture->network, 1.5);
    assert_near(opacity_of(fixture, "First to 20"), 1, 0);
    match_fixture_close(fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_item_is_drawn_at_its_size_and_not_at_all_when_hidden),
        cmocka_unit_test(hidden_chat_shows_while_typing),
        cmocka_unit_test(the_crosshair_has_the_chosen_colour_and_size),
        cmocka_unit_test(a_killer_is_told_of_victims_doubles_streaks_and_match_point),
        cmocka_unit_test(only_the_victim_learns_the_killers_health),
        cmocka_unit_test(a_player_is_told_their_team_and_of_a_team_kill_and_a_self_kill),
        cmocka_unit_test(an_item_fades_while_a_tee_is_behind_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
