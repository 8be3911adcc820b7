#include "input/intent.h"

void intent_apply(const Intent *intent, Session *session, int32_t seat) {
    Controls *controls = session_controls(session, seat);
    switch (intent->kind) {
    case INTENT_CONTROL:
        controls_set(controls, intent->control, intent->down);
        break;
    case INTENT_RELEASE:
        controls_release(controls);
        break;
    case INTENT_WEAPON:
        controls_choose(controls, intent->weapon);
        break;
    case INTENT_CYCLE_WEAPON:
        session_cycle_weapon(session, seat, intent->direction);
        break;
    case INTENT_SAY:
        session_say(session, seat, intent->channel, intent->text);
        break;
    default:
        break;
    }
}
