-- Older pages may have been mixed in, so the lists are read in full again.
UPDATE listing SET etag = NULL, reconciled_at = NULL;
DELETE FROM listing WHERE name = 'comments';
UPDATE repo SET revision = revision + 1;
