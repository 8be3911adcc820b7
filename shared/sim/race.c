#include "shared/sim/race.h"

#include "shared/base/hash.h"
#include "shared/sim/mode.h"

IdList race_stage_team(const State *state, StageId stage) {
    IdList team = {0};
    FOR_EACH_ID (id, state->player_ids) {
        if (state->players[id].stage == stage && state->players[id].team != TEAM_SPECTATORS) {
            id_list_append(&team, id);
        }
    }
    return team;
}

uint64_t race_stages(const State *state) {
    _Static_assert(MAX_STAGES <= 64, "a bit for each");
    uint64_t stages = 0;
    FOR_EACH_ID (stage, state->stage_ids) {
        stages |= (uint64_t)stage_mode(&state->stages[stage])->race << stage;
    }
    return stages;
}

IdList race_team(const State *state, PlayerId id) {
    const StageId stage = state->players[id].stage;
    return race_stage_is_team(state, stage) ? race_stage_team(state, stage)
                                            : (IdList){1, {(CompactId)id}};
}

// All tunings do, except those for flags, scores, match phases and view range. Records are stored
// under the hash, so a released tuning must never join or leave this list.
static bool affects_lap(TuningId id) {
    static const TuningId OTHERS[] = {
        TUNING_flag_radius,      TUNING_flag_size,
        TUNING_flag_bounce,      TUNING_flag_return,
        TUNING_kill_points,      TUNING_flag_points,
        TUNING_capture_points,   TUNING_capture_team_points,
        TUNING_instagib,         TUNING_score_limit,
        TUNING_time_limit,       TUNING_warmup_time,
        TUNING_countdown_time,   TUNING_round_pause,
        TUNING_results_time,     TUNING_team_balance,
        TUNING_away_time,        TUNING_bench_time,
        TUNING_calm_time,        TUNING_fov_base,
        TUNING_fov_laser,        TUNING_fov_spectator,
        TUNING_fov_level_factor, TUNING_fov_max_level,
        TUNING_sight_margin,     TUNING_only_weapon,
    };
    for (int32_t i = 0; i < COUNT_OF(OTHERS); i++) {
        if (OTHERS[i] == id) {
            return false;
        }
    }
    return true;
}

uint64_t race_tunings_hash(const Tunings *tunings) {
    uint64_t sum = 0;
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        const TuningInfo *info = tuning_info(id);
        if (tunings->values[id] != info->default_value && affects_lap(id)) {
            uint64_t hash = (uint64_t)tunings->values[id];
            for (const char *letter = info->name; *letter != '\0'; letter++) {
                hash = hash_add(hash, (uint8_t)*letter);
            }
            sum += hash;
        }
    }
    return sum;
}
