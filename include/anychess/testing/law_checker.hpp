// Checks the laws of a variant that is selected at run time.
#pragma once

#include <anychess/game/catalogue.hpp>
#include <anychess/testing/check_laws.hpp>

#include <map>

namespace anychess {
inline namespace ANYCHESS_ISA {

namespace testing {

class LawChecker {
 public:
  /// Instantiates the laws for each of `V`. A size class stands for every variant that it holds.
  template <class... V>
  static LawChecker of() {
    LawChecker checker;
    (checker.checks_.emplace(&detail::type_tag<V>, check_as<V>), ...);
    return checker;
  }

  void add(const LawChecker& other) { checks_.insert(other.checks_.begin(), other.checks_.end()); }

  /// As `check_laws`. It is an error if the laws were not instantiated for the variant's type.
  Result<LawReport> check(const AnyVariant& variant, const LawOptions& options = {}) const {
    const detail::VariantInfo& info = *get_descriptor(variant).info;
    const auto found = checks_.find(info.type_id);
    if (found == checks_.end())
      return Error{Cause::variant, 0, "The laws are not instantiated for variant ",
                   detail::quote(variant.name()), '.'};
    return found->second(info, options);
  }

 private:
  template <class V>
  static LawReport check_as(const detail::VariantInfo& info, const LawOptions& options) {
    return check_laws<V>(options, detail::get_rule_set<V>(info));
  }

  /// By `VariantInfo::type_id`.
  std::map<const void*, LawReport (*)(const detail::VariantInfo&, const LawOptions&)> checks_;
};

}  // namespace testing

}  // namespace ANYCHESS_ISA
}  // namespace anychess
