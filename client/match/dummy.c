#include "match/dummy.h"

#include "view/outlook.h"

// Slower than the hammer reloads, so that a hooked pair has closed up again by the next swing.
static const Seconds SWING_PERIOD = 0.5;

void dummy_toggle(Dummy *dummy, Session *session, DummyMode mode) {
    if (dummy->seat != NO_SEAT) {
        dummy->mode = dummy->mode == mode ? DUMMY_STILL : mode;
        controls_release(session_controls(session, dummy->seat));
    }
}

void dummy_copy(const Dummy *dummy, Session *session, Gesture gesture) {
    if (dummy->mode == DUMMY_COPYING) {
        steer(session, dummy->seat, gesture);
    }
}

void dummy_copy_aim(const Dummy *dummy, Session *session, Vec2 way) {
    if (dummy->mode == DUMMY_COPYING) {
        steer_aim(session, dummy->seat, way);
    }
}

void dummy_hammer(Dummy *dummy, Session *session, int32_t partner, Seconds now) {
    if (dummy->mode != DUMMY_HAMMERING) {
        return;
    }
    const Model *model = session_model(session);
    const SeenTee *own = model_tee(model, model->seats[dummy->seat].player);
    const SeenTee *other = model_tee(model, model->seats[partner].player);
    if (own == NULL || other == NULL) {
        return;
    }
    steer_aim(session, dummy->seat, vec2_of(place_sub(other->position, own->position)));
    if (now < dummy->next_swing) {
        return;
    }
    dummy->next_swing = now + SWING_PERIOD;
    // With anything else in hand, firing would shoot the partner.
    const Action action = own->core.arms.in_hand == WEAPON_HAMMER ? ACTION_FIRE : ACTION_HAMMER;
    steer(session, dummy->seat, (Gesture){action, true});
    steer(session, dummy->seat, (Gesture){action, false});
}

const char *dummy_status(const Dummy *dummy) {
    static const char *const WORDS[] = {[DUMMY_STILL] = "Dummy waits",
                                        [DUMMY_COPYING] = "Dummy copies",
                                        [DUMMY_HAMMERING] = "Dummy hammers"};
    return dummy->seat != NO_SEAT ? WORDS[dummy->mode] : "";
}
