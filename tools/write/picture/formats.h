/* The formats that a picture is written in. Each reports its own failure. */
#pragma once

#include "read/source.h"
#include "write/file.h"

/* Their content is a whole source: of u8 or u16; of u8 with no alpha; and of any type. */
writer write_png, write_jpeg, write_tiff;
