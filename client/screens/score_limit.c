#include "client/screens/score_limit.h"

#include <stdio.h>

ShownScoreLimit score_limit_shown(const Mode *mode, const Tunings *tunings, int32_t points) {
    const TuningId id = TUNING_capture_team_points;
    const int32_t worth =
        (tunings != NULL ? tunings->values[id] : tuning_info(id)->default_value) / TUNING_SCALE;
    const bool captures = mode != NULL && mode->flags && worth > 0;
    ShownScoreLimit shown = {.points_each = captures ? worth : 1};
    shown.count = (points + shown.points_each - 1) / shown.points_each;
    snprintf(shown.text, sizeof shown.text, "%d%s", shown.count,
             !captures          ? ""
             : shown.count == 1 ? " capture"
                                : " captures");
    return shown;
}
