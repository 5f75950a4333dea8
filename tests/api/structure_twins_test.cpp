#include <numeric>
#include <utility>
#include <vector>

#include "support/twins.hpp"

namespace ours {
#include "api/structure.inc"
}
namespace theirs {
#include "api/structure.inc"  // NOLINT(readability-duplicate-include)
}

TWIN_TEST(LikeEigen, Triangles, triangles)
TWIN_TEST(LikeEigen, SelfAdjoints, selfAdjoints)
TWIN_TEST(LikeEigen, Diagonals, diagonals)
TWIN_TEST(LikeEigen, Interfaces, interfaces)
TWIN_TEST(LikeEigen, Maps, maps)
