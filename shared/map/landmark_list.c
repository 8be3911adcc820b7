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
    {"mountain", LANDMARK_BEHIND},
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
    {"bellows", LANDMARK_BURIED},
    {"bells", LANDMARK_BURIED},
    {"biplane", LANDMARK_BURIED},
    {"boulders", LANDMARK_BURIED},
    {"carousel_horse", LANDMARK_BURIED},
    {"cattle_skull", LANDMARK_BURIED},
    {"chain", LANDMARK_BURIED},
    {"chariot", LANDMARK_BURIED},
    {"circus_cannon", LANDMARK_BURIED},
    {"circus_drum", LANDMARK_BURIED},
    {"climbing_gear", LANDMARK_BURIED},
    {"coral", LANDMARK_BURIED},
    {"covered_wagon", LANDMARK_BURIED},
    {"cut_stone", LANDMARK_BURIED},
    {"dinosaur", LANDMARK_BURIED},
    {"dog_sled", LANDMARK_BURIED},
    {"elk_skull", LANDMARK_BURIED},
    {"excavator", LANDMARK_BURIED},
    {"fern_fossil", LANDMARK_BURIED},
    {"fish_fossil", LANDMARK_BURIED},
    {"folded_layers", LANDMARK_BURIED},
    {"gargoyle", LANDMARK_BURIED},
    {"gears", LANDMARK_BURIED},
    {"geode", LANDMARK_BURIED},
    {"giant_sword", LANDMARK_BURIED},
    {"gravel", LANDMARK_BURIED},
    {"helmet", LANDMARK_BURIED},
    {"horseshoes", LANDMARK_BURIED},
    {"ichthyosaur", LANDMARK_BURIED},
    {"ingots", LANDMARK_BURIED},
    {"keys", LANDMARK_BURIED},
    {"ladle", LANDMARK_BURIED},
    {"longship", LANDMARK_BURIED},
    {"mammoth", LANDMARK_BURIED},
    {"meteorite", LANDMARK_BURIED},
    {"millstones", LANDMARK_BURIED},
    {"mine_cart", LANDMARK_BURIED},
    {"organ_pipes", LANDMARK_BURIED},
    {"petrified_log", LANDMARK_BURIED},
    {"petroglyphs", LANDMARK_BURIED},
    {"pipes", LANDMARK_BURIED},
    {"pottery", LANDMARK_BURIED},
    {"pterosaur", LANDMARK_BURIED},
    {"robot", LANDMARK_BURIED},
    {"rock_layers", LANDMARK_BURIED},
    {"rowing_boat", LANDMARK_BURIED},
    {"ruins", LANDMARK_BURIED},
    {"shield", LANDMARK_BURIED},
    {"ship_wheel", LANDMARK_BURIED},
    {"skis", LANDMARK_BURIED},
    {"smithing_tools", LANDMARK_BURIED},
    {"statue_foot", LANDMARK_BURIED},
    {"statue_hand", LANDMARK_BURIED},
    {"statue_head", LANDMARK_BURIED},
    {"tandem_bicycle", LANDMARK_BURIED},
    {"train_wheels", LANDMARK_BURIED},
    {"treasure", LANDMARK_BURIED},
    {"tree_roots", LANDMARK_BURIED},
    {"triceratops", LANDMARK_BURIED},
    {"trilobite", LANDMARK_BURIED},
    {"turtle_fossils", LANDMARK_BURIED},
    {"whale", LANDMARK_BURIED},
    {"wrench", LANDMARK_BURIED},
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
