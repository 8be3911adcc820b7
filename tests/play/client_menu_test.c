// The menus on a real screen, with real clicks and keys. Nothing here leaves loopback.
#include "shared/base/file.h"
#include "shared/base/folder.h"
#include "shared/base/json.h"
#include "tests/play/menu_driver.h"
#include "tests/support/check.h"

#include <stdlib.h>

#define TEST_ON_SCREEN(name) static void name(void **screen)

static void expect_saved_name(const char *path, const char *name) {
    Error error;
    cJSON *settings = json_load(path, 1 << 20, &error);
    require(settings != NULL);
    assert_string_equal(json_text_or(json_get(settings, "player"), "name", ""), name);
    cJSON_Delete(settings);
}

TEST_ON_SCREEN(a_first_launch_is_one_click_from_fighting_bots) {
    MenuDriver driver = MENU_DRIVER_START(*screen, "--data-dir", scratch_path("new"));
    menu_driver_await_page(&driver, "/play");
    menu_driver_click(&driver, "Play");
    menu_driver_await_page(&driver, "/loading");
    menu_driver_await(&driver, "playing dm on quarry at 127.0.0.1");
    menu_driver_await_page(&driver, "closed");

    PRESS(&driver, "Escape");
    menu_driver_await_page(&driver, "/match");
    menu_driver_click(&driver, "Leave");
    const char *scores = menu_driver_await(&driver, "scores on leaving");
    int32_t rivals = 0;
    for (; *scores != '\n'; scores++) {
        rivals += *scores == ',';
    }
    assert_int_equal(rivals, 4);
    menu_driver_await_page(&driver, "/play");
    menu_driver_quit(&driver);
    assert_true(file_exists(scratch_path("new/settings.json")));
}

TEST_ON_SCREEN(a_typed_name_is_saved_and_one_from_a_flag_is_not) {
    Error error;
    require(folder_create(scratch_path("ada"), &error));
    const char *path = scratch_file("ada/settings.json", "{\"player\": {\"name\": \"Ada\"}}");
    MenuDriver driver =
        MENU_DRIVER_START(*screen, "--data-dir", scratch_path("ada"), "--page", "/settings/player");
    menu_driver_await_page(&driver, "/settings/player");
    menu_driver_click(&driver, "Your name");
    PRESS(&driver, "space", "l", "o", "x", "BackSpace", "Escape");
    menu_driver_await_page(&driver, "/play");
    menu_driver_quit(&driver);
    expect_saved_name(path, "Ada lo");

    driver =
        MENU_DRIVER_START(*screen, "--data-dir", scratch_path("ada"), "--name", "Masked", "--play");
    menu_driver_await(&driver, "Masked joined");
    menu_driver_quit(&driver);
    expect_saved_name(path, "Ada lo");
}

TEST_ON_SCREEN(unreadable_settings_are_reported_and_left_alone) {
    static const char TORN[] = "{\"player\": {\"name\": \"Ad";
    Error error;
    require(folder_create(scratch_path("torn"), &error));
    const char *path = scratch_file("torn/settings.json", TORN);
    MenuDriver driver =
        MENU_DRIVER_START(*screen, "--data-dir", scratch_path("torn"), "--page", "/settings/audio");
    menu_driver_await(&driver, "settings.json cannot be read");
    menu_driver_await_page(&driver, "/settings/audio");
    menu_driver_click(&driver, "Volume");
    PRESS(&driver, "Left", "Escape");
    menu_driver_await_page(&driver, "/play");
    menu_driver_quit(&driver);

    Bytes bytes;
    require(file_read(path, 1 << 20, &bytes, &error));
    assert_string_equal((const char *)bytes.data, TORN);
    free(bytes.data);
}

TEST_ON_SCREEN(a_password_is_asked_for_and_the_welcome_page_opens) {
    char address[32];
    Process *server = SERVER_START(address, "--password", "sesame", "--welcome", "Mind the gap");
    MenuDriver driver = MENU_DRIVER_START(*screen, "--connect", address);
    menu_driver_await(&driver, "needs a password");
    PRESS(&driver, "s", "e", "s", "a", "m", "e", "Return");
    menu_driver_await_page(&driver, "/server/welcome");
    menu_driver_click(&driver, "Leaderboard");
    menu_driver_await_page(&driver, "/server/leaderboard");
    PRESS(&driver, "Escape");
    menu_driver_await_page(&driver, "closed");
    menu_driver_quit(&driver);
    process_destroy(server);
}

int main(void) {
    Xvfb screen = xvfb_start();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(a_first_launch_is_one_click_from_fighting_bots, &screen),
        cmocka_unit_test_prestate(a_typed_name_is_saved_and_one_from_a_flag_is_not, &screen),
        cmocka_unit_test_prestate(unreadable_settings_are_reported_and_left_alone, &screen),
        cmocka_unit_test_prestate(a_password_is_asked_for_and_the_welcome_page_opens, &screen),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    xvfb_stop(&screen);
    return failures;
}
