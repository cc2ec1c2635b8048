#include "kingman/tables/spec.hpp"

#include <fmt/format.h>

#include <set>

#include "kingman/catalog/catalog.hpp"
#include "kingman/error.hpp"
#include "kingman/io/cell.hpp"
#include "kingman/io/embedded.hpp"

namespace kingman {
namespace {

constexpr std::string_view kSpecFormat = "kingman.spec/1";
constexpr std::string_view kExtension = ".spec";

/// The flags of `eval` that a table fixes, or that would make it depend on another file.
constexpr std::array<std::string_view, 9> kRefusedFlags = {"digits",     "decimals",  "round",
                                                           "inputs",     "enclosure", "exact",
                                                           "as-printed", "threads",   "points"};

Flags read_flags(std::string_view text) {
  Cells words;
  if (!split_cells(text, kSpaces, words)) throw InputError("a quote is never closed");
  Flags flags;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (!word->starts_with("--")) {
      throw InputError(fmt::format("expected a flag such as --m, but found '{}'", *word));
    }
    const std::string name = word->substr(2);
    if (std::find(kRefusedFlags.begin(), kRefusedFlags.end(), name) != kRefusedFlags.end()) {
      throw InputError(fmt::format("a specification cannot have --{}", name));
    }
    const bool is_switch = name == "landmarks";
    if (!is_switch && ++word == words.end()) throw InputError("--" + name + " needs a value");
    if (!flags.emplace(name, is_switch ? "" : *word).second) {
      throw InputError("--" + name + " is given twice");
    }
  }
  return flags;
}

}  // namespace

Spec read_spec(LineReader lines, std::string name) {
  Spec spec{std::move(name)};
  bool has_format = false;
  while (lines.next()) {
    const std::string_view line = trimmed(lines.line());
    if (line.empty() || line.starts_with('#')) continue;
    const std::string key = normal_heading(line.substr(0, line.find_first_of(" \t")));
    const std::string_view text =
        trimmed(line.substr(std::min(line.find_first_of(" \t"), line.size())));
    const std::string location = fmt::format("{}, line {}", lines.name(), lines.line_number());
    naming_errors(location, [&] {
      if (!has_format) {
        has_format = key == "format" && text == kSpecFormat;
        if (!has_format)
          throw InputError(fmt::format("the first line must be 'format {}'", kSpecFormat));
      } else if (key == "quantity") {
        if (spec.entry != nullptr) throw InputError("a table has only one quantity");
        spec.entry = &find_entry(text);
      } else if (key == "title") {
        spec.title = text;
      } else if (key == "rows") {
        spec.blocks.push_back({read_flags(text), location});
      } else {
        throw InputError(fmt::format("expected quantity, title or rows, but found '{}'", key));
      }
    });
  }
  if (spec.entry == nullptr) throw InputError(lines.name() + " names no quantity");
  if (spec.blocks.empty()) throw InputError(lines.name() + " has no rows");
  return spec;
}

const std::vector<Spec>& shipped_specs() {
  static const std::vector<Spec> specs = [] {
    std::vector<Spec> all;
    for (const auto& [name, text] : embedded_table_files()) {
      if (!name.ends_with(kExtension)) continue;
      all.push_back(read_spec(LineReader::from_text(std::string(text), std::string(name)),
                              std::string(name.substr(0, name.size() - kExtension.size()))));
    }
    return all;
  }();
  return specs;
}

std::vector<Range> landmarks(const Entry& entry, const Parameters& parameters) {
  Parameters at_middle = parameters;
  at_middle.p = Rational(504, 1009);  // near 1/2, where a cdf is often exactly 1/2
  const Evaluator middle(entry, Stat::quantile, at_middle);
  const Range support = middle.support();
  if (support.size() <= 12) return {support};

  const auto median = static_cast<Count>(middle.round({}, Rounding::binary64()).front().binary64);
  const Range reach = support.last == kInfinite ? Range{support.first, 2 * median + 40} : support;
  std::set<Count> points{reach.first, median};
  if (reach == support) points.insert(support.last);
  for (Count step = 1; step < reach.size(); step *= 3) {
    for (const Count x : {median - step, median + step}) {
      if (reach.contains(x)) points.insert(x);
    }
  }
  std::vector<Range> runs;
  for (const Count x : points) {
    if (runs.empty() || runs.back().last + 1 < x) runs.push_back({x, x});
    runs.back().last = x;
  }
  return runs;
}

void for_each_item(const Entry& entry, Flags flags, const std::function<void(GridItem)>& take,
                   const Observer& observer) {
  const bool at_landmarks = take_flag(flags, "landmarks").has_value();
  if (at_landmarks && (entry.kind != Entry::Kind::discrete || !flags.emplace("x", "0").second)) {
    throw InputError("landmarks stand for the x of a discrete law");
  }
  const auto next = grid_items(parse_request(entry.name, std::move(flags)), {observer.note});
  while (auto item = next()) {
    if (!at_landmarks) {
      take(*std::move(item));
      continue;
    }
    for (const Range xs : landmarks(entry, item->parameters)) take({item->parameters, xs});
  }
}

}  // namespace kingman
