/* A try-lock that survives fork. It holds the ID of the process that has it, so a child can tell that its
 * holder is gone. */
#pragma once

#include "base/atomic.h"
#include "base/threads.h"

enum gate_state {
    GATE_BUSY,
    GATE_TAKEN,
    GATE_ABANDONED, /* and taken. A thread of the parent had it, so what it guards may be half changed. */
};

static inline enum gate_state gate_try(atomic *gate)
{
    const long process = vkhist_process_id();
    const long holder = atomic_get(gate);
    if (holder == process || !atomic_replace(gate, holder, process))
        return GATE_BUSY;
    return holder == 0 ? GATE_TAKEN : GATE_ABANDONED;
}

static inline void gate_release(atomic *gate)
{
    atomic_set(gate, 0);
}
