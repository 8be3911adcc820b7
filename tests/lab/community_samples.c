#include "tests/lab/community_samples.h"

#include <enet/enet.h>
#include <string.h>

void community_samples(CommunityMessage samples[COMMUNITY_SAMPLE_COUNT]) {
    const PublicKey server = {"a server's key"};
    const NamedKey player = {{"a player's key"}, "Zoë"};
    const Presence playing = {PRESENCE_PLAYING, server};
    const SettingsChunk chunk = {7, SETTINGS_CHUNK_SIZE + 3, SETTINGS_CHUNK_SIZE, "end"};
    const ServerDescription description = {
        {"Den", "quarry", "ctf", 9, 16, 4, true, .mod_count = 2, .mods = {"one", "two"}},
        3,
        VISIBLE_TO_EVERYONE,
        HOSTING_HOME};
    const Address address = {ENET_HOST_TO_NET_32(0xCB007107U), 8313};
    const CommunityMessage all[] = {
        {COMMUNITY_HELLO, .request = 0x1234},
        {COMMUNITY_REGISTER, 1, .name = "Zoë"},
        {COMMUNITY_RENAME, 2, .name = "Zed"},
        {COMMUNITY_DELETE_ACCOUNT, .request = 3},
        {COMMUNITY_SET_INVISIBLE, 4, .invisible = true},
        {COMMUNITY_STORE_CODE, 5, .code = {{"a look-up"}, {"a sealed key"}}},
        {COMMUNITY_REVOKE_CODE, .request = 6},
        {COMMUNITY_LOOK_UP_CODE, 7, .code.lookup = {"a look-up"}},
        {COMMUNITY_CHANGE_CONTACT, 8, .change = {CONTACT_BLOCK, player}},
        {COMMUNITY_SET_PRESENCE, 9, .presence = playing},
        {COMMUNITY_INVITE, 10, .invite = {player.key, server}},
        {COMMUNITY_GET_SETTINGS, .request = 11},
        {COMMUNITY_PUT_SETTINGS, 12, .settings = chunk},
        {COMMUNITY_LIST_SERVERS, .request = 13},
        {COMMUNITY_LIST_ME, 14, .listing = {description, 8313, true, {player.key, "a signature"}}},
        {COMMUNITY_LOOK_UP_NAME, 15, .player.key = player.key},
        {COMMUNITY_RESULT, 16, .result = {REFUSAL_STALE, "why"}},
        {COMMUNITY_ACCOUNT, .account = {true, "Zoë", false, true, 7}},
        {COMMUNITY_SEALED_IDENTITY, .code.sealed = {"a sealed key"}},
        {COMMUNITY_CONTACT, .contact = {player, RELATION_FRIEND, playing, "Den"}},
        {COMMUNITY_INVITATION, .invitation = {player, server, "Den"}},
        {COMMUNITY_SETTINGS, .settings = chunk},
        {COMMUNITY_SERVER, .server = {server, description, address, player}},
        {COMMUNITY_NAME, .player = player},
        {COMMUNITY_GOODBYE, .result = {REFUSAL_REPLACED, "why"}},
    };
    ASSERT_ROWS(all, COMMUNITY_SAMPLE_COUNT);
    memcpy(samples, all, sizeof all);
}
