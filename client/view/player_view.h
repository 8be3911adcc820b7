// One seat's viewport: the world and the HUD. It reads the model and listens to the event bus, and
// changes neither. Split screen has one for each player.
#pragma once

#include "client/model/race/race_session.h"
#include "client/mods/mod_view.h"
#include "client/platform/input/gamepads.h"
#include "client/ui/ui_painter.h"
#include "client/view/hud/frame_context.h"
#include "client/view/hud/message_log.h"
#include "client/view/world/render_assets.h"

typedef struct PlayerView PlayerView;

// Everything is borrowed, and must outlive the view.
typedef struct {
    RenderAssets art;
    const Model *model;
    EventBus *bus;
    const Prefs *prefs;
    int32_t seat;
    const RaceSession *race_session; // may be NULL
    const Racer *recorded_racer;     // in its place for a demo: the followed player
} PlayerViewSetup;

PlayerView *player_view_create(const PlayerViewSetup *setup);
void player_view_destroy(PlayerView *view);

// Switches to another seat, as when swapping with the dummy.
void player_view_set_seat(PlayerView *view, int32_t seat);

// Handles the spectator camera's actions, and ignores the others.
void player_view_handle_action(PlayerView *view, Action action);

// Pans a free camera, in world units.
void player_view_move_camera(PlayerView *view, Vec2 offset);
void player_view_place_camera(PlayerView *view, Vec2 centre);

// Events: creates the map renderer once the model has a map. Until then no world is drawn. It fails
// only if a shipped theme is broken.
bool player_view_load(PlayerView *view, Error *error);

// Blocks until the map's images have been decoded, so that the next update shows them.
void player_view_wait_for_map(PlayerView *view);

// Simulation, after the model's update: moves the camera and animations, and builds the HUD's draw
// list.
void player_view_update(PlayerView *view, const FrameContext *frame, Seconds now);

// After that update: appends what the players of a split screen share, for a painter of the whole
// window. `cameras` are those of all views. False if this view has no match to show.
bool player_view_build_split_bar(PlayerView *view, const UiPainter *painter, const Camera *cameras,
                                 int32_t camera_count);

// After that update: where mods draw. False while the seat is not in a match.
bool player_view_for_mods(PlayerView *view, ModView *mod_view);

// Last in Simulation, since it leaves out what the mods have covered.
void player_view_lay_out_map(PlayerView *view);

// Rendering. `canvas` must be that of the setup's assets.
void player_view_draw(const PlayerView *view, Canvas *canvas);

// How the player's pad should rumble for what has happened since the last call.
Rumble player_view_take_rumble(PlayerView *view);

// It lasts as long as the view.
MessageLog *player_view_message_log(PlayerView *view);

// Valid until the next player_view_update.
const Camera *player_view_camera(const PlayerView *view);
SpectateTarget player_view_spectate_target(const PlayerView *view);
bool player_view_shows_scoreboard(const PlayerView *view);
UiPainter player_view_painter(const PlayerView *view);
Rect player_view_chat_field(const PlayerView *view); // in pixels
