#pragma once

#include <algorithm>
#include <string_view>
#include <utility>

#include "kingman/io/cell.hpp"
#include "kingman/number/text.hpp"

namespace kingman {

/// Whether `word` is in a list that has a space before and after each of its words.
inline bool is_listed(std::string_view word, std::string_view list) {
  if (word.empty() || word.find(' ') != std::string_view::npos) return false;
  for (std::size_t at = 0; (at = list.find(word, at + 1)) != std::string_view::npos;) {
    if (list[at - 1] == ' ' && list[at + word.size()] == ' ') return true;
  }
  return false;
}

/// For a line whose separator no header tells: a tab, semicolon, comma or bar, or else spaces.
inline char loose_separator(std::string_view line) {
  for (const char separator : {'\t', ';', ',', '|'}) {
    if (trimmed(line).find(separator) != std::string_view::npos) return separator;
  }
  return kSpaces;
}

/// The cells of such a line, without empty ones at its end.
inline Cells loose_cells(std::string_view line) {
  Cells cells;
  if (!split_cells(line, loose_separator(line), cells)) cells = {std::string(trimmed(line))};
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

}  // namespace kingman
