#include "model/fingerprint.h"

void fingerprint_free(Fingerprint *fingerprint)
{
    if (!fingerprint)
        return;
    g_free(fingerprint->path);
    g_free(fingerprint->previous_path);
    g_free(fingerprint->lines);
    g_free(fingerprint->places);
    g_free(fingerprint);
}
