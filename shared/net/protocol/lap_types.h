// Run ids, splits and lap times, as used in messages, files and text.
#pragma once

#include "shared/sim/input.h"

// A random UUID.
typedef struct {
    uint8_t bytes[16];
} RunId;

typedef struct {
    char text[40];
} LapText;

enum { KEY_LEFT = 1, KEY_RIGHT = 2, KEY_JUMP = 4, KEY_HOOK = 8, KEY_FIRE = 16, ALL_KEYS = 31 };
enum { FINISH_LINE = 0, MAX_SPLITS = MAX_WAYPOINTS + 1 };

// The most that messages and files take for a time on a lap's clock: over 156 hours.
#define MAX_LAP_NS (((int64_t)1 << 49) - 1)

typedef struct {
    int32_t waypoint; // its number, or FINISH_LINE
    int32_t keys;     // held in the step that crossed it
    int64_t time_ns;  // on the lap's clock, with penalties and bonuses, so it may be below the last
} Split;

RunId run_id_create(void);
bool run_ids_equal(RunId a, RunId b);
LapText run_id_text(RunId id);
bool run_id_parse(const char *text, RunId *id);

int32_t keys_held(const Input *input);
// Such as "right hook". Parsing ignores other words.
LapText keys_text(int32_t keys);
int32_t keys_parse(const char *text);

// Such as "1:02.345", rounded down. The time must not be negative.
LapText lap_time_text(int64_t time_ns);
