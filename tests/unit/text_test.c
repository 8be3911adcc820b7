// Hexadecimal text, and comparing text that is not UTF-8.
#include "shared/base/text.h"
#include "tests/support/check.h"

TEST(hex_is_lower_case_and_survives_a_round_trip) {
    const uint8_t bytes[] = {0x00, 0x9A, 0xFF};
    char text[2 * sizeof bytes + 1];
    hex_encode(text, bytes, sizeof bytes);
    assert_string_equal(text, "009aff");
    uint8_t decoded[sizeof bytes];
    assert_true(hex_decode(text, decoded, sizeof decoded));
    assert_memory_equal(decoded, bytes, sizeof bytes);
}

TEST(hex_of_another_length_or_spelling_is_refused) {
    static const char *const REFUSED[] = {"", "9a", "9aff0", "9aff00", "9AFF", "9a f", "0x9a"};
    for (int32_t i = 0; i < COUNT_OF(REFUSED); i++) {
        uint8_t bytes[2];
        assert_false(hex_decode(REFUSED[i], bytes, sizeof bytes));
    }
}

TEST(text_that_is_not_utf8_ignores_the_case_of_ascii_letters) {
    assert_true(text_equal_ignoring_case("Map\xE9", "mAP\xE9"));
    assert_false(text_equal_ignoring_case("map\xE9", "map\xC9"));
    assert_false(text_equal_ignoring_case("map\xE9", "map\xE9s"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hex_is_lower_case_and_survives_a_round_trip),
        cmocka_unit_test(hex_of_another_length_or_spelling_is_refused),
        cmocka_unit_test(text_that_is_not_utf8_ignores_the_case_of_ascii_letters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
