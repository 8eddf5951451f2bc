/* What the flags say of colours, for any command. */
#ifndef TOOLS_COMMANDS_COLOURS_H
#define TOOLS_COMMANDS_COLOURS_H

#include "read/source.h"

/* The name of a value of desc.select, and the other way: 0 if `name` is no derived value. */
const char *selected_name(const struct source *source, uint8_t selected);
uint8_t derived_by_name(const char *name);

/* Sets the description's luma, and its flags for light and transparency. Reports a source that has no such
 * colours as the description, with its selection and operation, asks for. */
bool describe_colours(const struct options *options, const struct source *source, vkhist_desc *desc);

#endif
