// A non-owning reference to a callable, like C++26's `std::function_ref`. A large function that
// takes one is compiled once, and not for each caller's lambda.
#pragma once

#include <anychess/core/config.hpp>

#include <concepts>

namespace anychess {
inline namespace ANYCHESS_ISA {
namespace detail {

template <class... Argument>
class FunctionRef {
 public:
  /// `function` must outlive this object.
  template <class Function>
    requires(!std::same_as<Function, FunctionRef>)
  explicit FunctionRef(Function& function)
      : function_(&function), invoke_([](void* address, Argument... arguments) {
          (*static_cast<Function*>(address))(arguments...);
        }) {}

  void operator()(Argument... arguments) const { invoke_(function_, arguments...); }

 private:
  void* function_;
  void (*invoke_)(void*, Argument...);
};

}  // namespace detail
}  // namespace ANYCHESS_ISA
}  // namespace anychess
