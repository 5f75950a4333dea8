#include "backend/cuda/jit/kernel_source.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "embedded_text.hpp"
#include "support/numbers.hpp"

namespace lazuli::detail::cuda {
namespace {

struct OpText {
  std::size_t operands;
  const char* body;
};

OpText textOf(Op op) {
#define LAZULI_OPERATOR(Name, operands, domain, form, cost, body) OpText{operands, #body},
#define LAZULI_FUNCTION(Name, name, domain, form, cost, body) OpText{1, #body},
  static constexpr std::array table{LAZULI_ARRAY_FUNCTIONS(LAZULI_FUNCTION) LAZULI_OPERATORS(LAZULI_OPERATOR)};
#undef LAZULI_FUNCTION
#undef LAZULI_OPERATOR
  return table.at(static_cast<std::size_t>(op) - static_cast<std::size_t>(Op::Leave) - 1);
}

std::string typeName(ScalarType type) {
  static constexpr std::array names{"float", "double", "Complex<float>", "Complex<double>", "int", "long", "bool"};
  return names.at(static_cast<std::size_t>(type));
}

std::string kindName(MapKind kind) {
  static constexpr std::array names{"Affine", "Repeat", "Stretch", "Reshape"};
  return std::string("MapKind::") + names.at(static_cast<std::size_t>(kind));
}

std::span<const Node> nodesOf(const Formula& formula) {
  return {formula.program.nodes, asSize(formula.program.counts.nodes)};
}

/// The parts of the text that each node adds to.
struct Body {
  std::string scalarFields;
  std::string loadedFields;
  std::string loads;
  std::string arithmetic;
  std::vector<std::string> values;  ///< Those not yet used, latest last.

  explicit Body(const Formula& formula) {
    for (std::size_t k = 0; k < formula.maps.size(); ++k) addMap(formula.maps[k], std::to_string(k));
    std::size_t leaf = 0;
    for (const Node& node : nodesOf(formula)) {
      const std::string name = "v" + std::to_string(&node - formula.program.nodes);
      if (node.op == Op::Leaf || node.op == Op::Offset) {
        addLeaf(node, name, leaf, positionIn(formula.leaves[leaf].map));
        ++leaf;
      } else if (node.op == Op::Constant) {
        scalarFields += "  alignas(16) " + typeName(node.type) + " " + name + ";\n";
        values.push_back("a." + name);
      } else if (node.op != Op::Enter && node.op != Op::Leave) {
        addOperation(node, name);
      }
    }
  }

 private:
  static std::string positionIn(int map) { return map == Formula::noMap ? "p" : "p" + std::to_string(map); }

  void addMap(const Formula::Map& map, const std::string& number) {
    const std::string argument = "a.maps[" + number + "]";
    loads += "  const Position p" + number + " = divided<" + kindName(map.indices.kind) + ">(" + argument + ".window(" +
             positionIn(map.outer) + "), " + argument + ".extent);\n";
  }

  void addLeaf(const Node& node, const std::string& name, std::size_t leaf, const std::string& position) {
    loadedFields += "  " + typeName(node.type) + " " + name + ";\n";
    loads += "  in." + name + " = ";
    loads += node.op == Op::Offset
                 ? position + ".row - " + position + ".col;\n"
                 : "element<" + typeName(node.type) + ">(a.leaves[" + std::to_string(leaf) + "], " + position + ");\n";
    values.push_back("in." + name);
  }

  void addOperation(const Node& node, const std::string& name) {
    const auto [operands, body] = textOf(node.op);
    arithmetic += "  " + typeName(node.type) + " " + name + "; {";
    for (std::size_t k = 0; k < operands; ++k) {
      arithmetic +=
          std::string(" const auto ") + std::string_view("xyz")[k] + " = " + values[values.size() - operands + k] + ";";
    }
    arithmetic += " " + name + " = " + typeName(node.type) + "(" + body + "); }\n";
    values.resize(values.size() - operands);
    values.push_back(name);
  }
};

}  // namespace

int KernelSpec::batch() const {
  Index bytes = 0;
  for (const Formula::Leaf& leaf : formula.leaves) bytes += leaf.view.data != nullptr ? sizeOf(leaf.view.type) : 0;
  // Enough bytes in flight to hide the memory's latency, and few enough to stay in registers.
  if (bytes > 96) return 1;
  if (bytes > 48) return 2;
  return bytes > 8 || shortRuns ? 4 : 8;
}

void KernelSpec::writeKey(std::string& key) const {
  key.assign({static_cast<char>(walk), static_cast<char>(batch()), everything ? 'e' : '-'});
  key.append(reducer != nullptr ? reducer : "").push_back('\0');
  key.append(reinterpret_cast<const char*>(formula.program.nodes), nodesOf(formula).size_bytes());
  for (const Formula::Map& map : formula.maps) key.push_back(static_cast<char>(map.indices.kind));
}

std::string KernelSpec::source() const {
  const Body body(formula);
  const bool complex = std::ranges::any_of(nodesOf(formula), [](const Node& node) { return isComplexType(node.type); });
  const auto array = [](const char* type, const char* name, std::size_t count) {
    return count == 0 ? "" : "  " + std::string(type) + " " + name + "[" + std::to_string(count) + "];\n";
  };

  std::string text = std::string(embedded::platform) + (complex ? embedded::complex_math : "") + embedded::math +
                     embedded::index_map + embedded::geometry + (reducer != nullptr ? embedded::reducers : "");
  text += "namespace lazuli_portable {\n";
  text += "using Value = " + typeName(formula.program.type()) + ";\n";
  text += "constexpr Walk walk = Walk(" + std::to_string(static_cast<int>(walk)) + ");\n";
  text += "constexpr int batch = " + std::to_string(batch()) + ";\n";
  if (reducer != nullptr) {
    text += std::string("template <class T> using ReducerOf = ") + reducer + ";\nusing Reducer = ReducerOf<Value>;\n";
    text += std::string("constexpr bool everything = ") + (everything ? "true" : "false") + ";\n";
  }
  text += "struct Arguments {\n" + body.scalarFields + "  alignas(16) " + (reducer != nullptr ? "Reduce" : "Assign") +
          "Geometry geometry;\n  KernelOperand result;\n" + array("KernelOperand", "leaves", formula.leaves.size()) +
          array("IndexMap", "maps", formula.maps.size()) + "};\n";
  text += "struct Loaded {\n" + body.loadedFields + "};\n";
  text += R"(template <class T> inline T& element(const KernelOperand& x, Position p) {
  return static_cast<T*>(x.data)[walk == Walk::Flat ? p.row : p.row * x.rowStride + p.col * x.colStride];
}
)";
  text += "inline Loaded load(const Arguments& a, Position p) {\n  Loaded in;\n" + body.loads + "  return in;\n}\n";
  text += "inline Value compute(const Arguments& a, const Loaded& in) {\n" + body.arithmetic + "  return " +
          body.values.back() + ";\n}\n}\n";
  return text + (reducer != nullptr ? embedded::reduce_kernel : embedded::assign_kernel);
}

}  // namespace lazuli::detail::cuda
