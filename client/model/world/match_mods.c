#include "client/model/world/match_mods.h"

#include "shared/mod/mod_text.h"

#include <string.h>

void match_mods_clear(Model *model) {
    while (model->mod_count > 0) {
        mod_release(model->mods[--model->mod_count].active.mod);
    }
    if (model->page.is_from_mod) {
        model->page.items.count = 0; // its buttons would go to another mod
    }
}

void match_mods_add(Model *model, const ActiveMod *active) {
    mod_retain(active->mod);
    model->mods[model->mod_count++] = (MatchMod){.active = *active};
}

static void publish_text(EventBus *bus, ModelEventName name, const ModData *data) {
    const PlayerId to = name == MODEL_EVENT_BANNER && data->number > 0 ? data->number - 1 : NOBODY;
    ModelEvent event = {SCOPE_GLOBAL, (int32_t)name,
                        .chat = {.from = NOBODY, .channel = CHANNEL_SERVER, .to = to}};
    mod_text_format(event.chat.text, sizeof event.chat.text, (const char *)data->data);
    event_bus_publish(bus, &event);
}

void match_mods_receive(Model *model, EventBus *bus, const ModData *data) {
    if (data->slot >= model->mod_count) {
        return;
    }
    MatchMod *mod = &model->mods[data->slot];
    if (data->kind == MOD_DATA_SHARED || data->kind == MOD_DATA_OFF) {
        mod->is_off = data->kind == MOD_DATA_OFF;
        mod->shared_size = data->size;
        memcpy(mod->shared, data->data, (size_t)data->size);
    } else if (data->kind == MOD_DATA_MESSAGE) {
        ModelEvent event = {SCOPE_GLOBAL, MODEL_EVENT_MOD_MESSAGE,
                            .mod_message = {.slot = data->slot, .size = data->size}};
        memcpy(event.mod_message.data, data->data, (size_t)data->size);
        event_bus_publish(bus, &event);
    } else if (data->kind == MOD_DATA_CHAT || data->kind == MOD_DATA_BANNER) {
        publish_text(bus, data->kind == MOD_DATA_CHAT ? MODEL_EVENT_CHAT : MODEL_EVENT_BANNER,
                     data);
    }
}
