#include "client/view/entities/skin_part.h"

const char *skin_part_name(SkinPart part) {
    static const char *const names[PART_COUNT] = {"body",       "ears",  "eyes", "marking",
                                                  "decoration", "hands", "feet"};
    return names[part];
}
