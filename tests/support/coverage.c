// Linked into every program of a build that counts lines.
#include <sys/resource.h>

/// Some tests limit the size of files. The counts are written after this, and must not meet that.
__attribute__((destructor)) static void lift_limit_on_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) == 0)
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){limit.rlim_max, limit.rlim_max});
}
