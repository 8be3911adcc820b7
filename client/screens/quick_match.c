#include "client/screens/quick_match.h"

#include <stdio.h>

ServerConfig quick_match_config(int32_t skill) {
    ServerConfig config = config_default();
    config.bots = QUICK_MATCH_PLAYERS;
    config.skill = skill;
    return config;
}

// The list draws every map's picture, so it is not made for nothing.
void quick_match_load(const PageLoad *load) {
    if (load->prefs->play.match.map[0] != '\0') {
        listings_maps(load->lists);
    }
}

static const ListedMap *remembered_map(const PageContext *context) {
    return context->maps != NULL ? map_list_find(context->maps, context->prefs->play.match.map)
                                 : NULL;
}

static const ListedMap *unless_unfit(const PageContext *context, const ListedMap *map) {
    const Mode *mode = match_options_mode(context, &context->prefs->play.match);
    const bool is_unfit =
        map != NULL && map->condition == MAP_PLAYABLE && mode_choose(map->modes, mode) != mode;
    return is_unfit ? NULL : map;
}

const ListedMap *quick_match_map(const PageContext *context) {
    return unless_unfit(context, remembered_map(context));
}

void quick_match_describe(const PageContext *context, char *text, size_t size) {
    const MatchPrefs *prefs = &context->prefs->play.match;
    const ListedMap *map = quick_match_map(context);
    text_append(text, size, "%s · %s", match_options_title(context, prefs),
                map != NULL ? listed_map_title(map) : "Any map");
    if (match_options_mode(context, prefs)->race) {
        return;
    }
    const int32_t bots = MAX(prefs->bots - 1 - party_guest_count(context->party), 0);
    text_append(text, size, bots == 1 ? " · %d bot" : " · %d bots", bots);
    if (match_options_mutators(prefs) != 0) {
        text_append(text, size, " · Mutators");
    }
}

static void add_dummy_if_needed(const PageContext *context, const ListedMap *map) {
    if (context->match == NULL && map != NULL && listed_map_runners(map) > 1) {
        context->party->has_dummy = party_guest_count(context->party) == 0;
    }
}

void quick_match_ask(const PageContext *context, MatchOptions options) {
    PlayPrefs *prefs = &context->prefs->play;
    const ListedMap *map = remembered_map(context);
    ListedMap read;
    if (map != NULL) {
        read = listed_map_read_now(map);
        if (options.awaits_map) {
            match_options_suit_mode(context, &read, &options, &prefs->match);
        }
        map = unless_unfit(context, &read);
    }
    ServerConfig *config = &page_add_action(context, APP_PLAY)->config;
    *config = config_default();
    match_options_apply(context, options, &prefs->match, map, config);
    config->vary_maps = map == NULL;
    text_copy(config->start.last_map, sizeof config->start.last_map, prefs->last_map);
    add_dummy_if_needed(context, map);
}

void quick_match_ask_race(const PageContext *context, const ListedMap *map) {
    ServerConfig *config = &page_add_action(context, APP_PLAY)->config;
    *config = config_default();
    snprintf(config->map, sizeof config->map, "%s", map->source);
    config->mode = mode_named("race")->id;
    const ListedMap read = listed_map_read_now(map);
    add_dummy_if_needed(context, &read);
}
