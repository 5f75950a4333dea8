#include <getopt.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <iostream>
#include <lazuli/lazuli.hpp>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "backend/view.hpp"
#include "table.hpp"

namespace lazuli::bench {
namespace {

constexpr const char* usage = R"(usage: lazuli-bench [options]
Times Lazuli beside the vendor's library and Eigen, and checks each result.

  --op A,B,...     operations, or "solvers", "expressions" or "all" (default: logdet,solve,product,fused)
  --size N,RxC,... orders or shapes; solvers but qr, pivqr and svd take only square ones (default: by device)
  --type T,...     f32, f64, c64 or c128; expressions take only real ones (default: f64)
  --file PATH      a Matrix Market file to use in place of a random matrix
  --device WHERE   gpu, cpu, or auto for default placement (default: LAZULI_DEVICE, else gpu if there is one)
  --peer-limit S   skip a peer on the CPU that is predicted to take over S seconds (default: 5)
  --json PATH      also write Google Benchmark's JSON
  --list           show the operations
)";

struct Options {
  std::string operations = "logdet,solve,product,fused";
  std::string sizes;
  std::string types = "f64";
  std::string file;
  std::string device;
  std::string peerLimit = "5";
  std::string json;
};

std::vector<std::string> split(const std::string& list, char separator = ',') {
  std::vector<std::string> items;
  std::istringstream stream(list);
  for (std::string item; std::getline(stream, item, separator);) items.push_back(item);
  return items;
}

template <class T>
T number(const std::string& text, T least, const char* what) {
  T value{};
  const auto [end, status] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (status != std::errc() || end != text.data() + text.size() || !(value >= least))
    throw std::invalid_argument("\"" + text + "\" is not " + what);
  return value;
}

template <std::size_t count>
std::size_t choice(const std::string& text, const std::array<const char*, count>& names, const char* what) {
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) throw std::invalid_argument("\"" + text + "\" is not " + what + "; see --help");
  return static_cast<std::size_t>(found - names.begin());
}

std::vector<const Operation*> chosenOperations(const std::string& list, Side side) {
  std::vector<const Operation*> chosen;
  for (const std::string& name : split(list)) {
    const std::size_t before = chosen.size();
    for (const Operation& op : operations) {
      const bool inGroup =
          (name == "solvers" && op.isSolver()) || (name == "expressions" && op.isExpression()) || name == "all";
      if ((op.name == name || inGroup) && (side == Side::Device || !op.isDeviceCost())) chosen.push_back(&op);
    }
    if (chosen.size() == before)
      throw std::invalid_argument("\"" + name + "\" is not an operation of this device; see --list");
  }
  return chosen;
}

std::vector<detail::Position> chosenShapes(const Options& options, ScalarType type, Side side) {
  if (!options.file.empty()) {
    return detail::withFieldType(type, [&]<class T>() {
      const auto matrix = load<MatrixX<T>>(options.file);
      return std::vector{detail::Position{matrix.rows(), matrix.cols()}};
    });
  }
  const std::string byDefault = side == Side::Device ? "1024,4096,8192" : "256,1024,2048";
  std::vector<detail::Position> shapes;
  for (const std::string& size : split(options.sizes.empty() ? byDefault : options.sizes)) {
    const std::size_t cross = size.find('x');
    shapes.push_back(
        {number<Index>(size.substr(0, cross), 1, "a size"), number<Index>(size.substr(cross + 1), 1, "a size")});
  }
  return shapes;
}

std::vector<Row> chosenRows(const Options& options) {
  const Side best = devices().empty() ? Side::Host : Side::Device;
  const std::array<std::optional<Side>, 4> placements{best, Side::Host, Side::Device, std::nullopt};
  const auto placement = placements.at(choice(options.device, std::array{"", "cpu", "gpu", "auto"}, "a device"));
  const Side side = placement.value_or(best);
  const Placement start(side);
  const auto peerLimit = number<double>(options.peerLimit, 0, "a number of seconds");

  std::vector<Row> rows;
  for (const std::string& typeName : split(options.types)) {
    const auto type = static_cast<ScalarType>(choice(typeName, std::array{"f32", "f64", "c64", "c128"}, "a type"));
    const auto shapes = chosenShapes(options, type, side);
    for (const Operation* op : chosenOperations(options.operations, side)) {
      for (const auto [height, width] : shapes) {
        if ((op->needsSquare() && height != width) || (op->isExpression() && isComplexType(type))) continue;
        rows.push_back({op, type, height, width, options.file, side, op->isDeviceCost() ? side : placement, peerLimit});
      }
    }
  }
  if (rows.empty()) throw std::invalid_argument("no operation takes that shape and type");
  return rows;
}

/// Empty if there is nothing to run.
std::optional<Options> readOptions(int argc, char** argv) {
  Options options;
  if (const char* device = std::getenv("LAZULI_DEVICE")) options.device = device;
  const std::array values{&options.operations, &options.sizes,     &options.types, &options.file,
                          &options.device,     &options.peerLimit, &options.json};
  const std::array<option, 10> known{{{"op", 1, nullptr, 0},
                                      {"size", 1, nullptr, 1},
                                      {"type", 1, nullptr, 2},
                                      {"file", 1, nullptr, 3},
                                      {"device", 1, nullptr, 4},
                                      {"peer-limit", 1, nullptr, 5},
                                      {"json", 1, nullptr, 6},
                                      {"list", 0, nullptr, 'l'},
                                      {"help", 0, nullptr, 'h'},
                                      {}}};
  for (int code = 0; (code = getopt_long(argc, argv, "h", known.data(), nullptr)) != -1;) {
    if (code == '?') throw std::invalid_argument("see --help");
    if (code == 'h') std::cout << usage;
    for (const Operation& op : operations) {
      if (code == 'l') std::cout << op.name << std::string(12 - op.name.size(), ' ') << op.statement << '\n';
    }
    if (code == 'h' || code == 'l') return std::nullopt;
    *values.at(static_cast<std::size_t>(code)) = optarg;
  }
  if (optind < argc) throw std::invalid_argument(std::string("\"") + argv[optind] + "\" is not an option; see --help");
  return options;
}

int run(const Options& options, char* program) {
  const std::vector<Row> rows = chosenRows(options);
  std::string output = "--benchmark_out=" + options.json;
  std::array flags{program, output.data()};
  int count = options.json.empty() ? 1 : 2;
  benchmark::Initialize(&count, flags.data());
  if (rows.front().vendorSide == Side::Device) benchmark::AddCustomContext("gpu", devices().at(0).name);
  std::ranges::for_each(rows, registerRow);
  Table table(rows.front());
  benchmark::RunSpecifiedBenchmarks(&table);
  return table.allPassed() ? 0 : 1;
}

}  // namespace
}  // namespace lazuli::bench

int main(int argc, char** argv) try {
  const auto options = lazuli::bench::readOptions(argc, argv);
  return options ? lazuli::bench::run(*options, argv[0]) : 0;
} catch (const std::exception& error) {
  std::cerr << "lazuli-bench: " << error.what() << '\n';
  return 2;
}
