/* What the flags say of colours, for any command. */
#ifndef TOOLS_COMMANDS_COLOURS_H
#define TOOLS_COMMANDS_COLOURS_H

#include "read/source.h"

/* Sets the description's luma, and its flags for light and transparency. Reports a source that has no such
 * colours as the description, with its selection and operation, asks for. */
bool describe_colours(const struct options *options, const struct source *source, vkhist_desc *desc);

#endif
