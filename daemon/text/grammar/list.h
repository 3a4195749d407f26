/* text/grammar/list.h: lists, checklists and tables, and what their headings say of the items. */
#pragma once
#include "text/grammar/finding.h"

/* A line of a body. Borrows from it. */
typedef struct {
    Span words;   /* without its bullet and checkbox */
    size_t depth; /* its indentation */
    bool bullet;
    char box;     /* ' ', 'x' or 'X'; 0 if it has no checkbox */
    bool is_item; /* it has a bullet or a box, or starts with a target */
} TextLine;

/* The list that a line would belong to. */
typedef struct {
    bool in_commit;
    Span heading;    /* at the top of the text it has no start */
    bool classified; /* most headings have no target below them, so `meaning` is found late */
    Meaning meaning;
    guint first;  /* the index of its first finding */
    size_t depth; /* lines indented further are notes on an item */
    bool bullets;
} List;

List list_at_top(const Reading *reading, ReferenceSite site);
TextLine list_parse_line(const List *list, Span text);

/* What the list says of the subject of `line`. It may take back the claims of earlier items. */
Meaning list_item_meaning(List *list, Reading *reading, const TextLine *line);

/* Moves past a line that has been read. `named` tells whether it had a target. */
void list_advance(List *list, const Reading *reading, const TextLine *line, bool named);
