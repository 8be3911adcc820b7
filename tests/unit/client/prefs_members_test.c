// The settings file covers every member of Prefs.
#include "client/storage/prefs_json.h"
#include "tests/support/check.h"

#include <string.h>

#define LEAVE_OUT(member) memset(&(member), 0, sizeof(member))

// A switch or a number without a row in prefs_json.c would work until the game is closed.
TEST(every_member_of_a_group_is_saved) {
    static Prefs members;
    mark_members(&members.video);
    mark_members(&members.audio);
    mark_members(&members.pad);
    mark_members(&members.access);
    mark_members(&members.crosshair);
    mark_members(&members.ghosts);
    mark_members(&members.play);
    mark_members(&members.host);
    mark_members(&members.mods);
    // A text or a list has bytes past its end, which are not saved.
    LEAVE_OUT(members.play.match.map);
    LEAVE_OUT(members.play.match.mode);
    LEAVE_OUT(members.play.match.skill);
    LEAVE_OUT(members.play.match.mutators);
    LEAVE_OUT(members.play.last_map);
    LEAVE_OUT(members.host.name);
    LEAVE_OUT(members.host.match.map);
    LEAVE_OUT(members.host.match.mode);
    LEAVE_OUT(members.host.match.skill);
    LEAVE_OUT(members.host.mods);
    LEAVE_OUT(members.host.match.mutators);
    LEAVE_OUT(members.mods.own);
    const Prefs before = prefs_default();
    for (size_t at = 0; at < sizeof members; at++) {
        if (((const uint8_t *)&members)[at] == 0) {
            continue;
        }
        Prefs changed = before;
        ((uint8_t *)&changed)[at] ^= 1;
        cJSON *document = cJSON_CreateObject();
        prefs_write_changes(&changed, &before, document);
        if (document->child == NULL) {
            fail_msg("the member at byte %zu of Prefs has no row in prefs/format.c", at);
        }
        cJSON_Delete(document);
    }
}

int main(void) {
    if (!CAN_MARK_MEMBERS) {
        return skip_program("this needs GCC 11 or newer");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_of_a_group_is_saved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
