#include "shared/units/mutator_text.h"

#include "shared/base/text.h"

#include <string.h>

int32_t mutator_find(const char *name, Error *error) {
    for (int32_t index = 0; mutator_at(index) != NULL; index++) {
        if (text_equal_ignoring_case(mutator_at(index)->name, name)) {
            return index;
        }
    }
    error_set(error, "there is no mutator \"%.32s\"; there are: %s", name,
              mutators_names(UINT32_MAX).text);
    return NO_MUTATOR;
}

bool mutators_parse(const char *list, MutatorSet *set, Error *error) {
    bool all_known = true;
    for (list += strspn(list, ", "); *list != '\0'; list += strspn(list, ", ")) {
        const size_t length = strcspn(list, ", ");
        char name[MUTATORS_TEXT_SIZE];
        text_copy(name, MIN(length + 1, sizeof name), list);
        list += length;
        if (text_equal_ignoring_case(name, "none")) {
            *set = 0;
            continue;
        }
        const int32_t index = mutator_find(name, error);
        all_known = all_known && index != NO_MUTATOR;
        *set = index != NO_MUTATOR ? mutators_switch(*set, index, true) : *set;
    }
    return all_known;
}

static MutatorsText join(MutatorSet set, bool titles) {
    MutatorsText list = {""};
    for (int32_t index = 0; mutator_at(index) != NULL; index++) {
        if (mutators_have(set, index)) {
            text_append(list.text, sizeof list.text, "%s%s", list.text[0] != '\0' ? ", " : "",
                        titles ? mutator_at(index)->title : mutator_at(index)->name);
        }
    }
    return list;
}

MutatorsText mutators_names(MutatorSet set) {
    return join(set, false);
}

MutatorsText mutators_titles(MutatorSet set) {
    return join(set, true);
}
