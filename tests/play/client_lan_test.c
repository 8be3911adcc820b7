// Hosting and joining from the menu, between two network namespaces on a bridge in a third. No
// packet reaches a real interface. The screens stay outside, and are reached through their files.
#include "shared/base/clock.h"
#include "shared/base/folder.h"
#include "shared/net/transport/identity.h"
#include "tests/play/menu_driver.h"
#include "tests/support/check.h"

#include <stdio.h>
#include <string.h>

#define HOLD "ip link set lo up && echo \"ready $$\" && exec cat"

static const char GAME[] = BIN_DIR "/hookline";
static const char SERVER[] = BIN_DIR "/hookline-server";

// A namespace, which lasts as long as its holder.
typedef struct {
    Process *holder;
    char id[16];
    const char *launcher[7];
} Space;

typedef struct {
    Space bridge, spaces[2];
    Xvfb screens[2];
} Lan;

#define START_IN(space, ...)                                                                       \
    PROCESS_START("nsenter", "-t", (space)->id, "-U", "-n", "--preserve-credentials", __VA_ARGS__)

static bool space_adopt(Space *space, Process *holder) {
    *space = (Space){holder, .launcher = {"nsenter", "-t", space->id, "-U", "-n",
                                          "--preserve-credentials", NULL}};
    const Seconds deadline = clock_now() + 60;
    while (strchr(process_output(holder), '\n') == NULL && process_is_running(holder) &&
           clock_now() < deadline) {
        clock_sleep_until(clock_now() + 0.01);
    }
    return sscanf(process_output(holder), "ready %15s", space->id) == 1;
}

static bool run_in(const Space *space, const char *script) {
    Process *shell = START_IN(space, "sh", "-ec", script);
    const bool done = process_await_exit(shell) == 0;
    fputs(process_log(shell), stderr);
    process_destroy(shell);
    return done;
}

static bool plug_in(Lan *lan, int32_t index) {
    Space *space = &lan->spaces[index];
    if (!space_adopt(space, START_IN(&lan->bridge, "unshare", "-n", "sh", "-c", HOLD))) {
        return false;
    }
    char cable[256];
    char address[256];
    snprintf(cable, sizeof cable,
             "ip link add name port%d master br0 up type veth peer name eth0 netns %s", index,
             space->id);
    snprintf(address, sizeof address,
             "ip address add 10.77.0.%d/24 broadcast + dev eth0; ip link set eth0 up", index + 1);
    lan->screens[index].launcher = space->launcher;
    return run_in(&lan->bridge, cable) && run_in(space, address);
}

static bool lan_build(Lan *lan) {
    return space_adopt(&lan->bridge, PROCESS_START("unshare", "-r", "-n", "sh", "-c", HOLD)) &&
           run_in(&lan->bridge, "ip link add name br0 up type bridge") && plug_in(lan, 0) &&
           plug_in(lan, 1);
}

static MenuDriver host_from_menu(const Lan *lan) {
    const Xvfb *screen = &lan->screens[0];
    MenuDriver host =
        MENU_DRIVER_START(screen, "--data-dir", scratch_path("host"), "--name", "Ada");
    menu_driver_await_page(&host, "/play");
    menu_driver_click(&host, "Host a game");
    menu_driver_await_page(&host, "/host");
    menu_driver_click(&host, "Start");
    return host;
}

static void befriend_host(void) {
    Identity host;
    Error error;
    require(identity_load(scratch_path("host/identity.json"), &host, &error));
    require(folder_create(scratch_path("guest"), &error));
    char settings[256];
    snprintf(settings, sizeof settings, "{\"friends\": {\"%s\": \"Ada\"}}",
             key_text(host.key).text);
    scratch_file("guest/settings.json", settings);
}

static void a_hosted_game_is_two_clicks_away_from_another_machine(void **state) {
    const Lan *lan = *state;
    MenuDriver host = host_from_menu(lan);
    menu_driver_await(&host, "playing dm on quarry at 127.0.0.1:8313");
    befriend_host();

    const Xvfb *screen = &lan->screens[1];
    MenuDriver guest =
        MENU_DRIVER_START(screen, "--data-dir", scratch_path("guest"), "--name", "Bea");
    menu_driver_await(&guest, "Your friend Ada is playing on Ada's game");
    menu_driver_click(&guest, "Join a game");
    menu_driver_await_page(&guest, "/join");
    menu_driver_click(&guest, "10.77.0.1:8313");
    menu_driver_await(&guest, "playing dm on quarry at 10.77.0.1:8313");
    menu_driver_await(&host, "Bea joined from 10.77.0.2");
    process_await_log(guest.game, "Your friend Ada is here");

    menu_driver_quit(&host);
    menu_driver_await(&guest, "disconnected from 10.77.0.1:8313");
    PRESS(&guest, "Escape");
    menu_driver_await_page(&guest, "/join");
    menu_driver_quit(&guest);
}

static void with_the_default_port_taken_a_free_one_is_used_and_listed(void **state) {
    const Lan *lan = *state;
    Process *squatter =
        START_IN(&lan->spaces[0], SERVER, "--name", "Squatter", "--mod", "hill,weather");
    process_await_log(squatter, "listening on 0.0.0.0:8313");
    MenuDriver host = host_from_menu(lan);
    char port[8];
    require(sscanf(menu_driver_await(&host, "on quarry at 127.0.0.1:"),
                   "on quarry at 127.0.0.1:%7s", port) == 1);
    assert_string_not_equal(port, "8313");

    // A search is short, and a busy machine may answer it too late.
    char wanted[32];
    snprintf(wanted, sizeof wanted, "\"port\":%s", port);
    bool listed = false;
    for (int32_t tries = 0; tries < 20 && !listed; tries++) {
        Process *search = START_IN(&lan->spaces[1], GAME, "--list-lan");
        assert_int_equal(process_await_exit(search), EXIT_DONE);
        const char *list = process_output(search);
        listed = strstr(list, wanted) != NULL && strstr(list, "Squatter") != NULL &&
                 strstr(list, "\"mode\":\"hill\"") != NULL &&
                 strstr(list, "\"mods\":[\"hill\",\"weather\"]") != NULL;
        process_destroy(search);
    }
    assert_true(listed);
    menu_driver_quit(&host);
    process_destroy(squatter);
}

int main(void) {
    Lan lan = {.screens = {xvfb_start(), xvfb_start()}};
    const bool built = lan_build(&lan);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_hosted_game_is_two_clicks_away_from_another_machine, &lan),
        cmocka_unit_test_prestate(with_the_default_port_taken_a_free_one_is_used_and_listed, &lan),
    };
    const int result =
        built
            ? cmocka_run_group_tests(tests, NULL, NULL)
            : skip_program("this needs iproute2, and the right to make namespaces: unshare -r -n");
    for (int32_t i = 0; i < COUNT_OF(lan.screens); i++) {
        xvfb_stop(&lan.screens[i]);
        if (lan.spaces[i].holder != NULL) {
            process_destroy(lan.spaces[i].holder);
        }
    }
    process_destroy(lan.bridge.holder);
    return result;
}
