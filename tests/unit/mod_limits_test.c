// Each limit on the server part of a mod, tried with a module that breaks it.
#include "server/mods/server_mod_limits.h"
#include "shared/base/file_write.h"
#include "shared/base/text.h"
#include "shared/mod/mod_api.h"
#include "shared/mod/mod_limits.h"
#include "tests/support/mod_fixture.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"
#include "tests/support/transcript.h"
#include "tests/support/wat.h"

#include <stdio.h>
#include <string.h>

#define TEAM_MODE "\"mode\": \"tdm\""

// A server with the mod "bad", and one player who has been playing against a bot for a while.
static TestClient *join_match(void) {
    TestNetwork *network = mod_fixture_network("\"mod\": \"bad\", \"bots\": 2",
                                               fixture_hall_map(40), (ServerServices){0});
    TestClient *ada = fixture_client(network, "Ada", CLEAN_LINK);
    test_network_run(network, 3);
    return ada;
}

// The command `/do N` runs statements[N] in every tick from then on, with `p` as the player.
static void build_with_statements(const char *declarations, const char *const *statements,
                                  int32_t count) {
    char source[6000] = "static int32_t p, chosen = -1; static char data[2048];\n";
    text_append(source, sizeof source, "%s\n%s\nvoid on_tick(void) { switch (chosen) {\n", C_SOURCE(
        void on_start(void) { hl_add_command("do", ""); hl_tune("gravity", 900); }
        void on_join(int32_t player) { hl_tune_player(player, "ground_speed", 800); }
        void on_command(int32_t player, int32_t command) {
            p = player;
            hl_event_data(data, 1);
            chosen = data[0] - 'a';
        }), declarations);
    for (int32_t i = 0; i < count; i++) {
        text_append(source, sizeof source, "case %d: { %s; break; }\n", i, statements[i]);
    }
    text_append(source, sizeof source, "} }");
    mod_fixture_build("bad", TEAM_MODE, source, NULL);
}

static void choose_statement(TestClient *client, int32_t index) {
    char command[8];
    snprintf(command, sizeof command, "/do %c", 'a' + index);
    take_log();
    test_client_say(client, command);
}

static void expect_built_in_mode(TestClient *ada) {
    const Rules *rules = &server_world(ada->network->server)->rules;
    const Tunings tunings = fixture_tunings("");
    const Rules plain = rules_from_tunings(&tunings);
    assert_int_equal(rules->gravity, plain.gravity);
    assert_int_equal(rules_for(rules, test_client_player(ada))->ground_speed, plain.ground_speed);
    assert_int_equal(rules_for(ada->model->rules, test_client_player(ada))->ground_speed,
                     plain.ground_speed);
    assert_string_equal(server_info(ada->network->server).mode, "tdm");
    assert_true(ada->model->mods[0].is_off);
    const int64_t snapshots = ada->model->net_stats.snapshots;
    test_network_run(ada->network, 1);
    assert_between(ada->model->net_stats.snapshots - snapshots, 29, 31);
}

TEST(a_trap_names_the_mod_and_the_cause_and_the_match_goes_on) {
    static const struct {
        const char *statement, *cause;
    } CASES[] = {
        {"for (volatile int32_t i = 0;; i = 1) {}", "fuel"},
        {"for (;;) { hl_map_tile(1, 1); }", "fuel"},
        {"for (;;) { __builtin_memset(large, hl_random(2), sizeof large); hl_log_sized(large, 0); "
         "}",
         "fuel"},
        {"hl_set_score(p, recurse(1))", "stack"},
        {"hl_set_score(p, 99); __builtin_trap()", "unreachable"},
        {"*(volatile int32_t *)0x7FFFFFF0 = 1", "out of bounds"},
        {"hl_set_score(p, 100 / hl_random(1))", "divide by zero"},
        {"hl_tune(\"no_such\", 1)", "no_such"},
        {"hl_tune(\"gravity\", 9999999)", "gravity"},
        {"hl_tune_player(p, \"score_limit\", 1)", "the same for everyone"},
        {"hl_setting(\"speed\")", "mod.json has no setting \"speed\""},
        {"hl_spawn_x(hl_spawn_count())", "spawn_x: index is"},
        {"hl_hide_pickup(hl_pickup_count())", "hide_pickup: index is"},
        {"hl_spawn_pickup(0, 50, 1, 1)", "no weapon, health or armor"},
        {"hl_set_aura(p, 1)", "is for the host to give"},
        {"hl_add_command(\"two words\", \"\")", "a name is 1 to"},
        {"for (int32_t i = 0; i < 16; i++) { hl_add_command(hl_number(i), \"\"); }",
         "at most 16 commands"},
        {"hl_page_text(\"early\")", "call begin_page first"},
        {"hl_store_set(\"\", data, 1)", "a key has 1 to 127 bytes"},
    };
    const char *statements[COUNT_OF(CASES)];
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        statements[i] = CASES[i].statement;
    }
    build_with_statements(C_SOURCE(
        static char large[4 << 20];
        static int32_t recurse(int32_t n) { return hl_random(1) + (recurse(n + 1) ^ n) * 3; }),
                                    statements, COUNT_OF(CASES));
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        TestClient *ada = join_match();
        Transcript transcript;
        transcript_follow(&transcript, ada);
        choose_statement(ada, i);
        const char *log = take_log();
        assert_contains(log, "the mod bad is switched off: in on_tick: ");
        assert_contains(log, CASES[i].cause);
        assert_contains(transcript.text, "The mod bad has failed, and is switched off");
        assert_int_not_equal(ada->model->now->players[test_client_player(ada)].score, 99);
        expect_built_in_mode(ada);
        test_network_destroy(ada->network);
    }
}

// Each call alone keeps within MOD_CALL_FUEL.
TEST(the_calls_of_one_tick_share_their_fuel) {
    mod_fixture_build("bad", TEAM_MODE, C_SOURCE(
        void on_join(int32_t player) {
            for (int32_t i = 0; i < 50000; i++) { hl_map_tile(1, 1); }
            hl_log("done");
        }), NULL);
    TestNetwork *network =
        mod_fixture_network("\"mod\": \"bad\", \"bots\": 8", NULL, (ServerServices){0});
    test_network_run(network, 1);
    const char *log = take_log();
    assert_between(count_in(log, "mod bad: done"), 1, 7);
    assert_contains(log, "switched off: in on_join: out of fuel");
    test_network_destroy(network);
}

TEST(a_start_that_never_ends_is_stopped) {
    mod_fixture_build("bad", TEAM_MODE,
                      "void on_start(void) { for (volatile int32_t i = 0;; i = 1) {} }", NULL);
    TestClient *ada = join_match();
    assert_contains(take_log(), "switched off: in on_start: out of fuel");
    expect_built_in_mode(ada);
    test_network_destroy(ada->network);
}

TEST(memory_stops_growing_at_its_limit) {
    mod_fixture_build("bad", NULL, C_SOURCE(
        void on_start(void) {
            while (__builtin_wasm_memory_grow(0, 1) != (unsigned long)-1) {}
            hl_log(hl_format("{1} bytes", hl_number((int32_t)__builtin_wasm_memory_size(0) << 16)));
        }), NULL);
    TestClient *ada = join_match();
    char expected[64];
    snprintf(expected, sizeof expected, "mod bad: %d bytes", MOD_MAX_MEMORY);
    assert_contains(take_log(), expected);
    test_network_destroy(ada->network);
}

TEST(a_flood_is_dropped_with_one_warning) {
    static const struct {
        const char *statement, *what;
    } CASES[] = {
        {"TIMES(5000) hl_set_score(p, 0)", "commands"},
        {"TIMES(2000) hl_teleport(p, 100 + i % 500, 300)", "kills, teleports, respawns"},
        {"TIMES(1000) hl_say(HL_EVERYONE, \"Hello\")", "lines of text"},
        {"TIMES(1000) hl_announce(p, \"Hello\")", "lines of text"},
        {"TIMES(1000) hl_send_to_client(p, data, 256)", "messages"},
        {"TIMES(1000) hl_send_to_client(HL_EVERYONE, data, 256)", "messages"},
        {"TIMES(100) hl_begin_page(p, \"Buy now\")", "pages"},
        {"TIMES(1000) hl_tune_player(p, \"air_speed\", 100 + i)", "tunings for single players"},
        {"TIMES(500) hl_store_set(hl_number(++count), \"x\", 1)", "writes to the store"},
        // These wait for their turn, so the last value always arrives.
        {"data[count++ % 1024]++; hl_set_shared(data, 1024)", NULL},
        {"hl_tune(\"air_speed\", 100 + count++ % 100)", NULL},
    };
    const char *statements[COUNT_OF(CASES)];
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        statements[i] = CASES[i].statement;
    }
    build_with_statements("static int32_t count;\n#define TIMES(n) for (int32_t i = 0; i < n; i++)",
                          statements, COUNT_OF(CASES));
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        TestClient *ada = join_match();
        choose_statement(ada, i);
        test_network_run(ada->network, 2);
        const int64_t bytes = ada->bytes_down;
        const int64_t snapshots = ada->model->net_stats.snapshots;
        test_network_run(ada->network, 4);
        assert_between((double)(ada->bytes_down - bytes) / 4, 0, 2 * MOD_BYTES_PER_SECOND);
        assert_between(ada->model->net_stats.snapshots - snapshots, 119, 121);
        const char *log = take_log();
        assert_int_equal(count_in(log, "switched off"), 0);
        assert_int_equal(count_in(log, "the mod bad has too many"), CASES[i].what != NULL);
        assert_contains(log, CASES[i].what != NULL ? CASES[i].what : "");
        test_network_destroy(ada->network);
    }
}

TEST(log_lines_are_limited_and_cannot_be_forged) {
    mod_fixture_build("bad", NULL, C_SOURCE(
        void on_start(void) {
            for (int32_t i = 0; i < 10000; i++) { hl_log("\n\x1B[2JAda joined %n"); }
        }), NULL);
    TestClient *ada = join_match();
    const char *log = take_log();
    assert_between(count_in(log, "mod bad: "), MOD_LOG_BURST - 1, MOD_LOG_BURST + 1);
    assert_int_equal(count_in(log, "too many log lines"), 1);
    assert_int_equal(count_in(log, "\x1B") + count_in(log, "Ada joined %n\nAda"), 0);
    assert_int_equal(count_in(log, "mod bad: \n"), 0);
    test_network_destroy(ada->network);
}

TEST(the_store_stops_at_its_number_of_keys) {
    mod_fixture_build("bad", NULL, C_SOURCE(
        static int32_t count;
        void on_tick(void) {
            for (int32_t i = 0; i < 2 && count >= 0; i++) {
                hl_store_set(hl_number(count), "x", 1);
                if (hl_store_get(hl_number(count), &i, 0) == 0) {
                    hl_log(hl_format("{1} keys", hl_number(count)));
                    count = -2;
                }
                count++;
            }
        }), NULL);
    TestNetwork *network =
        mod_fixture_network("\"mod\": \"bad\"", fixture_hall_map(40), (ServerServices){0});
    test_network_run(network, MOD_STORE_MAX_KEYS / 60.0 + 5);
    const char *log = take_log();
    assert_contains(log, "too many stored keys");
    assert_contains(log, "mod bad: 16384 keys");
    test_network_destroy(network);
}

TEST(a_player_who_floods_a_mod_does_not_switch_it_off) {
    mod_fixture_build("bad", NULL, C_SOURCE(
        void on_message(int32_t player) {
            for (int32_t i = 0; i < 30000; i++) { hl_map_tile(1, 1); }
            hl_set_score(player, hl_player_score(player) - 1);
        }), NULL);
    TestClient *ada = join_match();
    server_command(ada->network->server, "bots 0");
    test_network_run(ada->network, 1);
    const Player *player = &ada->model->now->players[test_client_player(ada)];
    const int32_t before = player->score;
    for (int32_t i = 0; i < 60; i++) {
        session_send_to_mod(ada->session, &(ModData){.kind = MOD_DATA_MESSAGE, .size = 1});
    }
    test_network_run(ada->network, 2);
    assert_near(before - ada->model->now->players[test_client_player(ada)].score,
                MOD_CLIENT_MESSAGE_BURST, 1);
    assert_int_equal(count_in(take_log(), "switched off"), 0);
    test_network_destroy(ada->network);
}

// --- Every argument of every import

typedef struct {
    char text[48];
} Operands;

static Operands valid_operands(const ModParameter *parameter) {
    Operands operands;
    snprintf(operands.text, sizeof operands.text,
             parameter->type >= MOD_TYPE_TEXT    ? "i32.const 0 i32.const 1"
             : parameter->type == MOD_TYPE_FLOAT ? "f32.const %d"
                                                 : "i32.const %d",
             CLAMP(0, parameter->low, parameter->high));
    return operands;
}

// Returns how many.
static int32_t invalid_operands(const ModParameter *parameter, Operands out[4]) {
    int32_t count = 0;
#define ADD(...) snprintf(out[count++].text, sizeof out->text, __VA_ARGS__)
    if (parameter->type == MOD_TYPE_INT) {
        if (parameter->low > INT32_MIN) {
            ADD("i32.const %d", parameter->low - 1);
        }
        if (parameter->high < INT32_MAX) {
            ADD("i32.const %d", parameter->high + 1);
        }
    } else if (parameter->type == MOD_TYPE_FLOAT) {
        ADD("f32.const nan");
        ADD("f32.const inf");
        ADD("f32.const -1e30");
    } else if (parameter->type >= MOD_TYPE_TEXT) {
        ADD("i32.const 65535 i32.const 2");
        ADD("i32.const -1 i32.const 2");
        ADD("i32.const 1 i32.const -1");
        if (parameter->type == MOD_TYPE_BYTES) {
            ADD("i32.const 0 i32.const %d", parameter->high + 1);
        }
    }
#undef ADD
    return count;
}

typedef struct {
    const ModImport *import;
    const ModParameter *parameter;
    Operands operands;
} BadCall;

static void write_import(char *wat, size_t size, const ModImport *import) {
    text_append(wat, size, "(import \"hookline\" \"%s\" (func $%s (param", import->name,
                import->name);
    for (const ModParameter *at = import->parameters; at->type != MOD_TYPE_VOID; at++) {
        text_append(wat, size,
                    at->type >= MOD_TYPE_TEXT    ? " i32 i32"
                    : at->type == MOD_TYPE_FLOAT ? " f32"
                                                 : " i32");
    }
    text_append(wat, size, ") (result %s)))\n",
                import->result == MOD_TYPE_VOID     ? ""
                : import->result == MOD_TYPE_FLOAT  ? "f32"
                : import->result == MOD_TYPE_DOUBLE ? "f64"
                                                    : "i32");
}

static void write_call(char *wat, size_t size, const BadCall *call, int32_t number) {
    text_append(wat, size, "(if (f32.eq (local.get 0) (f32.const %d)) (then", number);
    for (const ModParameter *at = call->import->parameters; at->type != MOD_TYPE_VOID; at++) {
        text_append(wat, size, " %s",
                    at == call->parameter ? call->operands.text : valid_operands(at).text);
    }
    text_append(wat, size, " call $%s return))\n", call->import->name);
}

// One module makes all the calls, and the host's setting chooses among them.
TEST(every_argument_is_checked_at_the_edge) {
    enum { WAT_SIZE = 128 << 10 };
    LIST(BadCall) calls = {0};
    char *wat = NEW_ARRAY(char, WAT_SIZE);
    text_append(wat, WAT_SIZE, "(module\n");
    for (ModImportId id = 0; id < MOD_IMPORT_COUNT; id++) {
        const ModImport *import = mod_import(id);
        if ((import->sides & MOD_SERVER) == 0) {
            continue;
        }
        write_import(wat, WAT_SIZE, import);
        for (const ModParameter *at = import->parameters; at->type != MOD_TYPE_VOID; at++) {
            Operands operands[4];
            for (int32_t i = invalid_operands(at, operands); i-- > 0;) {
                *LIST_ADD(calls) = (BadCall){import, at, operands[i]};
            }
        }
    }
    text_append(wat, WAT_SIZE,
                "(memory (export \"memory\") 1) (data (i32.const 0) \"call\")\n"
                "(func (export \"on_tick\") (local f32)\n"
                "(local.set 0 (call $setting (i32.const 0) (i32.const 4)))\n");
    for (int32_t i = 0; i < calls.count; i++) {
        write_call(wat, WAT_SIZE, &calls.items[i], i);
    }
    text_append(wat, WAT_SIZE, "))");
    mod_fixture_build("bad", TEAM_MODE ", \"settings\": {\"call\": {\"default\": -1}}", "", NULL);
    wat_compile_file(scratch_file("bad.wat", wat), scratch_path("mods/bad/server.wasm"));
    free(wat);

    TestNetwork *network =
        mod_fixture_network("\"mod\": \"bad\"", fixture_hall_map(40), (ServerServices){0});
    assert_true(calls.count > 100);
    for (int32_t i = 0; i < calls.count; i++) {
        const BadCall *call = &calls.items[i];
        char text[128];
        snprintf(text, sizeof text, "set mod-setting bad.call=%d", i);
        server_command(network->server, text);
        test_network_run(network, 0.1);
        snprintf(text, sizeof text, "switched off: in on_tick: %s: %s ", call->import->name,
                 call->parameter->name);
        const char *log = take_log();
        if (call->parameter->type < MOD_TYPE_TEXT || strstr(log, "out of bounds") == NULL) {
            assert_contains(log, text);
        }
        assert_int_equal(count_in(log, "switched off"), 1);
    }
    free(calls.items);
    test_network_destroy(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trap_names_the_mod_and_the_cause_and_the_match_goes_on),
        cmocka_unit_test(the_calls_of_one_tick_share_their_fuel),
        cmocka_unit_test(a_start_that_never_ends_is_stopped),
        cmocka_unit_test(memory_stops_growing_at_its_limit),
        cmocka_unit_test(a_flood_is_dropped_with_one_warning),
        cmocka_unit_test(log_lines_are_limited_and_cannot_be_forged),
        cmocka_unit_test(the_store_stops_at_its_number_of_keys),
        cmocka_unit_test(a_player_who_floods_a_mod_does_not_switch_it_off),
        cmocka_unit_test(every_argument_is_checked_at_the_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
