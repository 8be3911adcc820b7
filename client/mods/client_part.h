// One mod's client part: its instance, and the imports that only a client has.
#pragma once

#include "client/mods/client_scene.h"
#include "client/mods/mod_effects.h"
#include "client/mods/mod_pages.h"
#include "client/mods/mod_painter.h"
#include "client/mods/mod_sounds.h"
#include "shared/base/rate_limiter.h"
#include "shared/mod/mod_instance.h"

enum { OWN_MOD = -1 }; // in place of a slot

// Where messages and buttons for server parts go.
typedef struct {
    void (*send)(void *context, const ModData *data); // NULL if there is no server
    void *context;
} ModDataSink;

// What all the parts on a screen share.
typedef struct {
    RenderAssets art; // with the font for untrusted text
    CueSink sounds;
    ModDataSink server;
    RateLimiter sent;
    ClientScene scene;
    ModView view; // the first; it has no layers
    ListenerPositions listeners;
    Seconds now;
    int64_t frame_fuel; // used so far
} PartContext;

typedef struct {
    PartContext *context;
    ActiveMod mod;
    int32_t slot;
    ModInstance *instance; // NULL until it starts
    ModExportId running;   // during a call
    ModAssets assets;
    ModPages pages;
    ModPainter painter;
    ModSounds sounds;
    ModEffects effects;
} ClientPart;

// It keeps a reference to the mod, which must have a client part.
ClientPart *client_part_create(PartContext *context, const ActiveMod *mod, int32_t slot);
void client_part_destroy(ClientPart *part);

// Runs on_start, in fresh memory.
void client_part_start(ClientPart *part);

// Drops the instance, with its pages, sounds and effects. The assets stay for the next start.
void client_part_stop(ClientPart *part);

// It has started, and has not been switched off.
bool client_part_is_on(const ClientPart *part);

// As mod_assets_update; a failure switches the mod off.
void client_part_load(ClientPart *part, bool waits);

// Any export but on_start and the draw calls. It does nothing unless the part is on.
void client_part_call(ClientPart *part, ModExportId id, ModEvent event);

// Its draw calls and its particles. Behind the menu there is no HUD.
void client_part_draw(ClientPart *part, const ModView *view, int32_t view_count);

// False, with a warning, once the mods have used up MOD_FRAME_FUEL.
bool client_part_has_turn(ClientPart *part);

// To the server part in that slot, if it has one. False if it is over the rate, and dropped.
bool part_context_send(PartContext *context, int32_t slot, ModData data);
