/* An integer that threads share, sequentially consistent. MSVC has no <stdatomic.h> by default. */
#pragma once

#include <stdbool.h>

/* atomic_add returns the value before. atomic_replace stores only in place of `expected`. */
#ifdef _MSC_VER
#include <intrin.h>

typedef volatile long atomic;

static inline long atomic_add(atomic *word, long amount)
{
    return _InterlockedExchangeAdd(word, amount);
}

static inline long atomic_get(atomic *word)
{
    return _InterlockedOr(word, 0);
}

static inline void atomic_set(atomic *word, long value)
{
    _InterlockedExchange(word, value);
}

static inline bool atomic_replace(atomic *word, long expected, long value)
{
    return _InterlockedCompareExchange(word, value, expected) == expected;
}

#else
#include <stdatomic.h>

typedef atomic_long atomic;

static inline long atomic_add(atomic *word, long amount)
{
    return atomic_fetch_add(word, amount);
}

static inline long atomic_get(atomic *word)
{
    return atomic_load(word);
}

static inline void atomic_set(atomic *word, long value)
{
    atomic_store(word, value);
}

static inline bool atomic_replace(atomic *word, long expected, long value)
{
    return atomic_compare_exchange_strong(word, &expected, value);
}
#endif
