// Two games and a community, as real programs. They are in a network namespace with only loopback,
// since a hosted game listens on every interface. The screens stay outside.
#include "shared/base/clock.h"
#include "shared/base/json.h"
#include "tests/play/menu_driver.h"
#include "tests/play/network_namespace.h"
#include "tests/support/check.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char GAME[] = BIN_DIR "/hookline";
static const char LAB[] = BIN_DIR "/hookline-lab";

static Xvfb screens[2];

// On the default port.
static Process *start_community(const char *folder) {
    char address[32];
    return LISTENER_START("hookline-community", address, "--port", "8314", "--data-dir",
                          scratch_path(folder));
}

// Text goes to the box that has the focus.
static void enter(const MenuDriver *driver, const char *text) {
    XDOTOOL(driver->screen, "type", text);
    PRESS(driver, "Return");
}

static MenuDriver make_account(const Xvfb *screen, const char *name) {
    MenuDriver game = MENU_DRIVER_START(screen, "--data-dir", scratch_path(name), "--name", name);
    menu_driver_await_page(&game, "/play");
    menu_driver_click(&game, "Friends");
    menu_driver_await(&game, "control \"Connect\"");
    enter(&game, "127.0.0.1");
    menu_driver_click(&game, "Create account");
    menu_driver_await(&game, "control \"Add friend\"");
    return game;
}

static void go_to(MenuDriver *driver, const char *control, const char *path) {
    menu_driver_click(driver, control);
    menu_driver_await_page(driver, path);
}

// Without a window, and as a stranger. Release the list with cJSON_Delete.
static cJSON *list_servers(void) {
    char *text = PROCESS_RUN("env", "-u", "DISPLAY", GAME, "--data-dir", scratch_path("stranger"),
                             "--community", "127.0.0.1", "--list-servers");
    cJSON *list = cJSON_Parse(text);
    free(text);
    require(cJSON_IsArray(list));
    return list;
}

static void await_listed(int32_t count) {
    for (int32_t tries = 0, listed = -1; listed != count; tries++) {
        require(tries < 300);
        cJSON *list = list_servers();
        listed = cJSON_GetArraySize(list);
        cJSON_Delete(list);
    }
}

TEST(two_games_become_friends_and_one_joins_the_other) {
    Process *community = start_community("community");
    MenuDriver host = make_account(&screens[0], "Ada");
    MenuDriver guest = make_account(&screens[1], "Bea");
    enter(&guest, "ada");
    menu_driver_click(&host, "Accept Bea");
    menu_driver_await(&guest, "Ada is now your friend");
    go_to(&guest, "back", "/play");

    go_to(&host, "back", "/play");
    go_to(&host, "Host a game", "/host");
    go_to(&host, "Start", "/match/lobby");
    menu_driver_await(&guest, "Your friend Ada is playing on Ada's game");
    go_to(&host, "Menu", "/match");
    go_to(&host, "Friends", "/friends");
    menu_driver_click(&host, "Invite Bea");
    menu_driver_await(&guest, "Ada invites you to Ada's game");

    // Bea hosts someone herself, so joining asks before her server stops.
    go_to(&guest, "Host a game", "/host");
    go_to(&guest, "Start", "/match/lobby");
    char address[32] = "127.0.0.1:";
    require(sscanf(strchr(strstr(strstr(process_log(guest.game), "listening on"), " on "), ':'),
                   ":%5[0-9]", address + strlen(address)) == 1);
    Process *visitor =
        PROCESS_START(LAB, "swarm", "--connect", address, "--clients", "1", "--duration", "200");
    menu_driver_await(&guest, "joined from");
    go_to(&guest, "Menu", "/match");
    go_to(&guest, "Friends", "/friends");
    go_to(&guest, "Join Ada", "/match/stop");
    go_to(&guest, "Keep hosting", "/friends");
    go_to(&guest, "Join Ada", "/match/stop");
    menu_driver_click(&guest, "Stop the game");
    process_destroy(visitor);
    menu_driver_await(&guest, "joined directly");
    menu_driver_await(&guest, "playing dm on quarry at Ada's game");

    cJSON *list = list_servers();
    assert_int_equal(cJSON_GetArraySize(list), 0);
    cJSON_Delete(list);
    go_to(&host, "back", "/match");
    go_to(&host, "Host panel", "/match/host");
    menu_driver_await_scroll_bar(&host, "Everyone");
    menu_driver_scroll_and_click(&host, "Everyone", 290);
    await_listed(1);
    menu_driver_click(&host, "Nobody");
    await_listed(0);

    // In the player list, the button ends the friendship and then asks for it again.
    go_to(&host, "back", "/match");
    go_to(&host, "Players", "/match/players");
    for (int32_t tries = 0; strstr(process_log(guest.game), "Ada wants to be") == NULL; tries++) {
        require(tries < 60);
        menu_driver_click(&host, "Friend");
        clock_sleep_until(clock_now() + 0.3);
    }

    // The match outlasts the community, and the game is back by itself.
    process_signal(community, SIGTERM);
    process_await_exit(community);
    process_destroy(community);
    menu_driver_await(&guest, "not connected to the community");
    community = start_community("community");
    menu_driver_await(&guest, "info  connected to the community");
    assert_null(strstr(process_log(guest.game), "disconnected from"));
    menu_driver_quit(&guest);
    menu_driver_quit(&host);
    process_destroy(community);
}

static void expect_join(const char *name, const char *password, int code, const char *log) {
    Process *game = GAME_START(&screens[0], "--community", "127.0.0.1", "--join", name,
                               "--password", password, "--duration", "120");
    process_await_log(game, log);
    if (code == EXIT_DONE) {
        process_signal(game, SIGTERM);
    }
    assert_int_equal(process_await_exit(game), code);
    process_destroy(game);
}

TEST(the_flags_list_servers_and_join_one_by_name_or_key) {
    Process *community = start_community("community");
    char address[32];
    Process *servers[2];
    for (int32_t i = 0; i < COUNT_OF(servers); i++) {
        servers[i] = SERVER_START(address, "--name", "Twin", "--password", "sesame", "--community",
                                  "127.0.0.1", "--data-dir", scratch_path(i == 0 ? "one" : "two"));
        process_await_log(servers[i], "listed on the community");
    }
    cJSON *list = list_servers();
    const char *key = json_text_or(cJSON_GetArrayItem(list, 1), "key", "");
    assert_int_equal(strlen(key), 2 * 32);
    expect_join("Nobody's", "", EXIT_FAILED, "lists no server");
    expect_join("Twin", "", EXIT_FAILED, key);
    expect_join(key, "wrong", EXIT_FAILED, "cannot join Twin");
    expect_join(key, "sesame", EXIT_DONE, "playing dm on quarry at Twin");
    cJSON_Delete(list);
    char *settings = PROCESS_RUN("cat", scratch_path("data/settings.json"));
    assert_null(strstr(settings, "community"));
    free(settings);
    for (int32_t i = 0; i < COUNT_OF(servers); i++) {
        process_destroy(servers[i]);
    }
    process_destroy(community);

    community = start_community("impostor");
    expect_join("Twin", "sesame", EXIT_FAILED, "key has changed");
    process_destroy(community);
}

int main(void) {
    screens[0] = xvfb_start();
    screens[1] = xvfb_start();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_games_become_friends_and_one_joins_the_other),
        cmocka_unit_test(the_flags_list_servers_and_join_one_by_name_or_key),
    };
    const int result =
        namespaces_begin()
            ? cmocka_run_group_tests(tests, NULL, NULL)
            : skip_program("this needs iproute2, and the right to make namespaces: unshare -r -n");
    xvfb_stop(&screens[0]);
    xvfb_stop(&screens[1]);
    return result;
}
