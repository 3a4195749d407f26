/* analysis/graph.h: the shape of history. Who descends from what is decided here, never by dates.
 */
#pragma once
#include "analysis/inquiry.h"

/* NULL at a root, and where the history that was read ends. */
Node *node_first_parent(const Node *node);
bool node_is_merge(const Node *node);
Arrival *node_arrival(const Node *node, const Branch *branch);

/* Numbers the trunk's steps, and fills inquiry->trunk. */
void graph_trace_trunk(Inquiry *inquiry);
/* Finds the branch's cut, its reach and its arrivals. */
void graph_trace_branch(Inquiry *inquiry, Branch *branch);
/* Gives a depth to a commit that is on no branch. */
void graph_measure(Inquiry *inquiry, Node *node);

enum {
    NOT_INHERITED = -1
};

/* The position from which `branch` descends from the source's own commit: 0 for its cut. */
int graph_inherited_at(const Inquiry *inquiry, const Branch *branch, const Pr *source);
bool graph_inherits(const Inquiry *inquiry, const Branch *branch, const Pr *source);
