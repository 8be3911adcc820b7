#include "server/game/awards.h"

enum { LEAST_SHOTS = 10, NEAR_BEST_PERCENT = 70 };

static const int64_t LEAST_VALUES[AWARD_KIND_COUNT] = {
    [AWARD_CAPTURES] = 1,  [AWARD_ACCURACY] = 25, [AWARD_STREAK] = 3,
    [AWARD_HAMMER] = 3,    [AWARD_HOOKS] = 10,    [AWARD_DISTANCE] = 100,
    [AWARD_AIR_TIME] = 15, [AWARD_JUMPS] = 20,    [AWARD_EMOTES] = 3,
};

// Who may get an award in one pass over the kinds.
typedef struct {
    bool only_people;
    int32_t percent_of_best, most_awards;
} AwardPass;

static const AwardPass PASSES[] = {{true, 100, 1},
                                   {true, NEAR_BEST_PERCENT, 1},
                                   {false, 100, 1},
                                   {false, NEAR_BEST_PERCENT, 1},
                                   {false, 100, 2}};

typedef struct {
    int64_t of[AWARD_KIND_COUNT];
} AwardValues;

static AwardValues values_of(const Roster *roster, PlayerId id) {
    const PlayerStats *now = &roster->stats[id];
    const PlayerStats *before = &roster->slots[id].stats_before;
    int64_t shots = 0;
    int64_t hits = 0;
    for (Weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        shots += now->shots[weapon] - before->shots[weapon];
        hits += now->hits[weapon] - before->hits[weapon];
    }
    const int64_t distance =
        now->distance_left + now->distance_right - before->distance_left - before->distance_right;
    return (AwardValues){{
        [AWARD_CAPTURES] = now->captures - before->captures,
        [AWARD_ACCURACY] = shots >= LEAST_SHOTS ? MIN(100 * hits / shots, 100) : 0,
        [AWARD_STREAK] = roster->slots[id].best_streak,
        [AWARD_HAMMER] = now->hits[WEAPON_HAMMER] - before->hits[WEAPON_HAMMER],
        [AWARD_HOOKS] = now->hooks - before->hooks,
        [AWARD_DISTANCE] = distance / ((int64_t)TILE_SIZE * UNIT),
        [AWARD_AIR_TIME] =
            (now->steps[TIME_AIRBORNE] - before->steps[TIME_AIRBORNE]) / STEPS_PER_SECOND,
        [AWARD_JUMPS] = now->jumps - before->jumps,
        [AWARD_EMOTES] = now->emotes - before->emotes,
    }};
}

static int32_t awards_of(const PodiumMessage *podium, PlayerId id) {
    int32_t count = 0;
    for (int32_t i = 0; i < podium->award_count; i++) {
        count += podium->awards[i].player == id;
    }
    return count;
}

// Its player is NOBODY if none qualifies.
static Award find_award(const PodiumMessage *podium, const Placings *placings, const Roster *roster,
                        AwardKind kind, AwardPass pass) {
    Award award = {kind, NOBODY, 0};
    int64_t best = 0;
    for (int32_t i = 0; i < placings->count; i++) {
        const PlayerId id = placings->entries[i].player;
        const int64_t value = MIN(values_of(roster, id).of[kind], STATS_LIMIT);
        best = MAX(best, value);
        if (value > award.value && awards_of(podium, id) < pass.most_awards &&
            !(pass.only_people && roster_is_bot(roster, id))) {
            award = (Award){kind, id, (int32_t)value};
        }
    }
    const bool earned = award.value >= LEAST_VALUES[kind] &&
                        100 * (int64_t)award.value >= pass.percent_of_best * best;
    return earned ? award : (Award){.player = NOBODY};
}

void awards_fill(PodiumMessage *podium, const Placings *placings, const Roster *roster) {
    bool given[AWARD_KIND_COUNT] = {false};
    podium->award_count = 0;
    for (const AwardPass *pass = PASSES; pass < PASSES + COUNT_OF(PASSES); pass++) {
        for (AwardKind kind = 0; kind < AWARD_KIND_COUNT && podium->award_count < MAX_AWARDS;
             kind++) {
            const Award award = given[kind] ? (Award){.player = NOBODY}
                                            : find_award(podium, placings, roster, kind, *pass);
            if (award.player != NOBODY) {
                given[kind] = true;
                podium->awards[podium->award_count++] = award;
            }
        }
    }
}
