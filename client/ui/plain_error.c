#include "client/ui/plain_error.h"

#include "shared/base/text.h"

#include <errno.h>
#include <string.h>

#define NOT_ALLOWED "you do not have permission"
#define NO_ROUTE "there is no network connection to it"
#define NOT_UNDERSTOOD "something that could not be understood"

// Each has the `text` to replace, or else the `code` whose strerror that is.
static const struct {
    const char *plain;
    int code;
    const char *text;
    bool takes_rest; // of the error too
} TERMS[] = {
    {"it is missing", .code = ENOENT},
    {NOT_ALLOWED, .code = EACCES},
    {NOT_ALLOWED, .code = EPERM},
    {"the disk is full", .code = ENOSPC},
    {"the disk is full", .code = EDQUOT},
    {"the disk cannot be written to", .code = EROFS},
    {"the disk has a fault", .code = EIO},
    {"it is a folder", .code = EISDIR},
    {"a file is in the place of its folder", .code = ENOTDIR},
    {"something has that name already", .code = EEXIST},
    {"its links lead in a circle", .code = ELOOP},
    {"another program is using it", .code = EBUSY},
    {"the computer is out of memory", .code = ENOMEM},
    {"another program is using that port", .code = EADDRINUSE},
    {"this computer does not have that address", .code = EADDRNOTAVAIL},
    {NO_ROUTE, .code = ENETUNREACH},
    {NO_ROUTE, .code = EHOSTUNREACH},
    {NO_ROUTE, .code = ENETDOWN},
    {"nothing answers there", .code = ECONNREFUSED},
    {"use the network", .text = "open a socket"},
    {"switched off, because it has failed. The log has the cause", .text = "switched off: in ",
     .takes_rest = true},
    {"your game", .text = "your client"},
    {NOT_UNDERSTOOD, .text = "a malformed message"},
    {NOT_UNDERSTOOD, .text = "a malformed snapshot"},
    {NOT_UNDERSTOOD, .text = "a message out of turn"},
    {NOT_UNDERSTOOD, .text = "a snapshot that does not fit the map"},
};

// A server's words before a reason that its host has typed, which runs to the end.
static const char *const BEFORE_TYPED_REASON[] = {"kicked: ", "banned for ",
                                                  "banned from this community"};

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

// Each of these appends to `out` what stands for the start of `text`, and returns how many bytes
// that was; 0 if it does not apply.

static size_t take_as_typed(const char *text, size_t length, Error *out) {
    text_append(out->text, sizeof out->text, "%.*s", (int)length, text);
    return length;
}

static size_t take_typed_reason(const char *text, Error *out) {
    for (int32_t i = 0; i < COUNT_OF(BEFORE_TYPED_REASON); i++) {
        if (starts_with(text, BEFORE_TYPED_REASON[i])) {
            return take_as_typed(text, strlen(text), out);
        }
    }
    return 0;
}

// What is in quotes is a name or a title, unless it is a path with an extension.
static size_t take_quoted_name(const char *text, Error *out) {
    const char *end = strchr(text + 1, '"');
    if (end == NULL) {
        return 0;
    }
    const char *last = end;
    while (last > text && *last != '.' && *last != '/') {
        last--;
    }
    const bool is_path = text[1] == '/' && *last == '.';
    return is_path ? 0 : take_as_typed(text, (size_t)(end + 1 - text), out);
}

static size_t take_term(const char *text, Error *out) {
    for (int32_t i = 0; i < COUNT_OF(TERMS); i++) {
        const char *term = TERMS[i].text != NULL ? TERMS[i].text : strerror(TERMS[i].code);
        if (starts_with(text, term)) {
            text_append(out->text, sizeof out->text, "%s", TERMS[i].plain);
            return strlen(TERMS[i].takes_rest ? text : term);
        }
    }
    return 0;
}

// A folder's name may have spaces, so the folders end at the last slash of the clause. A word with
// one slash is a chat command.
static size_t take_folders(const char *text, Error *out) {
    const char *name = text;
    const char *owner = NULL; // the folder of a skin or a mod
    for (const char *at = text + 1;
         *at != '\0' && !starts_with(at, ": ") && !starts_with(at, "; ") && !starts_with(at, " /");
         at++) {
        name = *at == '/' ? at + 1 : name;
        if (starts_with(at, "/skins/") || starts_with(at, "/mods/")) {
            owner = strchr(at + 1, '/') + 1;
        }
    }
    if (owner != NULL && owner < name) {
        text_append(out->text, sizeof out->text, "%.*s's ", (int)strcspn(owner, "/"), owner);
    }
    return (size_t)(name - text);
}

Error plain_error(const char *text) {
    Error out = {""};
    for (const char *at = text; *at != '\0';) {
        size_t taken = 0;
        if (at == text || strchr(" \"(", at[-1]) != NULL) {
            taken = at[0] == '/'   ? take_folders(at, &out)
                    : at[0] == '"' ? take_quoted_name(at, &out)
                                   : take_typed_reason(at, &out);
            taken = taken != 0 ? taken : take_term(at, &out);
        }
        if (taken == 0) {
            taken = take_as_typed(at, MAX(strcspn(at, " \"("), 1), &out);
        }
        at += taken;
    }
    return out;
}
