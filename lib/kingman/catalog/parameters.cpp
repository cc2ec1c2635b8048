#include "kingman/catalog/parameters.hpp"

#include <fmt/format.h>

#include "kingman/error.hpp"
#include "kingman/number/parse.hpp"
#include "kingman/number/rounding.hpp"

namespace kingman {
namespace {

constexpr std::string_view kSymbolic = "symbolic";

void read(Count& value, std::string_view text, Inputs /*inputs*/) {
  value = spells_infinity(text) ? kInfinite : parse_count(text);
}

void read(Rational& value, std::string_view text, Inputs inputs) {
  value = parse_real(text, inputs);
}

void read(Scalar& value, std::string_view text, Inputs inputs) {
  value.symbolic = text == kSymbolic;
  value.value = value.symbolic ? 1 : parse_real(text, inputs);
}

template <class T>
void read(std::vector<T>& values, std::string_view text, Inputs inputs) {
  for (const std::string_view piece : split_list(text)) read(values.emplace_back(), piece, inputs);
}

std::string spell(Count value) { return value == kInfinite ? "Infinity" : std::to_string(value); }
std::string spell(const Rational& value) { return value.decimal_or_fraction(); }
std::string spell(const Scalar& value) {
  return value.symbolic ? std::string(kSymbolic) : spell(value.value);
}

template <class T>
std::string spell(const std::vector<T>& values) {
  std::string text;
  for (const T& value : values) text.append(text.empty() ? "" : " ").append(spell(value));
  return text;
}

void check(const ParameterInfo& info, const Rational& value) {
  if (value < info.least) {
    throw InputError(
        info.least == 0 ? fmt::format("{} must not be negative, but is {}", info.name, spell(value))
                        : fmt::format("{} must be at least {}, but is {}", info.name, info.least,
                                      spell(value)));
  }
  if (info.at_most_one && value > 1) {
    throw InputError(fmt::format("{} must be at most 1, but is {}", info.name, spell(value)));
  }
}

void check(const ParameterInfo& info, const Scalar& value) {
  if (value.symbolic && info.name != "theta" && info.name != "t") {
    throw InputError(fmt::format("only theta and t can be symbolic, not {}", info.name));
  }
  check(info, value.value);
}

template <class T>
void check(const ParameterInfo& info, const std::vector<T>& values) {
  for (const T& value : values) {
    if (value == kInfinite) throw InputError(fmt::format("{} must be finite", info.name));
    check(info, value);
  }
}

}  // namespace

Scalar::Scalar(const char* text) { read(*this, text, Inputs::decimal); }

std::span<const ParameterInfo> all_parameters() {
  using P = Parameters;
  static const std::vector<ParameterInfo> parameters{
      {"l", &P::l, "the size of a family", 1},
      {"n", &P::n, "the number of atoms (ancestors) in the urn"},
      {"m", &P::m, "the sample size"},
      {"extra", &P::extra, "the size m' of the additional sample"},
      {"y", &P::y, "the value observed in the first sample"},
      {"r", &P::r, "a number of lineages or of given atoms, or an appendix moment's order"},
      {"k", &P::k, "the number of distinct alleles"},
      {"given-lineages", &P::given_lineages, "the number of lineages D_m(t) to condition on"},
      {"i", &P::i, "the index of a term"},
      {"v", &P::v, "the first sample's draws that are not atoms"},
      {"z", &P::z, "the additional sample's draws on atoms"},
      {"w", &P::w, "the additional sample's draws on the first sample's other types"},
      {"new-draws", &P::new_draws, "the additional sample's draws v' on new types"},
      {"counts", &P::counts, "the number of copies of each allele", 1},
      {"atom-counts", &P::atom_counts, "the first sample's draws m_i on each atom"},
      {"extra-atom-counts", &P::extra_atom_counts, "the additional draws a_i on each atom"},
      {"extra-counts", &P::extra_counts, "the additional draws b_i on each type of counts"},
      {"new-counts", &P::new_counts, "the additional draws c_i on each new type", 1},
      {"theta", &P::theta, "the mutation rate"},
      {"weights", &P::weights, "the chance that a mutation gives each type", 0, true},
      {"x0", &P::x0, "the frequency of each type at time 0", 0, true},
      {"t", &P::t, "the time, in units of ploidy*N generations"},
      {"order", &P::order, "the order of a moment"},
      {"p", &P::p, "the probability of a quantile", 0, true},
      {"level", &P::level, "the least mass of an interval", 0, true},
  };
  return parameters;
}

const ParameterInfo& find_parameter(std::string_view name) {
  for (const ParameterInfo& info : all_parameters()) {
    if (info.name == name) return info;
  }
  throw InputError(fmt::format("unknown parameter '{}'", name));
}

bool ParameterInfo::is_set(const Parameters& parameters) const {
  return std::visit([&](auto field) { return (parameters.*field).has_value(); }, member);
}

void ParameterInfo::set(Parameters& parameters, std::string_view text, Inputs inputs) const {
  naming_errors(name, [&] {
    std::visit([&](auto field) { read((parameters.*field).emplace(), text, inputs); }, member);
  });
}

void ParameterInfo::validate(const Parameters& parameters) const {
  if (is_set(parameters))
    std::visit([&](auto field) { check(*this, *(parameters.*field)); }, member);
}

std::string ParameterInfo::text(const Parameters& parameters) const {
  if (!is_set(parameters)) return "";
  return std::visit([&](auto field) { return spell(*(parameters.*field)); }, member);
}

Rational parse_real(std::string_view text, Inputs inputs) {
  if (spells_infinity(text)) throw InputError("it must be finite");
  Rational value = parse_rational(text);
  return inputs == Inputs::decimal ? value : Rational::from_double(nearest_double(value));
}

std::string vector_text(const std::vector<Rational>& values) { return spell(values); }

std::vector<std::string_view> split_list(std::string_view text) {
  constexpr std::string_view kBlank = " \t";
  const auto skip_blanks = [&] {
    text.remove_prefix(std::min(text.find_first_not_of(kBlank), text.size()));
  };
  std::vector<std::string_view> pieces;
  for (skip_blanks(); !text.empty();) {
    pieces.push_back(text.substr(0, text.find_first_of(", \t")));
    text.remove_prefix(pieces.back().size());
    skip_blanks();
    if (!text.starts_with(',')) continue;
    text.remove_prefix(1);
    skip_blanks();
    if (text.empty()) pieces.emplace_back();  // so that a trailing comma is refused
  }
  return pieces;
}

void naming_errors(std::string_view name, const std::function<void()>& action) {
  try {
    action();
  } catch (const RelationError&) {
    throw;
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", name, error.what()));
  } catch (const LimitError& error) {
    throw LimitError(fmt::format("{}: {}", name, error.what()));
  }
}

}  // namespace kingman
