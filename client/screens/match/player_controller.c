#include "client/screens/match/player_controller.h"

#include "shared/sim/inventory.h"

void player_controller_apply(Session *session, int32_t seat, ActionEvent action_event) {
    static const struct {
        Action action;
        Control control;
    } CONTROLS[] = {{ACTION_LEFT, CONTROL_LEFT},
                    {ACTION_RIGHT, CONTROL_RIGHT},
                    {ACTION_JUMP, CONTROL_JUMP},
                    {ACTION_FIRE, CONTROL_FIRE},
                    {ACTION_HOOK, CONTROL_HOOK}};
    InputLatch *latch = session_input_latch(session, seat);
    const Action action = action_event.action;
    for (int32_t i = 0; i < COUNT_OF(CONTROLS); i++) {
        if (CONTROLS[i].action == action) {
            input_latch_set(latch, CONTROLS[i].control, action_event.down);
        }
    }
    if (!action_event.down) {
        return;
    }
    if (action >= ACTION_HAMMER && action < ACTION_HAMMER + WEAPON_SLOTS) {
        input_latch_choose_weapon(latch, weapon_in_slot((int32_t)action - ACTION_HAMMER));
    } else if (action == ACTION_NEXT_WEAPON || action == ACTION_PREVIOUS_WEAPON) {
        session_cycle_weapon(session, seat, action == ACTION_NEXT_WEAPON ? 1 : -1);
    }
}

void player_controller_aim(Session *session, int32_t seat, Vec2 direction) {
    if (vec2_length(direction) > 0.1F) {
        input_latch_aim(session_input_latch(session, seat),
                        angle_from_direction((double)direction.x, (double)direction.y));
    }
}
