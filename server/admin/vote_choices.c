#include "server/admin/vote_choices.h"

#include "shared/base/hash.h"
#include "shared/base/text.h"

#include <string.h>

// Hashes the list, and with a client sends it too.
typedef struct {
    const ClientTable *clients;
    const Client *client;
    int32_t count;
    uint64_t hash;
} ChoiceWriter;

static void add(ChoiceWriter *writer, VoteKind kind, const char *name, const char *title) {
    writer->hash = hash_bytes(hash_add(writer->hash, kind), name, strlen(name));
    writer->hash = hash_bytes(writer->hash, title, strlen(title));
    if (writer->client != NULL && writer->count < MAX_VOTE_CHOICES) {
        Message message = {MESSAGE_VOTE_CHOICE, .vote_choice = {writer->count++, {.kind = kind}}};
        VoteChoice *choice = &message.vote_choice.choice;
        text_copy(choice->name, sizeof choice->name, name);
        text_copy(choice->title, sizeof choice->title, title);
        client_table_send(writer->clients, writer->client, &message);
    }
}

// It is never empty, since the rotation has a map.
static uint64_t write_choices(ChoiceWriter writer, const LiveConfig *live) {
    const ServerConfig *config = live->config;
    for (int32_t i = 0; mutator_at(i) != NULL; i++) {
        if (mutators_have(config->mutators, i)) {
            add(&writer, VOTE_KIND_MUTATOR, mutator_at(i)->name, "");
        }
    }
    for (int32_t i = 0; i < config->vote_options.count; i++) {
        const char *name = config->vote_options.items[i].name;
        add(&writer, VOTE_KIND_OPTION, name, name);
    }
    const Rotation *rotation = live->rotation;
    for (int32_t i = 0; i < rotation->count; i++) {
        const char *name = rotation->maps[i]->name;
        if (rotation_find(rotation, name) >= i) {
            add(&writer, VOTE_KIND_MAP, name, name);
        }
    }
    for (int32_t i = 0; i < rotation->mods.count; i++) {
        const Mod *mod = rotation->mods.items[i].mod;
        add(&writer, mod->server != NULL ? VOTE_KIND_MODE : VOTE_KIND_MOD, mod->manifest.name,
            mod->manifest.title);
    }
    return writer.hash;
}

void vote_choices_send(const ClientTable *clients, const LiveConfig *live) {
    const uint64_t hash = write_choices((ChoiceWriter){0}, live);
    for (int32_t i = 0; i < clients->list.count; i++) {
        Client *client = clients->list.items[i];
        if (client->state == CLIENT_PLAYING && client->sent_vote_choices_hash != hash) {
            client->sent_vote_choices_hash =
                write_choices((ChoiceWriter){clients, .client = client}, live);
        }
    }
}
