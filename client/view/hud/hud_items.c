#include "client/view/hud/hud_items.h"

#include <stddef.h>

static const struct {
    const char *name; // stored in the preferences, so it must not change
    const char *label;
    size_t own_switch; // the offset in Prefs of a setting that shows it, or 0 without one
    bool can_narrow;
} ITEMS[HUD_OVERLAY] = {
    [HUD_HEALTH] = {"vitals", .label = "Health and ammo"},
    [HUD_SCORE] = {"score", .label = "Clock and score"},
    [HUD_KILL_FEED] = {"kills", .label = "Kills", .can_narrow = true},
    [HUD_STATUS] = {"status", .label = "Team and player"},
    [HUD_NEWS] = {"news", .label = "News", .can_narrow = true},
    [HUD_BANNER] = {"banner", .label = "Announcements", .can_narrow = true},
    [HUD_VOTE] = {"vote", .label = "Vote"},
    [HUD_CHAT] = {"chat", .label = "Chat", .can_narrow = true},
    [HUD_NETWORK] = {"network", .label = "Network", .own_switch = offsetof(Prefs, network_overlay)},
    [HUD_WEAPONS] = {"weapons", .label = "Weapons"},
    [HUD_MINIMAP] = {"minimap", .label = "Minimap", .own_switch = offsetof(Prefs, minimap)},
    [HUD_KEY_HINTS] = {"hints", .label = "Key hints", .own_switch = offsetof(Prefs, key_hints)},
    [HUD_CARRIED_FLAG] = {"flag", .label = "Carried flag"},
    [HUD_SPLITS] = {"splits", .label = "Splits"},
    [HUD_ABILITIES] = {"abilities", .label = "Abilities"},
    [HUD_PRACTICE] = {"practice", .label = "Practice"},
};

const char *hud_item_label(HudItem item) {
    return ITEMS[item].label;
}

bool hud_item_can_narrow(HudItem item) {
    return ITEMS[item].can_narrow;
}

const HudPosition *hud_item_position(const Prefs *prefs, HudItem item) {
    return hud_positions_find(&prefs->hud, ITEMS[item].name);
}

void hud_item_move(Prefs *prefs, HudItem item, Rect area, Vec2 centre) {
    hud_positions_set(&prefs->hud, ITEMS[item].name, 100 * saturate(centre.x / area.width),
                      100 * saturate(centre.y / area.height));
}

int32_t hud_item_size(const Prefs *prefs, HudItem item) {
    const int32_t size = hud_values_get(&prefs->hud_sizes, ITEMS[item].name);
    return size != 0 ? size : 100;
}

void hud_item_resize(Prefs *prefs, HudItem item, int32_t size) {
    hud_values_set(&prefs->hud_sizes, ITEMS[item].name,
                   size != 100 ? CLAMP(size, LEAST_HUD_SIZE, MOST_HUD_SIZE) : 0);
}

bool hud_item_is_shown(const Prefs *prefs, HudItem item) {
    if (item == HUD_OVERLAY) {
        return true;
    }
    return ITEMS[item].own_switch != 0
               ? *(const bool *)((const char *)prefs + ITEMS[item].own_switch)
               : hud_values_get(&prefs->hud_hidden, ITEMS[item].name) == 0;
}

void hud_item_show(Prefs *prefs, HudItem item, bool is_shown) {
    if (ITEMS[item].own_switch != 0) {
        *(bool *)((char *)prefs + ITEMS[item].own_switch) = is_shown;
    } else {
        hud_values_set(&prefs->hud_hidden, ITEMS[item].name, !is_shown);
    }
}

void hud_item_reset(Prefs *prefs, HudItem item) {
    const Prefs defaults = prefs_default();
    hud_positions_remove(&prefs->hud, ITEMS[item].name);
    hud_item_resize(prefs, item, hud_item_size(&defaults, item));
    hud_item_show(prefs, item, hud_item_is_shown(&defaults, item));
}
