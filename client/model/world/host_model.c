#include "client/model/world/host_model.h"

bool host_model_receive(HostModel *host, const Message *message) {
    switch (message->kind) {
    case MESSAGE_HOST_SETTINGS:
        host->settings = message->host_settings;
        return true;
    case MESSAGE_HOST_ANSWER:
        host->answer = message->host_answer;
        host->answers++;
        return true;
    default:
        return false;
    }
}
