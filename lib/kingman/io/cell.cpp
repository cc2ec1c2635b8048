#include "kingman/io/cell.hpp"

#include <algorithm>
#include <array>

#include "kingman/number/text.hpp"

namespace kingman {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr std::string_view kMinusSign = "\xE2\x88\x92";
constexpr auto kEnd = std::string_view::npos;

bool is_blank(char c) { return c == ' ' || c == '\t'; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_sign(char c) { return c == '-' || c == '+'; }

/// Moves the text within the quotes that open `rest` to `cell`. False if they do not close.
bool take_quoted(std::string_view& rest, std::string& cell) {
  do {
    const std::size_t close = rest.find('"', 1);
    if (close == kEnd) return false;
    cell += rest.substr(1, close - 1);
    rest.remove_prefix(close + 1);
    if (rest.starts_with('"')) cell += '"';
  } while (rest.starts_with('"'));
  return true;
}

/// Respells `text` in place if it is a decimal number; else returns false and may have changed it.
bool respell_decimal(std::string& text) {
  std::size_t at = 0;
  const auto skip_sign = [&] {
    if (is_sign(text[at])) ++at;
  };
  const auto skip_digits = [&] {
    const std::size_t start = at;
    while (is_digit(text[at])) ++at;
    return at - start;
  };
  skip_sign();
  std::size_t digits = skip_digits();
  const bool has_point = text[at] == '.' || text[at] == ',';
  if (has_point) {
    text[at++] = '.';
    digits += skip_digits();
  }
  if (digits == 0) return false;
  if (at == text.size()) return true;
  // Fortran drops the letter to make room for a third digit of the exponent.
  if (has_point && is_sign(text[at]) && text.size() == at + 4) text.insert(at, "e");
  if (std::string_view("eEdDqQf").find(text[at]) == kEnd) return false;
  text[at++] = 'e';
  skip_sign();
  return skip_digits() > 0 && at == text.size();
}

std::string with_ascii_minus(std::string_view cell) {
  std::string text(trimmed(cell));
  for (std::size_t at = 0; (at = text.find(kMinusSign, at)) != kEnd;) {
    text.replace(at, kMinusSign.size(), "-");
  }
  return text;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : kNoBreakSpace.size());
  }
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

bool split_cells(std::string_view line, char separator, Cells& cells) {
  const bool by_spaces = separator == kSpaces;
  std::string_view rest = by_spaces ? trimmed(line) : line;
  std::size_t count = 0;
  for (bool more = true; more; ++count) {
    if (count == cells.size()) cells.emplace_back();
    std::string& cell = cells[count];
    while (!rest.empty() && is_blank(rest.front()) && (by_spaces || rest.front() != separator)) {
      rest.remove_prefix(1);
    }
    cell.clear();
    const bool is_quoted = rest.starts_with('"');
    if (is_quoted && !take_quoted(rest, cell)) return false;
    const std::size_t end = by_spaces ? rest.find_first_of(" \t") : rest.find(separator);
    cell += trimmed(rest.substr(0, end));
    if (is_quoted) cell = std::string(trimmed(cell));
    more = end != kEnd;
    if (more) rest.remove_prefix(end + 1);
  }
  cells.resize(count);
  return true;
}

std::string normal_heading(std::string_view text) {
  std::string heading;
  for (const char c : trimmed(text)) {
    if (std::string_view(" \t\n_.-").find(c) == kEnd) {
      heading += lower_case(c);
    } else if (!heading.ends_with('-')) {
      heading += '-';
    }
  }
  return heading;
}

std::string normal_number(std::string_view cell) {
  if (std::string text = with_ascii_minus(cell); respell_decimal(text)) return text;
  constexpr std::array<std::string_view, 8> kMissing = {"na",      "n/a",  "#n/a", "<na>",
                                                        "missing", "null", "none", "nothing"};
  const bool is_missing =
      std::find(kMissing.begin(), kMissing.end(), normal_heading(cell)) != kMissing.end();
  return is_missing ? "" : std::string(trimmed(cell));
}

bool is_decimal_number(std::string_view cell) {
  std::string text = with_ascii_minus(cell);
  return respell_decimal(text);
}

}  // namespace kingman
