// Runs the client parts on one screen: the mods of a match or a demo, and the player's own.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/mods/client_part.h"

typedef struct ModRunner ModRunner;

// Everything is borrowed, and must outlive the runner.
typedef struct {
    RenderAssets art;
    const Model *model; // NULL behind the menu, like the bus
    EventBus *bus;
    CueSink sounds;     // may be zeroed
    ModDataSink server; // likewise
} ModRunnerSetup;

// What the player has chosen. A zeroed one runs only the server's mods.
typedef struct {
    ActiveMod own[MAX_MODS]; // client-only
    int32_t own_count;
    bool hides_downloaded; // their drawing and sounds; their pages stay
} ModChoices;

// Create it before the model's first update.
ModRunner *mod_runner_create(const ModRunnerSetup *setup);
void mod_runner_destroy(ModRunner *runner);

// For a runner without a model: the map that its mods see. It is borrowed, and may be NULL.
void mod_runner_set_map(ModRunner *runner, const Map *map);

// Events: starts and ends parts, and takes their finished images and sounds.
void mod_runner_load(ModRunner *runner, const ModChoices *choices);

// For a screenshot: the next update starts every part, and blocks until their images are ready.
void mod_runner_wait(ModRunner *runner);

// Simulation, after the cameras have moved: delivers messages, runs on_frame, and adds the draw
// calls to each view's layers. With no view, the mods are paused and silent.
void mod_runner_update(ModRunner *runner, const ModView *views, int32_t view_count, Seconds now);

// --- Pages

// The parts that are on, in the order of drawing. NULL past the last.
const ClientPart *mod_runner_part(const ModRunner *runner, int32_t index);

// NULL unless that mod is on. The server's comes before the player's own.
const ClientPart *mod_runner_find(const ModRunner *runner, const char *mod);

// Events: runs build_page, which fills the part's items. An empty `page` stands for the first.
void mod_runner_build_page(ModRunner *runner, const char *mod, const char *page);

// Simulation: calls on_button in the client part, and sends the button to the server part.
void mod_runner_press(ModRunner *runner, const ModButton *button);

// For a mod's text on a page. It lasts as long as the runner.
Font *mod_runner_font(const ModRunner *runner);
