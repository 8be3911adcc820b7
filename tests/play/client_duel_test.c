// A real server and two real clients, played with real key and mouse events. Every move is chosen
// from what the traces show, so a slow machine only takes longer.
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/json.h"
#include "tests/play/xvfb.h"
#include "tests/support/check.h"

#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Seconds PATIENCE = 90;

typedef struct {
    Xvfb screen;
    Process *game;
    const char *trace;
} Fighter;

// One frame of a trace in which both tees live.
typedef struct {
    Seconds time;
    double own_x, own_y, other_x, other_y;
} Glimpse;

static Fighter join(const char *name, const char *address, const char *map) {
    Fighter fighter = {.screen = xvfb_start(), .trace = scratch_path(name)};
    fighter.game = GAME_START(&fighter.screen, "--connect", address, "--map", map, "--name", name,
                              "--trace", fighter.trace);
    process_await_log(fighter.game, "playing dm on corridor");
    return fighter;
}

static void leave(Fighter *fighter, int signal) {
    process_signal(fighter->game, signal);
    assert_int_equal(process_await_exit(fighter->game), 0);
    process_destroy(fighter->game);
    xvfb_stop(&fighter->screen);
}

static bool read_last_frame(const Fighter *fighter, Glimpse *glimpse) {
    Bytes bytes;
    Error error;
    require(file_read(fighter->trace, 64 << 20, &bytes, &error));
    char *text = (char *)bytes.data;
    char *end = strrchr(text, '\n');
    cJSON *frame = NULL;
    if (end != NULL) {
        *end = '\0';
        const char *before = strrchr(text, '\n');
        const char *line = before != NULL ? before + 1 : text;
        frame = json_parse(line, strlen(line), &error);
        require(frame != NULL);
    }
    const cJSON *own = json_get(frame, "own");
    const cJSON *other = cJSON_GetArrayItem(json_get(frame, "others"), 0);
    const bool both = cJSON_IsObject(own) && other != NULL;
    if (both) {
        *glimpse = (Glimpse){json_number_or(frame, "t", 0), json_number_or(own, "x", 0),
                             json_number_or(own, "y", 0), json_number_or(other, "x", 0),
                             json_number_or(other, "y", 0)};
    }
    cJSON_Delete(frame);
    free(bytes.data);
    return both;
}

// A frame that was computed at least `wait` from now.
static Glimpse look(const Fighter *fighter, Seconds wait) {
    const Seconds from = clock_now() + wait;
    Glimpse glimpse;
    while (!read_last_frame(fighter, &glimpse) || glimpse.time < from) {
        require(clock_now() < from + PATIENCE);
        clock_sleep_until(clock_now() + 0.02);
    }
    return glimpse;
}

static void aim_at_other(const Fighter *fighter, Glimpse seen) {
    const double angle = atan2(seen.other_y - seen.own_y, seen.other_x - seen.own_x);
    char x[16];
    char y[16];
    snprintf(x, sizeof x, "%.0f", SCREEN_WIDTH / 2.0 + 120 * cos(angle));
    snprintf(y, sizeof y, "%.0f", SCREEN_HEIGHT / 2.0 + 120 * sin(angle));
    XDOTOOL(&fighter->screen, "mousemove", x, y);
}

static void walk_into_hook_range(const Fighter *hunter) {
    const Seconds deadline = clock_now() + PATIENCE;
    for (;;) {
        const Glimpse seen = look(hunter, 0.2);
        const double gap = seen.other_x - seen.own_x;
        if (fabs(gap) > 150 && fabs(gap) < 330) {
            return;
        }
        require(clock_now() < deadline);
        const char *key = (gap > 0) == (fabs(gap) > 150) ? "d" : "a";
        XDOTOOL(&hunter->screen, "keydown", key, "sleep", "0.2", "keyup", key);
    }
}

// The victim touches no key, so only the hook can draw them toward the hunter.
static void reel_in(const Fighter *hunter, const Fighter *victim) {
    const Seconds deadline = clock_now() + PATIENCE;
    for (double drawn = 0; drawn < 50;) {
        require(clock_now() < deadline);
        walk_into_hook_range(hunter);
        const Glimpse before = look(victim, 0.2);
        aim_at_other(hunter, look(hunter, 0));
        XDOTOOL(&hunter->screen, "mousedown", "3");
        const Glimpse after = look(victim, 0.7);
        XDOTOOL(&hunter->screen, "mouseup", "3");
        drawn = (after.own_x - before.own_x) * copysign(1, before.other_x - before.own_x);
    }
}

static void shoot_until_the_results(const Fighter *hunter) {
    const Seconds deadline = clock_now() + PATIENCE;
    while (strstr(process_log(hunter->game), "results: ") == NULL) {
        require(clock_now() < deadline);
        Glimpse seen;
        if (read_last_frame(hunter, &seen)) {
            aim_at_other(hunter, seen);
        }
        XDOTOOL(&hunter->screen, "click", "1", "sleep", "0.05");
    }
}

TEST(one_player_walks_hooks_and_kills_the_other_and_both_agree_on_the_score) {
    const char *map = corridor_map();
    char address[32];
    Process *server = SERVER_START(address, "--map", map, "--score-limit", "1");
    Fighter hunter = join("Hunter", address, map);
    Fighter victim = join("Victim", address, map);

    const Glimpse start = look(&hunter, 0);
    assert_true(fabs(start.other_x - start.own_x) > 400);
    walk_into_hook_range(&hunter);
    assert_true(fabs(look(&victim, 0.3).other_x - start.own_x) > 50);
    reel_in(&hunter, &victim);
    shoot_until_the_results(&hunter);

    process_await_log(hunter.game, "results: Hunter 1, Victim 0\n");
    process_await_log(victim.game, "results: Hunter 1, Victim 0\n");
    leave(&hunter, SIGINT);
    leave(&victim, SIGTERM);
    process_await_log(server, "Hunter left");
    process_destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_player_walks_hooks_and_kills_the_other_and_both_agree_on_the_score),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
