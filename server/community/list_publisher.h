// Keeps the public server list in a file, for a web server. A thread writes it, atomically.
#pragma once

#include "server/community/community.h"

typedef struct ListPublisher ListPublisher;

// Fails if the file cannot be written.
ListPublisher *list_publisher_create(const char *path, Error *error);

// Leaves an empty list in the file. Takes NULL.
void list_publisher_destroy(ListPublisher *publisher);

// Writes the list if it has changed, at most once a second. A write that fails is tried again.
void list_publisher_update(ListPublisher *publisher, const Community *community, Seconds now);
