// Finds out what has happened on the main stage, and calls the mod's function for each thing.
#pragma once

#include "server/mods/mod_commands.h"

typedef struct {
    bool present;
    uint8_t generation;
    Team team;
    uint32_t zones; // a bit for each that the tee is in
} SeenPlayer;

typedef struct {
    void (*call)(void *context, ModExportId id, ModEvent event);
    void *context;

    // What the mod has been told of. Zero them for a new mod.
    SeenPlayer players[MAX_PLAYERS];
    Stage stage;
    int32_t next_event; // in the game's events; zero it for each tick
} ModEvents;

// Joins, leaves and changes of team.
void mod_events_report_players(ModEvents *events, const ModContext *mod);

// Rounds and the game's events, with those that the mod's answers cause.
void mod_events_report_match(ModEvents *events, const ModContext *mod);

void mod_events_report_zones(ModEvents *events, const ModContext *mod, const ModCommands *commands);

// Call before the queue is applied: the mod is not told of its own set_team.
void mod_events_note_commands(ModEvents *events, const ModCommands *commands);
