// Measures prediction, interpolation and lag compensation over an emulated link, with the real
// server and session code. Tests check the results against limits, and a benchmark prints them.
#pragma once

#include "tests/lab/link_emulator.h"

typedef struct {
    LinkQuality quality;
    double frames_per_second;
    uint32_t seed;
} NetcodeTrial;

typedef struct {
    int64_t snapshots, corrections;
    double median, p90; // of the corrections, in units
    int32_t jumps, hooks, rocket_jumps;
} CorrectionStats;

// One player runs, jumps, hooks and rocket-jumps for a minute, among `others` with random input.
CorrectionStats measure_corrections(NetcodeTrial trial, int32_t others);

// The share of frames in which a steadily running remote tee is drawn over 10% too fast or slow.
double measure_uneven_frames(NetcodeTrial trial);

// How far from its true path a remote tee with random input is drawn, in units: the 95th
// percentile.
double measure_path_error(NetcodeTrial trial);

// How many of 100 laser shots hit, each aimed exactly where a running tee is drawn.
int32_t measure_laser_hits(NetcodeTrial trial, bool compensated);
