// Where a seat's camera is: on its own tee or, while it watches, wherever it chooses.
#pragma once

#include "client/view/world/seat_context.h"

typedef enum { CAMERA_AUTOMATIC, CAMERA_FOLLOW, CAMERA_FREE, CAMERA_MODE_COUNT } CameraMode;

typedef struct {
    Vec2 centre;
    float fov; // zero until the first update
    bool spectating;
    CameraMode mode;
    PlayerId target; // whom it is on, or wants to be on; may be NOBODY
    // When the subject changes or respawns, the camera starts `glide` away and closes in.
    PlayerId tracked;
    uint8_t tracked_life;
    Vec2 offset;
} CameraController;

CameraController camera_controller_make(void);

// `pan` moves a free camera, from -1 to 1 each way.
void camera_controller_update(CameraController *camera_controller, const SeatContext *seat_context,
                              Vec2 pan, float dt);

// These two do nothing unless the seat has free sight. Cycling, by 1 or -1, starts to follow.
void camera_controller_next_mode(CameraController *camera_controller,
                                 const SeatContext *seat_context);
void camera_controller_cycle_target(CameraController *camera_controller,
                                    const SeatContext *seat_context, int32_t direction);

// What to tell the server.
SpectateTarget camera_controller_spectate_target(const CameraController *camera_controller);
