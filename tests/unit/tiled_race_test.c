// The properties by which a Tiled map asks for DDNet's rules, tune zones and machines.
#include "tests/support/check.h"
#include "tests/support/tiled_fixture.h"

// JSON is written here with single quotes.
#define PROPERTY(name, value) "{'name':'" name "','value':" value "}"
#define OBJECT(type, properties) "{'type':'" type "','x':80,'y':16,'properties':[" properties "]}"
#define MAP_WITH(properties, objects)                                                              \
    "{'width':3,'height':1,'tilewidth':32,'tileheight':32,'properties':[" properties "],"          \
    "'tilesets':[{'firstgid':1,'source':'hookline.tsj'}],'layers':["                               \
    "{'type':'tilelayer','name':'game','width':3,'height':1,'data':[1,4,0]},"                      \
    "{'type':'objectgroup','name':'things','objects':[" objects "]}]}"

static Map *load(const char *text) {
    return require_map(scratch_quoted("race.tmj", text));
}

TEST(values_may_be_typed_or_text) {
    Map *map = load(MAP_WITH(
        PROPERTY("teams", "'Solo'") "," PROPERTY("no_hit", "true") "," PROPERTY(
            "pauseable", "'true'") "," PROPERTY("open_switches",
                                                "'3, 8'") "," PROPERTY("tune_zone_2",
                                                                       "'gravity = "
                                                                       "-600\\nair_speed=400."
                                                                       "5'") "," PROPERTY("tune"
                                                                                          "_zon"
                                                                                          "e_2_"
                                                                                          "ente"
                                                                                          "r",
                                                                                          "'Up"
                                                                                          "\\r"
                                                                                          "\\ny"
                                                                                          "ou "
                                                                                          "go"
                                                                                          "'"),
        OBJECT("freeze_laser",
               PROPERTY("turn", "-90") "," PROPERTY(
                   "starts_short",
                   "'TRUE'")) "," OBJECT("no_hit",
                                         PROPERTY("weapon",
                                                  "'laser'")) "," OBJECT("grenade",
                                                                         PROPERTY("number", "8"))));
    assert_map_notes(map, "");
    const MapSettings *settings = &map->settings;
    assert_true(settings->teams == TEAMS_SOLO && settings->no_hit && settings->pauseable &&
                !settings->ddnet_rules);
    assert_true(settings->open_switches[3] && settings->open_switches[8]);
    assert_int_equal(map->marks.switch_count, 9);
    const TuneZone *zone = map_settings_zone(settings, 2);
    require(zone != NULL && map->marks.all.count == 2 && map->machines.all.count == 1);
    assert_int_equal(zone->values[MAP_TUNING_gravity], -600000);
    assert_int_equal(zone->values[MAP_TUNING_air_speed], 400500);
    assert_string_equal(zone->enter, "Up\nyou go");
    assert_int_equal(map->marks.all.items[0].weapon, WEAPON_LASER);
    const Mark *laser = &map->machines.all.items[0].mark;
    assert_true(laser->turn == -90 && laser->starts_short && laser->range == 192);
    assert_int_equal(map->pickups.items[0].number, 8);
    map_destroy(map);
}

TEST(a_map_that_uses_those_names_for_itself_plays_as_without_them) {
    Map *plain = load(MAP_WITH("", OBJECT("speedup", "") "," OBJECT("grenade", "")));
    Map *own = load(MAP_WITH(PROPERTY("teams", "2") "," PROPERTY("tune", "'gravty=5'"),
                             OBJECT("speedup", PROPERTY("style", "'neon'")) "," OBJECT(
                                 "grenade", PROPERTY("number", "'A4'"))));
    assert_int_equal(map_hash(own), map_hash(plain));
    assert_map_notes(
        own,
        "the map: \"teams\" must be one of: optional none required solo\n"
        "the map: \"tune\": a map cannot tune \"gravty\"; the nearest that it can is \"gravity\"\n"
        "a speedup has its default, since \"style\" must be one of: push steady set cap\n"
        "a pickup's \"number\" that is no switch's, from 0 to 255\n");
    map_destroy(plain);
    map_destroy(own);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_may_be_typed_or_text),
        cmocka_unit_test(a_map_that_uses_those_names_for_itself_plays_as_without_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
