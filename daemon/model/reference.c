#include "model/reference.h"

const char *const REFERENCE_KIND_NAMES[] = {"backport", "revert", "fixes", "followup", "mention"};
const char *const REFERENCE_FORM_NAMES[] = {"plain", "suffix", "landing", "forward-port"};
const char *const REFERENCE_SITE_NAMES[] = {"title", "body", "head", "commit"};

void reference_free(Reference *reference)
{
    if (!reference)
        return;
    g_free(reference->repo);
    g_free(reference->sha);
    g_free(reference->excerpt);
    g_free(reference);
}
