#include "lazuli/io/load_file.hpp"

#include <sys/sysinfo.h>

#include <algorithm>
#include <cctype>
#include <string>

#include "io/matrix_market.hpp"
#include "memory/lease.hpp"
#include "support/numbers.hpp"

namespace lazuli::detail {
namespace {

void requireKnownFormat(std::string path) {
  const std::string shown = path;
  std::ranges::transform(path, path.begin(), [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
  if (!path.ends_with(".mtx") && !path.ends_with(".mtx.gz")) {
    throw FileError(shown + ": the extension names no format that can be read; it must be .mtx or .mtx.gz");
  }
}

/// The system promises memory that it does not have, and ends the process when it is touched.
void requireRoom(const LineReader& lines, Index rows, Index cols, ScalarType type) {
  struct sysinfo system{};
  sysinfo(&system);
  const double available = static_cast<double>(system.totalram + system.totalswap) * system.mem_unit;
  if (static_cast<double>(rows) * static_cast<double>(cols) * static_cast<double>(sizeOf(type)) > available) {
    lines.fail("a dense " + shapeText(rows, cols) + " matrix does not fit in this machine's " +
               std::to_string(static_cast<Index>(available) >> 20) + " MiB of memory");
  }
}

}  // namespace

void loadFile(const std::string& path, ScalarType type, FunctionRef<Operand(Index, Index)> allocate) {
  requireKnownFormat(path);
  LineReader lines(path);
  MatrixMarketReader reader(lines);
  if (reader.isComplex() && !isComplexType(type)) lines.fail("the file is complex, and the matrix is not");
  requireRoom(lines, reader.rows(), reader.cols(), type);

  Operand matrix{};
  try {
    matrix = allocate(reader.rows(), reader.cols());
  } catch (const ShapeError&) {
    lines.fail("the file's " + shapeText(reader.rows(), reader.cols()) +
               " matrix does not have the shape of the type asked for");
  }
  Lease lease(matrix, Side::Host, Access::Overwrite);
  if (matrix.size() > 0) hostBackend().fill(lease.view(), {Pattern::Kind::Constant, {}, {}});
  reader.readEntries(lease.view());
  lease.commit();
}

}  // namespace lazuli::detail
