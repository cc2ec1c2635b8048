#include "kingman/number/parse.hpp"

#include <fmt/format.h>

#include <charconv>

#include "kingman/error.hpp"
#include "kingman/number/text.hpp"

namespace kingman {
namespace {

constexpr long kMaxExponent = 100'000;
constexpr std::size_t kMaxLength = 100'000;

std::string quoted(std::string_view text) {
  constexpr std::size_t kShown = 60;
  return fmt::format("'{}{}'", text.substr(0, kShown), text.size() > kShown ? "..." : "");
}

/// Consumes a number from left to right.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : whole_(text), rest_(text) {}

  Rational fraction() {
    Rational value = literal();
    if (take('/')) {
      const Rational divisor = literal();
      if (divisor.is_zero()) throw InputError(quoted(whole_) + " divides by zero");
      value /= divisor;
    }
    if (!rest_.empty()) reject();
    return value;
  }

 private:
  [[noreturn]] void reject() const {
    throw InputError(quoted(whole_) +
                     " is not a number (write it like 9.48, 237/25, 1e-6 or 0x1.8p-3)");
  }

  bool take(char wanted) {
    if (rest_.empty() || lower_case(rest_.front()) != wanted) return false;
    rest_.remove_prefix(1);
    return true;
  }

  int sign() {
    if (take('-')) return -1;
    take('+');
    return 1;
  }

  std::string_view digits(bool hex) {
    const std::string_view run =
        rest_.substr(0, rest_.find_first_not_of(hex ? "0123456789abcdefABCDEF" : "0123456789"));
    rest_.remove_prefix(run.size());
    return run;
  }

  long exponent() {
    const int direction = sign();
    const std::string_view run = digits(false);
    if (run.empty()) reject();
    long size = 0;
    if (std::from_chars(run.begin(), run.end(), size).ec != std::errc() || size > kMaxExponent) {
      throw LimitError(fmt::format("{} has an exponent past {}", quoted(whole_), kMaxExponent));
    }
    return direction * size;
  }

  Rational literal() {
    const int direction = sign();
    const bool hex = rest_.starts_with("0x") || rest_.starts_with("0X");
    if (hex) rest_.remove_prefix(2);
    std::string all(digits(hex));
    const std::string_view after_point = take('.') ? digits(hex) : "";
    all += after_point;
    if (all.empty()) reject();
    const auto places = static_cast<long>(after_point.size());
    const long shift = (take(hex ? 'p' : 'e') ? exponent() : 0) - (hex ? 4 : 1) * places;
    Integer significand;
    fmpz_set_str(significand.get(), all.c_str(), hex ? 16 : 10);
    return significand * direction * pow(Rational(hex ? 2 : 10), shift);
  }

  std::string_view whole_;
  std::string_view rest_;
};

}  // namespace

Rational parse_rational(std::string_view text) {
  if (text.size() > kMaxLength) {
    throw LimitError(fmt::format("{} is longer than {} characters", quoted(text), kMaxLength));
  }
  return Scanner(text).fraction();
}

Count parse_count(std::string_view text) {
  Count plain = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), plain);
  if (error == std::errc() && end == text.end() && text.size() < 18) return plain;
  const Rational value = parse_rational(text);
  if (!value.is_integer()) throw InputError(quoted(text) + " is not a whole number");
  if (abs(value) > pow(Integer(10), 18)) throw LimitError(quoted(text) + " is past 10^18");
  return value.numerator().to_count();
}

bool spells_infinity(std::string_view text) {
  const std::string word = lower_case(text.substr(text.starts_with('+') ? 1 : 0, 9));
  return word == "inf" || word == "infinity" || text == "∞";
}

}  // namespace kingman
