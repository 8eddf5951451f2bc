// Sums of weights in shared memory. A slot has a count, and only a window of the limbs: three bands around the
// first weight that the workgroup stores. That covers weights 2^24 times smaller and larger. Others go to device
// memory.

#include "weights/runs.glsl"

// The kernel defines WINDOW first, and has the words before it. At WINDOW is the window's lowest band, then the
// slots. They have an odd number of words, and so start in every bank.
shared uint lds[SHARED_WORDS];

const uint WINDOW_SUM_LIMBS = WINDOW_LIMBS(WEIGHT_KIND);
const uint SLOT_WORDS = WINDOW_WORDS(WEIGHT_KIND);
const uint NO_BAND = 0x80000000u;

uint slot_of(uint key);
uint key_in(uint slot);

uint lowest_band;

// Where in device memory a slot's limb belongs.
uint home_of(uint key, uint limb)
{
    return sums_of(key) +
           (limb < WINDOW_SUM_LIMBS ? lowest_band + limb : WEIGHT_SUM_LIMBS + 2 * lowest_band + limb - WINDOW_SUM_LIMBS);
}

void pass_carry(uint limbs, uint limb, uint carry)
{
    if (limb + 1 != WINDOW_SUM_LIMBS && limb + 1 != 3 * WINDOW_SUM_LIMBS) {
        limb++;
        if (wrapped(atomicAdd(lds[limbs + limb], carry), carry) < SIGN)
            return;
    }
    add_to_limb(home_of(run_key, limb) + 1, carry);
}

void store_run()
{
    uint limbs = WINDOW + 2 + slot_of(run_key) * SLOT_WORDS;
    uint band = run_band - lowest_band;
    if (band > WINDOW_SUM_LIMBS - 2) {
        if ((run_terms[2] | run_terms[3] | run_terms[4] | run_terms[5]) == 0) {
            atomicAdd(lds[limbs - 1], run_length);
            return;
        }
        if (lowest_band == NO_BAND) {
            uint wish = max(run_band, 1) - 1;
            uint found = atomicCompSwap(lds[WINDOW], NO_BAND, wish);
            lowest_band = found == NO_BAND ? wish : found;
            band = run_band - lowest_band;
        }
        if (band > WINDOW_SUM_LIMBS - 2) {
            store_run_globally();
            return;
        }
    }
    // The count never gets near wrapping. But NVIDIA's compiler puts a slow search for equal lanes before an addition
    // whose result is not used.
    uint any_wrap = atomicAdd(lds[limbs - 1], run_length);
    uint wraps[TERMS];
    [[unroll]] for (uint term = 0; term < TERMS; term++) {
        wraps[term] = 0;
        if (can_have(term)) {
            uint before = atomicAdd(lds[limbs + limb_of(term, band, WINDOW_SUM_LIMBS)], run_terms[term]);
            wraps[term] = wrapped(before, run_terms[term]);
        }
        any_wrap |= wraps[term];
    }
    if (any_wrap >= SIGN) {
        uint pending = 0;
        [[unroll]] for (uint term = 0; term < TERMS; term++)
            pending |= wraps[term] >> 31 << term;
        [[dont_unroll]] for (; pending != 0; pending &= pending - 1)
            pass_carry(limbs, limb_of(findLSB(pending), band, WINDOW_SUM_LIMBS), carry_after(findLSB(pending)));
    }
}

void open_window(uint slots)
{
    lowest_band = FLOAT_WEIGHTS ? NO_BAND : 0;
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i <= slots * SLOT_WORDS; i += gl_WorkGroupSize.x)
        lds[WINDOW + i] = i == 0 ? lowest_band : 0;
    end_run();
    barrier();
}

void close_window(uint slots)
{
    end_run();
    barrier();
    lowest_band = lds[WINDOW];
    [[dont_unroll]] for (uint i = gl_LocalInvocationIndex; i < slots * SLOT_WORDS; i += gl_WorkGroupSize.x) {
        uint word = lds[WINDOW + 1 + i];
        if (word == 0)
            continue;
        if (i % SLOT_WORDS == 0)
            add_to_key(key_in(i / SLOT_WORDS), word);
        else
            add_to_limb(home_of(key_in(i / SLOT_WORDS), i % SLOT_WORDS - 1), word);
    }
}
