#include "client/screens/match/dummy.h"

#include "client/view/world/seat_context.h"

// Slower than the hammer reloads, so that a hooked pair has closed up again by the next swing.
static const Seconds SWING_PERIOD = 0.5;

void dummy_toggle(Dummy *dummy, Session *session, DummyMode mode) {
    if (dummy->seat != NO_SEAT) {
        dummy->mode = dummy->mode == mode ? DUMMY_IDLE : mode;
        input_latch_release_all(session_input_latch(session, dummy->seat));
    }
}

void dummy_copy(const Dummy *dummy, Session *session, ActionEvent action_event) {
    if (dummy->mode == DUMMY_COPYING) {
        player_controller_apply(session, dummy->seat, action_event);
    }
}

void dummy_copy_aim(const Dummy *dummy, Session *session, Vec2 direction) {
    if (dummy->mode == DUMMY_COPYING) {
        player_controller_aim(session, dummy->seat, direction);
    }
}

void dummy_hammer(Dummy *dummy, Session *session, int32_t partner, Seconds now) {
    if (dummy->mode != DUMMY_HAMMERING) {
        return;
    }
    const Model *model = session_model(session);
    const VisibleTee *own = model_tee(model, model->seats[dummy->seat].player);
    const VisibleTee *other = model_tee(model, model->seats[partner].player);
    if (own == NULL || other == NULL) {
        return;
    }
    player_controller_aim(session, dummy->seat, vec2_of(vec2d_sub(other->position, own->position)));
    if (now < dummy->next_swing) {
        return;
    }
    dummy->next_swing = now + SWING_PERIOD;
    // With anything else in hand, firing would shoot the partner.
    const Action action = own->core.arms.in_hand == WEAPON_HAMMER ? ACTION_FIRE : ACTION_HAMMER;
    player_controller_apply(session, dummy->seat, (ActionEvent){action, true});
    player_controller_apply(session, dummy->seat, (ActionEvent){action, false});
}

const char *dummy_status(const Dummy *dummy) {
    static const char *const WORDS[] = {[DUMMY_IDLE] = "Dummy waits",
                                        [DUMMY_COPYING] = "Dummy copies",
                                        [DUMMY_HAMMERING] = "Dummy hammers"};
    return dummy->seat != NO_SEAT ? WORDS[dummy->mode] : "";
}
