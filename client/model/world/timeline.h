// The interpolation buffer's clock. Remote bodies are drawn slightly in the past, between two
// samples. The timeline gives each snapshot a timestamp with the jitter smoothed out, and each
// frame a render time among those timestamps.
#pragma once

#include "shared/units/units.h"

enum { BODY_SAMPLES = 8, TIMELINE_STAMPS = 16 };

typedef struct {
    // Whether each snapshot's tick is known. Then a lost snapshot does not lengthen the interval,
    // and the delay follows the measured spacing and jitter.
    bool knows_ticks;
    double stamp_pull, interval_pull; // how much of a snapshot's lateness is added to each
    Seconds longest_delay;
    int32_t samples;  // kept for each body
    double top_speed; // a faster move counts as a teleport
} TimelineSettings;

// The settings for which tests/data/timeline has exact results.
TimelineSettings timeline_reference_settings(void);
TimelineSettings timeline_game_settings(double top_speed);

typedef struct {
    TimelineSettings settings;
    Seconds interval; // estimated time between snapshots
    Seconds landed;   // when the last snapshot arrived
    Seconds jitter;   // mean difference from the expected arrival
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

// The angle turns the short way round.
BodyPose pose_between(BodyPose from, BodyPose to, double share);

// A zeroed one has no samples.
typedef struct {
    int32_t count;
    Seconds stamps[BODY_SAMPLES]; // newest first
    BodyPose poses[BODY_SAMPLES];
} SampleBuffer;

Timeline timeline_start(TimelineSettings settings);

// Timestamps a snapshot that arrived at `at`. Ticks must rise, if they are known.
void timeline_add_snapshot(Timeline *timeline, Seconds at, uint32_t tick);

// Adds a sample at the newest timestamp.
void timeline_add_sample(Timeline *timeline, SampleBuffer *body, BodyPose pose);

// Advances the render time for a frame at `now`.
void timeline_advance(Timeline *timeline, Seconds now);

// A body's pose at the render time. It must have at least one sample.
BodyPose timeline_pose(const Timeline *timeline, const SampleBuffer *body);

Seconds timeline_delay(const Timeline *timeline);

// The render time in fractional ticks. At least one snapshot must have been added.
double timeline_tick(const Timeline *timeline);
