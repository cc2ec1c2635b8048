// What must hold for every entry of the catalogue.

#include "kingman/catalog/catalog.hpp"

#include <fmt/format.h>

#include "kingman/error.hpp"
#include "kingman/number/parse.hpp"
#include "support/catch.hpp"
#include "support/command.hpp"
#include "support/random.hpp"

namespace kingman::test {
namespace {

/// Rounds a longer decimal as text, so that no code under test takes part.
std::string rounded_by_hand(const std::string& text, std::size_t count) {
  const std::size_t e = text.find('e');
  long exponent = e == std::string::npos ? 0 : std::stol(text.substr(e + 1));
  std::string digits = text.substr(0, e);
  const std::string sign = digits.starts_with('-') ? "-" : "";
  digits.erase(0, sign.size());
  exponent += static_cast<long>(std::min(digits.find('.'), digits.size())) - 1;
  std::erase(digits, '.');
  if (digits.find_first_not_of('0') == std::string::npos) return "0";
  for (; digits.front() == '0'; --exponent) digits.erase(0, 1);
  digits.resize(40, '0');
  REQUIRE(digits.substr(count) != "5" + std::string(39 - count, '0'));  // it would be ambiguous
  bool carry = digits[count] >= '5';
  digits.resize(count);
  for (std::size_t i = count; carry && i-- > 0;) {
    carry = digits[i] == '9';
    digits[i] = carry ? '0' : static_cast<char>(digits[i] + 1);
  }
  if (carry) {
    digits.front() = '1';
    ++exponent;
  }
  return sign + digits.insert(1, ".") + (exponent == 0 ? "" : fmt::format("e{:+}", exponent));
}

/// Small values for the parameters that the entry takes. Many break a relation.
Parameters random_parameters(const Entry& entry, Stat stat, Random& random) {
  Parameters parameters;
  for (const ParameterUse& use : entry.parameters) {
    const ParameterInfo& info = find_parameter(use.name);
    if (use.optional && random.between(0, 3) == 0) continue;
    std::string text = std::to_string(random.between(info.least, use.name == "m" ? 9 : 3));
    if (use.name == "theta" && random.between(0, 2) > 0) text = random.decimal(-2, 2).str();
    if (use.name == "t") text = random.between(0, 9) == 0 ? "0" : random.decimal(-2, 2).str();
    if (info.at_most_one) text = fmt::format("{}/8", random.between(0, 8));
    if (info.is_vector() && !info.at_most_one) {
      for (Count more = random.between(0, 2); more > 0; --more) {
        text += fmt::format(",{}", random.between(info.least, 3));
      }
    }
    info.set(parameters, text);
  }
  if (stat_parameter(stat) == "order") parameters.order = random.between(0, 4);
  if (stat_parameter(stat) == "p") parameters.p = random.decimal(-2, 0);
  if (stat_parameter(stat) == "level") parameters.level = random.decimal(-1, 0);
  return parameters;
}

std::vector<std::string> texts(const Evaluator& evaluator, const Outcomes& xs, long digits) {
  std::vector<std::string> result;
  for (const Rounded& value : evaluator.round(xs, Rounding::digits(digits))) {
    result.push_back(value.text);
  }
  return result;
}

}  // namespace

TEST_CASE("known values round correctly at 17 and 30 digits") {
  // Computed from the definitions in mpmath.
  const std::vector<std::string> lines = lines_of(read_file("tests/catalog/known-values.tsv"));
  REQUIRE(lines.size() > 250);
  for (auto line = lines.begin() + 1; line != lines.end(); ++line) {
    INFO(*line);
    const std::size_t first = line->find('\t');
    const std::size_t last = line->rfind('\t');
    const std::string name = line->substr(0, first);
    for (const std::size_t digits : {17, 30}) {
      const std::string arguments = line->substr(first + 1, last - first - 1);
      CHECK(values(name, fmt::format("{} --digits {}", arguments, digits)) ==
            rounded_by_hand(line->substr(last + 1), digits));
    }
  }
}

TEST_CASE("every example runs, and every name and equation finds its entry") {
  for (const Entry& entry : catalog()) {
    INFO(entry.name);
    CHECK(eval(entry.name, std::string(entry.example)).row_count() > 0);
    CHECK(&find_entry(entry.name) == &entry);
    for (const std::string_view equation : entry.equations) CHECK(&find_entry(equation) == &entry);
  }
}

TEST_CASE("the fast route and its twin give the same digits for every statistic") {
  for (const Entry& entry : catalog()) {
    Random random(2024);
    for (const Stat stat : entry.stats()) {
      long compared = 0;
      for (long attempt = 0; attempt < rounds(3000) && compared < rounds(6); ++attempt) {
        const Parameters parameters = random_parameters(entry, stat, random);
        try {
          checked_parameters(entry, stat, parameters);
        } catch (const InputError&) {
          continue;
        }
        Outcomes xs;
        if (takes_outcome(stat) && entry.kind == Entry::Kind::discrete) xs = Range{-1, 13};
        if (takes_outcome(stat) && entry.kind == Entry::Kind::continuous) {
          xs = Point{Rational(random.between(-1, 11), 10)};
        }
        const long digits = random.between(0, 1) == 0 ? 17 : random.between(1, 50);
        INFO(eval_command(entry, parameters)
             << " --stat " << stat_name(stat) << " --digits " << digits << ", attempt " << attempt);
        CHECK(texts({entry, stat, parameters}, xs, digits) ==
              texts({entry, stat, parameters, Route::twin}, xs, digits));
        ++compared;
      }
      INFO(entry.name << " " << stat_name(stat));
      CHECK(compared > 0);
    }
  }
}

TEST_CASE("every closed form has the fast route's value") {
  for (const Entry& entry : catalog()) {
    if (entry.exact == nullptr) continue;
    Random random(7);
    const Stat stat =
        entry.kind == Entry::Kind::continuous ? Stat::variance : entry.stats().front();
    const Outcomes xs = takes_outcome(stat) ? Outcomes(Range{0, 12}) : Outcomes();
    long compared = 0;
    for (long attempt = 0; attempt < rounds(3000) && compared < rounds(10); ++attempt) {
      const Parameters parameters = random_parameters(entry, stat, random);
      INFO(eval_command(entry, parameters) << " --stat " << stat_name(stat));
      std::vector<ExactForm> forms;
      try {
        forms = Evaluator(entry, stat, parameters).exact(xs);
      } catch (const InputError&) {
        continue;
      }
      const std::vector<Enclosure> fast = Evaluator(entry, stat, parameters).enclose(xs, 100);
      REQUIRE(fast.size() == forms.size());
      for (std::size_t i = 0; i < forms.size(); ++i) {
        CHECK(fast[i].ball(200).overlaps(forms[i].enclose(1, 400).ball(400)));
        CHECK((forms[i].is_zero() || fast[i].ball(200).accuracy() > 60));
      }
      ++compared;
    }
    INFO(entry.name);
    CHECK(compared > 0);
  }
}

}  // namespace kingman::test
