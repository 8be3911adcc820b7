// A demo being watched. It fills a model and a bus as a session does, so that the same views and
// sounds serve. The player who is followed has the first seat, which chooses the stage.
#pragma once

#include "replay/demo_reader.h"
#include "session/bus.h"
#include "session/model.h"

typedef struct Screening Screening;

typedef struct {
    Seconds position, length;
    double speed;
    bool paused;
    bool free_camera;
    Seconds clock; // for animations: it keeps the demo's pace, and never goes back
} Progress;

// Takes over the demo.
Screening *screening_create(Demo *demo);
void screening_destroy(Screening *screening);

// All of these last as long as the screening.
const Model *screening_model(const Screening *screening);
Bus *screening_bus(Screening *screening);
const Demo *screening_demo(const Screening *screening);
const Progress *screening_progress(const Screening *screening);

// Once a frame. It pauses at the end.
void screening_update(Screening *screening, Seconds now);

// --- Intents, which show from the next update

// Going on from the end starts again.
void screening_pause(Screening *screening, bool paused);
void screening_seek(Screening *screening, Seconds position);

// Doubles (1) or halves (-1) it, from a quarter to 8.
void screening_change_speed(Screening *screening, int32_t direction);

// Follows the next (1) or previous (-1) player who has a tee, on any stage.
void screening_cycle(Screening *screening, int32_t direction);
void screening_free_camera(Screening *screening, bool free_camera);
