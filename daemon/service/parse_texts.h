/* service/parse_texts.h: parses the titles, descriptions and messages that are new or edited. */
#pragma once
#include "model/git.h"
#include "store/store.h"

/* Opens its own transactions, and parses outside them. */
MUST_USE bool parse_texts(Store *store, RepoId repo, GError **error);
