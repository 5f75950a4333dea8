#include "support/twins.hpp"

namespace ours {
#include "solvers/solvers.inc"
}
namespace theirs {
#include "solvers/solvers.inc"  // NOLINT(readability-duplicate-include)
}

namespace lazuli::test {

constexpr double roundings = 4096;

TEST(LikeEigen, Choleskys) { expectTwinsAgree(ours::choleskys, theirs::choleskys, roundings); }
TEST(LikeEigen, Qrs) { expectTwinsAgree(ours::qrs, theirs::qrs, roundings); }
TEST(LikeEigen, FullPivLus) { expectTwinsAgree(ours::fullPivLus, theirs::fullPivLus, roundings); }

}  // namespace lazuli::test
