#include "shared/sim/practice.h"

#include "shared/sim/match.h"
#include "shared/sim/race.h"
#include "shared/sim/terrain.h"
#include "shared/sim/view_range.h"

#include <string.h>

// Ground is safe if the tee is still unfrozen this much later. So a rescue never ends on the very
// edge of a freeze, or in reach of a heart.
enum { SAFE_STEPS = STEPS_PER_SECOND / 5 };

static bool is_known(const PracticeMemory *memory, const State *state, PlayerId id) {
    return memory->generations[id] == state->players[id].generation;
}

static void forget_earlier_player(PracticeMemory *memory, const State *state, PlayerId id) {
    if (!is_known(memory, state, id)) {
        memory->generations[id] = state->players[id].generation;
        memory->grounds[id] = (SafeGround){0};
        memory->spots[id].number = 0;
    }
}

static void track_tee(SafeGround *ground, const World *world, PlayerId id) {
    const Tee *tee = &world_state(world)->tees[id];
    if (tee->state != TEE_ALIVE || world_previous(world)->tees[id].state != TEE_ALIVE) {
        ground->safe.state = ground->candidate.state = TEE_ABSENT;
    } else if (tee->frozen > 0 || tee->deep_frozen) {
        ground->candidate.state = TEE_ABSENT;
    } else if (ground->candidate.state == TEE_ALIVE) {
        if (++ground->age >= SAFE_STEPS) {
            ground->safe = ground->candidate;
            ground->candidate.state = TEE_ABSENT;
        }
    } else if (terrain_is_on_ground(world->map, &world->rules, tee->position)) {
        ground->candidate = *tee;
        ground->age = 0;
    }
}

void practice_track_ground(PracticeMemory *memory, const World *world) {
    const State *state = world_state(world);
    if (race_stages(state) == 0 || world_was_paused(world)) {
        return;
    }
    FOR_EACH_ID (id, state->player_ids) {
        forget_earlier_player(memory, state, id);
        track_tee(&memory->grounds[id], world, id);
    }
}

static IdList saved_with(const State *state, PlayerId id, PlayerId partner) {
    const StageId stage = state->players[id].stage;
    const IdList racers = race_stage_team(state, stage);
    IdList group = {0};
    FOR_EACH_ID (other, racers) {
        if (stage != MAIN_STAGE || other == id || other == partner) {
            id_list_append(&group, other);
        }
    }
    return group;
}

CommandResult practice_save_spot(PracticeMemory *memory, const World *world, PlayerId id,
                                 PlayerId partner, Events *events) {
    const State *state = world_state(world);
    const CommandResult result = racer_check(state, id);
    if (result != COMMAND_DONE) {
        return result;
    }
    const StageId stage = state->players[id].stage;
    const IdList group = saved_with(state, id, partner);
    FOR_EACH_ID (member, group) {
        if (state->tees[member].state != TEE_ALIVE) {
            return member == id ? REFUSED_NO_TEE : REFUSED_TEAM_NOT_SPAWNED;
        }
    }
    memory->saves++;
    FOR_EACH_ID (member, group) {
        forget_earlier_player(memory, state, member);
        SavedSpot *spot = &memory->spots[member];
        spot->number = memory->saves;
        spot->runners = race_team(state, member).count;
        spot->tee = state->tees[member];
        spot->ground = memory->grounds[member];
        memcpy(spot->switches, state->switches[stage], sizeof spot->switches);
        events_add(events, state->step, stage,
                   (Event){.kind = EVENT_SPOT_SAVED, .tee = member, .at = spot->tee.position});
    }
    return COMMAND_DONE;
}

static uint32_t spot_number(const PracticeMemory *memory, const State *state, PlayerId id) {
    return is_known(memory, state, id) ? memory->spots[id].number : 0;
}

CommandResult practice_check_spot(const PracticeMemory *memory, const State *state, PlayerId id) {
    const CommandResult result = racer_check(state, id);
    const uint32_t number = spot_number(memory, state, id);
    if (result != COMMAND_DONE || number == 0) {
        return result != COMMAND_DONE ? result : REFUSED_NO_SAVED_SPOT;
    }
    const IdList team = race_team(state, id);
    bool is_same_team = team.count == memory->spots[id].runners;
    FOR_EACH_ID (member, team) {
        is_same_team &= spot_number(memory, state, member) == number;
    }
    return is_same_team ? COMMAND_DONE : REFUSED_SPOT_OF_OTHER_TEAM;
}

CommandResult practice_check_rescue(const PracticeMemory *memory, const State *state, PlayerId id) {
    const CommandResult result = racer_check(state, id);
    return result != COMMAND_DONE               ? result
           : state->tees[id].state != TEE_ALIVE ? REFUSED_NO_TEE
           : is_known(memory, state, id) && memory->grounds[id].safe.state == TEE_ALIVE
               ? COMMAND_DONE
               : REFUSED_NO_SAFE_GROUND;
}

// The present input and counters stay, so that no key seems pressed and no shot is taken for
// another.
static void restore_tee(World *world, PlayerId id, Tee earlier) {
    State *state = world_edit(world);
    Tee *tee = &state->tees[id];
    earlier.life = (uint8_t)(tee->life + 1);
    earlier.input = tee->input;
    earlier.arms.shots = tee->arms.shots;
    earlier.turret_shots = tee->turret_shots;
    earlier.jump_ready = earlier.arms.trigger = false;
    earlier.spawn_overlap = true; // another tee may stand there by now
    *tee = earlier;
    state->players[id].stance = STANCE_PLAYING;
    tee->fov = view_range_fov(state, &world->rules, id);
}

CommandResult practice_return_to_spot(PracticeMemory *memory, World *world, PlayerId id) {
    State *state = world_edit(world);
    const CommandResult result = practice_check_spot(memory, state, id);
    if (result != COMMAND_DONE || !state_is_practising(state, id)) {
        return result != COMMAND_DONE ? result : REFUSED_NOT_PRACTISING;
    }
    const StageId stage = state->players[id].stage;
    const IdList racers = race_stage_team(state, stage);
    IdSet restored = {0};
    bool are_all_restored = true;
    FOR_EACH_ID (member, racers) {
        if (spot_number(memory, state, member) == memory->spots[id].number) {
            restore_tee(world, member, memory->spots[member].tee);
            memory->grounds[member] = memory->spots[member].ground;
            id_set_add(&restored, member);
        } else {
            are_all_restored = false;
        }
    }
    FOR_EACH_ID (member, racers) {
        Hook *hook = &state->tees[member].hook;
        if (hook->state != HOOK_ON_TEE || !id_set_has(&restored, member)) {
            continue;
        }
        if (id_set_has(&restored, hook->target)) {
            hook->target_life = state->tees[hook->target].life;
        } else {
            hook_release(hook);
        }
    }
    if (are_all_restored) {
        match_reset_entities(&(CommitContext){world->map, &world->rules, state, NULL}, stage);
        memcpy(state->switches[stage], memory->spots[id].switches, sizeof state->switches[stage]);
    }
    return COMMAND_DONE;
}

CommandResult practice_rescue(PracticeMemory *memory, World *world, PlayerId id) {
    const State *state = world_state(world);
    const CommandResult result = practice_check_rescue(memory, state, id);
    if (result != COMMAND_DONE || !state_is_practising(state, id)) {
        return result != COMMAND_DONE ? result : REFUSED_NOT_PRACTISING;
    }
    Tee tee = memory->grounds[id].safe;
    tee.velocity = (Vec){0, 0};
    tee.hook = (Hook){0};
    tee.dash = (Dash){0};
    tee.lap = state->tees[id].lap;
    restore_tee(world, id, tee);
    memory->grounds[id].candidate.state = TEE_ABSENT;
    return COMMAND_DONE;
}
