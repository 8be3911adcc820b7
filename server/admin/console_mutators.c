#include "server/admin/console_mutators.h"

#include "server/net/notify.h"
#include "shared/base/text.h"
#include "shared/units/mutator_text.h"

bool console_mutator(ConsoleContext *context) {
    char name[NAME_SIZE];
    text_take_word(&context->rest, name, sizeof name);
    const int32_t index = mutator_find(name, &context->error);
    if (index == NO_MUTATOR) {
        return false;
    }
    ServerConfig config = *context->live_config->config;
    const bool was_on = mutators_have(config.mutators, index);
    bool on = !was_on;
    if (context->rest[0] != '\0' &&
        !option_switch(&(Option){.target = &on}, context->rest, &context->error)) {
        return false;
    }
    config.mutators = mutators_switch(config.mutators, index, on);
    if (!live_config_apply(context->live_config, &config, KEEP_EXTRA_MAP, &context->error)) {
        return false;
    }
    const bool holds = mutators_have(mutators_in_force(&context->game->tunings->common), index);
    console_answer(context, "%s is %s%s", mutator_at(index)->name, on ? "on" : "off",
                   holds == on ? ""
                   : on        ? ", but the mod's tunings come first"
                               : ", but other tunings do the same");
    if (on != was_on && holds == on) {
        notify_all(context->clients, "%s is %s.", mutator_at(index)->title, on ? "on" : "off");
    }
    return true;
}

bool console_mutators(ConsoleContext *context) {
    for (int32_t index = 0; mutator_at(index) != NULL; index++) {
        console_answer(context, "%s: %s, %s", mutator_at(index)->name,
                       mutator_at(index)->description,
                       mutators_have(context->live_config->config->mutators, index) ? "on" : "off");
    }
    return true;
}
