// The sizes of text buffers that many folders share, in bytes with the terminating NUL.
#pragma once

enum {
    NAME_SIZE = 49,    // a player's name
    TITLE_SIZE = 97,   // a server's name, a password or another short line
    CHAT_SIZE = 385,   // a line of chat
    REASON_SIZE = 256, // why a connection ended
    SKIN_SIZE = 24,    // a skin's name
};
