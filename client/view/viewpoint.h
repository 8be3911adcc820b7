// Where a seat's camera is: on its own tee or, while it watches, wherever it chooses.
#pragma once

#include "view/outlook.h"

typedef enum { WATCH_AUTOMATIC, WATCH_FOLLOW, WATCH_FREE, WATCH_MODE_COUNT } WatchMode;

typedef struct {
    Vec2 centre;
    float fov; // zero until the first update
    bool watching;
    WatchMode mode;
    PlayerId subject; // whom it is on, or wants to be on; may be NOBODY
    // When the subject changes or respawns, the camera starts `glide` away and closes in.
    PlayerId locked;
    uint8_t locked_life;
    Vec2 glide;
} Viewpoint;

Viewpoint viewpoint_start(void);

// `pan` moves a free camera, from -1 to 1 each way.
void viewpoint_update(Viewpoint *viewpoint, const Outlook *outlook, Vec2 pan, float dt);

// These two do nothing unless the seat has free sight. Cycling, by 1 or -1, starts to follow.
void viewpoint_next_mode(Viewpoint *viewpoint, const Outlook *outlook);
void viewpoint_cycle(Viewpoint *viewpoint, const Outlook *outlook, int32_t direction);

// What to tell the server.
Gaze viewpoint_gaze(const Viewpoint *viewpoint);
