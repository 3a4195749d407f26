/* The input as a config file, a stored policy, a duration and a date. */
#include <sys/mman.h>
#include <unistd.h>

#include "config/config.h"
#include "fuzz.h"
#include "model/policy.h"

/* What the daemon stores of a policy, a command must be able to read back. */
static void check_round_trip(const Policy *policy)
{
    g_autofree char *json = policy_to_json(policy);
    g_autoptr(Policy) stored = policy_from_json(json, NULL);

    g_assert_nonnull(stored);

    g_autofree char *again = policy_to_json(stored);
    g_assert_cmpstr(json, ==, again);
}

static void read_as_file(const uint8_t *data, size_t size)
{
    const int file = memfd_create("config", 0);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    g_autoptr(GError) error = NULL;

    g_assert_true(write(file, data, size) == (ssize_t)size);

    g_autoptr(Config) config = config_load(path, &error);
    if (config)
        check_round_trip(config->common_policy);
    else
        g_assert_true(error_kind(error) == ERROR_CONFIG);
    close(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = fuzz_text(data, size);
    g_autoptr(Policy) policy = policy_from_json(text, NULL);
    Duration duration;
    Timestamp moment;

    read_as_file(data, size);
    if (policy)
        check_round_trip(policy);
    if (duration_parse(text, &duration, NULL))
        g_assert_true(duration >= 0);
    if (timestamp_parse(text, &moment, NULL))
        timestamp_format(moment);
    return 0;
}
