-- The change may have gone since it was read.
INSERT OR REPLACE INTO score (change_id, score, reasons, lacking, lacking_score, skipped)
SELECT id, round(:score, 4), :reasons, :lacking,
       iif(:lacking IS NULL, NULL, round(:lacking_score, 4)), :skipped
FROM change WHERE id = :change;
