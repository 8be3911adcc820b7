// Every skin of Debian's Teeworlds and DDNet.
#include "shared/base/file.h"
#include "shared/base/folder.h"
#include "tests/unit/client/alerts.h"
#include "tests/unit/client/skin_scene.h"

#define DDNET "/usr/share/games/ddnet/data/skins"
#define TEEWORLDS "/usr/share/games/teeworlds/data/skins"

typedef struct {
    SkinScene scene;
    const char *extension;
    int32_t count;
} Visit;

static void check_skin(const char *name, void *context) {
    Visit *visit = context;
    if (!path_has_extension(name, visit->extension)) {
        return;
    }
    const SkinScene scene = visit->scene;
    const TeeLook look = look_of(name);
    const int32_t index = skin_find(scene.art, look.skin);
    require(index >= 0);
    assert_string_equal(skin_id(scene.art, index), look.skin);
    const Image standard = skin_scene_draw_still(scene, look_of("default"));
    assert_true(count_differences(standard, skin_scene_draw_still(scene, look)) > 2000);
    const TeeAnimator animator = standing_tee((TeeMotion){.weapon = WEAPON_PISTOL});
    // A body is measured when it is first drawn, which matters for DDNet's invisible skin.
    Image first = skin_scene_draw(scene, look, TEAM_RED, &animator);
    image_release(&first);
    const Image red = skin_scene_draw(scene, look, TEAM_RED, &animator);
    assert_true(count_differences(red, skin_scene_draw(scene, look, TEAM_BLUE, &animator)) > 500);
    visit->count++;
}

TEST(each_loads_and_is_drawn_and_tinted) {
    setenv("HOME", scratch_path("home"), 1);
    setenv("XDG_DATA_HOME", scratch_path("home"), 1);
    const SkinScene scene = skin_scene_open("none");
    entity_art_add_installed_skins(scene.art);
    Visit sheets = {scene, .extension = ".png"};
    Visit parts = {scene, .extension = ".json"};
    folder_visit(DDNET, check_skin, &sheets);
    folder_visit(TEEWORLDS, check_skin, &parts);
    assert_true(sheets.count >= 100 && parts.count >= 40);
    assert_int_equal(take_alerts(""), 0);
    skin_scene_close(scene);
}

int main(void) {
    if (!file_exists(DDNET) || !file_exists(TEEWORLDS)) {
        return skip_program("this needs the packages ddnet-data and teeworlds-data");
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_loads_and_is_drawn_and_tinted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
