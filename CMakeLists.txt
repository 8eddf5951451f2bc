# The library alone, for add_subdirectory and FetchContent: see docs/install.md. The project's own build is Meson's, and
# both read the same lists.
cmake_minimum_required(VERSION 3.21...4.0)
file(STRINGS version.txt version)
project(vkhist VERSION ${version} LANGUAGES C)

file(STRINGS src/sources.txt sources)
file(STRINGS shaders/kernels.txt kernels)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS version.txt src/sources.txt shaders/kernels.txt)

find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_program(VKHIST_GLSLANG NAMES glslang glslangValidator HINTS ENV VULKAN_SDK PATH_SUFFIXES bin REQUIRED)

set(modules)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/shaders")
foreach(kernel IN LISTS kernels)
  get_filename_component(name "${kernel}" NAME_WE)
  set(stem "${PROJECT_BINARY_DIR}/shaders/${name}")
  add_custom_command(OUTPUT "${stem}.spv"
    COMMAND "${VKHIST_GLSLANG}" --quiet --target-env vulkan1.1 -g0 "-I${PROJECT_SOURCE_DIR}/shaders"
            --depfile "${stem}.d" -o "${stem}.spv" "${PROJECT_SOURCE_DIR}/shaders/${kernel}"
    DEPENDS "shaders/${kernel}" DEPFILE "${stem}.d" VERBATIM)
  list(APPEND modules "${stem}.spv")
endforeach()
add_custom_command(OUTPUT kernels.c
  COMMAND Python3::Interpreter "${PROJECT_SOURCE_DIR}/scripts/embed_spirv.py" --packed kernels.c ${modules}
  DEPENDS scripts/embed_spirv.py ${modules} VERBATIM)

list(TRANSFORM sources PREPEND src/)
add_library(vkhist ${sources} "${PROJECT_BINARY_DIR}/kernels.c")
add_library(vkhist::vkhist ALIAS vkhist)
set_target_properties(vkhist PROPERTIES
  C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF
  DEFINE_SYMBOL VKHIST_BUILDING_SHARED
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_include_directories(vkhist BEFORE PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" PRIVATE src shaders)
target_compile_definitions(vkhist PRIVATE "VKHIST_VERSION=\"${PROJECT_VERSION}\"")

# Exact results need each operation on floats rounded as it is written, whatever flags the project around this one has.
if(MSVC)
  target_compile_options(vkhist PRIVATE /fp:precise)
else()
  target_compile_options(vkhist PRIVATE -fno-fast-math -ffp-contract=off)
  include(CheckSymbolExists)
  check_symbol_exists(__i386__ "" VKHIST_IS_X86)
  if(VKHIST_IS_X86)
    target_compile_options(vkhist PRIVATE -msse2 -mfpmath=sse)
  endif()
endif()

if(NOT WIN32)
  find_package(Threads REQUIRED)
  target_link_libraries(vkhist PRIVATE m Threads::Threads ${CMAKE_DL_LIBS})
endif()

# Vulkan is loaded at run time, so only headers are needed: those of the project's own target, or else installed ones.
function(vkhist_use_headers target variable header)
  if(TARGET ${target})
    target_include_directories(vkhist SYSTEM PRIVATE "$<TARGET_PROPERTY:${target},INTERFACE_INCLUDE_DIRECTORIES>")
  else()
    find_path(${variable} ${header} HINTS ENV VULKAN_SDK PATH_SUFFIXES include include/volk Include/Volk volk REQUIRED)
    target_include_directories(vkhist SYSTEM PRIVATE "${${variable}}")
  endif()
endfunction()
vkhist_use_headers(Vulkan::Headers VKHIST_VULKAN_INCLUDE_DIR vulkan/vulkan_core.h)
vkhist_use_headers(volk::volk_headers VKHIST_VOLK_INCLUDE_DIR volk.h)
