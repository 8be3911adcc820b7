// Measurements of how the game feels over a link, through the real server and session code.
// Tests hold them to limits, and the benchmark prints them.
#pragma once

#include "lab/bad_link.h"

typedef struct {
    LinkQuality quality;
    double frames_per_second;
    uint32_t seed;
} Trial;

typedef struct {
    int64_t snapshots, corrections;
    double median, worst_tenth; // of the corrections, in units: p50 and p90
    int32_t jumps, hooks, rocket_jumps;
} CorrectionFigures;

// One player runs, jumps, hooks and rocket-jumps for a minute, among `others` busy players.
CorrectionFigures trial_corrections(Trial trial, int32_t others);

// The share of frames in which a steadily running remote tee is drawn over 10% too fast or slow.
double trial_uneven_frames(Trial trial);

// How far from its true path a busy remote tee is drawn, in units: the 95th percentile.
double trial_path_error(Trial trial);

// How many of 100 laser shots hit, each aimed exactly where a running tee is drawn.
int32_t trial_laser_hits(Trial trial, bool compensated);
