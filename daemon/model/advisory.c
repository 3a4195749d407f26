#include "model/advisory.h"

const char *const FIX_STATUS_NAMES[] = {"not-affected", "fixed", "unreleased", "unknown",
                                        "affected"};

static const Field FACT_FIELDS[] = {
    FIELD(AdvisoryFact, ghsa_id, FIELD_TEXT), FIELD(AdvisoryFact, cve_id, FIELD_TEXT),
    FIELD(AdvisoryFact, summary, FIELD_TEXT), FIELD(AdvisoryFact, severity, FIELD_TEXT),
    FIELD(AdvisoryFact, url, FIELD_TEXT),     FIELD(AdvisoryFact, published_at, FIELD_TIME),
    FIELD(AdvisoryFact, ranges, FIELD_LIST),  FIELD(AdvisoryFact, fixes, FIELD_TEXT),
    FIELD(AdvisoryFact, patched, FIELD_TEXT), FIELD(AdvisoryFact, unreadable, FIELD_TEXT),
};
const RecordType ADVISORY_FACT = RECORD_TYPE(AdvisoryFact, FACT_FIELDS, 0);

static const Field LINE_FIELDS[] = {
    FIELD(LineVersions, branch, FIELD_TEXT),   ENUM_FIELD(LineVersions, status, FIX_STATUS_NAMES),
    FIELD(LineVersions, fixed_in, FIELD_TEXT), FIELD(LineVersions, sha, FIELD_TEXT),
    FIELD(LineVersions, affected, FIELD_LIST), FIELD(LineVersions, note, FIELD_TEXT),
};
const RecordType LINE_VERSIONS = RECORD_TYPE(LineVersions, LINE_FIELDS, 0);

void advisory_free(Advisory *advisory)
{
    g_free(advisory->ghsa_id);
    g_free(advisory->url);
    g_free(advisory->cve_id);
    g_free(advisory->summary);
    g_free(advisory->description);
    g_free(advisory->severity);
    g_strfreev(advisory->vulnerable);
    g_strfreev(advisory->patched);
    g_free(advisory);
}
