#include "client/model/world/ending_model.h"

static void on_podium(EndingModel *ending, const PodiumMessage *podium, const Profile *profiles) {
    ending->serial++;
    ending->podium = *podium;
    ending->vote = (NextMatchMessage){0};
    ending->replay =
        (ReplayModel){.state = podium->highlight.present ? REPLAY_AWAITED : REPLAY_OFF};
    for (int32_t i = 0; i < podium->count; i++) {
        ending->podium_profiles[i] = profiles[podium->entries[i].player];
    }
    for (int32_t i = 0; i < podium->award_count; i++) {
        ending->award_profiles[i] = profiles[podium->awards[i].player];
    }
}

static void on_standings(EndingModel *ending, const StandingsMessage *part) {
    if (part->first <= ending->standings_count) {
        for (int32_t i = 0; i < part->count; i++) {
            ending->standings[part->first + i] = part->rows[i];
        }
        ending->standings_count = part->first + part->count;
    }
}

bool ending_model_receive(EndingModel *ending, const Message *message, const Profile *profiles) {
    switch (message->kind) {
    case MESSAGE_PODIUM:
        on_podium(ending, &message->podium, profiles);
        return true;
    case MESSAGE_NEXT_MATCH:
        ending->vote = message->next_match;
        return true;
    case MESSAGE_STANDINGS:
        on_standings(ending, &message->standings);
        return true;
    default:
        return false;
    }
}
