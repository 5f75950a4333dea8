#include <algorithm>

#include "support/twins.hpp"

namespace ours {
#include "api/creation.inc"
}
namespace theirs {
#include "api/creation.inc"  // NOLINT(readability-duplicate-include)
}

TWIN_TEST(LikeEigen, Constants, constants)
TWIN_TEST(LikeEigen, Ranges, ranges)
TWIN_TEST(LikeEigen, Lists, lists)
TWIN_TEST(LikeEigen, Sizes, sizes)
TWIN_TEST(LikeEigen, Elements, elements)
TWIN_TEST(LikeEigen, Printing, printing)
