// A tee between two steps.
#include "shared/base/memory.h"
#include "shared/units/tee_blend.h"
#include "tests/support/check.h"

enum { OLD, NEXT };

// Tee 0 moves from x = 100 to 200, and tee 1 from 500 to 700.
static State *two_steps(void) {
    State *states = NEW_ARRAY(State, 2);
    states[OLD].tees[0] = (Tee){TEE_ALIVE, .position.x = 100 * UNIT};
    states[NEXT].tees[0] = (Tee){TEE_ALIVE, .position.x = 200 * UNIT};
    states[OLD].tees[1] = (Tee){TEE_ALIVE, .position.x = 500 * UNIT};
    states[NEXT].tees[1] = (Tee){TEE_ALIVE, .position.x = 700 * UNIT};
    return states;
}

static TeeBlend after_a_quarter(const State *states) {
    return tee_blend(&states[OLD], &states[NEXT], 0, 0.25);
}

TEST(a_tee_moves_evenly_unless_it_was_teleported) {
    State *states = two_steps();
    assert_near(after_a_quarter(states).position.x, 125, 0);
    states[NEXT].tees[0].life++;
    assert_near(after_a_quarter(states).position.x, 200, 0);
    free(states);
}

TEST(a_hook_starts_at_its_tee_and_follows_a_tee_that_it_holds) {
    State *states = two_steps();
    Hook *hook = &states[NEXT].tees[0].hook;
    *hook = (Hook){HOOK_FLYING, .tip.x = 300 * UNIT};
    assert_near(after_a_quarter(states).hook_tip.x, 150, 0);
    *hook = (Hook){HOOK_ON_TEE, .target = 1};
    assert_near(after_a_quarter(states).hook_tip.x, 550, 0);
    free(states);
}

TEST(the_aim_turns_the_short_way) {
    State *states = two_steps();
    states[OLD].tees[0].input.aim = TURN / 8;
    states[NEXT].tees[0].input.aim = TURN - TURN / 8;
    assert_near(after_a_quarter(states).aim, TAU / 16, 1e-12);
    free(states);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tee_moves_evenly_unless_it_was_teleported),
        cmocka_unit_test(a_hook_starts_at_its_tee_and_follows_a_tee_that_it_holds),
        cmocka_unit_test(the_aim_turns_the_short_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
