#include "client/model/demo/demo_scan.h"

#include "shared/base/text.h"
#include "shared/base/worker.h"
#include "shared/units/units.h"

#include <stdatomic.h>

enum { FRAMES_PER_JOB = 60 * TICKS_PER_SECOND, MAX_LAP_CHANGES = 20000 };

static const Seconds CONFIRMATION_TIME = 0.5;

typedef struct {
    Tick tick;
    DemoLap lap;
} LapChange;

typedef struct {
    DemoMarks marks;
    LIST(LapChange) laps;
    Seconds read_until;
    bool is_complete;
} Findings;

// The worker's while it is posted. It is posted again until the demo ends.
typedef struct {
    Demo *demo;
    State state;
    DemoLaps laps;
    uint32_t lap_revisions[MAX_PLAYERS];
    Findings found;
} Job;

struct DemoScan {
    Worker *worker;
    Job job;
    atomic_bool stops;
    Tick first_tick;
    Findings found;
};

static Seconds time_of_frame(const Demo *demo) {
    return (demo_frame(demo)->tick - demo_first_tick(demo)) * TICK_SECONDS;
}

static void add_mark(Job *job, DemoMarkKind kind, PlayerId player, PlayerId victim) {
    const DemoFrame *frame = demo_frame(job->demo);
    DemoMark mark = {kind, time_of_frame(job->demo), player, .victim = victim};
    if (player != NOBODY) {
        text_copy(mark.name, sizeof mark.name, frame->profiles[player].name);
    }
    if (victim != NOBODY) {
        text_copy(mark.victim_name, sizeof mark.victim_name, frame->profiles[victim].name);
    }
    if (job->found.marks.count < DEMO_MAX_MARKS) {
        *LIST_ADD(job->found.marks) = mark;
    }
}

static void find_laps(Job *job) {
    const DemoFrame *frame = demo_frame(job->demo);
    demo_state(job->demo, &job->state);
    demo_laps_update(&job->laps, &job->state, frame->events.items, frame->events.count);
    for (PlayerId id = 0; id < MAX_PLAYERS && job->found.laps.count < MAX_LAP_CHANGES; id++) {
        if (job->lap_revisions[id] != job->laps.revisions[id] && !frame->has_lap[id]) {
            job->lap_revisions[id] = job->laps.revisions[id];
            *LIST_ADD(job->found.laps) = (LapChange){frame->tick, job->laps.of[id]};
        }
    }
}

static void find_marks(Job *job) {
    const DemoFrame *frame = demo_frame(job->demo);
    for (int32_t i = 0; i < frame->events.count; i++) {
        const Event *event = &frame->events.items[i];
        if (event->tee == NOBODY) {
            continue;
        }
        if (event->kind == EVENT_KILL) {
            add_mark(job, DEMO_MARK_KILL, event->other != event->tee ? event->other : NOBODY,
                     event->tee);
        } else if (event->kind == EVENT_FLAG_CAPTURED) {
            add_mark(job, DEMO_MARK_CAPTURE, event->tee, NOBODY);
        } else if (event->kind == EVENT_FINISH) {
            add_mark(job, DEMO_MARK_FINISH, event->tee, NOBODY);
        }
    }
}

// A client notes its predicted time first, and soon after that the server's.
static void time_recent_finishes(Job *job) {
    const DemoFrame *frame = demo_frame(job->demo);
    const DemoMarks *marks = &job->found.marks;
    const Seconds since = time_of_frame(job->demo) - CONFIRMATION_TIME;
    for (int32_t i = marks->count - 1; i >= 0 && marks->items[i].time >= since; i--) {
        DemoMark *mark = &marks->items[i];
        if (mark->kind == DEMO_MARK_FINISH) {
            const PlayerId id = mark->player;
            const DemoLap *lap = frame->has_lap[id] ? &frame->laps[id] : &job->laps.of[id];
            const int64_t lap_ns = split_list_finish_ns(&lap->splits);
            mark->lap_ns = lap_ns > 0 ? lap_ns : mark->lap_ns;
        }
    }
}

static void read_frames(void *posted, void *context) {
    Job *job = posted;
    const DemoScan *scan = context;
    const bool has_course = map_has_course(demo_map(job->demo));
    for (int32_t i = 0; i < FRAMES_PER_JOB && !job->found.is_complete && !scan->stops; i++) {
        find_marks(job);
        if (has_course) {
            find_laps(job);
            time_recent_finishes(job);
        }
        job->found.read_until = time_of_frame(job->demo);
        job->found.is_complete = !demo_next(job->demo);
    }
}

DemoScan *demo_scan_create(const Demo *demo) {
    DemoScan *scan = NEW(DemoScan);
    scan->job.demo = demo_open_again(demo);
    scan->first_tick = demo_first_tick(demo);
    scan->found.read_until = -1;
    scan->worker = worker_create("demo scan", read_frames, scan);
    worker_post(scan->worker, &scan->job);
    return scan;
}

static void release_findings(Findings *found) {
    free(found->marks.items);
    free(found->laps.items);
}

void demo_scan_destroy(DemoScan *scan) {
    scan->stops = true;
    worker_finish(scan->worker);
    worker_take(scan->worker);
    worker_destroy(scan->worker);
    demo_close(scan->job.demo);
    release_findings(&scan->job.found);
    release_findings(&scan->found);
    free(scan);
}

void demo_scan_update(DemoScan *scan) {
    Job *job = worker_take(scan->worker);
    if (job == NULL) {
        return;
    }
    Findings *all = &scan->found;
    for (int32_t i = 0; i < job->found.marks.count && all->marks.count < DEMO_MAX_MARKS; i++) {
        *LIST_ADD(all->marks) = job->found.marks.items[i];
    }
    for (int32_t i = 0; i < job->found.laps.count && all->laps.count < MAX_LAP_CHANGES; i++) {
        *LIST_ADD(all->laps) = job->found.laps.items[i];
    }
    all->read_until = job->found.read_until;
    all->is_complete = job->found.is_complete;
    job->found.marks.count = job->found.laps.count = 0;
    if (!all->is_complete) {
        worker_post(scan->worker, job);
    }
}

void demo_scan_wait(DemoScan *scan, Seconds time) {
    while (!scan->found.is_complete && scan->found.read_until < time) {
        worker_finish(scan->worker);
        demo_scan_update(scan);
    }
}

const DemoMarks *demo_scan_marks(const DemoScan *scan) {
    return &scan->found.marks;
}

const DemoLap *demo_scan_lap(const DemoScan *scan, PlayerId player, Tick tick) {
    if ((tick - scan->first_tick) * TICK_SECONDS > scan->found.read_until) {
        return NULL;
    }
    for (int32_t i = scan->found.laps.count - 1; i >= 0; i--) {
        const LapChange *change = &scan->found.laps.items[i];
        if (change->tick <= tick && change->lap.player == player) {
            return &change->lap;
        }
    }
    return NULL;
}
