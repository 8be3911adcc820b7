// Measurements of how the game feels over a link, through the real server and session code.
// Tests hold them to limits, and the benchmark prints them.
#pragma once

#include "tests/lab/link_emulator.h"

typedef struct {
    LinkQuality quality;
    double frames_per_second;
    uint32_t seed;
} NetcodeTrial;

typedef struct {
    int64_t snapshots, corrections;
    double median, p90; // of the corrections, in units: p50 and p90
    int32_t jumps, hooks, rocket_jumps;
} CorrectionStats;

// One player runs, jumps, hooks and rocket-jumps for a minute, among `others` busy players.
CorrectionStats measure_corrections(NetcodeTrial trial, int32_t others);

// The share of frames in which a steadily running remote tee is drawn over 10% too fast or slow.
double measure_uneven_frames(NetcodeTrial trial);

// How far from its true path a busy remote tee is drawn, in units: the 95th percentile.
double measure_path_error(NetcodeTrial trial);

// How many of 100 laser shots hit, each aimed exactly where a running tee is drawn.
int32_t measure_laser_hits(NetcodeTrial trial, bool compensated);
