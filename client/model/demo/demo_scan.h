// Reads a whole demo in the background. It finds the kills, captures and finishes that the playback
// bar marks, and the split times of a demo that has no notes of laps.
#pragma once

#include "shared/replay/demo/demo_reader.h"

enum { DEMO_MAX_MARKS = 50000 }; // later ones are left out

typedef enum { DEMO_MARK_KILL, DEMO_MARK_CAPTURE, DEMO_MARK_FINISH } DemoMarkKind;

typedef struct {
    DemoMarkKind kind;
    Seconds time;    // from the demo's start
    PlayerId player; // who did it; NOBODY for a death without a killer
    PlayerId victim; // NOBODY unless it is a kill
    char name[NAME_SIZE], victim_name[NAME_SIZE];
    int64_t lap_ns; // of a finish; 0 if it is unknown
} DemoMark;

typedef LIST(DemoMark) DemoMarks;

typedef struct DemoScan DemoScan;

// The demo must outlive the scan, and is not moved by it.
DemoScan *demo_scan_create(const Demo *demo);
void demo_scan_destroy(DemoScan *scan);

// Takes in what has been found. Call it each frame.
void demo_scan_update(DemoScan *scan);

// Blocks until it has read that far.
void demo_scan_wait(DemoScan *scan, Seconds time);

// Those found so far, in order. An update may move them.
const DemoMarks *demo_scan_marks(const DemoScan *scan);

// The player's lap at that tick, if the demo has no note of it. NULL if none has been found.
const DemoLap *demo_scan_lap(const DemoScan *scan, PlayerId player, Tick tick);
