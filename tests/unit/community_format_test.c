// The community's wire format, sign-in codes and sealed settings.
#include "shared/base/file.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/net/community/secret_box.h"
#include "tests/lab/community_samples.h"
#include "tests/support/check.h"

#include <ctype.h>
#include <string.h>

// A change here needs a new COMMUNITY_PROTOCOL_VERSION.
TEST(every_kind_of_message_has_its_released_bytes) {
    Bytes released;
    Error error;
    require(
        file_read(TEST_DATA "/released/0.2-community/messages.txt", 1 << 20, &released, &error));
    const char *lines = (const char *)released.data;
    CommunityMessage samples[COMMUNITY_SAMPLE_COUNT];
    community_samples(samples);
    for (int32_t i = 0; i < COMMUNITY_SAMPLE_COUNT; i++) {
        assert_int_equal(samples[i].kind, i < COMMUNITY_REQUEST_COUNT
                                              ? i
                                              : i - COMMUNITY_REQUEST_COUNT + COMMUNITY_RESULT);
        Packet packet;
        community_message_encode(&samples[i], &packet);
        char hex[2 * MAX_PACKET + 1];
        hex_encode(hex, packet.data, (size_t)packet.size);
        assert_int_equal(strcspn(lines, "\n"), strlen(hex));
        assert_memory_equal(lines, hex, strlen(hex));
        lines += strlen(hex) + 1;

        CommunityMessage read;
        Packet again;
        require(community_message_decode(packet.data, packet.size, &read));
        community_message_encode(&read, &again);
        assert_int_equal(again.size, packet.size);
        assert_memory_equal(again.data, packet.data, (size_t)packet.size);
        packet.data[packet.size] = 0;
        assert_false(community_message_decode(packet.data, packet.size + 1, &read));
        assert_false(community_message_decode(packet.data, packet.size - 1, &read));
    }
    free(released.data);
}

TEST(the_largest_listing_fits_a_packet_and_has_no_player_tags) {
    CommunityMessage message = {COMMUNITY_SERVER, .server.owner.key = {{1}}};
    ServerInfo *info = &message.server.description.info;
    *info = (ServerInfo){.players = INT16_MAX, .tag_count = 1, .mod_count = MAX_LISTED_MODS};
    memset(info->name, 'x', sizeof info->name - 1);
    memset(info->map, 'x', sizeof info->map - 1);
    memset(info->mode, 'x', sizeof info->mode - 1);
    memset(message.server.owner.name, 'x', NAME_SIZE - 1);
    for (int32_t i = 0; i < MAX_LISTED_MODS; i++) {
        memset(info->mods[i], 'x', sizeof info->mods[i] - 1);
    }
    Packet packet;
    community_message_encode(&message, &packet);
    require(community_message_decode(packet.data, packet.size, &message));
    assert_int_equal(strlen(info->mods[MAX_LISTED_MODS - 1]), LISTED_MODE_SIZE - 1);
    assert_int_equal(info->tag_count, 0);
}

TEST(a_code_is_read_however_it_is_typed) {
    for (int32_t round = 0; round < 50; round++) {
        const SignInCode code = sign_in_code_create();
        char typed[256] = " ";
        for (const char *c = code.text; *c != '\0'; c++) {
            const int letter = *c == '0' ? 'o' : *c == '1' ? 'l' : tolower(*c);
            text_append(typed, sizeof typed, *c == '-' ? " \u2013 " : "%c", letter);
        }
        SignInCode read;
        Error error;
        require(sign_in_code_parse(typed, &read, &error));
        assert_string_equal(read.text, code.text);
        assert_string_not_equal(sign_in_code_create().text, code.text);
    }
}

TEST(a_mistyped_code_says_what_is_wrong) {
    static const char *const CASES[][2] = {
        {"", "this has 0"},
        {"0000-0000-0000-0000-0000-0000-0000-0", "this has 29"},
        {"000é", "character 4"},
        {"0000-0000-0000-0000-0000-0000-0000", "typing mistake"},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        SignInCode code;
        Error error;
        assert_false(sign_in_code_parse(CASES[i][0], &code, &error));
        assert_contains(error.text, CASES[i][1]);
    }
}

TEST(what_the_community_stores_does_not_open_the_key) {
    const Identity identity = identity_create();
    const SignInCode codes[] = {sign_in_code_create(), sign_in_code_create()};
    SealedIdentity sealed = sign_in_code_seal(&codes[0], &identity);
    Identity opened;
    require(sign_in_code_open(&codes[0], &sealed, &opened));
    assert_memory_equal(&opened, &identity, sizeof identity);
    assert_false(sign_in_code_open(&codes[1], &sealed, &opened));
    DerivedKey lookup;
    memcpy(lookup.bytes, sign_in_code_lookup(&codes[0]).bytes, sizeof lookup.bytes);
    assert_false(secret_box_open(lookup, sealed.bytes, sizeof sealed.bytes, opened.secret));
    for (size_t i = 0; i < sizeof sealed.bytes; i++) {
        sealed.bytes[i] ^= 1;
        assert_false(sign_in_code_open(&codes[0], &sealed, &opened));
        sealed.bytes[i] ^= 1;
    }
}

TEST(settings_open_only_with_their_key_and_have_a_size_limit) {
    const Identity identities[] = {identity_create(), identity_create()};
    SealedSettings *sealed = NEW(SealedSettings);
    Error error;
    require(settings_seal(&identities[0], "{\"skin\": \"fox\"}", sealed, &error));
    char *text = settings_unseal(&identities[0], sealed, &error);
    assert_string_equal(text, "{\"skin\": \"fox\"}");
    assert_null(settings_unseal(&identities[1], sealed, &error));
    sealed->size--;
    assert_null(settings_unseal(&identities[0], sealed, &error));
    char *large = NEW_ARRAY(char, 2 * MAX_SEALED_SETTINGS + 1);
    secure_random_bytes(sealed->bytes, MAX_SEALED_SETTINGS);
    hex_encode(large, sealed->bytes, MAX_SEALED_SETTINGS);
    assert_false(settings_seal(&identities[0], large, sealed, &error));
    assert_contains(error.text, "too large");
    free(large);
    free(text);
    free(sealed);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_message_has_its_released_bytes),
        cmocka_unit_test(the_largest_listing_fits_a_packet_and_has_no_player_tags),
        cmocka_unit_test(a_code_is_read_however_it_is_typed),
        cmocka_unit_test(a_mistyped_code_says_what_is_wrong),
        cmocka_unit_test(what_the_community_stores_does_not_open_the_key),
        cmocka_unit_test(settings_open_only_with_their_key_and_have_a_size_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
