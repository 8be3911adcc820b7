// Demos from other releases.
#include "shared/replay/demo/demo_writer.h"
#include "tests/unit/demo_fixture.h"

#include <string.h>

static void drop_field(DemoKind *kind, const char *name) {
    for (int32_t i = 0; i < kind->fields.count; i++) {
        if (text_equal(kind->fields.items[i].name, name)) {
            kind->fields.items[i] = kind->fields.items[--kind->fields.count];
        }
    }
}

// Reverses the kinds and their fields, and adds one of each with a name that nobody knows.
static void scramble(DemoKinds *kinds, int32_t copied) {
    DemoKind unknown = {"portal", .native = copied};
    *LIST_ADD(unknown.fields) = kinds->items[copied].fields.items[0];
    *LIST_ADD(*kinds) = unknown;
    for (int32_t i = 0; i < kinds->count; i++) {
        DemoKind *kind = &kinds->items[i];
        const DemoField glow = {"glow", .field = kind->fields.items[0].field};
        *LIST_ADD(kind->fields) = glow;
        for (int32_t a = 0, b = kind->fields.count - 1; a < b; a++, b--) {
            const DemoField spare = kind->fields.items[a];
            kind->fields.items[a] = kind->fields.items[b];
            kind->fields.items[b] = spare;
        }
    }
    for (int32_t a = 0, b = kinds->count - 1; a < b; a++, b--) {
        const DemoKind spare = kinds->items[a];
        kinds->items[a] = kinds->items[b];
        kinds->items[b] = spare;
    }
}

static DemoLayout layout_of_another_release(const Tunings *tunings) {
    DemoLayout layout = demo_layout_native(tunings);
    drop_field(&layout.records.items[RECORD_STAGE], "winner");
    drop_field(&layout.records.items[RECORD_OWN_TEE], "armor");
    drop_field(&layout.events.items[EVENT_KILL], "other");
    text_copy(layout.records.items[RECORD_PICKUP].name, DEMO_NAME_SIZE, "crate");
    text_copy(layout.events.items[EVENT_JUMP].name, DEMO_NAME_SIZE, "LEAP");
    // Other precision, and no timers.
    const DemoKind *tee = &layout.records.items[RECORD_TEE];
    for (int32_t i = 0; i < tee->fields.count; i++) {
        tee->fields.items[i].shift = tee->fields.items[i].rate = 0;
    }
    scramble(&layout.records, RECORD_TEE);
    scramble(&layout.events, EVENT_FIRE);
    return layout;
}

TEST(a_demo_with_other_types_fields_and_events_in_another_order_opens) {
    DemoFixture *fixture = demo_fixture_open("native", true);
    test_network_run(fixture->network, 25);
    demo_fixture_stop(fixture);
    Demo *native = open_only(fixture->folder, DEMOS_SERVER);
    const DemoFrame *frame = demo_frame(native);
    const Rules rules = rules_from_tunings(&frame->tunings.common);
    DemoIo *demo_io = demo_io_create(scratch_path("other"));
    DemoWriter *writer =
        demo_writer_create(demo_io, (DemoDestination){0}, demo_label(native), demo_map(native),
                           layout_of_another_release(&frame->tunings.common));
    State *state = NEW(State);
    do {
        demo_state(native, state);
        demo_writer_events(writer, frame->events.items, frame->events.count);
        demo_writer_frame(writer, state, &rules, &(IdSet){{UINT32_MAX}});
    } while (demo_next(native));
    demo_writer_destroy(writer);
    demo_io_destroy(demo_io);

    Demo *other = open_only(scratch_path("other"), DEMOS_MANUAL);
    do {
        check_whole_frame(other, fixture, state);
        assert_int_equal(state->stages[MAIN_STAGE].winner, NOBODY);
        assert_int_equal(state->tees[0].armor, 0);
    } while (demo_next(other));
    demo_seek(native, 0);
    demo_seek(other, 0);
    Summary expected = read_through(native);
    assert_true(expected.events[EVENT_JUMP] > 0 && expected.events[EVENT_KILL] > 0);
    expected.events[EVENT_JUMP] = 0;
    assert_memory_equal(read_through(other).events, expected.events, sizeof expected.events);
    free(state);
    demo_close(other);
    demo_close(native);
    free(fixture);
}

TEST(tunings_are_taken_by_name_and_kept_within_this_releases_limits) {
    static const char TEXT[] = "{\"records\": [], \"events\": [], \"tunings\": "
                               "{\"wind\": 5, \"top_speed\": 1, \"gravity\": 7000}}";
    DemoLayout layout;
    Error error;
    require(demo_layout_parse(TEXT, strlen(TEXT), &layout, &error));
    Tunings expected = tunings_default();
    expected.values[TUNING_gravity] = 7000;
    expected.values[TUNING_top_speed] = tuning_info(TUNING_top_speed)->min;
    assert_memory_equal(&layout.tunings, &expected, sizeof expected);
    demo_layout_release(&layout);
}

// These files are never recorded anew.
TEST(a_servers_demo_of_the_first_release_opens_whole) {
    Demo *demo = open_path(TEST_DATA "/released/0.1-ctf-server.demo");
    assert_string_equal(demo_label(demo)->map, "ravine");
    assert_int_equal(demo_label(demo)->date, 1798210284);
    assert_int_equal(demo_map(demo)->width, 141);
    assert_int_equal(demo_map(demo)->flags.count, 2);
    const Summary summary = read_through(demo);
    assert_int_equal(summary.frames, 450);
    assert_int_equal(summary.all_events, 361);
    assert_int_equal(summary.events[EVENT_KILL], 5);
    assert_int_equal(summary.events[EVENT_FLAG_TAKEN], 3);
    assert_int_equal(summary.projectiles, 367);

    State *state = NEW(State);
    require(demo_state(demo, state));
    assert_string_equal(stage_mode(&state->stages[MAIN_STAGE])->name, "ctf");
    assert_int_equal(state->flags[MAIN_STAGE][0].state, FLAG_CARRIED);
    assert_string_equal(demo_frame(demo)->profiles[1].name, "Ferrule");
    assert_int_equal(demo_frame(demo)->counters[1].kills, 2);
    assert_int_equal(state->players[1].team, TEAM_RED);
    assert_int_equal(state->players[1].score, 4);
    assert_int_equal(state->tees[1].position.x / UNIT, 794);
    assert_int_equal(state->tees[1].position.y / UNIT, 1277);
    assert_int_equal(state->tees[4].health, 3);
    free(state);
    demo_close(demo);
}

TEST(a_clients_demo_of_the_first_release_opens_whole) {
    Demo *demo = open_path(TEST_DATA "/released/0.1-race-client.demo");
    const DemoFrame *frame = demo_frame(demo);
    assert_int_equal(demo_label(demo)->player, 0);
    assert_int_equal(frame->tunings.common.values[TUNING_gravity], 1250000);
    const Summary summary = read_through(demo);
    assert_int_equal(summary.frames, 360);
    assert_int_equal(summary.all_events, 25);
    assert_int_equal(summary.events[EVENT_FINISH], 2);
    assert_int_equal(summary.switched_off, 42);
    assert_string_equal(summary.chat, "Race you!\n");
    assert_int_equal(frame->tunings.common.values[TUNING_gravity], 1000000);
    assert_string_equal(frame->profiles[0].skin_choice.skin, "fox");
    assert_string_equal(frame->profiles[0].skin_choice.parts[1], "bunny");
    assert_int_equal(frame->profiles[0].skin_choice.colours[0], 0xFF8800FF);
    assert_string_equal(frame->profiles[1].name, "Zoë");

    State *state = NEW(State);
    require(demo_state(demo, state));
    assert_string_equal(stage_mode(&state->stages[MAIN_STAGE])->name, "race");
    assert_int_equal(state->players[0].best_ms, 2367);
    assert_int_equal(state->tees[1].lap.state, LAP_DONE);
    free(state);
    demo_close(demo);
}

TEST(a_clip_with_notes_of_laps_opens_whole) {
    Demo *demo = open_path(TEST_DATA "/released/0.2-clip.demo");
    const DemoFrame *frame = demo_frame(demo);
    assert_int_equal(read_through(demo).events[EVENT_FINISH], 2);
    require(frame->has_lap[0]);
    assert_int_equal(frame->laps[0].splits.count, 3);
    assert_int_equal(split_list_finish_ns(&frame->laps[0].splits) / 1000000, 2358);
    assert_int_equal(split_list_finish_ns(&frame->laps[0].best) / 1000000, 1835);
    demo_close(demo);
}

static KillDetails first_kill_by_another(const char *path) {
    Demo *demo = open_path(path);
    const DemoFrame *frame = demo_frame(demo);
    Event kill = {0};
    do {
        for (int32_t i = 0; i < frame->events.count && kill.kind != EVENT_KILL; i++) {
            const Event *event = &frame->events.items[i];
            kill = event->other != event->tee ? *event : kill;
        }
    } while (kill.kind != EVENT_KILL && demo_next(demo));
    demo_close(demo);
    assert_int_equal(kill.kind, EVENT_KILL);
    return kill.kill;
}

TEST(a_kill_has_the_killers_health_unless_the_demo_is_older) {
    assert_false(first_kill_by_another(TEST_DATA "/released/0.1-ctf-server.demo").has_health);
    const KillDetails kill = first_kill_by_another(TEST_DATA "/released/0.2-kill-details.demo");
    assert_true(kill.has_health && kill.health == 8 && kill.armor == 0 && kill.streak == 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_demo_with_other_types_fields_and_events_in_another_order_opens),
        cmocka_unit_test(tunings_are_taken_by_name_and_kept_within_this_releases_limits),
        cmocka_unit_test(a_servers_demo_of_the_first_release_opens_whole),
        cmocka_unit_test(a_clients_demo_of_the_first_release_opens_whole),
        cmocka_unit_test(a_clip_with_notes_of_laps_opens_whole),
        cmocka_unit_test(a_kill_has_the_killers_health_unless_the_demo_is_older),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
