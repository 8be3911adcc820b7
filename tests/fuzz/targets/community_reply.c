// What a community sends, as a game or a game server reads it; and a typed sign-in code.
#include "tests/fuzz/target.h"

#include "shared/net/community/server_list_json.h"
#include "shared/net/community/settings_chunks.h"
#include "tests/lab/community_samples.h"

enum { PACKET, TYPED_CODE };

static Identity identity;
static SignInCode code;

static void use(const CommunityMessage *message, SettingsReceiver *receiver) {
    Packet packet;
    community_message_encode(message, &packet);
    Error error;
    if (message->kind == COMMUNITY_SETTINGS &&
        settings_receiver_add(receiver, &message->settings) == CHUNKS_COMPLETE) {
        free(settings_unseal(&identity, &receiver->sealed, &error));
    } else if (message->kind == COMMUNITY_SEALED_IDENTITY) {
        sign_in_code_open(&code, &message->code.sealed, &(Identity){0});
    } else if (message->kind == COMMUNITY_SERVER) {
        cJSON *list = cJSON_CreateArray();
        listed_server_append_json(list, &message->server);
        char *text = cJSON_PrintUnformatted(list);
        assert(text != NULL);
        free(text);
        cJSON_Delete(list);
    }
}

static bool run(const Sample *sample) {
    SettingsReceiver *receiver = NEW(SettingsReceiver);
    bool accepted = true;
    for (const SamplePart *part = sample->items; part < sample->items + sample->count; part++) {
        CommunityMessage message;
        Error error;
        if (part->tag % 2 == TYPED_CODE) {
            accepted &= sign_in_code_parse(part_text(part), &(SignInCode){""}, &error);
        } else if (community_message_decode(part->bytes.data, (int32_t)part->bytes.size,
                                            &message)) {
            use(&message, receiver);
        } else {
            accepted = false;
        }
    }
    free(receiver);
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
    sample_add_text(samples_add(seeds), TYPED_CODE, code.text);
    CommunityMessage samples[COMMUNITY_SAMPLE_COUNT];
    community_samples(samples);
    for (int32_t i = COMMUNITY_REQUEST_COUNT; i < COMMUNITY_SAMPLE_COUNT; i++) {
        add(samples_add(seeds), &samples[i]);
    }
    SealedSettings *sealed = NEW(SealedSettings);
    Error error;
    settings_seal(&identity, "{\"version\": 1}", sealed, &error);
    Sample *seed = samples_add(seeds);
    add(seed, &(CommunityMessage){COMMUNITY_SETTINGS, .settings = settings_chunk(sealed, 1, 0)});
    sealed->size = SETTINGS_CHUNK_SIZE + 1;
    for (int32_t i = 0; i < settings_chunk_count(sealed); i++) {
        add(seed,
            &(CommunityMessage){COMMUNITY_SETTINGS, .settings = settings_chunk(sealed, 2, i)});
    }
    free(sealed);
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 20000};
