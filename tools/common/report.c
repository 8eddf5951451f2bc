#include "common/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define BAR_WIDTH 30
#define BAR_DELAY 0.3
#define BAR_INTERVAL 0.1

static double next_draw;
static bool bar_shown;

double seconds_now(void)
{
#ifdef _WIN32
    return (double)clock() / CLOCKS_PER_SEC; /* there it is the time since the start */
#else
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
#endif
}

void report(const char *format, ...)
{
    char line[8192];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    /* A name may hold a line break or a terminal's escape code: of ASCII, or of U+0080 to U+009F in UTF-8. */
    char *to = line;
    for (const unsigned char *c = (const unsigned char *)line; *c; c++) {
        const bool is_c1 = c[0] == 0xc2 && c[1] >= 0x80 && c[1] < 0xa0;
        *to++ = (char)(*c < ' ' || *c == 0x7f || is_c1 ? '?' : *c);
        c += is_c1;
    }
    *to = 0;
    progress_clear();
    fprintf(stderr, "vkhist: %s\n", line);
}

void progress_show(double fraction, const char *label)
{
    double now = seconds_now();
    if (next_draw == 0)
        next_draw = now + BAR_DELAY;
    if (now < next_draw || !isatty(STDERR_FILENO))
        return;
    next_draw = now + BAR_INTERVAL;
    char bar[BAR_WIDTH + 1] = {0};
    int sweep = (int)((uint64_t)(now / BAR_INTERVAL) % BAR_WIDTH);
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = (fraction < 0 ? i == sweep : i < fraction * BAR_WIDTH) ? '#' : '.';
    fprintf(stderr, "\r[%s] ", bar);
    if (fraction >= 0)
        fprintf(stderr, "%3.0f%% ", 100 * fraction);
    fprintf(stderr, "%s\033[K", label);
    bar_shown = true;
}

void progress_clear(void)
{
    if (!bar_shown)
        return;
    fputs("\r\033[K", stderr);
    bar_shown = false;
}
