// Splits a key into a bucket and an entry. BUCKETS neighbouring keys share an entry and go to different buckets,
// rotated by a hash of the entry, so that neither a narrow spread of keys nor a regular stride fills one bucket.
// Entry 0 is padding.

uint entry_of(uint key)
{
    return key / BUCKETS + 1;
}

uint bucket_rotation(uint entry)
{
    return entry * BUCKET_HASH_MULTIPLIER >> (32 - findLSB(BUCKETS));
}

uint bucket_of(uint key)
{
    return (key + bucket_rotation(entry_of(key))) % BUCKETS;
}

uint key_from(uint bucket, uint entry)
{
    return (entry - 1) * BUCKETS + (bucket - bucket_rotation(entry)) % BUCKETS;
}
