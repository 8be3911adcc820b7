// Remote bodies are drawn slightly in the past, between two samples, at exactly the server's speed.
// One timeline gives each snapshot an evenly spaced stamp, and each frame a moment among them.
#pragma once

#include "shared/units/units.h"

enum { BODY_SAMPLES = 8, TIMELINE_STAMPS = 16 };

typedef struct {
    // Whether filing is told each snapshot's tick. Then a lost one does not read as a slower beat,
    // and the delay follows the measured spacing and jitter.
    bool knows_ticks;
    double stamp_pull, interval_pull; // the shares of a snapshot's lateness that move these
    Seconds longest_delay;
    int32_t samples;  // kept for each body
    double top_speed; // a body that seems faster was put there
} TimelineSettings;

// Those for which tests/data/timeline has exact results.
TimelineSettings timeline_reference_settings(void);
TimelineSettings timeline_game_settings(double top_speed);

typedef struct {
    TimelineSettings settings;
    Seconds interval; // of the beat
    Seconds landed;   // when the last snapshot did
    Seconds jitter;   // mean distance from the beat
    double spacing;   // mean ticks between snapshots
    int32_t count;
    Seconds stamps[TIMELINE_STAMPS]; // newest first
    uint32_t ticks[TIMELINE_STAMPS];
    bool running;
    Seconds frame_time, moment;
    int64_t restarts;
} Timeline;

typedef struct {
    Vec2d place;
    double angle; // radians
} BodyPose;

// It turns the shorter way.
BodyPose pose_between(BodyPose from, BodyPose to, double share);

// A zeroed one has no samples.
typedef struct {
    int32_t count;
    Seconds stamps[BODY_SAMPLES]; // newest first
    BodyPose poses[BODY_SAMPLES];
} SampleBuffer;

Timeline timeline_start(TimelineSettings settings);

// Stamps a snapshot that landed at `at`. Ticks must rise, if they are known.
void timeline_add_snapshot(Timeline *timeline, Seconds at, uint32_t tick);

// Adds a sample under the last stamp.
void timeline_add_sample(Timeline *timeline, SampleBuffer *body, BodyPose pose);

// Moves the moment on for a frame at `now`.
void timeline_advance(Timeline *timeline, Seconds now);

// Where a body with at least one sample is at the moment.
BodyPose timeline_pose(const Timeline *timeline, const SampleBuffer *body);

Seconds timeline_delay(const Timeline *timeline);

// The moment as a tick and a fraction. At least one snapshot must have been filed.
double timeline_tick(const Timeline *timeline);
