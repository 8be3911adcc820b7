// Plays a demo. It fills a model and an event bus as a session does, so the same views and sounds
// work. The followed player has the first seat, which decides the stage shown.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/model/world/model.h"
#include "shared/replay/demo/demo_reader.h"

typedef struct DemoPlayer DemoPlayer;

typedef struct {
    Seconds position, length;
    double speed;
    bool paused;
    bool free_camera;
    Seconds clock; // for animations: it runs at the demo's speed, and never goes back
} DemoPosition;

// Takes ownership of the demo.
DemoPlayer *demo_player_create(Demo *demo);
void demo_player_destroy(DemoPlayer *demo_player);

// These last as long as the demo player.
const Model *demo_player_model(const DemoPlayer *demo_player);
EventBus *demo_player_bus(DemoPlayer *demo_player);
const Demo *demo_player_demo(const DemoPlayer *demo_player);
const DemoPosition *demo_player_position(const DemoPlayer *demo_player);

// Once a frame. It pauses at the end.
void demo_player_update(DemoPlayer *demo_player, Seconds now);

// --- Controls, which take effect in the next update

// Unpausing at the end starts again.
void demo_player_pause(DemoPlayer *demo_player, bool paused);
void demo_player_seek(DemoPlayer *demo_player, Seconds position);

// Doubles (1) or halves (-1) it, from a quarter to 8.
void demo_player_change_speed(DemoPlayer *demo_player, int32_t direction);

// Follows that player whenever they have a tee.
void demo_player_follow(DemoPlayer *demo_player, PlayerId id);

// Follows the next (1) or previous (-1) player who has a tee, on any stage that was recorded.
void demo_player_cycle_target(DemoPlayer *demo_player, int32_t direction);
void demo_player_free_camera(DemoPlayer *demo_player, bool free_camera);
