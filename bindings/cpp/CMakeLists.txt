# A project that uses Tabiya: an installed one, or with -DTABIYA_GIT_URL=... one that it fetches.
cmake_minimum_required(VERSION 3.21...3.31)
project(two_engines CXX)

if(TABIYA_GIT_URL)
  include(FetchContent)
  set(TABIYA_GIT_TAG main CACHE STRING "A tag, branch or commit")
  FetchContent_Declare(tabiya GIT_REPOSITORY "${TABIYA_GIT_URL}" GIT_TAG "${TABIYA_GIT_TAG}")
  FetchContent_MakeAvailable(tabiya)
else()
  find_package(tabiya 1.0 REQUIRED)
endif()

set(CMAKE_CXX_STANDARD 17)

add_executable(two_engines two_engines.cpp)
target_link_libraries(two_engines PRIVATE tabiya::tabiya)

add_executable(two_engines_static two_engines.cpp)
target_link_libraries(two_engines_static PRIVATE tabiya::static)
