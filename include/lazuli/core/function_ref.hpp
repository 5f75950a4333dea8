#pragma once

#include <type_traits>
#include <utility>

namespace lazuli::detail {

template <class Signature>
class FunctionRef;

/// A callable passed down without a copy or an allocation. It must outlive this reference.
template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class Function>
    requires(!std::is_same_v<Function, FunctionRef>)
  FunctionRef(const Function& function)
      : function_(&function), call_([](const void* target, Arguments... arguments) -> Result {
          return (*static_cast<const Function*>(target))(std::forward<Arguments>(arguments)...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(function_, std::forward<Arguments>(arguments)...); }

 private:
  const void* function_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace lazuli::detail
