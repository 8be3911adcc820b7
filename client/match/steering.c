#include "match/steering.h"

#include "sim/arms.h"

void steer(Session *session, int32_t seat, Gesture gesture) {
    static const struct {
        Action action;
        Control control;
    } CONTROLS[] = {{ACTION_LEFT, CONTROL_LEFT},
                    {ACTION_RIGHT, CONTROL_RIGHT},
                    {ACTION_JUMP, CONTROL_JUMP},
                    {ACTION_FIRE, CONTROL_FIRE},
                    {ACTION_HOOK, CONTROL_HOOK}};
    Controls *controls = session_controls(session, seat);
    const Action action = gesture.action;
    for (int32_t i = 0; i < COUNT_OF(CONTROLS); i++) {
        if (CONTROLS[i].action == action) {
            controls_set(controls, CONTROLS[i].control, gesture.down);
        }
    }
    if (!gesture.down) {
        return;
    }
    if (action >= ACTION_HAMMER && action < ACTION_HAMMER + WEAPON_SLOTS) {
        controls_choose(controls, weapon_in_slot((int32_t)action - ACTION_HAMMER));
    } else if (action == ACTION_NEXT_WEAPON || action == ACTION_PREVIOUS_WEAPON) {
        session_cycle_weapon(session, seat, action == ACTION_NEXT_WEAPON ? 1 : -1);
    }
}

void steer_aim(Session *session, int32_t seat, Vec2 way) {
    if (vec2_length(way) > 0.1F) {
        controls_aim(session_controls(session, seat), angle_toward((double)way.x, (double)way.y));
    }
}
