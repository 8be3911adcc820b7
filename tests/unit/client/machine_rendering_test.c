// How machines, their shots and a race's pickups are drawn.
#include "client/view/world/machine_renderer.h"
#include "shared/map/mark_limits.h"
#include "tests/lab/fixtures.h"
#include "tests/unit/client/art_fixture.h"

// The camera is on the centre of this cell.
enum { COLUMN = 10, ROW = 10, MIDDLE = COLUMN * TILE_SIZE + TILE_SIZE / 2 };
static const Camera VIEW = {{0, 0, 320, 180}, {MIDDLE, MIDDLE}, 6};

typedef struct {
    ArtFixture art;
    Map *map;
    State *state;
    MachineScene scene;
} Fixture;

static Fixture open_fixture(void) {
    Fixture fixture = {art_fixture_open(), .state = NEW(State)};
    fixture.scene.moment.state = fixture.state;
    return fixture;
}

static void close_fixture(Fixture *fixture) {
    art_fixture_close(&fixture->art);
    map_destroy(fixture->map);
    free(fixture->state);
}

static void clear_map(Fixture *fixture) {
    map_destroy(fixture->map);
    fixture->scene.map = fixture->map = fixture_hall_map(30);
}

static void place_only(Fixture *fixture, Mark mark) {
    clear_map(fixture);
    fixture_add_mark(fixture->map, COLUMN, ROW, COLUMN, ROW, mark);
}

// The first frames ask for the sprites.
static Image draw(Fixture *fixture) {
    Image image = {0};
    for (int32_t frame = 0; frame < 3; frame++) {
        image_release(&image);
        entity_art_update(fixture->art.entity_art, 1);
        machines_draw(&fixture->scene, fixture->art.entity_art, &VIEW);
        race_pickups_draw(&fixture->scene, fixture->art.entity_art, &VIEW, 0);
        image = test_display_capture(fixture->art.display);
    }
    return image;
}

typedef struct {
    int32_t count; // of pixels that are not black
    double x;      // their mean, from the middle
    int64_t light;
} Drawn;

static Drawn measure(Fixture *fixture) {
    Image image = draw(fixture);
    Drawn drawn = {0};
    for (int32_t i = 0; i < image.width * image.height; i++) {
        const Colour pixel = image.pixels[i];
        if (!colours_match(pixel, colour_rgb(0))) {
            drawn.count++;
            drawn.x += i % image.width - 159.5;
            drawn.light += pixel.red + pixel.green + pixel.blue;
        }
    }
    drawn.x /= MAX(drawn.count, 1);
    image_release(&image);
    return drawn;
}

static Image draw_in_grey(Fixture *fixture, Mark mark) {
    place_only(fixture, mark);
    const Image image = draw(fixture);
    for (Colour *pixel = image.pixels; pixel < image_at(&image, 0, image.height); pixel++) {
        pixel->red = pixel->green = pixel->blue =
            (uint8_t)((pixel->red + pixel->green + pixel->blue) / 3);
    }
    return image;
}

TEST(machines_that_act_differently_differ_without_colour) {
    static const Mark MARKS[] = {{.kind = MARK_TURRET},
                                 {.kind = MARK_TURRET, .thaws = true},
                                 {.kind = MARK_TURRET, .explodes = true},
                                 {.kind = MARK_DRAGGER, .accel = 2500},
                                 {.kind = MARK_DRAGGER, .accel = 7500},
                                 {.kind = MARK_DRAGGER, .accel = 2500, .through_walls = true},
                                 {.kind = MARK_FREEZE_LASER, .range = 100},
                                 {.kind = MARK_FREEZE_LASER, .range = 100, .turn = 50},
                                 {.kind = MARK_FREEZE_LASER, .range = 100, .turn = -50},
                                 {.kind = MARK_FREEZE_BULLET},
                                 {.kind = MARK_FREEZE_BULLET, .explodes = true},
                                 {.kind = MARK_FREEZE_BULLET, .harmless = true},
                                 {.kind = MARK_WEAPON_REMOVER, .weapon = WEAPON_GRENADE},
                                 {.kind = MARK_WEAPON_REMOVER, .weapon = WEAPON_LASER}};
    Fixture fixture = open_fixture();
    Image images[COUNT_OF(MARKS)];
    for (int32_t i = 0; i < COUNT_OF(MARKS); i++) {
        images[i] = draw_in_grey(&fixture, MARKS[i]);
        const PixelRect all = {0, 0, images[i].width, images[i].height};
        for (int32_t other = 0; other < i; other++) {
            assert_between(
                count_differences(image_crop(&images[i], all), image_crop(&images[other], all)), 40,
                10000);
        }
    }
    for (int32_t i = 0; i < COUNT_OF(MARKS); i++) {
        image_release(&images[i]);
    }
    close_fixture(&fixture);
}

static void assert_dimmed_by_switch_3(Fixture *fixture) {
    const Drawn on = measure(fixture);
    assert_between(on.count, 400, 10000);
    fixture->state->switches[1][3].off = true;
    assert_int_equal(measure(fixture).light, on.light);
    fixture->state->switches[MAIN_STAGE][3].off = true;
    assert_between(measure(fixture).light, 1, 0.6 * (double)on.light);
    fixture->state->switches[MAIN_STAGE][3].off = false;
}

TEST(every_machine_and_a_pickup_are_dim_while_their_own_stages_switch_is_off) {
    Fixture fixture = open_fixture();
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        if (mark_is_machine(kind)) {
            Mark mark = mark_default(kind);
            mark.number = 3;
            place_only(&fixture, mark);
            assert_dimmed_by_switch_3(&fixture);
        }
    }
    clear_map(&fixture);
    *LIST_ADD(fixture.map->pickups) = (Spot){MIDDLE, MIDDLE, .kind = PICKUP_ARMOR, .number = 3};
    assert_dimmed_by_switch_3(&fixture);
    close_fixture(&fixture);
}

TEST(a_freeze_bullet_moves_between_steps) {
    Fixture fixture = open_fixture();
    place_only(&fixture, (Mark){.kind = MARK_FREEZE_BULLET, .speed = 1200});
    const double start = measure(&fixture).x;
    fixture.scene.moment.step = 2.5;
    assert_near(measure(&fixture).x - start, 2.5 * 1200 / STEPS_PER_SECOND, 1);
    close_fixture(&fixture);
}

TEST(a_turrets_shot_moves_between_steps_and_stops_at_a_wall) {
    Fixture fixture = open_fixture();
    clear_map(&fixture);
    // At this age it has flown about 230 units, and flies 20 in a step.
    fixture.state->turret_shots[0] =
        (TurretShot){.origin = {(MIDDLE - 230) * UNIT, MIDDLE * UNIT}, .age = 41};
    fixture.state->turret_shot_count = 1;
    const double start = measure(&fixture).x;
    fixture.scene.moment.step = 1.5;
    assert_near(measure(&fixture).x - start, 30, 2);
    fixture.scene.stage = 1;
    assert_int_equal(measure(&fixture).count, 0);
    fixture.scene.stage = MAIN_STAGE;
    fixture.map->tiles[map_cell(fixture.map, COLUMN + 1, ROW)] = TILE_SOLID;
    assert_int_equal(measure(&fixture).count, 0);
    close_fixture(&fixture);
}

TEST(a_mover_carries_a_pickup) {
    Fixture fixture = open_fixture();
    clear_map(&fixture);
    *LIST_ADD(fixture.map->pickups) = (Spot){MIDDLE, MIDDLE, .kind = PICKUP_ARMOR};
    fixture_add_mark(fixture.map, COLUMN, ROW, COLUMN, ROW,
                     (Mark){.kind = MARK_MOVER, .speed = 114});
    const double start = measure(&fixture).x;
    fixture.scene.moment.step = 43; // five moves of 16 units
    assert_near(measure(&fixture).x - start, 80, 1);
    close_fixture(&fixture);
}

TEST(a_dragger_has_a_beam_only_to_a_tee_that_it_holds_and_reaches) {
    Fixture fixture = open_fixture();
    place_only(&fixture, mark_default(MARK_DRAGGER));
    Tee tee = {.position = {(MIDDLE + 140) * UNIT, MIDDLE * UNIT}};
    fixture.scene.targets[fixture.scene.target_count++] =
        (MachineTarget){{MIDDLE + 140, MIDDLE}, &tee};
    const int32_t idle = measure(&fixture).count;
    tee.dragged_by[0] = 1;
    assert_between(measure(&fixture).count - idle, 500, 3000);
    fixture.map->tiles[map_cell(fixture.map, COLUMN + 2, ROW)] = TILE_SOLID;
    assert_int_equal(measure(&fixture).count, idle);
    close_fixture(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(machines_that_act_differently_differ_without_colour),
        cmocka_unit_test(every_machine_and_a_pickup_are_dim_while_their_own_stages_switch_is_off),
        cmocka_unit_test(a_freeze_bullet_moves_between_steps),
        cmocka_unit_test(a_turrets_shot_moves_between_steps_and_stops_at_a_wall),
        cmocka_unit_test(a_mover_carries_a_pickup),
        cmocka_unit_test(a_dragger_has_a_beam_only_to_a_tee_that_it_holds_and_reaches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
