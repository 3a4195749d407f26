#include "github/write_pace.h"

#include "base/timestamp.h"

#define GAP_MS ((uint64_t)1000)

bool write_pace_take(WritePace *pace, uint64_t now)
{
    if (now < pace->free_at[pace->oldest])
        return false;
    pace->due_at = MAX(pace->due_at, now) + GAP_MS;
    pace->free_at[pace->oldest] = now + HOUR * 1000;
    pace->oldest = (pace->oldest + 1) % WRITES_PER_HOUR;
    return true;
}

uint64_t write_pace_opens_at(const WritePace *pace)
{
    return pace->due_at - MIN(pace->due_at, (WRITE_BURST - 1) * GAP_MS);
}
