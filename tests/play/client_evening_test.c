// A whole evening with three games and bots, by mouse and by pad, with no console or chat command.
// Ada hosts and Bea joins by mouse, and Cy joins by pad. The network has only loopback.
//
// The Host page sets no timers, so countdowns take their usual time. Only the bots fight.
#include "shared/base/folder.h"
#include "shared/base/text.h"
#include "tests/play/network_namespace.h"
#include "tests/play/pad_driver.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    PEOPLE = 3,
    MAX_CLICKS = 20,
    THIRD_PLACE_MATCH = 3,
    FINAL_MATCH = 4,
    NEXT_ARROW = 45, // pixels from the centre of a stepper's row to its right half
};

#define FLAGS(name) "--name", name, "--data-dir", scratch_path(name), "--fps", "15", "--log-text"

#define FOR_EACH_GAME(game, evening)                                                               \
    for (MenuDriver *const *each = (evening)->games, *(game); ((game) = *each) != NULL; each++)

typedef struct {
    MenuDriver ada, bea;
    PadDriver cy;
    MenuDriver *games[PEOPLE + 1]; // ends with NULL
} Evening;

typedef struct {
    char text[64];
} Label;

// The label that comes `skipped` labels after the first `text`, which ends with a separator.
static Label label_after(const char *labels, const char *text, int32_t skipped) {
    assert_contains(labels, text);
    const char *at = strstr(labels, text) + strlen(text);
    for (; skipped > 0; skipped--) {
        at = strstr(at, " | ");
        require(at != NULL);
        at += strlen(" | ");
    }
    const char *end = strstr(at, " |");
    require(end != NULL);
    Label label;
    snprintf(label.text, sizeof label.text, "%.*s", (int)(end - at), at);
    return label;
}

// A copy that awaits only what is logged from now on, and leaves the original where it is.
static MenuDriver from_now_on(const MenuDriver *game) {
    return (MenuDriver){game->screen, game->game, strlen(process_log(game->game))};
}

static void go_to(MenuDriver *game, const char *control, const char *path) {
    MenuDriver later = from_now_on(game);
    menu_driver_click(game, control);
    menu_driver_await_page(&later, path);
}

static Label value_of(const MenuDriver *game, const char *stepper) {
    char label[64];
    snprintf(label, sizeof label, "| %s | ", stepper);
    const PageText page = menu_driver_await_text(game, "%s", label);
    return label_after(page.text, label, 0);
}

// Clicks a stepper's left half (-1) or its right half (1) until it shows the value.
static void step_to(MenuDriver *game, const char *stepper, int32_t direction, const char *value) {
    for (int32_t clicks = 0; !text_equal(value_of(game, stepper).text, value); clicks++) {
        require(clicks < MAX_CLICKS);
        const Label before = value_of(game, stepper);
        MenuDriver later = from_now_on(game);
        ScreenPoint point = menu_driver_find(game, stepper);
        point.x += direction > 0 ? NEXT_ARROW : 0;
        menu_driver_click_at(game, point);
        do {
            menu_driver_await(&later, "page text: ");
        } while (text_equal(value_of(game, stepper).text, before.text));
    }
}

static void open_menu(MenuDriver *game) {
    PRESS(game, "Escape");
    menu_driver_await_text(game, "| Call a vote |");
}

static void open_menu_by_pad(PadDriver *game) {
    pad_driver_do(game, 1, "tap start");
    menu_driver_await_text(&game->menu, "| Call a vote |");
}

static void await_no_page(MenuDriver *game) {
    menu_driver_await_page(game, "closed");
}

// Ada last hosted a map of her own, on which a bot finds its enemy at once.
static void prepare_host_folder(void) {
    Error error;
    require(folder_create(scratch_path("Ada/maps"), &error));
    require(rename(corridor_map(), scratch_path("Ada/maps/corridor.tmj")) == 0);
    scratch_file("Ada/settings.json", "{\"host\": {\"map\": \"corridor\", \"skill\": \"hard\"}}");
}

static void host_and_join(Evening *evening) {
    MenuDriver *ada = &evening->ada;
    menu_driver_await_page(ada, "/play");
    go_to(ada, "Host a game", "/host");
    menu_driver_await_text(ada, "| corridor |");
    step_to(ada, "Mode", 1, "Team deathmatch");
    step_to(ada, "Score limit", 1, "3");
    step_to(ada, "Bots", -1, "Fill to 3 players");
    menu_driver_scroll_and_click(ada, "Instagib", 240);
    menu_driver_click(ada, "Start");
    menu_driver_await(ada, "playing tdm on corridor at 127.0.0.1:8313");
    menu_driver_await_text(ada, "| 0 of 1 ready |");

    go_to(&evening->bea, "Join a game", "/join");
    menu_driver_click(&evening->bea, "127.0.0.1:8313");
    menu_driver_await_text(ada, "| 0 of 2 ready |");

    pad_driver_do(&evening->cy, 1, "plug");
    pad_driver_choose(&evening->cy, 1, 1, "Join a game");
    menu_driver_await_text(&evening->cy.menu, "| Ada's game |");
    pad_driver_choose(&evening->cy, 1, 1, "127.0.0.1:8313");
    FOR_EACH_GAME (game, evening) {
        menu_driver_await_page(game, "/match/lobby");
        menu_driver_await_text(game, "| 0 of 3 ready | Team deathmatch on corridor |");
    }
}

// Ada and Bea play against Cy. The bots have made room, so nobody scores yet.
static void choose_teams_and_get_ready(Evening *evening) {
    menu_driver_click(&evening->ada, "Red team");
    menu_driver_click(&evening->bea, "Red team");
    pad_driver_choose(&evening->cy, 1, 1, "Blue team");
    menu_driver_click(&evening->ada, "Ready");
    pad_driver_choose(&evening->cy, 1, 1, "Ready");
    FOR_EACH_GAME (game, evening) {
        menu_driver_await_text(game, "| 2 of 3 ready |");
        menu_driver_await_text(game, "| Ready | Ada |");
        menu_driver_await_text(game, "| Not ready | Bea |");
        menu_driver_await_text(game, "| Ready | Cy |");
    }
    menu_driver_click(&evening->bea, "Ready");
    FOR_EACH_GAME (game, evening) {
        await_no_page(game);
    }
}

// During the pause Ada adds a bot, which joins Cy, and makes one kill enough.
static void pause_and_resume(Evening *evening) {
    MenuDriver *ada = &evening->ada;
    open_menu(ada);
    go_to(ada, "Host panel", "/match/host");
    menu_driver_click(ada, "Pause the match");
    open_menu(&evening->bea);
    open_menu_by_pad(&evening->cy);
    menu_driver_await_text(&evening->bea, "| Paused by Ada |");
    menu_driver_await_text(&evening->cy.menu, "| Paused by Ada |");
    menu_driver_click(&evening->bea, "Close the menu");
    pad_driver_choose(&evening->cy, 1, 1, "Close the menu");

    step_to(ada, "Score limit", -1, "1");
    step_to(ada, "Bots", 1, "Fill to 4 players");
    menu_driver_click(ada, "Resume the match");
    menu_driver_await(ada, "the match resumes");
}

static void watch_the_ending(Evening *evening) {
    FOR_EACH_GAME (game, evening) {
        menu_driver_await(game, "results: red 0, blue 1; ");
        process_await_log(game->game, "| Replay: last kill |");
    }
    FOR_EACH_GAME (game, evening) {
        const PageText page = menu_driver_await_text(game, "| Vote for the next match");
        assert_contains(page.text, "| Blue wins | Team deathmatch on corridor |");
        // The place, the name, wins, points, and what this match added.
        assert_contains(page.text, "| Tonight's standings | Won | Points | 1 | Cy | 1 | 5 | +5 |");
        assert_contains(page.text, "| 2 | Ada | 0 | 1 | +1 |");
        assert_contains(page.text, "| 2 | Bea | 0 | 1 | +1 |");
    }
}

// The rematch wins a tie, so the map needs both guests' votes.
static void vote_for_a_map(Evening *evening) {
    const PageText page = menu_driver_text(&evening->bea);
    const Label map = label_after(page.text, "| Rematch | Team deathmatch | ", 0);
    menu_driver_click(&evening->ada, "Rematch");
    menu_driver_click(&evening->bea, map.text);
    pad_driver_do(&evening->cy, 1, "tap dpright");
    pad_driver_do(&evening->cy, 1, "tap a");
    Label name; // a shipped map's is its title in lower case
    text_fold_case(name.text, sizeof name.text, map.text);
    FOR_EACH_GAME (game, evening) {
        char line[128];
        snprintf(line, sizeof line, "playing tdm on %s at", name.text);
        menu_driver_await(game, line);
        await_no_page(game);
    }
}

// A knockout of Bea, Cy and two bots, back in the corridor. Ada only runs it.
static void start_a_tournament(Evening *evening) {
    MenuDriver *ada = &evening->ada;
    open_menu(ada);
    go_to(ada, "Host panel", "/match/host");
    step_to(ada, "Bots", 1, "Fill to 5 players");
    menu_driver_click(ada, "Map");
    menu_driver_await_page(ada, "/match/map");
    menu_driver_await_scroll_bar(ada, "corridor.tmj");
    menu_driver_scroll_and_click(ada, "corridor.tmj", 290);
    FOR_EACH_GAME (game, evening) {
        menu_driver_await(game, "playing tdm on corridor at");
    }
    menu_driver_await_page(ada, "/match/map");
    go_to(ada, "back", "/match");
    go_to(ada, "Tournament", "/match/tournament");
    menu_driver_await_text(ada, "| 5 players, ");
    menu_driver_click(ada, "Ada");
    menu_driver_await_text(ada, "| 4 players, 4 matches |");
    menu_driver_click(ada, "Start the tournament");
    FOR_EACH_GAME (game, evening) {
        menu_driver_await_page(game, "/match/bracket");
        menu_driver_await(game, "| Knockout |");
    }
}

// The names in a row of the Manage page.
typedef struct {
    Label sides[2];
} Pairing;

typedef struct {
    Label winner, loser;
} Outcome;

static Pairing semi_final(const MenuDriver *host, int32_t match) {
    const char *round = "| Semi-final | ";
    const PageText page = menu_driver_await_text(host, "%s", round);
    const char *row = match == 2 ? strstr(page.text, round) + 1 : page.text;
    return (Pairing){{label_after(row, round, 0), label_after(row, round, 1)}};
}

static bool is_guest(Label name) {
    return text_equal(name.text, "Bea") || text_equal(name.text, "Cy");
}

// Returns the side that has won it.
static int32_t await_played_game(const MenuDriver *host, int32_t match, const Pairing *pairing) {
    char start[64];
    snprintf(start, sizeof start, "tournament match %d: ", match);
    const char *line = process_await_log(host->game, start) + strlen(start);
    char names[2][64];
    char score[16];
    // Two bots that kill each other at once play on, so the score is not always 1:0.
    require(sscanf(line, "%63s beat %63s %15s", names[0], names[1], score) == 3);
    const int32_t winner = text_equal(names[0], pairing->sides[1].text);
    assert_string_equal(names[0], pairing->sides[winner].text);
    assert_string_equal(names[1], pairing->sides[1 - winner].text);
    assert_non_null(strchr(score, ':'));
    return winner;
}

static void award(MenuDriver *host, int32_t match, int32_t side) {
    char id[32];
    snprintf(id, sizeof id, "%s side %d", side == 0 ? "First" : "Second", match);
    menu_driver_click(host, id);
}

// Ada gives a semi-final to its loser, which also cuts its results short. One between Bea and Cy
// would never end, but the draw always leaves one with a bot.
static Outcome decide_semi_final(MenuDriver *host, int32_t match) {
    const Pairing pairing = semi_final(host, match);
    const bool has_bot = !is_guest(pairing.sides[0]) || !is_guest(pairing.sides[1]);
    const int32_t side = has_bot ? 1 - await_played_game(host, match, &pairing) : 0;
    award(host, match, side);
    return (Outcome){pairing.sides[side], pairing.sides[1 - side]};
}

static void play_to_a_champion(Evening *evening) {
    MenuDriver *ada = &evening->ada;
    await_no_page(ada); // the games have begun
    open_menu(ada);
    go_to(ada, "Tournament", "/match/bracket");
    go_to(ada, "Manage", "/match/tournament/manage");
    menu_driver_await_text(ada, "| Manage the tournament |"); // the bracket names semi-finals too
    const Outcome first = decide_semi_final(ada, 1);
    const Outcome second = decide_semi_final(ada, 2);
    const char *champion = second.winner.text;
    menu_driver_await_text(ada, "| Final | %s | %s |", first.winner.text, champion);
    award(ada, THIRD_PLACE_MATCH, 0);
    award(ada, FINAL_MATCH, 1);
    go_to(ada, "back", "/match/bracket");
    FOR_EACH_GAME (game, evening) {
        menu_driver_await_text(
            game, "| Champion | %s | %s wins the tournament | Second | %s | Third | %s |", champion,
            champion, first.winner.text, first.loser.text);
    }
}

// The panel's button asks for the opposite of what the server has.
static void check_that_the_mutator_lasted(MenuDriver *host) {
    go_to(host, "back", "/match");
    *host = from_now_on(host);
    menu_driver_click(host, "Host panel");
    menu_driver_await_scroll_bar(host, "Time limit");
    menu_driver_scroll_and_click(host, "Instagib", 300);
    menu_driver_await(host, "Ada ran: mutator \"instagib\" off");
}

static Xvfb screens[PEOPLE];

TEST(three_friends_get_from_the_lobby_to_a_champion) {
    prepare_host_folder();
    Evening evening = {.games = {&evening.ada, &evening.bea, &evening.cy.menu}};
    evening.ada = MENU_DRIVER_START(&screens[0], FLAGS("Ada"));
    evening.bea = MENU_DRIVER_START(&screens[1], FLAGS("Bea"));
    evening.cy = PAD_DRIVER_START(&screens[2], FLAGS("Cy"));

    host_and_join(&evening);
    choose_teams_and_get_ready(&evening);
    pause_and_resume(&evening);
    watch_the_ending(&evening);
    vote_for_a_map(&evening);
    start_a_tournament(&evening);
    play_to_a_champion(&evening);
    check_that_the_mutator_lasted(&evening.ada);

    for (int32_t i = PEOPLE - 1; i >= 0; i--) {
        menu_driver_quit(evening.games[i]);
    }
}

int main(void) {
    for (int32_t i = 0; i < PEOPLE; i++) {
        screens[i] = xvfb_start();
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_friends_get_from_the_lobby_to_a_champion),
    };
    const int result =
        namespaces_begin()
            ? cmocka_run_group_tests(tests, NULL, NULL)
            : skip_program("this needs iproute2, and the right to make namespaces: unshare -r -n");
    for (int32_t i = 0; i < PEOPLE; i++) {
        xvfb_stop(&screens[i]);
    }
    return result;
}
