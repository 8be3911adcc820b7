// The share of the screen that the HUD covers, translucent parts included. The scene is a team
// deathmatch in which everyone has every weapon, just after three kills between two others.
#include "client/platform/graphics/shapes.h"
#include "tests/unit/client/match_fixture.h"

#include <stdio.h>

enum { WIDTH = 1280, HEIGHT = 720, KILLS = 3 };

static double covered_percent(const MatchFixture *fixture) {
    const Colour background = colour_rgb(0xFF00FF);
    const LocalMatch *match = fixture->match;
    const IdList *ids = &fixture->model->now->player_ids;
    const PlayerId last = ids->ids[ids->count - 1];
    for (int32_t i = 0; i < KILLS; i++) {
        const Event kill = {EVENT_KILL, .tee = last, .other = last - 1, .weapon = WEAPON_LASER};
        event_bus_publish(session_bus(fixture->client->session),
                          &(ModelEvent){last, EVENT_KILL, .event = kill});
    }
    fixture_settle(fixture);
    for (int32_t i = 0; i < 2; i++) { // the first frame requests the sprites
        Image frame = fixture_draw(fixture);
        image_release(&frame);
    }
    shape_rect(fixture->art.canvas, display_area(fixture->display), background);
    for (int32_t i = 0; i < match->players.count; i++) {
        draw_list_replay(player_view_painter(match->players.items[i].view).list,
                         fixture->art.canvas);
    }
    draw_list_replay(&match->overlay_list, fixture->art.canvas);
    Image image = test_display_capture(fixture->display);
    const int32_t uncovered = count_colour(&image, background);
    image_release(&image);
    return 100 - 100.0 * uncovered / (WIDTH * HEIGHT);
}

static void print_row(int32_t players) {
    MatchFixture *fixture = match_fixture_open_on(
        test_display_open(WIDTH, HEIGHT),
        fixture_network(fixture_hall_map(60), "tdm", 0,
                        "shotgun_at_spawn=1 grenade_at_spawn=1 laser_at_spawn=1 puller_at_spawn=1"),
        "Ada", players);
    fixture_client(fixture->network, "Sunny Muffin", CLEAN_LINK);
    fixture_client(fixture->network, "Merry Pretzel", CLEAN_LINK);
    for (int32_t i = 1; i < players; i++) {
        pad_tap(fixture, pad_plug(fixture), SDL_CONTROLLER_BUTTON_A);
    }
    test_network_run(fixture->network, 4);
    const double at_first = covered_percent(fixture);
    test_network_run(fixture->network, 25);
    printf("%7d | %13.1f%% | %6.1f%%\n", players, at_first, covered_percent(fixture));
    match_fixture_close(fixture);
}

int main(void) {
    printf("Covered by the HUD at %d x %d\nplayers | with key hints |   later\n", WIDTH, HEIGHT);
    print_row(1);
    print_row(MAX_SEATS);
    return EXIT_DONE;
}
