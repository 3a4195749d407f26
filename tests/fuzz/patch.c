/* Fingerprints. The input's first line is a blob's hash, and the rest a diff. */
#include "fuzz.h"
#include "patch/fingerprint.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_auto(GStrv) fields = fuzz_fields(data, size, 2);
    const ChangedFile file = {.path = "a.c",
                              .blob_sha = *fields[0] ? fields[0] : NULL,
                              .diff = *fields[1] ? fields[1] : NULL};
    g_autoptr(Fingerprint) fingerprint = fingerprint_file(&file);

    g_assert_true(fingerprint->visible || fingerprint->n_lines == (file.blob_sha ? 1 : 0));
    for (size_t i = 1; i < fingerprint->n_lines; i++)
        g_assert_true(fingerprint->lines[i - 1] < fingerprint->lines[i]);
    return 0;
}
