#include "shared/sim/zone_events.h"

#include "shared/sim/map_rules.h"
#include "shared/sim/mode.h"

const char *zone_event_text(const Event *event, const Map *map) {
    const TuneZone *zone = map_settings_zone(&map->settings, event->amount);
    return zone == NULL ? "" : event->kind == EVENT_ZONE_LEFT ? zone->leave : zone->enter;
}

static void emit(const CommitContext *commit, EventKind kind, PlayerId id, int32_t zone) {
    const Event event = {.kind = kind, .tee = id, .amount = zone};
    if (zone_event_text(&event, commit->map)[0] != '\0') {
        commit_emit(commit, commit->state->players[id].stage, event);
    }
}

void zone_events_commit(const CommitContext *commit, const TeeGrid *old) {
    if (commit->map->settings.zones.count == 0) {
        return;
    }
    FOR_EACH_ID (id, old->solid) {
        const int32_t before = map_zone_at(commit->map, old->state->tees[id].position);
        const int32_t now = map_zone_at(commit->map, commit->state->tees[id].position);
        if (now != before && stage_mode(commit_stage_of(commit, id))->race) {
            emit(commit, EVENT_ZONE_LEFT, id, before);
            emit(commit, EVENT_ZONE_ENTERED, id, now);
        }
    }
}

void zone_events_spawn(const CommitContext *commit, PlayerId id) {
    emit(commit, EVENT_ZONE_ENTERED, id,
         map_zone_at(commit->map, commit->state->tees[id].position));
}
