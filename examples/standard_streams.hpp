// Prevents a program's files from being opened as its standard streams.
#pragma once

#include <initializer_list>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

/// If descriptor 0, 1 or 2 is closed, the next opened file would take its number and receive that
/// stream's output. This opens each closed one read-only on /dev/null, so that writes fail.
inline void reserve_standard_descriptors() {
#ifndef _WIN32
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
    if (fcntl(descriptor, F_GETFD) == -1) (void)open("/dev/null", O_RDONLY);
#endif
}
