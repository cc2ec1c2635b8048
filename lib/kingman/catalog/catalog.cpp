#include "kingman/catalog/catalog.hpp"

#include <fmt/format.h>

#include "kingman/error.hpp"
#include "kingman/number/text.hpp"

namespace kingman {
namespace {

std::string folded(std::string_view name) {
  std::string result;
  for (const char c : name) {
    if (c == '(' || c == ')') continue;
    result += c == '_' ? '-' : lower_case(c);
  }
  return result;
}

}  // namespace

const std::vector<Entry>& catalog() {
  static const std::vector<Entry> entries = [] {
    std::vector<Entry> all;
    const auto add = [&](const std::vector<Entry>& group) {
      all.insert(all.end(), group.begin(), group.end());
    };
    add(lineage_entries());
    add(urn_entries());
    add(transition_entries());
    add(ancestry_entries());
    add(ewens_entries());
    add(appendix_moment_entries());
    add(appendix_count_entries());
    return all;
  }();
  return entries;
}

bool is_same_name(std::string_view a, std::string_view b) { return folded(a) == folded(b); }

const Entry& find_entry(std::string_view name) {
  for (const Entry& entry : catalog()) {
    if (entry.name == name) return entry;
  }
  const std::string wanted = folded(name);
  const auto matches = [&](std::string_view known) { return folded(known) == wanted; };
  std::string hint;
  for (const Entry& entry : catalog()) {
    if (matches(entry.name) ||
        std::any_of(entry.equations.begin(), entry.equations.end(), matches)) {
      return entry;
    }
    if (hint.empty() && wanted.size() > 3 && entry.name.starts_with(wanted.substr(0, 4))) {
      hint = fmt::format(" (did you mean {}?)", entry.name);
    }
  }
  throw InputError(fmt::format("unknown quantity '{}'{}; `kingman list` shows all", name, hint));
}

}  // namespace kingman
