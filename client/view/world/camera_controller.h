// Moves a seat's camera: it follows the seat's own tee or, while spectating, follows a player or
// pans freely.
#pragma once

#include "client/view/world/seat_context.h"

#define CAMERA_PAN_SPEED 1300.0F // world units per second

typedef enum { CAMERA_AUTOMATIC, CAMERA_FOLLOW, CAMERA_FREE, CAMERA_MODE_COUNT } CameraMode;

typedef struct {
    Vec2 centre;
    float fov; // zero until the first update
    bool spectating;
    CameraMode mode;
    PlayerId target; // the player to follow; may be NOBODY
    // When the target changes or respawns, the camera starts `offset` away from it and eases in.
    PlayerId tracked;
    uint8_t tracked_life;
    Vec2 offset;
} CameraController;

CameraController camera_controller_make(void);

// `pan` moves a free camera, from -1 to 1 each way.
void camera_controller_update(CameraController *camera_controller, const SeatContext *seat_context,
                              Vec2 pan, float dt);

// Both do nothing unless the seat has a free camera. Cycling, by 1 or -1, sets CAMERA_FOLLOW.
void camera_controller_next_mode(CameraController *camera_controller,
                                 const SeatContext *seat_context);
void camera_controller_cycle_target(CameraController *camera_controller,
                                    const SeatContext *seat_context, int32_t direction);

// What to tell the server.
SpectateTarget camera_controller_spectate_target(const CameraController *camera_controller);
