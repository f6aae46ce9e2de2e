// The library's version. CMake reads it from here.
#pragma once

#define ANYCHESS_VERSION_MAJOR 1
#define ANYCHESS_VERSION_MINOR 1
#define ANYCHESS_VERSION_PATCH 0

/// One number, for comparisons: 1.2.3 is 10203.
#define ANYCHESS_VERSION \
  (ANYCHESS_VERSION_MAJOR * 10000 + ANYCHESS_VERSION_MINOR * 100 + ANYCHESS_VERSION_PATCH)
