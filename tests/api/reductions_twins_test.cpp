#include "support/twins.hpp"

namespace ours {
#include "api/reductions.inc"
}
namespace theirs {
#include "api/reductions.inc"  // NOLINT(readability-duplicate-include)
}

TWIN_TEST(LikeEigen, DoubleReductions, doubleReductions)
TWIN_TEST(LikeEigen, ComplexReductions, complexReductions)
TWIN_TEST(LikeEigen, Extremes, extremes)
TWIN_TEST(LikeEigen, Comparisons, comparisons)
TWIN_TEST(LikeEigen, Vectorwise, columnMajorVectorwise)
TWIN_TEST(LikeEigen, RowMajorVectorwise, rowMajorVectorwise)
TWIN_TEST(LikeEigen, Broadcasts, broadcasts)
