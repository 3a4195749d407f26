/* analysis/releases.h: which tag first holds each commit. */
#pragma once
#include "analysis/inquiry.h"

/* Sets each arrival's `tag`, and each trunk commit's `trunk_tag`. A final release goes before a
 * pre-release; a tag with no version in its name, such as `nightly`, is no release. */
void releases_find(Inquiry *inquiry);
