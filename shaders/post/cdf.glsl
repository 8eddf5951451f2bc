// Searches cumulative counts. `first` is the word of the results at which they start.

// The kernel defines this: the count of the bins up to this one.
uvec2 count_up_to(uint first, uint bin);

uvec2 total_in(uint first)
{
    return count_up_to(first, results.bins - 1);
}

// The first bin whose cumulative count, times `factor`, is at least `goal`; else the last.
uint bin_reaching(uint first, uint factor, uvec2 goal)
{
    uint low = 0;
    for (uint high = results.bins - 1; low < high;) {
        uint middle = (low + high) / 2;
        uvec2 count = count_up_to(first, middle);
        if (u64_less(u64_product(count.x, factor) + uvec2(0, count.y * factor), goal))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// That of the sample with this rank, from 1.
uint bin_of_rank(uint first, uvec2 rank)
{
    return bin_reaching(first, 1, rank);
}
