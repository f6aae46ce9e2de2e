# The anychess_builtin_variants library: each variant and size class compiled once, in its own
# translation unit, and shared by the programs, tests and benchmarks.
set(ANYCHESS_ONLY_VARIANTS "" CACHE STRING "Compile only these variant types, for a faster build")
set(ANYCHESS_BUILTIN_ENGINES ON CACHE STRING "Compile the engine for all variants (ON), none (OFF) or these types")
set(ANYCHESS_SIZE_CLASSES Dynamic64 Dynamic128 Dynamic256 Dynamic512 Dynamic4096
  CACHE STRING "The size classes for variants that are loaded at run time")

add_library(anychess_builtin_variants STATIC EXCLUDE_FROM_ALL)
set(generated_directory ${PROJECT_BINARY_DIR}/builtin_variants)

# Generates the translation unit of `type` from `template`, unless ANYCHESS_ONLY_VARIANTS omits the type.
macro(anychess_add_type type template)
  if(ANYCHESS_ONLY_VARIANTS AND NOT type IN_LIST ANYCHESS_ONLY_VARIANTS)
    return()
  endif()
  if(ANYCHESS_BUILTIN_ENGINES STREQUAL ON OR type IN_LIST ANYCHESS_BUILTIN_ENGINES)
    set(ANYCHESS_HAS_ENGINE ON)
  endif()
  configure_file(cmake/${template} ${generated_directory}/${type}.cpp @ONLY)
  target_sources(anychess_builtin_variants PRIVATE ${generated_directory}/${type}.cpp)
  list(APPEND functions register_${type})
endmacro()

# Appends `type`, which is defined in variants/`header`, to the library and to `anychess_variant_types`.
function(anychess_add_variant type header)
  anychess_add_type(${type} builtin_variant.cpp.in)
  list(APPEND anychess_variant_types ${type})
  set(anychess_header_of_${type} ${header})
  return(PROPAGATE functions anychess_variant_types anychess_header_of_${type})
endfunction()

function(anychess_add_size_class type)
  anychess_add_type(${type} size_class.cpp.in)
  return(PROPAGATE functions)
endfunction()

# These take the longest to compile, so they come first.
foreach(size_class ${ANYCHESS_SIZE_CLASSES})
  anychess_add_size_class(${size_class})
endforeach()
# Forced inlining of operations on such large sets multiplies the compile time, and gains little.
set_source_files_properties(${generated_directory}/Dynamic512.cpp ${generated_directory}/Dynamic4096.cpp
  PROPERTIES COMPILE_DEFINITIONS ANYCHESS_NO_FORCED_INLINE SKIP_PRECOMPILE_HEADERS ON)

# The same types, in the same order, as in variants/all.hpp. The test builtin_variant_list compares them.
anychess_add_variant(AmazonChess amazon.hpp)
anychess_add_variant(Antichess antichess.hpp)
anychess_add_variant(Atomic atomic.hpp)
anychess_add_variant(Berolina berolina.hpp)
anychess_add_variant(Capablanca capablanca.hpp)
anychess_add_variant(Chess chess.hpp)
anychess_add_variant(Chess960 chess960.hpp)
anychess_add_variant(Crazyhouse crazyhouse.hpp)
anychess_add_variant(Cube2 cube.hpp)
anychess_add_variant(CubeN cube.hpp)
anychess_add_variant(CubeS cube.hpp)
anychess_add_variant(Hyper4 cube.hpp)
anychess_add_variant(CylinderChess cylinder.hpp)
anychess_add_variant(FourPlayer four.hpp)
anychess_add_variant(FourPlayerTeams four_teams.hpp)
anychess_add_variant(Gardner gardner.hpp)
anychess_add_variant(Giveaway giveaway.hpp)
anychess_add_variant(GrasshopperChess grasshopper.hpp)
anychess_add_variant(Horde horde.hpp)
anychess_add_variant(KingOfTheHill king_of_the_hill.hpp)
anychess_add_variant(KnightChess knight.hpp)
anychess_add_variant(KnightChessApp knight.hpp)
anychess_add_variant(LosAlamos los_alamos.hpp)
anychess_add_variant(NightriderChess nightrider.hpp)
anychess_add_variant(RacingKings racing_kings.hpp)
anychess_add_variant(Raumschach raumschach.hpp)
anychess_add_variant(Shatranj shatranj.hpp)
anychess_add_variant(Tesseract tesseract.hpp)
anychess_add_variant(ThreeCheck three_check.hpp)
anychess_add_variant(Wildcastle wildcastle.hpp)
anychess_add_variant(Xiangqi xiangqi.hpp)

list(JOIN functions ", " functions)
configure_file(cmake/builtin_variants.cpp.in ${generated_directory}/builtin_variants.cpp @ONLY)
configure_file(cmake/builtin_variants.hpp.in ${generated_directory}/builtin_variants.hpp COPYONLY)

target_sources(anychess_builtin_variants PRIVATE ${generated_directory}/builtin_variants.cpp)
target_include_directories(anychess_builtin_variants PUBLIC ${generated_directory})
target_link_libraries(anychess_builtin_variants PUBLIC anychess_strict)
if(NOT ANYCHESS_ONLY_VARIANTS)
  target_precompile_headers(anychess_builtin_variants PRIVATE ${generated_directory}/builtin_variants.hpp)
endif()
