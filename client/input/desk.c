#include "input/desk.h"

#include "base/text.h"

#include <string.h>

#define PAN_BORDER 0.25F // the share of the way from the edge to the middle in which a pointer pans

static const Intent NOTHING = {.kind = INTENT_NONE};

Desk desk_start(const Bindings *bindings, Vec2 pointer) {
    return (Desk){.bindings = *bindings, .focused = true, .pointer = pointer};
}

bool desk_holds(const Desk *desk, Action action) {
    for (int32_t i = 0; i < desk->bindings.count; i++) {
        if (desk->held[i] && desk->bindings.items[i].action == action) {
            return true;
        }
    }
    return false;
}

bool desk_is_live(const Desk *desk) {
    return desk->mode == DESK_PLAYING && desk->focused;
}

static float pan_along(const Desk *desk, Action back, Action forth, float share_across) {
    const float off_centre = 2 * share_across - 1;
    const float by_pointer =
        copysignf(saturate((fabsf(off_centre) - 1) / PAN_BORDER + 1), off_centre);
    const int32_t by_keys = desk_holds(desk, forth) - desk_holds(desk, back);
    return by_keys != 0 ? (float)by_keys : by_pointer;
}

Vec2 desk_pan(const Desk *desk, Rect area) {
    if (!desk_is_live(desk)) {
        return (Vec2){0, 0};
    }
    return (Vec2){
        pan_along(desk, ACTION_LEFT, ACTION_RIGHT, (desk->pointer.x - area.x) / area.width),
        pan_along(desk, ACTION_UP, ACTION_DOWN, (desk->pointer.y - area.y) / area.height)};
}

static Intent let_go(Desk *desk, DeskMode mode) {
    memset(desk->held, 0, sizeof desk->held);
    desk->mode = mode;
    return (Intent){.kind = INTENT_RELEASE};
}

static Intent open_chat(Desk *desk, ChatChannel channel) {
    desk->channel = channel;
    desk->chat = (TextField){0};
    return let_go(desk, DESK_CHATTING);
}

static Intent say(ChatChannel channel, const char *text) {
    return (Intent){.kind = INTENT_SAY, .channel = channel, .text = text};
}

static Intent read_chat(Desk *desk, const SDL_Event *event) {
    const FieldOutcome outcome = text_field_read(&desk->chat, event);
    if (outcome == FIELD_EDITING) {
        return NOTHING;
    }
    desk->mode = DESK_PLAYING;
    text_trim(desk->chat.text);
    return outcome == FIELD_ACCEPTED && desk->chat.text[0] != '\0'
               ? say(desk->channel, desk->chat.text)
               : NOTHING;
}

static Intent press_in_help(Desk *desk, Action action) {
    if (action == ACTION_HELP || action == ACTION_FIRE) {
        desk->mode = DESK_PLAYING;
    }
    return (Intent){.kind = action == ACTION_FULLSCREEN ? INTENT_FULLSCREEN : INTENT_NONE};
}

// The actions that happen once, as their trigger goes down.
static Intent press(Desk *desk, Action action) {
    if (action >= ACTION_HAMMER && action <= ACTION_PULLER) {
        return (Intent){INTENT_WEAPON, .weapon = (Weapon)(WEAPON_HAMMER + action - ACTION_HAMMER)};
    }
    switch (action) {
    case ACTION_NEXT_WEAPON:
        return (Intent){INTENT_CYCLE_WEAPON, .direction = 1};
    case ACTION_PREVIOUS_WEAPON:
        return (Intent){INTENT_CYCLE_WEAPON, .direction = -1};
    case ACTION_CHAT:
        return open_chat(desk, CHANNEL_ALL);
    case ACTION_TEAM_CHAT:
        return open_chat(desk, CHANNEL_TEAM);
    case ACTION_KILL:
        return say(CHANNEL_ALL, "/kill");
    case ACTION_PAUSE:
        return say(CHANNEL_ALL, "/pause");
    case ACTION_CAMERA:
        return (Intent){.kind = INTENT_NEXT_CAMERA};
    case ACTION_FULLSCREEN:
        return (Intent){.kind = INTENT_FULLSCREEN};
    case ACTION_MENU:
        return (Intent){.kind = INTENT_MENU};
    case ACTION_HELP:
        return let_go(desk, DESK_HELP);
    default:
        return NOTHING;
    }
}

static Intent operate(Desk *desk, Trigger trigger, bool down) {
    static const struct {
        Action action;
        Control control;
    } CONTROLS[] = {{ACTION_LEFT, CONTROL_LEFT},
                    {ACTION_RIGHT, CONTROL_RIGHT},
                    {ACTION_JUMP, CONTROL_JUMP},
                    {ACTION_FIRE, CONTROL_FIRE},
                    {ACTION_HOOK, CONTROL_HOOK}};
    const int32_t index = bindings_find(&desk->bindings, trigger);
    if (index == NO_BINDING) {
        return NOTHING;
    }
    const Action action = desk->bindings.items[index].action;
    if (desk->mode == DESK_HELP) {
        return down ? press_in_help(desk, action) : NOTHING;
    }
    desk->held[index] = down && trigger.kind != TRIGGER_WHEEL;
    for (int32_t i = 0; i < COUNT_OF(CONTROLS); i++) {
        if (CONTROLS[i].action == action) {
            return (Intent){INTENT_CONTROL, CONTROLS[i].control, .down = desk_holds(desk, action)};
        }
    }
    return down ? press(desk, action) : NOTHING;
}

static void point(Desk *desk, int32_t x, int32_t y) {
    if (desk_is_live(desk)) {
        desk->pointer = (Vec2){(float)x, (float)y};
    }
}

static Intent read_window(Desk *desk, const SDL_WindowEvent *event) {
    if (event->event == SDL_WINDOWEVENT_FOCUS_LOST) {
        desk->focused = false;
        return let_go(desk, desk->mode);
    }
    desk->focused |= event->event == SDL_WINDOWEVENT_FOCUS_GAINED;
    return NOTHING;
}

Intent desk_read(Desk *desk, const SDL_Event *event) {
    if (event->type == SDL_WINDOWEVENT) {
        return read_window(desk, &event->window);
    }
    // A press proves that the focus is here, whether or not anything has said so.
    const bool down = event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN;
    desk->focused |= down;
    if (desk->mode == DESK_CHATTING) {
        return read_chat(desk, event);
    }
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return event->key.repeat != 0
                   ? NOTHING
                   : operate(desk, (Trigger){TRIGGER_KEY, (int32_t)event->key.keysym.scancode},
                             down);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        point(desk, event->button.x, event->button.y);
        return operate(desk, (Trigger){TRIGGER_BUTTON, event->button.button}, down);
    case SDL_MOUSEWHEEL:
        return operate(desk, (Trigger){TRIGGER_WHEEL, CLAMP(event->wheel.y, -1, 1)}, true);
    case SDL_MOUSEMOTION:
        point(desk, event->motion.x, event->motion.y);
        return NOTHING;
    default:
        return NOTHING;
    }
}
