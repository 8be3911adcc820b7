#include "tests/play/real_client.h"

#include "shared/base/clock.h"
#include "shared/base/text.h"
#include "tests/support/check.h"

#include <string.h>

static const Seconds TIMEOUT = 60;

void real_client_start(RealClient *client, MessageLink *link, const Identity *identity,
                       const char *name, const char *password) {
    SessionSetup setup = {.sink = message_link_sink(link),
                          .identity = *identity,
                          .password = password,
                          .threaded = true};
    text_copy(setup.join.profile.name, NAME_SIZE, name);
    client->link = link;
    client->client = (TestClient){.session = session_create(&setup)};
    client->client.model = session_model(client->client.session);
    transcript_follow(&client->chat, &client->client);
}

void real_client_stop(RealClient *client) {
    session_destroy(client->client.session);
    message_link_destroy(client->link);
}

static void on_message(void *context, const ReceivedMessage *received) {
    session_receive(context, received);
}

void real_client_frame(RealClient *client, Seconds deadline) {
    require(clock_now() < deadline);
    if (client->before_frame != NULL) {
        client->before_frame(client->context);
    }
    message_link_wait(client->link, clock_now() + 0.005);
    message_link_receive(client->link, on_message, client->client.session);
    session_update(client->client.session, clock_now());
    message_link_flush(client->link);
}

const char *real_client_await_join(RealClient *client) {
    const Model *model = client->client.model;
    for (const Seconds end = clock_now() + TIMEOUT;
         model->state != CONNECTION_PLAYING && model->reason[0] == '\0';) {
        real_client_frame(client, end);
    }
    return model->reason;
}

void real_client_chat(RealClient *client, const char *text) {
    const Model *model = client->client.model;
    session_say(client->client.session, 0, CHANNEL_ALL, text);
    const int64_t snapshots = model->net_stats.snapshots;
    for (const Seconds end = clock_now() + TIMEOUT;
         strstr(client->chat.text, text) == NULL || model->net_stats.snapshots < snapshots + 20;) {
        real_client_frame(client, end);
        assert_string_equal(model->reason, "");
    }
}

bool capture_shows(const uint8_t *capture, int32_t size, const char *text) {
    uint8_t *shifted = NEW_ARRAY(uint8_t, size + 1);
    bool found = false;
    for (int32_t shift = 0; shift < 8; shift++) {
        for (int32_t i = 0; i + 1 < size; i++) {
            shifted[i] = (uint8_t)((capture[i] | capture[i + 1] << 8) >> shift);
        }
        found = found || memmem(shifted, (size_t)size, text, strlen(text)) != NULL;
    }
    free(shifted);
    return found;
}
