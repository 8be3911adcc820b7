#include "shared/sim/aura.h"

bool auras_have(Auras auras, Aura aura) {
    return aura_group(aura) == AURAS_HONOUR ? (auras.honours >> (aura - AURA_WINNER) & 1) != 0
                                            : auras.state == aura || auras.status == aura;
}

void auras_add(Auras *auras, Aura aura) {
    if (aura_group(aura) == AURAS_HONOUR) {
        auras->honours |= 1 << (aura - AURA_WINNER);
    } else if (aura_group(aura) == AURAS_STATE) {
        auras->state = aura;
    } else if (aura_group(aura) == AURAS_STATUS) {
        auras->status = aura;
    }
}

Aura auras_transition(Auras before, Auras after) {
    static const struct {
        Aura lasting, begins, ends;
    } CHANGES[] = {
        {AURA_FROZEN, AURA_FREEZE, AURA_UNFREEZE},
        {AURA_BURNING, AURA_CATCHING_FIRE, AURA_EXTINGUISHED},
        {AURA_AWAY, AURA_FAINTING, AURA_NONE},
    };
    for (int32_t i = 0; i < COUNT_OF(CHANGES); i++) {
        const bool has = auras_have(after, CHANGES[i].lasting);
        if (has != auras_have(before, CHANGES[i].lasting)) {
            return has ? CHANGES[i].begins : CHANGES[i].ends;
        }
    }
    return AURA_NONE;
}
