#include "support/transcript.h"

#include "base/text.h"

static void write_down(void *context, const Notice *notice) {
    Transcript *transcript = context;
    text_append(transcript->text, sizeof transcript->text, "%s\n", notice->chat.text);
}

void transcript_follow(Transcript *transcript, Guest *guest) {
    *transcript = (Transcript){.listener.context = transcript};
    bus_subscribe(session_bus(guest->session), &transcript->listener, SCOPE_GLOBAL, NOTICE_CHAT,
                  write_down);
}

void guest_say(Guest *guest, const char *text) {
    session_say(guest->session, 0, CHANNEL_ALL, text);
    party_run(guest->party, 0.6);
}
