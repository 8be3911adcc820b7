#include "shared/net/community/community_message.h"

#include "shared/base/text.h"
#include "shared/net/transport/bit_stream_members.h"

#include <string.h>

static void code_optional_key(BitStream *stream, PublicKey *key) {
    if (bit_stream_bool(stream, !key_is_zero(*key))) {
        CODE_BYTES(*key);
    }
}

static void code_named_key(BitStream *stream, NamedKey *player) {
    code_optional_key(stream, &player->key);
    CODE_TEXT(player->name);
}

static void code_presence(BitStream *stream, Presence *presence) {
    if (CODE_ENUM(PresenceState, presence->state, PRESENCE_PLAYING) == PRESENCE_PLAYING) {
        code_optional_key(stream, &presence->server);
    }
}

static void code_description(BitStream *stream, ServerDescription *description) {
    ServerInfo *info = &description->info;
    CODE_TEXT(info->name);
    CODE_TEXT(info->map);
    CODE_TEXT(info->mode);
    CODE(count, info->players, 4, INT16_MAX);
    CODE(count, info->max_players, 4, INT16_MAX);
    CODE(count, info->bots, 4, INT16_MAX);
    CODE_BOOL(info->has_password);
    CODE(int, info->mod_count, 0, MAX_LISTED_MODS);
    for (int32_t i = 0; i < info->mod_count; i++) {
        CODE_TEXT(info->mods[i]);
    }
    CODE(int, description->protocol, 0, UINT16_MAX);
    CODE_ENUM(Visibility, description->visibility, VISIBLE_TO_EVERYONE);
    CODE_ENUM(Hosting, description->hosting, HOSTING_HOME);
}

static void code_uint16(BitStream *stream, uint16_t *value) {
    *value = (uint16_t)bit_stream_bits(stream, *value, 16);
}

static void code_nothing(BitStream *stream, CommunityMessage *message) {
    (void)stream;
    (void)message;
}

static void code_name(BitStream *stream, CommunityMessage *message) {
    CODE_TEXT(message->name);
}

static void code_invisible(BitStream *stream, CommunityMessage *message) {
    CODE_BOOL(message->invisible);
}

static void code_lookup(BitStream *stream, CommunityMessage *message) {
    CODE_BYTES(message->code.lookup);
}

static void code_sealed_identity(BitStream *stream, CommunityMessage *message) {
    CODE_BYTES(message->code.sealed);
}

static void code_store_code(BitStream *stream, CommunityMessage *message) {
    code_lookup(stream, message);
    code_sealed_identity(stream, message);
}

static void code_change_contact(BitStream *stream, CommunityMessage *message) {
    CODE_ENUM(ContactAction, message->change.action, CONTACT_UNBLOCK);
    code_named_key(stream, &message->change.player);
}

static void code_set_presence(BitStream *stream, CommunityMessage *message) {
    code_presence(stream, &message->presence);
}

static void code_invite(BitStream *stream, CommunityMessage *message) {
    CODE_BYTES(message->invite.to);
    CODE_BYTES(message->invite.server);
}

static void code_settings(BitStream *stream, CommunityMessage *message) {
    SettingsChunk *chunk = &message->settings;
    CODE(int, chunk->revision, 0, INT32_MAX);
    CODE(int, chunk->total, 0, MAX_SEALED_SETTINGS);
    const int32_t last = MAX(chunk->total - 1, 0) / SETTINGS_CHUNK_SIZE;
    chunk->offset =
        bit_stream_int(stream, chunk->offset / SETTINGS_CHUNK_SIZE, 0, last) * SETTINGS_CHUNK_SIZE;
    bit_stream_data(stream, chunk->data, settings_chunk_size(chunk));
}

static void code_listing(BitStream *stream, CommunityMessage *message) {
    Listing *listing = &message->listing;
    code_description(stream, &listing->description);
    code_uint16(stream, &listing->port);
    CODE_BOOL(listing->hides_address);
    code_optional_key(stream, &listing->owner.key);
    if (!key_is_zero(listing->owner.key)) {
        bit_stream_data(stream, listing->owner.signature, sizeof listing->owner.signature);
    }
}

static void code_look_up_name(BitStream *stream, CommunityMessage *message) {
    CODE_BYTES(message->player.key);
}

// A later community may have more refusals.
static void code_result(BitStream *stream, CommunityMessage *message) {
    const uint32_t refusal = bit_stream_bits(stream, message->result.refusal, 8);
    message->result.refusal = refusal < REFUSAL_COUNT ? (Refusal)refusal : REFUSAL_OTHER;
    CODE_TEXT(message->result.reason);
}

static void code_account(BitStream *stream, CommunityMessage *message) {
    AccountInfo *account = &message->account;
    if (CODE_BOOL(account->registered)) {
        CODE_TEXT(account->name);
        CODE_BOOL(account->invisible);
        CODE_BOOL(account->has_code);
        CODE(int, account->settings_revision, 0, INT32_MAX);
    }
}

static void code_contact(BitStream *stream, CommunityMessage *message) {
    Contact *contact = &message->contact;
    code_named_key(stream, &contact->player);
    CODE_ENUM(Relation, contact->relation, RELATION_BLOCKED);
    code_presence(stream, &contact->presence);
    CODE_TEXT(contact->server_name);
}

static void code_invitation(BitStream *stream, CommunityMessage *message) {
    code_named_key(stream, &message->invitation.from);
    CODE_BYTES(message->invitation.server);
    CODE_TEXT(message->invitation.server_name);
}

static void code_server(BitStream *stream, CommunityMessage *message) {
    ListedServer *server = &message->server;
    CODE_BYTES(server->key);
    code_description(stream, &server->description);
    bit_stream_data(stream, (uint8_t *)&server->address.host, sizeof server->address.host);
    code_uint16(stream, &server->address.port);
    code_named_key(stream, &server->owner);
}

static void code_player(BitStream *stream, CommunityMessage *message) {
    code_named_key(stream, &message->player);
}

static void (*const BODIES[])(BitStream *stream, CommunityMessage *message) = {
    [COMMUNITY_HELLO] = code_nothing,
    [COMMUNITY_REGISTER] = code_name,
    [COMMUNITY_RENAME] = code_name,
    [COMMUNITY_DELETE_ACCOUNT] = code_nothing,
    [COMMUNITY_SET_INVISIBLE] = code_invisible,
    [COMMUNITY_STORE_CODE] = code_store_code,
    [COMMUNITY_REVOKE_CODE] = code_nothing,
    [COMMUNITY_LOOK_UP_CODE] = code_lookup,
    [COMMUNITY_CHANGE_CONTACT] = code_change_contact,
    [COMMUNITY_SET_PRESENCE] = code_set_presence,
    [COMMUNITY_INVITE] = code_invite,
    [COMMUNITY_GET_SETTINGS] = code_nothing,
    [COMMUNITY_PUT_SETTINGS] = code_settings,
    [COMMUNITY_LIST_SERVERS] = code_nothing,
    [COMMUNITY_LIST_ME] = code_listing,
    [COMMUNITY_LOOK_UP_NAME] = code_look_up_name,
    [COMMUNITY_RESULT] = code_result,
    [COMMUNITY_ACCOUNT] = code_account,
    [COMMUNITY_SEALED_IDENTITY] = code_sealed_identity,
    [COMMUNITY_CONTACT] = code_contact,
    [COMMUNITY_INVITATION] = code_invitation,
    [COMMUNITY_SETTINGS] = code_settings,
    [COMMUNITY_SERVER] = code_server,
    [COMMUNITY_NAME] = code_player,
    [COMMUNITY_GOODBYE] = code_result,
};
ASSERT_ROWS(BODIES, COMMUNITY_CONNECTED);

static void code_message(BitStream *stream, CommunityMessage *message) {
    const uint32_t kind = bit_stream_bits(stream, message->kind, 8);
    if (kind >= COMMUNITY_CONNECTED || BODIES[kind] == NULL) {
        stream->failed = true;
        return;
    }
    message->kind = (CommunityMessageKind)kind;
    if (community_message_is_request(message) || kind == COMMUNITY_RESULT) {
        code_uint16(stream, &message->request);
    }
    BODIES[kind](stream, message);
}

void community_message_encode(const CommunityMessage *message, Packet *packet) {
    CommunityMessage copy = *message;
    BitStream stream = bit_stream_writer(packet->data, MAX_PACKET);
    code_message(&stream, &copy);
    assert(!stream.failed);
    packet->delivery = message->kind == COMMUNITY_GOODBYE ? DELIVERY_THEN_CLOSE : DELIVERY_RELIABLE;
    packet->size = bit_stream_bytes_used(&stream);
}

void community_message_send(PacketSink sink, PeerId peer, const CommunityMessage *message) {
    Packet packet;
    community_message_encode(message, &packet);
    sink.send(sink.context, peer, &packet);
}

bool community_message_decode(const uint8_t *data, int32_t size, CommunityMessage *message) {
    memset(message, 0, sizeof *message);
    if (size == 0 || size > MAX_PACKET) {
        return false;
    }
    BitStream stream = bit_stream_reader(data, size);
    code_message(&stream, message);
    return !stream.failed && bit_stream_bytes_used(&stream) == size;
}

DecodeResult community_message_from_event(const TransportEvent *event, CommunityMessage *message) {
    if (event->kind == TRANSPORT_CONNECTED) {
        *message = (CommunityMessage){COMMUNITY_CONNECTED, .connected = *event->peer_info};
    } else if (event->kind != TRANSPORT_PACKET) {
        *message = (CommunityMessage){COMMUNITY_DISCONNECTED, .result.refusal = REFUSAL_OTHER};
        text_copy(message->result.reason, sizeof message->result.reason, event->reason);
    } else if (!community_message_decode(event->packet->data, event->packet->size, message)) {
        return DECODED_MALFORMED;
    }
    return message->kind == COMMUNITY_GOODBYE ? DECODED_FINAL : DECODED_URGENT;
}
