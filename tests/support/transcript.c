#include "tests/support/transcript.h"

#include "shared/base/text.h"

static void append_line(void *context, const ModelEvent *model_event) {
    Transcript *transcript = context;
    text_append(transcript->text, sizeof transcript->text, "%s\n", model_event->chat.text);
}

void transcript_follow(Transcript *transcript, TestClient *client) {
    *transcript = (Transcript){.listener.context = transcript};
    event_bus_subscribe(session_bus(client->session), &transcript->listener, SCOPE_GLOBAL,
                        MODEL_EVENT_CHAT, append_line);
}

void test_client_say(TestClient *client, const char *text) {
    session_say(client->session, 0, CHANNEL_ALL, text);
    test_network_run(client->network, 0.6);
}

void test_client_command(TestClient *client, GameCommand command) {
    session_send_command(client->session, 0, &command);
    test_network_run(client->network, 0.6);
}
