// Searches cumulative counts. `first` is the word of the results at which they start.

uint total_in(uint first)
{
    return counts[first + results.bins - 1];
}

// The first bin whose cumulative count, times `factor`, is at least `goal`; else the last.
uint bin_reaching(uint first, uint factor, uvec2 goal)
{
    uint low = 0;
    for (uint high = results.bins - 1; low < high;) {
        uint middle = (low + high) / 2;
        if (u64_less(u64_product(counts[first + middle], factor), goal))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// That of the sample with this rank, from 1.
uint bin_of_rank(uint first, uint rank)
{
    return bin_reaching(first, 1, uvec2(rank, 0));
}
