// Everything that is drawn over the world during a match.
#pragma once

#include "client/model/race/race_session.h"
#include "client/view/hud/frame_context.h"
#include "client/view/hud/hit_feedback.h"
#include "client/view/hud/message_log.h"
#include "client/view/hud/minimap.h"
#include "client/view/world/camera_controller.h"

#define EMOTE_WHEEL_RADIUS 170.0F // in HUD units

// All that an item may know in this frame.
typedef struct {
    const UiPainter *painter;
    EntityArt *entity_art;
    const HudLayout *layout;
    const SeatContext *seat_context;
    const Camera *camera;
    const CameraController *camera_controller;
    const TeeViews *tee_views;
    const MessageLog *messages;
    const HitFeedback *feedback;
    const Minimap *minimap;
    const Racer *racer; // NULL unless the seat takes part in a race
    const FrameContext *frame;
    Seconds time;
} Hud;

void hud_draw(const Hud *hud);

// Fills a viewport that has no player in it.
void hud_draw_empty_viewport(const UiPainter *painter, const char *words);
