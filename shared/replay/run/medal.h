// A course's medals, whose times all follow from its author's run.
#pragma once

#include "shared/replay/run/run.h"

typedef enum {
    MEDAL_NONE,
    MEDAL_BRONZE,
    MEDAL_SILVER,
    MEDAL_GOLD,
    MEDAL_AUTHOR,
    MEDAL_COUNT
} Medal;

// A zeroed one is for a course that has none.
typedef struct {
    int64_t times_ns[MEDAL_COUNT]; // the slowest lap that wins each
    int32_t runners;               // of the author's team
} Medals;

// None, unless the run is finished and under the default tunings. It may be NULL.
Medals medals_of_author(const Run *author);

static inline bool medals_exist(const Medals *medals) {
    return medals->runners > 0;
}

// Whether laps on that leaderboard of the course win medals: under the default tunings, and in a
// team that is no larger than the author's.
bool medals_apply_to(const Medals *medals, LeaderboardKey board);

// The best that a lap in that time wins. A negative time stands for no lap.
Medal medal_for_time(const Medals *medals, int64_t time_ns);

// The one to try for next. After the author's it is that again.
static inline Medal medal_after(Medal medal) {
    return medal < MEDAL_AUTHOR ? (Medal)(medal + 1) : MEDAL_AUTHOR;
}

// How fast to play the author's run for it to finish in the medal's time. Its penalties and bonuses
// stay as they are.
double medal_playback_speed(const Run *author, Medal medal);

// Such as "Gold".
const char *medal_title(Medal medal);
