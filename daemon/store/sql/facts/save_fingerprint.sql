-- A PR that is pushed to while its pages are read can show a file twice.
INSERT OR REPLACE INTO fingerprint (lookup_id, path, previous_path, visible, is_new, lines, places,
                                    is_deleted)
VALUES (:lookup, :path, :previous_path, :visible, :is_new, :lines, :places, :is_deleted);
