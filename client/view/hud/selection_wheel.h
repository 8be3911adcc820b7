// The wheels that a player holds open and points at: emotes, weapons and quick chat.
#pragma once

#include "client/view/hud/hud_context.h"

#define WHEEL_RADIUS 170.0F // in UI units

typedef struct {
    const char *text;
    bool is_for_team; // in a mode that has teams
} QuickChatLine;

const QuickChatLine *quick_chat_line(int32_t index);

// The item that lies toward `offset` from the wheel's centre, or NO_CHOICE within its hub.
int32_t selection_wheel_pick(WheelKind kind, Vec2 offset, float radius);

// Draws the frame's wheel, if it is open.
void selection_wheel_draw(const HudContext *hud);
