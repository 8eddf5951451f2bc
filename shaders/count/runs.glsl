// Runs of equal keys in registers, each of which costs one global atomic when it ends. An invocation can keep one
// for each channel; a `place` is a constant.

uvec4 run_keys = uvec4(NO_KEY);
uvec4 run_lengths = uvec4(0);

void end_run(uint place)
{
    if (run_lengths[place] != 0)
        add_to_key(run_keys[place], run_lengths[place]);
}

// If it does not, an empty run of it starts.
bool continues_run(uint place, uint key)
{
    if (key == run_keys[place])
        return true;
    end_run(place);
    run_keys[place] = key;
    run_lengths[place] = 0;
    return false;
}

void add_to_run(uint key, uint amount)
{
    continues_run(0, key);
    run_lengths[0] += amount;
}
