/* text/requests_text.h: the requests in a description or a commit message.
 *
 * A text is read in two steps, because the branches change and the text does not.
 * request_text_of() keeps each command, trailer, ticked box and sentence that has the shape of a
 * request, on a line of its own. text_line_read() later finds the names in such a line. */
#pragma once
#include "text/pattern.h"

typedef enum {
    TEXT_NOTHING,
    TEXT_COMMAND,  /* /backport 1.4 */
    TEXT_TRAILER,  /* Backport-to: 1.4 */
    TEXT_SENTENCE, /* This must be backported to 1.4 */
    TEXT_ONWARDS,  /* Backpatch-through: 1.4, which asks for the later lines too */
    TEXT_LABEL,    /* a ticked box that reads like a label: [x] Needs backport */
} TextKind;

typedef struct {
    TextKind kind;
    const char *names; /* the rest of the line from where the names start. Borrowed */
} TextRequest;

TextRequest text_line_read(const char *line);
