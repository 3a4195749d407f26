/* analysis/history/releases.h: which tag first holds each commit. A final release goes before a
 * pre-release; a tag with no version in its name, such as `nightly`, is no release. */
#pragma once
#include "analysis/history/history.h"

void releases_find(Arena *arena, History *history);
