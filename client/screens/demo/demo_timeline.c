#include "client/screens/demo/demo_timeline.h"

#include <math.h>

// For this long after a jump, while the demo plays, a jump back goes to the mark before.
static const Seconds JUMP_BACK_GRACE = 1;

static Seconds length_of(const DemoTimeline *timeline) {
    return demo_player_position(timeline->player)->length;
}

DemoTimeline demo_timeline_make(DemoPlayer *player) {
    return (DemoTimeline){player, demo_scan_create(demo_player_demo(player)), NO_DEMO_MARK,
                          .to = demo_player_position(player)->length};
}

void demo_timeline_release(DemoTimeline *timeline) {
    demo_scan_destroy(timeline->scan);
}

static Seconds landing_of(const DemoTimeline *timeline, int32_t mark) {
    return fmax(demo_scan_marks(timeline->scan)->items[mark].time - DEMO_MARK_LEAD, 0);
}

void demo_timeline_update(DemoTimeline *timeline) {
    demo_scan_update(timeline->scan);
    // Damage that is found while playing makes the demo shorter.
    if (timeline->to > length_of(timeline)) {
        demo_timeline_set_to(timeline, length_of(timeline));
    }
    if (timeline->jumped_to != NO_DEMO_MARK) {
        const Seconds since = demo_player_position(timeline->player)->position -
                              landing_of(timeline, timeline->jumped_to);
        timeline->jumped_to =
            since >= 0 && since <= DEMO_MARK_LEAD + 1 ? timeline->jumped_to : NO_DEMO_MARK;
    }
}

void demo_timeline_set_from(DemoTimeline *timeline, Seconds from) {
    timeline->from = fmax(fmin(from, length_of(timeline) - DEMO_SHORTEST_PART), 0);
    if (timeline->from > timeline->to - DEMO_SHORTEST_PART) {
        timeline->to = length_of(timeline);
    }
}

void demo_timeline_set_to(DemoTimeline *timeline, Seconds to) {
    timeline->to = fmin(fmax(to, DEMO_SHORTEST_PART), length_of(timeline));
    if (timeline->to < timeline->from + DEMO_SHORTEST_PART) {
        timeline->from = 0;
    }
}

bool demo_timeline_is_trimmed(const DemoTimeline *timeline) {
    return timeline->from > 0 || timeline->to < length_of(timeline);
}

void demo_timeline_jump_to(DemoTimeline *timeline, int32_t mark) {
    timeline->jumped_to = mark;
    demo_player_seek(timeline->player, landing_of(timeline, mark));
}

void demo_timeline_jump(DemoTimeline *timeline, int32_t direction) {
    const DemoPosition *playback = demo_player_position(timeline->player);
    const int32_t count = demo_scan_marks(timeline->scan)->count;
    const Seconds now =
        playback->position - (direction < 0 && !playback->paused ? JUMP_BACK_GRACE : 0);
    for (int32_t i = direction > 0 ? 0 : count - 1; i >= 0 && i < count; i += direction) {
        if ((landing_of(timeline, i) - now) * direction > 0) {
            demo_timeline_jump_to(timeline, i);
            return;
        }
    }
}
