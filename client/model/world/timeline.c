#include "client/model/world/timeline.h"

#include <math.h>
#include <string.h>

static const Seconds LONG_GAP = 0.5;    // between snapshots: smoothing starts again
static const Seconds LONG_SPAN = 0.4;   // between a body's samples: they are dropped
static const Seconds JUMP_ERROR = 0.25; // a larger error is corrected by a jump
static const Seconds SHORTEST_DELAY = 0.045;
static const double MAX_SLEW = 0.02; // how much faster or slower than real time it may run
static const double SPEED_SLACK = 4; // units
static const double AVERAGING = 0.03;

TimelineSettings timeline_reference_settings(void) {
    return (TimelineSettings){.stamp_pull = 0.1,
                              .interval_pull = 0.02,
                              .longest_delay = 0.13,
                              .samples = 4,
                              .top_speed = 400};
}

TimelineSettings timeline_game_settings(double top_speed) {
    return (TimelineSettings){.knows_ticks = true,
                              .stamp_pull = 0.05,
                              .interval_pull = 0.001,
                              .longest_delay = 0.2,
                              .samples = BODY_SAMPLES,
                              .top_speed = top_speed};
}

Timeline timeline_start(TimelineSettings settings) {
    return (Timeline){.settings = settings, .interval = TICK_SECONDS, .spacing = 1};
}

static Seconds smooth_stamp(Timeline *timeline, Seconds expected, Seconds error) {
    timeline->interval += error * timeline->settings.interval_pull;
    return expected + error * timeline->settings.stamp_pull;
}

static Seconds after_last(const Timeline *timeline, Seconds stamp) {
    return stamp <= timeline->stamps[0] ? timeline->stamps[0] + timeline->interval / 4 : stamp;
}

static Seconds stamp_by_arrival(Timeline *timeline, Seconds at) {
    const Seconds gap = at - timeline->landed;
    const bool follows = timeline->count > 0 && gap < LONG_GAP;
    if (follows && gap > 1.0 / 120) {
        timeline->interval += (gap - timeline->interval) * 0.1;
    }
    const Seconds expected = timeline->stamps[0] + timeline->interval;
    const bool on_time = follows && fabs(at - expected) < timeline->interval;
    const Seconds stamp =
        after_last(timeline, on_time ? smooth_stamp(timeline, expected, at - expected) : at);
    return fmax(fmin(stamp, at + timeline->interval / 2), timeline->stamps[0]);
}

static Seconds stamp_by_tick(Timeline *timeline, Seconds at, uint32_t tick) {
    if (timeline->count == 0) {
        return at;
    }
    const double ticks = tick - timeline->ticks[0];
    const Seconds expected = timeline->stamps[0] + ticks * timeline->interval;
    if (fabs(at - expected) >= JUMP_ERROR) {
        return after_last(timeline, at);
    }
    // An outage says nothing about the usual spacing.
    timeline->spacing += (fmin(ticks, 4) - timeline->spacing) * AVERAGING;
    timeline->jitter += (fabs(at - expected) - timeline->jitter) * AVERAGING;
    const Seconds stamp = smooth_stamp(timeline, expected, at - expected);
    timeline->interval = CLAMP(timeline->interval, 0.99 * TICK_SECONDS, 1.01 * TICK_SECONDS);
    return after_last(timeline, stamp);
}

void timeline_add_snapshot(Timeline *timeline, Seconds at, uint32_t tick) {
    const Seconds stamp = timeline->settings.knows_ticks ? stamp_by_tick(timeline, at, tick)
                                                         : stamp_by_arrival(timeline, at);
    memmove(&timeline->stamps[1], timeline->stamps, sizeof timeline->stamps - sizeof(Seconds));
    memmove(&timeline->ticks[1], timeline->ticks, sizeof timeline->ticks - sizeof(uint32_t));
    timeline->stamps[0] = stamp;
    timeline->ticks[0] = tick;
    timeline->count = MIN(timeline->count + 1, TIMELINE_STAMPS);
    timeline->landed = at;
}

void timeline_add_sample(Timeline *timeline, SampleBuffer *body, BodyPose pose) {
    const Seconds span = timeline->stamps[0] - body->stamps[0];
    if (body->count > 0 && span <= 0) {
        return;
    }
    const double plausible =
        timeline->settings.top_speed * fmax(span, timeline->interval) + SPEED_SLACK;
    if (body->count > 0 &&
        (span > LONG_SPAN || vec2d_distance(pose.place, body->poses[0].place) > plausible)) {
        body->count = 0;
        timeline->restarts++;
    }
    memmove(&body->stamps[1], body->stamps, sizeof body->stamps - sizeof(Seconds));
    memmove(&body->poses[1], body->poses, sizeof body->poses - sizeof(BodyPose));
    body->stamps[0] = timeline->stamps[0];
    body->poses[0] = pose;
    body->count = MIN(body->count + 1, timeline->settings.samples);
}

Seconds timeline_delay(const Timeline *timeline) {
    const Seconds spacing = timeline->interval * timeline->spacing;
    const Seconds delay = fmax(1.3 * spacing, spacing + 3 * timeline->jitter);
    return CLAMP(delay, SHORTEST_DELAY, timeline->settings.longest_delay);
}

void timeline_advance(Timeline *timeline, Seconds now) {
    const Seconds target = now - timeline_delay(timeline);
    const Seconds passed = now - timeline->frame_time;
    const Seconds error = target - (timeline->moment + passed);
    if (!timeline->running || passed <= 0 || passed > JUMP_ERROR || fabs(error) > JUMP_ERROR) {
        timeline->moment = target;
    } else {
        timeline->moment += passed + CLAMP(error, -MAX_SLEW * passed, MAX_SLEW * passed);
    }
    timeline->running = true;
    timeline->frame_time = now;
}

// Of the two timestamps to interpolate between, the index of the earlier. They are newest first.
static int32_t earlier_of_pair(const Seconds *stamps, int32_t count, Seconds moment) {
    int32_t earlier = 1;
    while (earlier < count - 1 && stamps[earlier] > moment) {
        earlier++;
    }
    return earlier;
}

// 0 at the earlier timestamp and 1 at the later. It extrapolates for at most one more interval.
static double share_of_pair(const Seconds *stamps, int32_t earlier, Seconds moment) {
    const double share = (moment - stamps[earlier]) / (stamps[earlier - 1] - stamps[earlier]);
    return CLAMP(share, 0, 2);
}

BodyPose pose_between(BodyPose from, BodyPose to, double share) {
    return (BodyPose){vec2d_lerp(from.place, to.place, share),
                      radians_lerp(from.angle, to.angle, share)};
}

BodyPose timeline_pose(const Timeline *timeline, const SampleBuffer *body) {
    if (body->count == 1) {
        return body->poses[0];
    }
    const int32_t earlier = earlier_of_pair(body->stamps, body->count, timeline->moment);
    const double share = share_of_pair(body->stamps, earlier, timeline->moment);
    return pose_between(body->poses[earlier], body->poses[earlier - 1], share);
}

double timeline_tick(const Timeline *timeline) {
    if (timeline->count == 1) {
        return timeline->ticks[0];
    }
    const int32_t earlier = earlier_of_pair(timeline->stamps, timeline->count, timeline->moment);
    const uint32_t *ticks = timeline->ticks;
    return ticks[earlier] + (ticks[earlier - 1] - ticks[earlier]) *
                                share_of_pair(timeline->stamps, earlier, timeline->moment);
}
