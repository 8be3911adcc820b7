#include "shared/map/aura_list.h"

#include "shared/base/text.h"

#define ROW(NAME, name, group) {#name, AURAS_##group},
static const struct {
    const char *name;
    AuraGroup group;
} INFO[AURA_COUNT] = {{"none", AURAS_STATE}, AURA_LIST(ROW)};

const char *aura_name(Aura aura) {
    return INFO[aura].name;
}

AuraGroup aura_group(Aura aura) {
    return INFO[aura].group;
}

Aura aura_named(const char *name) {
    Aura aura = AURA_NONE;
    while (aura < AURA_COUNT && !text_equal_ignoring_case(INFO[aura].name, name)) {
        aura++;
    }
    return aura;
}
