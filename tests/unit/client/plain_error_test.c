// Errors as players read them.
#include "client/screens/problems.h"
#include "client/ui/plain_error.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <string.h>

TEST(a_path_is_cut_down_to_its_file_and_a_trap_to_its_mod) {
    static const char *const CASES[][2] = {
        {"/home/ada/My Games/settings.json:3:7: bad value", "settings.json:3:7: bad value"},
        {"cannot copy /a/b/one.map to /c d/e/two.map; left",
         "cannot copy one.map to two.map; left"},
        {"skipping: /data/skins/mine/skin.json: 1/2 read", "skipping: mine's skin.json: 1/2 read"},
        {"/data/mods/hill/client.wasm: too large", "hill's client.wasm: too large"},
        {"the mod hill is switched off: in draw_hud: out of fuel",
         "the mod hill is switched off, because it has failed. The log has the cause"},
        {"/data/skins/cat.png: too wide", "cat.png: too wide"},
        {"\"/data/maps/été.tmj\" is empty", "\"été.tmj\" is empty"}};
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_string_equal(plain_error(CASES[i][0]).text, CASES[i][1]);
    }
}

TEST(what_only_looks_like_a_path_stays) {
    static const char *const TEXTS[] = {"", "/", "type /ready or /play", "3/16 and/or 4 / 5",
                                        "banned: see https://example.org/rules/chat.html"};
    for (int32_t i = 0; i < COUNT_OF(TEXTS); i++) {
        assert_string_equal(plain_error(TEXTS[i]).text, TEXTS[i]);
    }
}

TEST(the_screen_has_plain_words_and_the_log_the_exact_error) {
    Error error;
    Bytes bytes = {0};
    const char *path = scratch_path("gone.map");
    require(!file_read(path, 16, &bytes, &error));
    log_alert("%s", error.text);
    LogLine logged;
    require(log_recent(&logged, 1) == 1);
    assert_string_equal(logged.text, error.text);
    assert_non_null(strstr(logged.text, path));

    Problems problems = {0};
    Toasts *toasts = NEW(Toasts);
    problems_collect(&problems, toasts);
    require(problems.alerts.count == 1);
    assert_string_equal(problems.alerts.items[0].text, "gone.map: it is missing");
    assert_string_equal(toasts->items[0].text, "gone.map: it is missing");
    problems_release(&problems);
    free(toasts);
}

TEST(reasons_and_names_stay_as_typed) {
    static const char *const TEXTS[] = {
        "kicked: Appeal at /r/hookline",
        "banned for 5 minutes: update your client",
        "you are banned for 4 more minutes: see /a/b/rules.txt",
        "your key is banned from this community (Appeal at /r/hookline): ask its host",
        "\"/r/hookline\" is not added",
        "there is no skin \"your client\""};
    for (int32_t i = 0; i < COUNT_OF(TEXTS); i++) {
        assert_string_equal(plain_error(TEXTS[i]).text, TEXTS[i]);
    }
    assert_string_equal(plain_error("\"/r/x\" is not exported: /a/b.run: too large").text,
                        "\"/r/x\" is not exported: b.run: too large");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_cut_down_to_its_file_and_a_trap_to_its_mod),
        cmocka_unit_test(what_only_looks_like_a_path_stays),
        cmocka_unit_test(the_screen_has_plain_words_and_the_log_the_exact_error),
        cmocka_unit_test(reasons_and_names_stay_as_typed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
