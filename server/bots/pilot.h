// The near way: gets a tee to a goal by rehearsing manoeuvres with the real rules, and keeping the
// one that gets furthest along the route alive.
#pragma once

#include "bots/manoeuvre.h"
#include "bots/situation.h"

enum { MAX_OBSTACLES = 6 };

// Something to keep away from. Speeds are in units a step.
typedef struct {
    Place place, velocity;
    double fall, radius;
    double cost; // of each step spent touching it, in tiles
    bool blocks; // it stops a tee that runs into it
} Obstacle;

typedef struct {
    int32_t count;
    Obstacle items[MAX_OBSTACLES];
} Obstacles;

typedef struct {
    Place goal;
    double radius;              // within which it is reached
    const Obstacles *obstacles; // may be NULL
    bool fighting;              // hooking takes the aim off the foe, and setbacks prove nothing
    bool hook_taken;            // it is to be used only to save the tee's life
} Course;

// A zeroed one is ready.
typedef struct {
    Route route;
    Manoeuvre manoeuvre;
    bool under_way;    // there is a route and a manoeuvre
    bool stale;        // the manoeuvre was chosen before this route was known
    bool endangered;   // the best manoeuvre found may end in death
    bool swinging;     // it holds the hook key
    Vec expected;      // where the manoeuvre puts the tee next
    double least_cost; // reached on this route
    Place furthest;    // where that was
    int32_t stalled;   // steps since then
    int32_t setbacks;  // times that the way to this goal has failed
    int64_t snags_until;
} Pilot;

void pilot_release(Pilot *pilot);

// Call when the tee has been put somewhere new.
void pilot_reset(Pilot *pilot);

// Sets move, jump and hook for this step. If it fires the hook it aims too, and returns true.
bool pilot_drive(Pilot *pilot, const Situation *me, const Course *course, Input *input);
