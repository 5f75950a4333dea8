#include <algorithm>
#include <array>
#include <cmath>

#include "algorithms/magnitudes.hpp"
#include "algorithms/qr.hpp"
#include "dispatch/decomposition_steps.hpp"
#include "dispatch/narration.hpp"

// solve(A, b): each method works on an equilibrated copy, and declines if it cannot vouch for its answer.

namespace lazuli::detail {
namespace {

/// Rounding leaves a dependent column of R at a few epsilons, not at zero.
constexpr double leastEpsilonsOfR = 4;

/// diagonal(rowScales) * A * diagonal(colScales), where the scales are powers of two and so change no digit.
class ScaledSystem {
 public:
  ScaledSystem(const Operand& a, const Operand& b)
      : a_(Local::copyOf(a)), b_(Local::copyOf(b)), y_(a.type, a.cols, b.cols) {}

  const Operand& matrix() const { return a_; }

  void equilibrateColumns() { scaleColumns(scalesFor(largestOfColumns(a_))); }
  void equilibrateRows() { scaleRows(scalesFor(largestOfColumns(a_.transposed()))); }

  /// Keeps the matrix self-adjoint. False, with nothing done, unless its diagonal is positive.
  bool equilibrateDiagonal() {
    std::vector<double> roots;
    for (const Number element : readNumbers(diagonalOf(a_))) {
      if (element.real() <= 0) return false;
      roots.push_back(std::sqrt(element.real()));
    }
    scaleRows(scalesFor(roots));
    scaleColumns(scalesFor(roots));
    return true;
  }

  bool bySubstitution(Triangle triangle) {
    if (!isTrusted(conditionOfTriangle(a_, triangle))) return false;
    solveTriangular(y_, a_, triangle, b_);
    return true;
  }

  /// Destroys the matrix.
  bool byCholesky() {
    if (!steps::factorCholesky(a_) || !isTrusted(reciprocalConditionOfLlt(a_))) return false;
    solveTriangular(y_, a_, Triangle::Lower, b_);
    divideByTriangle(y_, adjointOf(a_), Triangle::Upper);
    return true;
  }

  bool byLu() {
    const LuFactors lu(a_);
    if (!lu.succeeded() || !isTrusted(reciprocalConditionOfLu(lu.factors()))) return false;
    lu.solve(y_, b_, "solve");
    return hasSmallResidual();  // which growth in the elimination can spoil
  }

  /// Least squares, or for a wide matrix the solution of least norm.
  bool byQr() {
    const bool wide = a_.rows < a_.cols;
    const Local factors = Local::copyOf(wide ? adjointOf(a_) : a_);
    const LocalQr qr(factors);
    if (!isTrusted(conditionOfTriangle(topRowsOf(factors, factors.cols), Triangle::Upper) / leastEpsilonsOfR))
      return false;
    const auto solve = [&](const Operand& x, const Operand& b) {
      wide ? solveAdjointQr(x, qr.q, b) : solveQr(x, qr.q, {}, a_.cols, b);
    };
    solve(y_, b_);
    // One step of refinement, which gains digits where the equations can nearly be met.
    const Local correction = Local::like(y_);
    solve(correction, residual());
    addScaled(y_, 1, correction, 1);
    return true;
  }

  void writeSolution(const Operand& x) const {
    if (!colScales_.empty()) multiplyRows(y_, colScales_);
    copyOperand(x, y_);
  }

 private:
  static double conditionOfTriangle(const Operand& matrix, Triangle triangle) {
    return reciprocalCondition(std::array{Factor{matrix, Factor::Structure::Triangular, triangle}});
  }

  bool isTrusted(double reciprocal) const { return reciprocal >= epsilonOf(a_.type) || isRehearsing(); }

  std::vector<Number> scalesFor(const std::vector<double>& magnitudes) const {
    std::vector<Number> scales(magnitudes.size());
    std::ranges::transform(magnitudes, scales.begin(),
                           [&](double size) { return reciprocalPowerOfTwo(size, a_.type); });
    return scales;
  }

  void scaleRows(const std::vector<Number>& scales) {
    multiplyRows(a_, scales);
    multiplyRows(b_, scales);
  }

  void scaleColumns(std::vector<Number> scales) {
    multiplyRows(a_.transposed(), scales);
    colScales_ = std::move(scales);
  }

  Local residual() const {
    Local r = Local::copyOf(b_);
    multiplyInto(r, a_, y_, -1, 1);
    return r;
  }

  bool hasSmallResidual() const {
    if (y_.size() == 0) return true;
    const double tolerance = (4 + std::sqrt(static_cast<double>(a_.rows))) * epsilonOf(a_.type) * oneNormOf(a_);
    return std::ranges::equal(sumsOfColumns(residual()), sumsOfColumns(y_), [&](double error, double size) {
      return std::isfinite(size) && error <= tolerance * size;
    });
  }

  Local a_;
  Local b_;
  Local y_;
  std::vector<Number> colScales_;
};

enum class Structure : std::uint8_t { Tall, Wide, Upper, Lower, SelfAdjoint, Square };

/// Of a column-major matrix. A rehearsal sees no elements, and so no structure in a square one.
Structure structureOf(const Operand& a) {
  if (a.rows != a.cols) return a.rows > a.cols ? Structure::Tall : Structure::Wide;
  if (isRehearsing()) return Structure::Square;
  const auto isZeroAbove = [n = a.rows](const Operand& matrix) {
    const Local above(matrix.type, n - 1, n - 1);
    copyUpperTriangle(above, blockOf(matrix, 0, 1, n - 1, n - 1));
    return largestPartOf(above) == 0;
  };
  // The first row and column settle most matrices, with no pass over the rest.
  const std::vector<Number> row = readNumbers(topRowsOf(a, 1));
  const std::vector<Number> column = readNumbers(cornerOf(a, a.rows, 1));
  const auto endsInZeros = [](const auto& line) {
    return std::all_of(line.begin() + 1, line.end(), [](Number x) { return x == 0.0; });
  };
  if (endsInZeros(column) && isZeroAbove(a.transposed())) return Structure::Upper;
  if (endsInZeros(row) && isZeroAbove(a)) return Structure::Lower;
  if (!std::ranges::equal(row, column, [](Number x, Number y) { return x == std::conj(y); })) return Structure::Square;
  const Local difference = Local::copyOf(adjointOf(a));
  addScaled(difference, -1, a, 1);
  return largestPartOf(difference) == 0 ? Structure::SelfAdjoint : Structure::Square;
}

/// Scaling the rows of a tall system, or the columns of a wide one, would change its answer.
bool trySolving(ScaledSystem& system, Structure structure, bool columnsFirst) {
  if (columnsFirst && structure != Structure::Wide) system.equilibrateColumns();
  if (structure != Structure::Tall) system.equilibrateRows();
  if (!columnsFirst) system.equilibrateColumns();
  switch (structure) {
    case Structure::Tall:
    case Structure::Wide: return system.byQr();
    case Structure::Upper: return system.bySubstitution(Triangle::Upper);
    case Structure::Lower: return system.bySubstitution(Triangle::Lower);
    default: return system.byLu() || system.byQr();
  }
}

}  // namespace

void solveAnySystem(const Operand& x, const Operand& a, const Operand& b) {
  if (a.size() == 0) return fillWith(x, 0);
  ScaledSystem system(a, b);
  if (!std::isfinite(largestPartOf(system.matrix()))) requireSuccess("solve", Failure::NotFinite, a.rows, a.cols);
  const Structure structure = structureOf(system.matrix());
  if (structure == Structure::SelfAdjoint && system.equilibrateDiagonal()) {
    if (std::isfinite(largestPartOf(system.matrix())) && system.byCholesky()) return system.writeSolution(x);
    system = ScaledSystem(a, b);
  }
  if (trySolving(system, structure, true)) return system.writeSolution(x);
  // Columns first removes any scaling of the columns, and rows first any scaling of the rows.
  if (a.rows == a.cols) {
    system = ScaledSystem(a, b);
    if (trySolving(system, structure, false)) return system.writeSolution(x);
  }
  requireSuccess("solve", Failure::IllConditioned, a.rows, a.cols);
}

}  // namespace lazuli::detail
