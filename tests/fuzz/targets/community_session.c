// What a community sends to a game's session, between the player's actions; and the settings that
// it merges, which the sample gives before they are sealed.
#include "tests/fuzz/target.h"

#include "client/model/community/community_session.h"
#include "client/model/community/server_search.h"
#include "shared/base/log.h"
#include "shared/net/community/settings_chunks.h"
#include "tests/lab/community_samples.h"
#include "tests/support/process.h"

#include <string.h>

enum { PACKET, ANSWER, RECONNECT, PLAYER_ACTION, SETTINGS, TAG_COUNT };

static Identity identity;
static SignInCode code;
static const char *folder;

typedef struct {
    CommunitySession *session;
    PrefsFile file;
    Prefs prefs;
    Seconds now;
    uint16_t last_request;
} Game;

static void check_sent(void *context, PeerId peer, const Packet *packet) {
    (void)peer;
    CommunityMessage message;
    const bool decoded = community_message_decode(packet->data, packet->size, &message);
    assert(decoded && community_message_is_request(&message));
    ((Game *)context)->last_request = message.request;
}

static void run_frame(Game *game) {
    community_session_update(game->session, game->now += 3);
    if (game->file.saving) {
        prefs_file_flush(&game->file, &game->prefs);
    }
    for (char notice[CHAT_SIZE]; community_session_take_notice(game->session, notice);) {
        assert(notice[0] != '\0');
    }
    community_session_take_account_key(game->session, &(Identity){0});
}

static bool receive_packet(Game *game, const Packet *packet) {
    const TransportEvent event = {TRANSPORT_PACKET, .at = game->now, .packet = packet};
    return community_session_receive(game->session, &event) != DECODED_MALFORMED;
}

static void receive(Game *game, const CommunityMessage *message) {
    Packet packet;
    community_message_encode(message, &packet);
    receive_packet(game, &packet);
}

static void answer(Game *game, Refusal refusal) {
    receive(game,
            &(CommunityMessage){COMMUNITY_RESULT, game->last_request, .result.refusal = refusal});
}

static void connect_game(Game *game, uint8_t key) {
    const PeerInfo community = {.key = {{1, key}}};
    community_session_receive(game->session,
                              &(TransportEvent){TRANSPORT_CONNECTED, .peer_info = &community});
    run_frame(game);
    receive(game, &(CommunityMessage){COMMUNITY_ACCOUNT, .account = {true, .name = "Ada"}});
    answer(game, REFUSAL_NONE);
}

static void act(Game *game, uint8_t choice) {
    CommunitySession *session = game->session;
    if (choice % 4 == 0) {
        community_session_list_servers(session);
    } else if (choice % 4 == 1) {
        community_session_look_up_code(session, code.text, game->now);
    } else if (choice % 4 == 2) {
        community_session_trust(session, community_session_model(session)->untrusted_key);
    } else {
        community_session_cancel(session);
    }
}

static void receive_settings(Game *game, const char *text) {
    SealedSettings *sealed = NEW(SealedSettings);
    Error error;
    if (settings_seal(&identity, text, sealed, &error)) {
        for (int32_t i = 0; i < settings_chunk_count(sealed); i++) {
            receive(game, &(CommunityMessage){COMMUNITY_SETTINGS,
                                              .settings = settings_chunk(sealed, 1, i)});
        }
        answer(game, REFUSAL_NONE);
        run_frame(game);
    }
    free(sealed);
}

static bool take_part(Game *game, const SamplePart *part) {
    const uint8_t first = part->bytes.data[0];
    Packet packet = {.size = (int32_t)MIN(part->bytes.size, MAX_PACKET)};
    switch (part->tag % TAG_COUNT) {
    case PACKET:
        memcpy(packet.data, part->bytes.data, (size_t)packet.size);
        return receive_packet(game, &packet);
    case ANSWER:
        answer(game, (Refusal)(first % REFUSAL_COUNT));
        break;
    case RECONNECT:
        community_session_receive(game->session,
                                  &(TransportEvent){TRANSPORT_LOST, .reason = "lost"});
        connect_game(game, first % 2);
        break;
    case PLAYER_ACTION:
        act(game, first);
        break;
    default:
        receive_settings(game, part_text(part));
    }
    return true;
}

static void check_model(const CommunityModel *model) {
    assert(model->invitation_count <= MAX_INVITATIONS);
    for (int32_t i = 0; i < model->contacts.count; i++) {
        const Contact *contact = &model->contacts.items[i];
        assert(community_find_contact(model, contact->player.key) == contact);
    }
    int32_t found[MAX_LISTED_SERVERS];
    server_search_run(&(ServerSearch){"a b", .has_room = true}, model, found);
    Error error;
    listed_servers_find(&model->servers, "Attic", &error);
}

static bool run(const Sample *sample) {
    Game *game = NEW(Game);
    prefs_file_open(&game->file, folder, &game->prefs);
    assert(game->file.trouble == NULL); // whatever the last sample has merged into it
    game->session = community_session_create(&(CommunitySessionSetup){"community.example",
                                                                      identity,
                                                                      {check_sent, game},
                                                                      .prefs_file = &game->file,
                                                                      .prefs = &game->prefs});
    connect_game(game, 0);
    bool accepted = true;
    for (int32_t i = 0; i < sample->count; i++) {
        run_frame(game);
        accepted &= take_part(game, &sample->items[i]);
    }
    run_frame(game);
    check_model(community_session_model(game->session));
    assert(game->prefs.community.address[0] == '\0' && game->file.trouble == NULL);
    community_session_destroy(game->session);
    prefs_file_close(&game->file, &game->prefs);
    free(game);
    for (Error alert; log_take_alert(&alert);) {
    }
    return accepted;
}

static void add(Sample *seed, const CommunityMessage *message) {
    Packet packet;
    community_message_encode(message, &packet);
    sample_add(seed, PACKET, packet.data, (size_t)packet.size);
}

static void prepare(Samples *seeds) {
    identity = identity_create();
    code = sign_in_code_create();
    folder = scratch_path("");
    CommunityMessage samples[COMMUNITY_SAMPLE_COUNT];
    community_samples(samples);
    for (uint8_t action = 0; action < 4; action++) {
        Sample *seed = samples_add(seeds);
        sample_add(seed, RECONNECT, &(uint8_t){action == 2}, 1);
        sample_add(seed, PLAYER_ACTION, &action, 1);
        for (int32_t i = COMMUNITY_REQUEST_COUNT; i < COMMUNITY_SAMPLE_COUNT; i++) {
            if (samples[i].kind != COMMUNITY_GOODBYE || action == 3) {
                add(seed, &samples[i]);
            }
        }
        sample_add(seed, ANSWER, "", 1);
    }
    Sample *seed = samples_add(seeds);
    sample_add_text(
        seed, SETTINGS,
        "{\"version\": 1, \"player\": {\"name\": \"Ada\"}, \"keys\": {\"jump\": [\"W\"]},"
        " \"favourites\": {\"attic.example\": \"Attic\"}, \"hud\": {\"score\": [1, 2]},"
        " \"community\": {\"address\": \"elsewhere.example\"}, \"hats\": [3]}");
    sample_add(seed, ANSWER, "", 1);
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 1000};
