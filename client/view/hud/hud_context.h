// What every HUD item reads in a frame, and the queries that several items share.
#pragma once

#include "client/model/race/race_session.h"
#include "client/ui/ui_painter.h"
#include "client/view/hud/frame_context.h"
#include "client/view/hud/hit_feedback.h"
#include "client/view/hud/hud_layout.h"
#include "client/view/hud/message_log.h"
#include "client/view/hud/minimap.h"
#include "client/view/hud/race_feedback.h"
#include "client/view/world/camera_controller.h"

typedef struct {
    const UiPainter *painter;
    const EntityArt *entity_art;
    const HudLayout *layout;
    const SeatContext *seat_context;
    const Camera *camera;
    const CameraController *camera_controller;
    const TeeViews *tee_views;
    const MessageLog *messages;
    const HitFeedback *feedback;
    const RaceFeedback *race_feedback;
    const Minimap *minimap;
    const Racer *racer; // NULL unless the seat takes part in a race
    const FrameContext *frame;
    Seconds time;
    struct HudFade *fade;
    const Camera *covered_views; // the cameras of the views that it is drawn over
    int32_t covered_view_count;
    bool is_shared; // it is drawn once for all players of a split screen
} HudContext;

// Whether it is the seat's player or, in a shared HUD, any at this screen. `id` may be NOBODY.
bool hud_is_own_player(const HudContext *hud, PlayerId id);

// The seat's own tee while it is alive and the camera is on it; otherwise NULL.
const Tee *hud_own_tee(const HudContext *hud);

// Pulses between 0 and 1 while health is low, and is 0 otherwise.
float hud_low_health_pulse(const HudContext *hud);

// The phase of whatever blinks. Always on for a player who has turned flashes off.
bool hud_blinks(const HudContext *hud);

// From world units to UI units.
Vec2 hud_from_world(const HudContext *hud, Vec2 position);
