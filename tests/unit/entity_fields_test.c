// The field tables cover every member of every entity.
#include "shared/sim/fields.h"
#include "tests/support/check.h"

#include <string.h>

static void expect_covered(const char *name, void *members, size_t size, const FieldTable *table) {
    uint8_t *bytes = members;
    for (int32_t i = 0; i < table->count; i++) {
        memset(bytes + table->fields[i].offset, 0, table->fields[i].size);
    }
    for (size_t at = 0; at < size; at++) {
        if (bytes[at] != 0) {
            fail_msg("the member at byte %zu of %s has no row in sim/fields.c", at, name);
        }
    }
}

// A small member can hide in padding, where the size assertions do not see it.
TEST(every_member_of_an_entity_has_a_field) {
    struct {
        Stage stage;
        Player player;
        Tee tee;
        Projectile shot;
        Flag flag;
        Pickup pickup;
        Switch lever;
        Input input;
    } all;
    mark_members(&all);
    // These say which entities there are, and travel beside the fields.
    all.stage.open = all.player.present = false;
    all.shot.shooter = 0;
    all.shot.shot = 0;
    // And these are never used.
    all.stage.team_scores[TEAM_NONE] = all.stage.captures[TEAM_NONE] = 0;
    all.tee.arms.ammo[WEAPON_NONE] = 0;
    expect_covered("Stage", &all.stage, sizeof all.stage, &STAGE_FIELDS);
    expect_covered("Player", &all.player, sizeof all.player, &PLAYER_FIELDS);
    expect_covered("Tee", &all.tee, sizeof all.tee, &TEE_FIELDS);
    expect_covered("Projectile", &all.shot, sizeof all.shot, &PROJECTILE_FIELDS);
    expect_covered("Flag", &all.flag, sizeof all.flag, &FLAG_FIELDS);
    expect_covered("Pickup", &all.pickup, sizeof all.pickup, &PICKUP_FIELDS);
    expect_covered("Switch", &all.lever, sizeof all.lever, &SWITCH_FIELDS);
    expect_covered("Input", &all.input, sizeof all.input, &INPUT_FIELDS);
}

int main(void) {
    if (!CAN_MARK_MEMBERS) {
        return skip_program("this needs GCC 11 or newer");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_member_of_an_entity_has_a_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
