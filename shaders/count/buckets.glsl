// A key is a bucket and an entry. Every run of BUCKETS keys is dealt out to all the buckets, from a start
// that depends on the entry, so that neither a narrow spread of keys nor a regular stride fills one bucket.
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
