#include "shared/map/landmark_list.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

// Maps store the names, so the order is free.
static const LandmarkKind KINDS[] = {
    {"balloon", LANDMARK_BEHIND},
    {"bell_tower", LANDMARK_BEHIND},
    {"blast_furnace", LANDMARK_BEHIND},
    {"castle", LANDMARK_BEHIND},
    {"circus_tent", LANDMARK_BEHIND},
    {"crane", LANDMARK_BEHIND},
    {"crystals", LANDMARK_BEHIND},
    {"forge", LANDMARK_BEHIND},
    {"frozen_waterfall", LANDMARK_BEHIND},
    {"lighthouse", LANDMARK_BEHIND},
    {"lodge", LANDMARK_BEHIND},
    {"mine_tower", LANDMARK_BEHIND},
    {"oak", LANDMARK_BEHIND},
    {"observatory", LANDMARK_BEHIND},
    {"railway_bridge", LANDMARK_BEHIND},
    {"shipwreck", LANDMARK_BEHIND},
    {"statue", LANDMARK_BEHIND},
    {"steam_engine", LANDMARK_BEHIND},
    {"stilt_hut", LANDMARK_BEHIND},
    {"tanks", LANDMARK_BEHIND},
    {"water_tower", LANDMARK_BEHIND},
    {"watermill", LANDMARK_BEHIND},
    {"windmill", LANDMARK_BEHIND},
    {"ammonite", LANDMARK_BURIED},
    {"anchor", LANDMARK_BURIED},
    {"boulders", LANDMARK_BURIED},
    {"burrow", LANDMARK_BURIED},
    {"cave_lake", LANDMARK_BURIED},
    {"dinosaur", LANDMARK_BURIED},
    {"gears", LANDMARK_BURIED},
    {"geode", LANDMARK_BURIED},
    {"longship", LANDMARK_BURIED},
    {"mammoth", LANDMARK_BURIED},
    {"mine", LANDMARK_BURIED},
    {"pipes", LANDMARK_BURIED},
    {"robot", LANDMARK_BURIED},
    {"rock_layers", LANDMARK_BURIED},
    {"ruins", LANDMARK_BURIED},
    {"treasure", LANDMARK_BURIED},
    {"whale", LANDMARK_BURIED},
    {"anvil", LANDMARK_CLADDING},
    {"belfry_roof", LANDMARK_CLADDING},
    {"crane_jib", LANDMARK_CLADDING},
};

const LandmarkKind *landmark_kind_at(int32_t index) {
    return index < COUNT_OF(KINDS) ? &KINDS[index] : NULL;
}

const LandmarkKind *landmark_kind_named(const char *name) {
    for (int32_t i = 0; i < COUNT_OF(KINDS); i++) {
        if (text_equal_ignoring_case(name, KINDS[i].name)) {
            return &KINDS[i];
        }
    }
    return NULL;
}

const char *landmark_nearest_name(const char *typed) {
    SpellingHint hint = {.typed = typed};
    for (int32_t i = 0; i < COUNT_OF(KINDS); i++) {
        spelling_hint_consider(&hint, KINDS[i].name);
    }
    return hint.nearest;
}
