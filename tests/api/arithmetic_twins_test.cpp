#include <cmath>
#include <cstdint>

#include "support/twins.hpp"

namespace ours {
#include "api/arithmetic.inc"
}
namespace theirs {
#include "api/arithmetic.inc"  // NOLINT(readability-duplicate-include)
}

TWIN_TEST(LikeEigen, FloatAlgebra, floatAlgebra)
TWIN_TEST(LikeEigen, ComplexAlgebra, complexAlgebra)
TWIN_TEST(LikeEigen, FloatFunctions, floatFunctions)
TWIN_TEST(LikeEigen, DoubleFunctions, doubleFunctions)
TWIN_TEST(LikeEigen, ComplexFunctions, complexFunctions)
TWIN_TEST(LikeEigen, Truths, truths)
TWIN_TEST(LikeEigen, Integers, integers)
TWIN_TEST(LikeEigen, UserFunctions, userFunctions)
TWIN_TEST(LikeEigen, FixedSizes, fixedSizes)
