// One running part of a mod: its memory, its fuel, and the basic imports. A trap switches it off.
#pragma once

#include "shared/mod/mod.h"
#include "shared/mod/mod_scene.h"

typedef struct ModInstance ModInstance;

typedef struct {
    ActiveMod mod; // the instance keeps a reference
    ModSides side; // the mod must have that part
    uint64_t seed;
    const ModScene *scene; // must outlive the instance
    // For this side's groups from MOD_GROUP_COMMANDS on.
    ModHandler *handlers[MOD_GROUP_COUNT];
    void *context;
} ModSetup;

// What a call is about. Whatever the export does not take is left 0.
typedef struct {
    int32_t arguments[4];
    const void *data; // for event_data
    int32_t size;
} ModEvent;

ModInstance *mod_instance_create(const ModSetup *setup, Seconds now);
void mod_instance_destroy(ModInstance *instance); // takes NULL

// Runs the module's constructors and on_start, with MOD_START_FUEL. False if it was switched off.
bool mod_instance_start(ModInstance *instance);

// Call before each tick or frame, which has MOD_PERIOD_FUEL for all its calls.
void mod_instance_refuel(ModInstance *instance, Seconds now);
int64_t mod_instance_fuel(const ModInstance *instance);

// By all calls so far. A call that trapped counts as all that it was given.
int64_t mod_instance_fuel_used(const ModInstance *instance);

bool mod_instance_exports(const ModInstance *instance, ModExportId id);

// Does nothing if the mod is off, or lacks that export. False if it is off afterwards.
bool mod_instance_call(ModInstance *instance, ModExportId id, ModEvent event);

bool mod_instance_is_on(const ModInstance *instance);

// For a fault that is found outside a call, such as an image that cannot be decoded. It is logged
// as a trap is.
void mod_instance_switch_off(ModInstance *instance, const char *function, const char *cause);

// Logs that things of one kind, such as "draws", are being dropped; once for each kind.
void mod_instance_warn_of_drop(ModInstance *instance, const char *what);
