// Names that are blank or look alike, and naming a player in a line.
#include "shared/base/name.h"
#include "shared/base/text.h"
#include "shared/net/protocol/player_list.h"
#include "tests/support/scene.h"

#include <stdio.h>
#include <string.h>

static const char *const BLANK[] = {
    "",       "\u00A0\u00A0\u00A0", "\u3164", "\u2800\u2800", "\u0301\u0302", "\u200B \u200D",
    "\uFFA0", "\u115F\u1160",       "\u3000", "\uFE0F",       "\U000E0041",   "\U000E0FFF",
};

static const char *const ALIKE[][2] = {
    {"Anna", "Anna\u200E"},
    {"Anna", "\u0410nn\u0430"},
    {"Anna", "ａｎｎａ"},
    {"Anna", "An\u200Ana"},
    {"Anna", "\u00A0Anna\u3164"},
    {"Anna", "\u0301Anna"},
    {"Anna", "𝐀𝐧𝐧𝐚"},
    {"Anna", "An\u00ADna"},
    {"Ann Lee", "Ann\u2800Lee"},
    {"Ann Lee", "Ann   Lee"},
    {"René", "Rene\u0301"},
    {"René", "Rene\u0301\u0301"},
    {"Bill", "BiII"},
    {"Bill", "Bi1|"},
    {"Bob", "B0b"},
    {"HOPE", "ΗΟΡΕ"},
    {"coco", "\u03F2\u03BFсо"},
    {"Вера", "вЕРА"},
    {"Bjorn", "Bjom"},
    {"Tim", "T\u0131\u0307m"},
    {"O'Neil", "O’Neil"},
    {"Σοφίας", "ΣΟΦΊΑΣ"},
    {"❤", "❤\uFE0F"},
};

static const char *const ORDINARY[] = {
    "Mia",
    "Mla",
    "Rene",
    "René",
    "Jo Anna",
    "Joanna",
    "Нина",
    "Нива",
    "\u0639\u0644\u06CC\u200C\u0631\u0636\u0627",
    "किरण",
    "करण",
    "क्\u200Dषमा",
    "小明",
    "はな",
    "ばな",
    "민수",
    "👨\u200D👩\u200D👧",
    "👍🏽",
    "👍",
    "🇸🇪",
    "🇪🇸",
    "❤\uFE0F",
    "🏴\U000E0067\U000E0062\U000E0065\U000E006E\U000E0067\U000E007F",
    "🏴\U000E0067\U000E0062\U000E0073\U000E0063\U000E0074\U000E007F",
    "￣",
};

static const char *join_as(TestNetwork *network, const char *name) {
    const TestClient *client = fixture_client(network, name, CLEAN_LINK);
    return model_name(client->model, test_client_player(client));
}

TEST(a_blank_name_is_replaced) {
    for (int32_t i = 0; i < COUNT_OF(BLANK); i++) {
        TestNetwork *network = fixture_network(fixture_hall_map(30), "dm", 0, NULL);
        assert_string_equal(join_as(network, BLANK[i]), "Tee");
        test_network_destroy(network);
    }
}

TEST(a_name_that_looks_like_another_gets_a_number) {
    for (int32_t i = 0; i < 2 * COUNT_OF(ALIKE); i++) {
        TestNetwork *network = fixture_network(fixture_hall_map(30), "dm", 0, NULL);
        assert_string_equal(join_as(network, ALIKE[i / 2][i % 2]), ALIKE[i / 2][i % 2]);
        assert_contains(join_as(network, ALIKE[i / 2][1 - i % 2]), " (2)");
        test_network_destroy(network);
    }
}

TEST(numbered_names_bots_and_renaming_are_no_way_round_it) {
    TestNetwork *network = fixture_network(fixture_hall_map(30), "dm", 6, NULL);
    join_as(network, "Anna");
    join_as(network, "Anna (\uFF12)");
    assert_string_equal(join_as(network, "Anna"), "Anna (3)");
    const TestClient *client = fixture_client(network, "Bo", CLEAN_LINK);
    PlayerId bot = 0;
    while (!test_network_state(network)->players[bot].bot || !client->model->known[bot]) {
        bot++;
    }
    Profile copy = {0};
    text_append(copy.name, sizeof copy.name, "%s\u200B", model_name(client->model, bot));
    session_set_seat(client->session, 0, &copy);
    test_network_run(network, 0.2);
    assert_contains(model_name(client->model, test_client_player(client)), " (2)");
    test_network_destroy(network);
}

TEST(ordinary_names_are_shown_unchanged) {
    TestNetwork *network = fixture_network(fixture_hall_map(30), "dm", 0, NULL);
    for (int32_t i = 0; i < COUNT_OF(ORDINARY); i++) {
        assert_string_equal(join_as(network, ORDINARY[i]), ORDINARY[i]);
    }
    test_network_destroy(network);
}

TEST(the_quick_test_passes_every_name_that_looks_alike) {
    for (int32_t i = 0; i < COUNT_OF(ALIKE); i++) {
        Skeleton pair[2];
        skeleton_make(&pair[0], ALIKE[i][0]);
        skeleton_make(&pair[1], ALIKE[i][1]);
        assert_true(skeleton_ends_may_match(skeleton_ends(&pair[0]), skeleton_ends(&pair[1])));
    }
}

TEST(the_longest_decomposition_fits) {
    char name[2 * MAX_COMPARED_NAME_BYTES] = "";
    while (strlen(name) < MAX_COMPARED_NAME_BYTES) {
        text_append(name, sizeof name, "\uFDFA");
    }
    assert_true(names_equal(name, name));
    assert_false(names_look_alike(name, "\uFDFA"));
}

static const char *const NAMES[] = {
    "Ann",    "Ann Lee",    "Annie", "Max", "\"Max\"",   "#1",
    "#0 fan", "say \"hi\"", "Жанна", "B0b", "Ann Smith", "\"Ann\" x",
};

static PlayerList list_of_names(void) {
    PlayerList list = {0};
    for (PlayerId id = 0; id < COUNT_OF(NAMES); id++) {
        text_copy(list.names[id], NAME_SIZE, NAMES[id]);
        list.keys[id].bytes[0] = (uint8_t)(id + 1);
    }
    return list;
}

TEST(a_player_is_taken_from_the_front_of_a_line) {
    static const struct {
        const char *line;
        PlayerId id;
        bool complete;
        const char *rest; // or part of the error
    } CASES[] = {
        {"ann  be quiet", 0, true, "be quiet"},
        {"\"Ann Lee\" 5 spam", 1, true, "5 spam"},
        {"\"Ann L\" spam", 1, false, "spam"},
        {"anni e", 2, false, "e"},
        {"жАННА x", 8, true, "x"},
        {"say \"hi\" x", 7, true, "x"},
        {"\"say \"\"hi\"\"\" x", 7, true, "x"},
        {"\"#1\" x", 5, true, "x"},
        {"#2 x", 2, true, "x"},
        {"#0 spam", 0, true, "spam"},
        {"Bob x", 9, false, "x"},
        {"Ann Lee", NOBODY, false, " or \"Ann Lee\""},
        {"Ann Le spam", NOBODY, false, "more than one"},
        {"An spam", NOBODY, false, " or Annie"},
        {"#1", NOBODY, false, "\"Ann Lee\" or \"#1\""},
        {"#0 fan", NOBODY, false, "more than one"},
        {"\"Max\"", NOBODY, false, "type Max or"},
        {"#99", NOBODY, false, "nobody here is called \"#99\""},
        {"\"\" x", NOBODY, false, "nobody here"},
        {"", NOBODY, false, "name a player"},
    };
    const PlayerList list = list_of_names();
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        const char *line = CASES[i].line;
        Error error;
        const PlayerMatch match = player_list_take(&list, &line, &error);
        assert_int_equal(match.id, CASES[i].id);
        assert_int_equal(match.complete, CASES[i].complete);
        if (match.id == NOBODY) {
            assert_contains(error.text, CASES[i].rest);
        } else {
            assert_string_equal(line, CASES[i].rest);
        }
    }
    Error error;
    assert_int_equal(player_list_find(&list, "Ann Lee", &error).id, 1);
    assert_int_equal(player_list_find(&list, "Ann Le", &error).id, 1);
    assert_int_equal(player_list_find(&list, "Annie x", &error).id, NOBODY);
    assert_int_equal(player_list_find(&list, key_text(list.keys[4]).text, &error).id, 4);
}

TEST(a_reference_means_its_player_whatever_follows) {
    static const char *const ENDINGS[] = {"", "Lee", "fan", "x", "\"hi\"", "Smith x"};
    const PlayerList list = list_of_names();
    for (PlayerId id = 0; id < COUNT_OF(NAMES); id++) {
        for (int32_t i = 0; i < COUNT_OF(ENDINGS); i++) {
            char text[CHAT_SIZE];
            snprintf(text, sizeof text, "%s %s", player_list_reference(&list, id).text, ENDINGS[i]);
            const char *line = text;
            Error error;
            assert_int_equal(player_list_take(&list, &line, &error).id, id);
            assert_string_equal(line, ENDINGS[i]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blank_name_is_replaced),
        cmocka_unit_test(a_name_that_looks_like_another_gets_a_number),
        cmocka_unit_test(numbered_names_bots_and_renaming_are_no_way_round_it),
        cmocka_unit_test(ordinary_names_are_shown_unchanged),
        cmocka_unit_test(the_quick_test_passes_every_name_that_looks_alike),
        cmocka_unit_test(the_longest_decomposition_fits),
        cmocka_unit_test(a_player_is_taken_from_the_front_of_a_line),
        cmocka_unit_test(a_reference_means_its_player_whatever_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
