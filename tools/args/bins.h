/* The flags that say what the bins are, and which pixels go into them. Each reports a wrong value. */
#ifndef TOOLS_ARGS_BINS_H
#define TOOLS_ARGS_BINS_H

#include "args/options.h"

bool parse_bins(char *text, struct options *options);
bool parse_ranges(char *text, struct options *options);
bool parse_edges(const char *text, struct options *options);
bool parse_quantiles(const char *text, struct options *options);
bool parse_roi(char *text, struct options *options);
bool parse_tiles(char *text, struct options *options);

/* Once all the flags are in. The first two fold --luma and --stops into the other flags. */
bool add_luma(struct options *options);
bool convert_stops(struct options *options);
bool check_bins(const struct options *options);

#endif
