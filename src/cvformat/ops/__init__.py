"""Operations on records: selecting, matching, merging, comparing and listing co-authors."""
