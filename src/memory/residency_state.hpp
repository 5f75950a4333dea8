#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "backend/registry.hpp"
#include "lazuli/core/storage.hpp"
#include "lazuli/runtime/scoped_view.hpp"

namespace lazuli::detail {

/// A value for each side.
template <class T>
struct PerSide {
  T host{};
  T device{};

  T& operator[](Side side) { return side == Side::Host ? host : device; }
  const T& operator[](Side side) const { return side == Side::Host ? host : device; }
};

/// How firmly an access needs the storage's own buffer.
enum class Hold : std::uint8_t {
  Loose,    ///< A copy of the window will do.
  InPlace,  ///< The buffer itself, for the length of one call.
  Pinned,   ///< A user's view: the buffer stays current on this side, whatever statements run meanwhile.
};

struct Request {
  Side side;
  Access access;
  Index bytes;  ///< In the window.
  Hold hold = Hold::Loose;

  bool reads() const { return access != Access::Overwrite; }
  bool writes() const { return access != Access::Read; }
};

enum class Route : std::uint8_t {
  InPlace,  ///< The copy on this side is current, or need not be.
  Mirror,   ///< In place, and the window is then written to the other copy too.
  Migrate,  ///< The whole storage is copied here first.
  Stage,    ///< The storage stays on the other side, and the window travels.
};

/// What an access would cost in transfers.
struct Delay {
  double seconds = 0;
  bool lasting = false;  ///< No migration could remove it.
};

/// Which copies of a storage are current, and the rules that say how an access is served. It moves nothing itself, so
/// placement and explain() can ask it what would happen.
///
/// Moving follows the rent-or-buy rule. Time lost because the storage is not on a side adds to its debt to that side,
/// and it moves once the debt would pay for the move. Time gained by being where it is counts the other way.
struct ResidencyState {
  Index bytes = 0;
  PerSide<bool> valid;  ///< Neither, while the storage is blank or a pattern.
  PerSide<double> debt;
  PerSide<int> views;  ///< Users' views that are open.
  PerSide<int> writableViews;
  ThreadTag writer = noThread;  ///< Who has written parts since the last access to the whole.
  bool exposed = false;

  /// Throws Error for a hold that an open view rules out.
  Route route(const Request& request) const;
  Delay delay(const Request& request) const;
  void record(const Request& request, Route route);

  void addDebt(Side side, double seconds);
  void setValid(Side side, bool isValid);

  bool isPartial(const Request& request) const { return request.bytes < bytes; }
  bool needsContents(const Request& request) const { return request.reads() || isPartial(request); }

 private:
  std::optional<Side> ruler(const Request& request) const;
  bool worthBuying(const Request& request) const;
};

/// The cost of a window travelling, in and out as its access needs.
double stagingSeconds(const Request& request);

}  // namespace lazuli::detail
