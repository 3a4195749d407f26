/* text/grammar/weigh.h: settles a change's claims once all of its texts are read. */
#pragma once
#include "text/grammar/finding.h"

/* Both change the meaning of findings, and neither adds nor removes any. */
void weigh_pull(Reading *reading);
void weigh_commit(Reading *reading);
