#version 450
// The partition strategy's first half; drain.comp is the second.
// Reads one piece of the input. Writes the queues in scratch memory, and some of the counts.
// Keys that miss the hot-key cache are gathered by bucket in shared memory, and sent to their queues as 16-bit
// entries. A key that finds its row or its queue full goes straight to the counts.
#extension GL_KHR_memory_scope_semantics : require
#extension GL_GOOGLE_include_directive : require
#include "kernel.glsl"

// A batch can then end within a round.
#define TOGETHER (LOAD_PIXELS * (FOURS == 0 ? 1 : FOURS) * CHANNELS > BATCH_SAMPLES)

// Such a batch would have only some of the channels. Their frequent keys would overflow the rows, which renews the
// cache before it has met the others.
#define STAGGERS TOGETHER

#include "count/hot_keys.glsl"
#define QUEUE_ACCESS writeonly
#include "count/queues.glsl"

// Each bucket has a row of entries, which a team of invocations sends off.
const uint TEAM = gl_WorkGroupSize.x / BUCKETS;
const uint ROW_ENTRIES = 2 * BATCH_SAMPLES * TEAM;
const uint ROW_WORDS = ROW_ENTRIES / 2 + 1;

// The counts exist twice, and batches alternate between them: one is reset while the other is being read.
const uint ROWS = CACHE_END;
const uint FILLS = ROWS + BUCKETS * ROW_WORDS;
const uint OVERFLOWS = FILLS + 2 * BUCKETS;
const uint ZEROS = OVERFLOWS + 2;

uint turn = 0;
uint cache_age = 0;
uint queue_length = 0;

void count_missed(uvec4 keys, bvec4 missed)
{
    uvec4 buckets = uvec4(bucket_of(keys.x), bucket_of(keys.y), bucket_of(keys.z), bucket_of(keys.w));
    // A key that hit adds 0 to a zero, and so cannot overflow.
    uvec4 zeros = uvec4(ZEROS + gl_LocalInvocationIndex % KEY_BLOCK);
    uvec4 fills = mix(zeros, FILLS + turn * BUCKETS + buckets, missed);
    uvec4 places;
    [[unroll]] for (uint i = 0; i < 4; i++)
        places[i] = atomicAdd(lds[fills[i]], uint(missed[i]));
    uvec4 words = words_or_dummy(ROWS + buckets * ROW_WORDS + places / 2, missed);
    if ((places.x | places.y | places.z | places.w) >= ROW_ENTRIES) {
        words = words_or_dummy(words, lessThan(places, uvec4(ROW_ENTRIES)));
        [[unroll]] for (uint i = 0; i < 4; i++) {
            if (places[i] >= ROW_ENTRIES)
                add_to_run(keys[i], 1);
        }
        atomicAdd(lds[OVERFLOWS + turn], 1);
    }
    [[unroll]] for (uint i = 0; i < 4; i++)
        atomicOr(lds[words[i]], entry_of(keys[i]) << (places[i] % 2 * 16));
}

void send_packet(uint bucket, uint index)
{
    uvec4 packet;
    [[unroll]] for (uint w = 0; w < 4; w++) {
        uint at = ROWS + bucket * ROW_WORDS + 4 * index + w;
        packet[w] = lds[at];
        lds[at] = 0;
    }
    if (queue_length + index < p.queues.blocks * BLOCK_PACKETS) {
        packets[packet_index(gl_WorkGroupID.x, bucket, queue_length + index)] = packet;
        return;
    }
    [[dont_unroll]] for (uint i = 0; i < PACKET_ENTRIES; i++) {
        uint entry = packet.x & 0xffff;
        if (entry != 0)
            add_to_run(key_from(bucket, entry), 1);
        packet = packet >> 16 | uvec4(packet.yzw, 0) << 16;
    }
}

// A row with fewer than `least` entries waits for more.
void send_rows(uint least)
{
    uint bucket = gl_LocalInvocationIndex / TEAM;
    uint member = gl_LocalInvocationIndex % TEAM;
    uint fill = lds[FILLS + turn * BUCKETS + bucket];
    if (fill >= least) {
        uint count = (min(fill, ROW_ENTRIES) + PACKET_ENTRIES - 1) / PACKET_ENTRIES;
        [[dont_unroll]] for (uint index = member; index < count; index += TEAM)
            send_packet(bucket, index);
        queue_length += count;
        fill = 0;
    }
    if (member == 0)
        lds[FILLS + (1 - turn) * BUCKETS + bucket] = fill;
}

void end_batch()
{
    barrier();
    send_rows(ROW_ENTRIES / 4);
    // Rows overflow when the hot-key cache has missed a frequent key.
    if (++cache_age == EPOCH || lds[OVERFLOWS + turn] >= gl_WorkGroupSize.x / 16) {
        renew_cache();
        cache_age = 0;
    }
    turn = 1 - turn;
    if (gl_LocalInvocationIndex == 0)
        lds[OVERFLOWS + turn] = 0;
    barrier();
}

void take_keys(uint keys)
{
    keys_taken += keys;
    if (keys_taken >= BATCH_SAMPLES) {
        keys_taken = 0;
        end_batch();
    }
}

void end_round()
{
    if (!TOGETHER)
        take_keys(ROUND_KEYS);
}

void count_four(uvec4 counters, bvec4 present, uvec4 weights, uvec4 channels)
{
    uvec4 keys = keys_of(counters, channels);
    if (is_flat(keys, present)) {
        if (!count_flat_hit(keys.x))
            add_to_run(keys.x, LOAD_PIXELS);
    } else if (any(present)) {
        count_missed(keys, count_hits(keys, present));
    }
    if (TOGETHER)
        take_keys(LOAD_PIXELS);
}

void main()
{
    begin_input();
    open_cache(GATHER_WORDS(gl_WorkGroupSize.x, BUCKETS));
    barrier();

    read_input();
    barrier();

    send_rows(1);
    renew_cache();
    end_run(0);
    if (gl_LocalInvocationIndex % TEAM == 0)
        lengths[length_index(gl_WorkGroupID.x, gl_LocalInvocationIndex / TEAM)] =
            min(queue_length, p.queues.blocks * BLOCK_PACKETS);
}
