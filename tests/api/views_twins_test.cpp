#include <array>
#include <vector>

#include "support/twins.hpp"

namespace ours {
#include "api/views.inc"
}
namespace theirs {
#include "api/views.inc"  // NOLINT(readability-duplicate-include)
}

TWIN_TEST(LikeEigen, Blocks, columnMajorBlocks)
TWIN_TEST(LikeEigen, RowMajorBlocks, rowMajorBlocks)
TWIN_TEST(LikeEigen, Reshaping, reshaping)
TWIN_TEST(LikeEigen, Slices, slices)
TWIN_TEST(LikeEigen, ComplexParts, complexParts)
TWIN_TEST(LikeEigen, Permutations, permutations)
